package mask

import "strings"

func isMark(c byte) bool { return c == '*' || c == '_' || c == '`' }

// afterMarks skips the marks at i that close a label, as in "**Password:** x".
func afterMarks(s string, i int) int {
	if end := skip(s, i, isMark); end > i && isBlank(at(s, end)) && among(s[i], s[max(0, i-window):i]) {
		return end
	}
	return i
}

// labelsSecret is holdsSecret for a label in running text, which a description follows as often as a value.
func (b binding) labelsSecret(s string, v value) bool {
	if b.class == passwordName && b.before != '`' && !isNameOrPath(v.text) {
		return b.holdsSecret(s, v) && (at(s, v.start-1) != '`' || isCredential(v.text) || endsLine(s, v.end+1))
	}
	return standsOut(v.text, b.class)
}

// table masks the cells that the cell to their left, or their column's head,
// names as secrets. It reads a whole table at its first bar, and leaves the
// other rules to read it too.
func (sc *scanner) table(bar int) {
	s := sc.s
	isMargin := func(c byte) bool { return isBlank(c) || c == '>' }
	if bar < sc.tableFrom {
		return
	} else if i := skipBack(s, bar, isMargin); i > 0 && s[i-1] != '\n' {
		return
	}
	var heads [16]cellName
	for row := 0; at(s, bar) == '|'; row++ {
		var left cellName
		for column := 0; ; column++ {
			start := bar + 1
			bar = skip(s, start, func(c byte) bool { return c != '|' && c != '\n' })
			if at(s, bar) != '|' {
				break
			}
			v := cellAt(s, start, bar)
			if left.holdsSecret(v.text) {
				sc.add(v.start, v.end, kindOf(s, v, left.class))
			} else if column < len(heads) && heads[column].holdsSecret(v.text) {
				sc.add(v.start, v.end, kindOf(s, v, heads[column].class))
			}
			left = nameInCell(v.text)
			if row == 0 && column < len(heads) {
				heads[column] = left
			} else if row == 1 && strings.Trim(v.text, "-") != "" { // the first row was no head
				clear(heads[:])
			}
		}
		sc.tableFrom = bar
		bar = skip(s, bar+1, isMargin)
	}
}

// cellAt is the text of the cell at [start, end), without its marks.
func cellAt(s string, start, end int) value {
	isEdge := func(c byte) bool { return isBlank(c) || isMark(c) || isQuote(c) || c == ':' }
	start = skip(s[:end], start, isEdge)
	end = max(start, skipBack(s, end, isEdge))
	return value{text: s[start:end], start: start, end: end}
}

// A cellName is what a cell says about another.
type cellName struct {
	class  nameClass
	phrase bool // it may be a title, such as "Fix expired token"
}

func nameInCell(text string) cellName {
	blanks := strings.Count(text, " ")
	if blanks > 2 || !all(text, func(c byte) bool { return isToken(c) || c == ' ' || c == '.' }) {
		return cellName{}
	}
	return cellName{classify(text, false), blanks > 0 && !hasSuffixFold(text, "key")}
}

func (n cellName) holdsSecret(text string) bool {
	return n.class != plainName && standsOut(text, n.class) && (!n.phrase || !isCommitOrUUID(text))
}

package capture

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	documentBytes    = 2500 // with as many headings, a text this long is a document
	documentHeadings = 3
	typedBytes       = 12 << 10 // nobody types more than this in one go, but for a list of rules
	remarkBytes      = 700      // the most that is taken for a remark at the edge of a document
)

// markPastes finds the pastes that have no marker.
func markPastes(lines []line) {
	markMachineLines(lines)
	markQuotations(lines)
	for _, own := range runs(lines, func(l line) bool { return l.source != client }) {
		markHeadedDocument(own)
		joinPastes(own)
	}
	for _, rest := range runs(lines, func(l line) bool { return l.source == typed }) {
		markLongText(rest)
	}
}

// runs returns the longest stretches of lines that all pass a test.
func runs(lines []line, passes func(line) bool) (all [][]line) {
	start := 0
	for i := range len(lines) + 1 {
		if i < len(lines) && passes(lines[i]) {
			continue
		}
		if i > start {
			all = append(all, lines[start:i])
		}
		start = i + 1
	}
	return all
}

func mark(lines []line, as source) {
	for i := range lines {
		lines[i].source = as
	}
}

func size(lines []line) int { return lines[len(lines)-1].End - lines[0].Start }

// markMachineLines marks code, logs, traces and diffs.
func markMachineLines(lines []line) {
	inDiff := false
	for i, l := range lines {
		if l.source != typed {
			continue
		}
		follows := i > 0 && lines[i-1].source == machine && !l.afterBlank
		inDiff = prose.HasAnyPrefix(l.text, "@@ ", "diff --git", "+++ ") ||
			inDiff && !l.afterBlank && (l.text[0] == '+' || l.text[0] == '-' || l.indent > 0)
		// People also paste a message and type on in the same line.
		typedOn := len(lines) == 1 && len(l.text) < typedBytes && !prose.HasAnyPrefix(l.text, ">", "//") && isProse(l.text) && prose.HasAny(l.text, ". ", "?", " -- ", " - ")
		if inDiff || isMachineText(l.text) && !typedOn || follows && (l.indent > 1 || isComment(l.text)) {
			lines[i].source = machine
		}
	}
	// A terminal indents what it shows. People indent only the items of a list, and the lines that these wrap into.
	for _, run := range runs(lines, func(l line) bool { return l.source == machine || l.source == typed && l.indent > 1 }) {
		from := slices.IndexFunc(run, func(l line) bool { return l.source == machine || l.afterBlank && markerEnd(l.text) == 0 })
		if from >= 0 && size(run[from:]) > documentBytes {
			mark(run[from:], machine)
		}
	}
	// Output of a form that we do not know: line after line that is no prose.
	for _, run := range runs(lines, func(l line) bool { return l.source == machine || l.source == typed && isTechnical(l.text) }) {
		if len(run) >= 5 || size(run) > documentBytes {
			mark(run, machine)
		}
	}
}

// isTechnical reports whether a line is made of names, numbers and symbols more than of words.
func isTechnical(text string) bool {
	plain := 0
	for field := range strings.FieldsSeq(text) {
		letters := strings.TrimFunc(field, unicode.IsPunct)
		isWord := len(letters) < 40 && !strings.ContainsFunc(letters, func(c rune) bool { return !unicode.IsLetter(c) && c != '\'' && c != '’' })
		if isWord && letters != "" || strings.ContainsFunc(field, prose.IsIdeograph) {
			plain += len(field) + 1
		}
	}
	return plain*2 < len(text) && (len(text) > remarkBytes || markerEnd(text) == 0 && !takesItsSide(text, true))
}

// markQuotations marks lines that stand in quotation marks.
func markQuotations(lines []line) {
	const maxLines = 60
	for i := 0; i < len(lines); i++ {
		for _, marks := range [...][2]string{{`"""`, `"""`}, {`"`, `"`}, {"“", "”"}, {"«", "»"}, {"„", "“"}, {"「", "」"}} {
			text, opens := strings.CutPrefix(lines[i].text, marks[0])
			for j := i; opens && j < min(len(lines), i+maxLines) && lines[j].source != client; j++ {
				if j > i {
					text = lines[j].text
				}
				if _, after, closes := strings.Cut(text, marks[1]); closes {
					if strings.Trim(after, ".-") == "" && lines[i].source == typed && len(lines) > 1 {
						mark(lines[i:j+1], enclosed)
					}
					break
				}
			}
		}
	}
}

// markHeadedDocument marks a long text with headings, from the first of them to the remarks that follow it.
func markHeadedDocument(lines []line) {
	var headings []int
	rules, sections := 0, false // a script's comments look like titles, but not like sections
	for i, l := range lines {
		if l.source != typed || l.text[0] != '#' || markerEnd(l.text) == 0 {
			continue
		}
		headings, sections = append(headings, i), sections || strings.HasPrefix(l.text, "##")
		if len(l.text) < remarkBytes && senseOf(marked(l.text)).kind == Constraint {
			rules++
		}
	}
	long := sections && len(headings) >= documentHeadings && size(lines[headings[0]:]) >= documentBytes && rules*2 <= len(headings)
	if !long && (len(headings) == 0 || !announcesPlan(lines)) {
		return
	}
	start, end := headings[0], documentEnd(lines, headings[len(headings)-1]+2)
	for i := start + 2; i < end; i++ {
		// Between two documents, each with its title, the person may speak.
		if strings.HasPrefix(lines[i].text, "# ") && isRemark(lines[i-1]) && (speaks(lines[i-1]) || endsInColon(lines[i-1].text)) {
			mark(lines[start:i-1], document)
			start = i
		}
	}
	mark(lines[start:end], document)
}

// documentEnd returns the line, from a given one on, at which the person may go on in their own words.
func documentEnd(lines []line, from int) int {
	end, closing := len(lines), true
	for i := end - 1; i >= from; i-- {
		l := lines[i]
		closing = closing && l.source == typed && size(lines[i:]) < 2*remarkBytes
		addresses := isRemark(l) && (strings.Contains(l.text, "?") || phrases("i im my me please here heres").In(prose.Spell(l.text)))
		if addresses || closing && isRemark(l) && (speaks(l) || !announcesPlan(lines)) {
			end = i
		}
	}
	return end
}

// isRemark reports whether a line opens a plain paragraph.
func isRemark(l line) bool {
	return l.source == typed && l.afterBlank && l.indent == 0 && markerEnd(l.text) == 0 && !prose.HasAnyPrefix(l.text, "|", "**", "---")
}

// announcesPlan finds the words with which Claude Code hands the agent's own plan to a fresh context.
func announcesPlan(lines []line) bool { return lines[0].text == "Implement the following plan:" }

// speaks reports whether a line sounds like one person writing to another.
func speaks(l line) bool {
	if l.source != typed || l.indent > 1 || len(l.text) > documentBytes || isTechnical(l.text) {
		return false
	}
	said := prose.Spell(l.text)
	return strings.ContainsAny(l.text, "?？") || personal.In(said) || tasks.In(fillers.Trim(said)) || henceforth.In(said) || takesItsSide(l.text, true)
}

// joinPastes makes one paste of two, unless the person speaks between them.
func joinPastes(lines []line) {
	const few = 3 // with more gaps than this, it is the paste that has lines of prose
	first := slices.IndexFunc(lines, line.pasted)
	if first < 0 {
		return
	}
	gaps := runs(lines[first:], func(l line) bool { return l.source == typed })
	at, seen := first, map[string]int{}
	for _, gap := range gaps {
		seen[opening(gap[0].text)]++
	}
	for _, gap := range gaps {
		for lines[at].Start < gap[0].Start {
			at++
		}
		next := at + len(gap)
		// What follows a "> " quotation is the answer to it.
		if next == len(lines) || lines[at-1].source != machine || lines[next].source != machine || lines[at-1].text[0] == '>' {
			continue
		}
		apart := gap[0].afterBlank && gap[0].indent <= 1
		own := func(l line) bool {
			return speaks(l) || l.indent <= 1 && !isTechnical(l.text) && (apart || len(gaps) <= few && (endsInColon(l.text) || isProse(l.text)))
		}
		from := slices.IndexFunc(gap, own)
		if from < 0 || !apart && seen[opening(gap[0].text)] > 3 {
			from = len(gap)
		}
		for from > 0 && from < len(gap) && apart && !gap[from].afterBlank {
			from--
		}
		mark(gap[:from], machine)
	}
}

// opening is enough of a line to tell that a program has printed it again.
func opening(text string) string { return text[:min(len(text), 12)] }

// markLongText marks what is too long to have been typed, but for a remark at each end.
func markLongText(lines []line) {
	const listBytes = 256 << 10
	if size(lines) < typedBytes {
		return
	}
	if size(lines) < listBytes {
		listed := 0
		for _, l := range lines {
			items := []string{l.text}
			if len(l.text) >= documentBytes { // a list may also run on in one line
				items = strings.SplitAfter(l.text, ". ")
			}
			for _, item := range items {
				if item != "" && len(item) < documentBytes && (markerEnd(item) > 0 || takesItsSide(item, true)) {
					listed += len(item)
				}
			}
		}
		if listed*4 > size(lines)*3 {
			return
		}
	}
	edge := func(remark []line) bool { return size(remark) < remarkBytes }
	start, end := 0, len(lines)
	for edge(lines[:start+1]) && (start == 0 || !lines[start].afterBlank && speaks(lines[start])) {
		start++
	}
	for edge(lines[end-1:]) && (end == len(lines) || !lines[end].afterBlank && speaks(lines[end-1])) {
		end--
	}
	mark(lines[start:max(start, end)], document)
}

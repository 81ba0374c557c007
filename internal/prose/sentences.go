package prose

import (
	"strings"
	"unicode"
)

const abbreviations = "e.g i.e eg ie vs cf approx incl z.b bzw ca ggf d.h p.ej mr mrs dr т.е т.к"

// Sentences cuts a paragraph into sentences, each with its closing punctuation. A quotation stays whole.
func Sentences(paragraph string) (all []Span) {
	words, start := Split(paragraph).Unsigned(), 0
	for i := 1; i < len(words); i++ {
		w, next := words[i-1], words[i]
		gap := paragraph[w.End:next.Start]
		space := strings.IndexFunc(gap, IsBlank)
		ordinal := len(w.Text) <= 2 && Digits(w.Text) > 0 && (w.Start == start || words.At(i-2).Is("am zum vom dem der den"))
		trailsOff := strings.HasPrefix(gap, "..") && !unicode.IsUpper(rune(next.Raw[0]))
		stop := space > 0 && strings.ContainsAny(gap[:space], ".!?") && !trailsOff && !w.Is(abbreviations) && !ordinal
		if !stop && !strings.ContainsAny(gap, "。！？") {
			continue
		}
		if space < 0 {
			space = len(gap)
		}
		all = append(all, Span{start, w.End + space})
		start = len(paragraph) - len(strings.TrimLeftFunc(paragraph[w.End+space:], IsBlank))
	}
	return append(all, Span{start, len(paragraph)})
}

// A Clause is the words of a sentence from one pause to the next, without signs. It is never empty.
type Clause = Words

// maxNote bounds the work in a hook. A note makes its point well before this.
const maxNote = 8 << 10

// Clauses reads the start of a note as sentences of clauses, with its code and quotations opened.
// A semicolon ends a sentence, and a comma, a colon, a dash or a bracket ends a clause.
func Clauses(note string) (sentences [][]Clause) {
	for _, paragraph := range noteParagraphs(Head(note, maxNote)) {
		for _, s := range Sentences(paragraph) {
			for _, part := range Split(s.In(paragraph)).Open(Ticked, Quoted).Cut(";") {
				var clauses []Clause
				for _, clause := range part.Cut(", : ( - – —") {
					if clause = clause.Unsigned(); len(clause) > 0 {
						clauses = append(clauses, clause)
					}
				}
				if len(clauses) > 0 {
					sentences = append(sentences, clauses)
				}
			}
		}
	}
	return sentences
}

// noteParagraphs joins the lines that may only be wrapped, and drops the marks of lists.
func noteParagraphs(note string) (all []string) {
	open := false
	for line := range strings.Lines(note) {
		line, item, _ := Bullet(strings.TrimSpace(line))
		if open && !item && line != "" && !HasAnyPrefix(strings.ToLower(line), "-", "*", "#", ">", "|", "why:", "how to apply") {
			all[len(all)-1] += " " + line
			continue
		}
		all, open = append(all, line), line != "" && line[0] != '#'
	}
	return all
}

// Bullet cuts the marker, and any check box, off an item of a list as people type one.
func Bullet(line string) (content string, item, numbered bool) {
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })
	mark := line[:len(line)-len(rest)]
	after := strings.TrimLeft(mark, "0123456789")
	if numbered = after != mark && (after == "." || after == ")"); !numbered && mark != "-" && mark != "*" && mark != "+" && mark != "•" {
		return line, false, false
	}
	return strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), "[ ] "), "[x] "), true, numbered
}

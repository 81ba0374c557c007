package contradict

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Verdict is what is known of some words of the user, beside a summary.
type Verdict string

// The verdicts. A faithful paraphrase is [NotQuoted], as is a loss: no rule can tell them apart.
const (
	Quoted       Verdict = "quoted" // word for word, whatever the case and the punctuation
	PartlyQuoted Verdict = "partly quoted"
	NotQuoted    Verdict = "not quoted"
	Contradicted Verdict = "contradicted"
	NotCompared  Verdict = "not compared" // there are no words
)

// Sentence is one of the user's, with its verdict.
type Sentence struct {
	prose.Span
	Verdict  Verdict
	Misquote *Misquote // if it is contradicted
}

// Comparison is the sentences of one text, in order.
type Comparison []Sentence

// Verdict is that of the whole text.
func (c Comparison) Verdict() Verdict {
	has := func(v Verdict) bool { return slices.ContainsFunc(c, func(s Sentence) bool { return s.Verdict == v }) }
	switch {
	case len(c) == 0:
		return NotCompared
	case has(Contradicted):
		return Contradicted
	case !has(Quoted):
		return NotQuoted
	case has(NotQuoted):
		return PartlyQuoted
	}
	return Quoted
}

// Turns is what the user typed, oldest first, read once for any number of summaries.
type Turns []typedTurn

type typedTurn struct {
	sentences []typedSentence
	clauses   []clause
	terms     []string
	numbers   []value
}

type typedSentence struct {
	prose.Span
	tokens []token
}

// ReadTurns takes the typed words of each turn.
func ReadTurns(texts []string) Turns {
	turns := make(Turns, len(texts))
	for i, text := range texts {
		t := typedTurn{clauses: clausesIn(text), terms: prose.ContentTerms(text)}
		ws := opened(text)
		for at := range ws {
			if v, isNumber := numberAt(ws, at); isNumber {
				t.numbers = append(t.numbers, v)
			}
		}
		eachLine(text, func(line string, start int) {
			for _, s := range prose.Sentences(line) {
				if tokens := tokensOf(s.In(line)); len(tokens) > 0 {
					t.sentences = append(t.sentences, typedSentence{prose.Span{Start: start + s.Start, End: start + s.End}, tokens})
				}
			}
		})
		turns[i] = t
	}
	return turns
}

// Beside gives a comparison for each turn.
func (turns Turns) Beside(summary string) []Comparison {
	summary = WithoutAnalysis(summary)
	quotable, claims := indexTokens(tokensOf(summary)), indexClauses(summary)
	all := make([]Comparison, len(turns))
	for i, t := range turns {
		misquotes := turns.misquotes(i, claims)
		for _, s := range t.sentences {
			verdict := Sentence{Span: s.Span, Verdict: NotQuoted}
			if m := slices.IndexFunc(misquotes, func(m Misquote) bool { return s.Start <= m.at && m.at < s.End }); m >= 0 {
				verdict.Verdict, verdict.Misquote = Contradicted, &misquotes[m]
			} else if quotable.has(s.tokens) {
				verdict.Verdict = Quoted
			}
			all[i] = append(all[i], verdict)
		}
	}
	return all
}

// eachLine gives the lines without the marks of lists and block quotes, and where each then starts.
func eachLine(text string, visit func(line string, start int)) {
	end := 0
	for line := range strings.Lines(text) {
		start := end
		end += len(line)
		line = strings.TrimRightFunc(line, prose.IsBlank)
		if content, _, _ := prose.Bullet(strings.TrimLeft(line, " \t>")); content != "" {
			visit(content, start+len(line)-len(content))
		}
	}
}

// opened gives the words and signs of a line, also those within code and quotations.
func opened(line string) words { return prose.Split(line).Open(prose.Ticked, prose.Quoted) }

// comparisons are the signs that count as words.
const comparisons = "< > = ≤ ≥ ≠"

// A token is a word as it must be repeated.
type token struct {
	text    string
	opens   bool // a sign or the start of a line comes before it
	negated bool // so does a negation, since the last of those
}

func tokensOf(text string) (tokens []token) {
	eachLine(text, func(line string, _ int) {
		next := token{opens: true}
		for _, w := range opened(line) {
			switch {
			case w.Raw == "*" || w.Raw == "`":
			case w.Kind == prose.Sign && !prose.OneOf(w.Raw, comparisons):
				next = token{opens: true}
			default:
				next.text = w.Text
				tokens = append(tokens, next)
				next = token{negated: next.negated || prose.OneOf(w.Text, prose.Negations)}
			}
		}
	})
	return tokens
}

// tokenIndex finds a run of tokens by its first.
type tokenIndex struct {
	tokens []token
	places map[string][]int
}

func indexTokens(tokens []token) tokenIndex {
	index := tokenIndex{tokens, map[string][]int{}}
	for i, t := range tokens {
		index.places[t.text] = append(index.places[t.text], i)
	}
	return index
}

// byChance is the most words that any prose may have in a row without quoting: "commit the changes".
const byChance = 3

func (index tokenIndex) has(run []token) bool {
	const mostSteps = 1 << 21 // against one word, repeated without end
	places := index.places[run[0].text]
	return slices.ContainsFunc(places[:min(len(places), 1+mostSteps/len(run))], func(at int) bool {
		rest := index.tokens[at:]
		if len(rest) < len(run) || rest[0].negated || !slices.EqualFunc(rest[:len(run)], run, func(a, b token) bool { return a.text == b.text }) {
			return false
		}
		return len(run) > byChance || rest[0].opens && (len(rest) == len(run) || rest[len(run)].opens)
	})
}

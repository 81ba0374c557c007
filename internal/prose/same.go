package prose

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Gist is a statement prepared for comparison: read once, compare many times. The zero Gist matches nothing.
//
// [Gist.Repeats] and [Gist.Reverses] ask for the very same words, so they may act unasked. The
// tests in paraphrase.go allow other words, and serve only what a person goes on to review.
type Gist struct {
	wording string // without fillers, closing punctuation and the case of plain words
	topic   string // the wording without the words that take a side
	negated bool
	read    func() []claim // only a paraphrase needs these
}

const (
	against   = Negations + " avoid"
	sideWords = against + " always do ever use from now on we immer siempre toujours sempre всегда"
)

// GistOf reads a statement, or a line that may hold one.
func GistOf(text string) Gist {
	var terms []string
	for field := range strings.FieldsSeq(text) {
		term := strings.TrimRight(field, ".,;:!。")
		// The case of a flag or a path counts.
		if !strings.ContainsFunc(term, func(c rune) bool { return !unicode.IsLetter(c) && c != '\'' && c != '’' }) {
			term = Fold(term)
		}
		if term != "" && term != "please" && (len(terms) > 0 || !OneOf(term, Fillers+" remember reminder")) {
			terms = append(terms, term)
		}
	}
	g := Gist{wording: cmp.Or(strings.Join(terms, " "), strings.TrimSpace(text))}
	g.read = sync.OnceValue(func() []claim { return claimsIn(text) })
	// Only the words that open a statement take its side.
	topic := slices.IndexFunc(terms, func(t string) bool { return !OneOf(t, sideWords) })
	if topic >= 0 && !HasAny(g.wording, "not always", "dont always") {
		g.topic = strings.Join(terms[topic:], " ")
		g.negated = slices.ContainsFunc(terms[:topic], func(t string) bool { return OneOf(t, against) })
	}
	return g
}

// Repeats reports whether g is earlier, word for word.
func (g Gist) Repeats(earlier Gist) bool { return g.wording != "" && g.wording == earlier.wording }

// Reverses reports whether one forbids what the other orders, in the very same words.
func (g Gist) Reverses(earlier Gist) bool {
	return g.topic != "" && g.topic == earlier.topic && g.negated != earlier.negated
}

func (g Gist) claims() []claim {
	if g.read == nil {
		return nil
	}
	return g.read()
}

// Topic is the wording without the words that take a side. It is empty if there is no telling.
func (g Gist) Topic() string { return g.topic }

// Forbids reports whether the statement opens with a negation.
func (g Gist) Forbids() bool { return g.negated }

// Unsided is a statement as it goes on after the words that take a side.
func Unsided(text string) string {
	for {
		word, rest, more := strings.Cut(strings.TrimSpace(text), " ")
		if word = Fold(strings.TrimRight(word, ",:")); !more || word == "use" || !OneOf(word, sideWords+" please") {
			return text
		}
		text = rest
	}
}

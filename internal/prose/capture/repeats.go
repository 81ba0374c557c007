//nolint:misspell // The words are in eight languages.
package capture

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Claim is a statement prepared for comparison. The zero Claim matches nothing.
type Claim struct {
	wording   string // without fillers, closing punctuation and the case of plain words
	topic     string // the wording without the words that take a side
	negations int
}

const (
	negations = `not no never dont avoid nicht nie niemals kein keine nunca nao ne n pas jamais не никогда`
	sideWords = `always do ever use from now on we immer siempre toujours sempre всегда`
)

// Parse prepares a statement for comparison.
func Parse(text string) (c Claim) {
	var terms []string
	for field := range strings.FieldsSeq(text) {
		term := strings.TrimRight(field, ".,;:!。")
		// The case of a flag or a path counts.
		if !strings.ContainsFunc(term, func(c rune) bool { return !unicode.IsLetter(c) && c != '\'' && c != '’' }) {
			term = fold(term)
		}
		if term != "" && term != "please" && (len(terms) > 0 || !listed(string(fillers)+" remember reminder", term)) {
			terms = append(terms, term)
		}
	}
	c.wording = cmp.Or(strings.Join(terms, " "), strings.TrimSpace(text))
	// Only the words that open a statement take its side.
	topic := slices.IndexFunc(terms, func(t string) bool { return !listed(negations, t) && !listed(sideWords, t) })
	for _, t := range terms[:max(topic, 0)] {
		if listed(negations, t) {
			c.negations++
		}
	}
	if topic >= 0 && !strings.Contains(c.wording, "not always") && !strings.Contains(c.wording, "dont always") {
		c.topic = strings.Join(terms[topic:], " ")
	}
	return c
}

// Repeats reports whether c is earlier, word for word.
func (c Claim) Repeats(earlier Claim) bool { return c.wording != "" && c.wording == earlier.wording }

// Reverses reports whether one forbids what the other orders, in the very same words.
func (c Claim) Reverses(earlier Claim) bool {
	return c.topic != "" && c.topic == earlier.topic && (c.negations == 0) != (earlier.negations == 0)
}

package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxGrowth bounds the bytes that expansions add to a line, since they multiply.
const maxGrowth = 64 << 10

func (w word) globs() bool {
	return w.typed != "" && strings.ContainsAny(w.value, "*?[")
}

func (w *walker) noteAssignments(assigns []*syntax.Assign) {
	for _, a := range assigns {
		if w.survey != nil && a.Name != nil && a.Value != nil && !a.Append {
			w.bind(a.Name.Value, a.Value)
		}
	}
}

func (w *walker) noteLoop(loop syntax.Loop) {
	if each, ok := loop.(*syntax.WordIter); ok && w.survey != nil {
		w.bind(each.Name.Value, each.Items...)
	}
}

func (w *walker) bind(name string, items ...*syntax.Word) {
	words := make([]word, len(items))
	for i, item := range items {
		words[i] = readWord(w.src, item)
	}
	w.survey.variables[name] = values(w.expand(words))
}

// expand fills in braces, and the variables that the line itself has set.
func (w *walker) expand(words []word) []word {
	if w.survey == nil {
		return words
	}
	expanded := make([]word, 0, len(words))
	for _, each := range words {
		expanded = w.survey.expand(expanded, each)
	}
	return expanded
}

func (s *survey) expand(words []word, w word) []word {
	if w.typed == "" || len(w.value) > maxText || s.grown > maxGrowth {
		return append(words, w)
	}
	before, choices, after := s.variable(w.value)
	if len(choices) == 0 {
		before, choices, after = Braces(w.value)
	}
	// A variable alone and without quotes is split into words.
	if len(choices) == 1 && before+after == "" && w.typed == w.value && Substituted(choices[0]) == "" {
		choices = strings.Fields(choices[0])
	}
	if len(choices) == 0 {
		return append(words, w)
	}
	for _, choice := range choices {
		value := before + choice + after
		s.grown += len(value) + 1
		if strings.Contains(choice, "$") {
			words = append(words, word{value, w.typed}) // it may name itself
		} else {
			words = s.expand(words, word{value, w.typed})
		}
	}
	return words
}

// variable splits a word at its first variable, if that has known values.
func (s *survey) variable(value string) (before string, choices []string, after string) {
	before, rest, _ := strings.Cut(value, "$")
	if inner, ok := strings.CutPrefix(rest, "{"); ok {
		name, after, _ := strings.Cut(inner, "}")
		return before, s.variables[name], after
	}
	after = strings.TrimLeftFunc(rest, func(r rune) bool { return syntax.ValidName("_" + string(r)) })
	return before, s.variables[rest[:len(rest)-len(after)]], after
}

// Substituted gives the line in a word that is nothing but $(line) or `line`.
func Substituted(word string) string {
	for _, marks := range [...][2]string{{"$(", ")"}, {"`", "`"}} {
		if rest, ok := strings.CutPrefix(word, marks[0]); ok && strings.HasSuffix(rest, marks[1]) {
			return rest[:len(rest)-1]
		}
	}
	return ""
}

// Braces splits a word at its first {a,b}.
func Braces(value string) (before string, choices []string, after string) {
	before, rest, _ := strings.Cut(value, "{")
	list, after, closed := strings.Cut(rest, "}")
	if !closed || !strings.Contains(list, ",") || strings.HasSuffix(before, "$") {
		return "", nil, ""
	}
	return before, strings.Split(list, ","), after
}

package purge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// nearMisses collects the longer words that have the text inside, so that a person can tell whether one should go too.
type nearMisses struct {
	text  prose.Spelling
	words map[string][]record.Ref
}

func (n *nearMisses) note(e record.Event) {
	if n.words == nil {
		return
	}
	for _, value := range fields(e.Body) {
		if isID(value) {
			continue
		}
		for word := range prose.SpellingOf(value).Around(n.text) {
			word = prose.Line(strings.ToLower(word), 40)
			n.words[word] = append(n.words[word], e.Ref)
		}
	}
}

// isID holds for the ids and digests in an event, which have any two letters by chance.
func isID(value string) bool {
	only := func(set string) bool { return strings.Trim(value, set) == "" }
	return len(value) >= 16 && only("0123456789abcdef-ps") ||
		len(value) == len(record.NewSubject('x')) && only("abcdefghijklmnopqrstuvwxyz234567") && strings.ContainsAny(value, "234567")
}

// leftAlone is for the preview only: on a receipt it would give the text away.
func (t *trace) leftAlone() []string {
	stays := func(ref record.Ref) bool { return t.hits[ref] == nil || t.hits[ref].kept }
	words := slices.DeleteFunc(slices.Collect(maps.Keys(t.near.words)), func(word string) bool { return !slices.ContainsFunc(t.near.words[word], stays) })
	if len(words) == 0 {
		return nil
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	note := "Left alone, since the text is only inside a word: " + prose.List(words, 30) + "."
	if !t.plain {
		note += " To erase one, give it to --matching."
	}
	return []string{note}
}

package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/session"
)

// historyLimit is how many characters of the user's other words come back. It
// is there so that a rule which capture missed survives all the same.
const historyLimit = 6000

type passage struct {
	session.Range
	prompt int // index among the prompts
}

// skipKept leaves out of the history the session's own newest prompts, where the host keeps those itself.
func (w *words) skipKept(s *session.Session, free int) {
	for _, p := range slices.Backward(w.prompts) {
		if free -= len(p.Text); free < 0 || p.Time < s.Started {
			return
		}
		w.shown[p] = true
	}
}

// addHistory keeps the most rule-like and then the newest passages, and shows them in order.
func (b *Brief) addHistory(w *words) {
	kept := b.choosePassages(w)
	slices.SortFunc(kept, func(a, b passage) int {
		return cmp.Or(cmp.Compare(a.prompt, b.prompt), cmp.Compare(a.Start, b.Start))
	})
	type weighted struct {
		item
		weight int
	}
	var lines []weighted
	for len(kept) > 0 {
		p, run := w.prompts[kept[0].prompt], kept[0]
		for kept = kept[1:]; len(kept) > 0 && kept[0].prompt == run.prompt; kept = kept[1:] {
			if next := kept[0]; !hasWords(p.Slice(session.Range{Start: run.End, End: next.Start})) {
				run.End, run.Weight = next.End, max(run.Weight, next.Weight)
			} else {
				break
			}
		}
		line := fmt.Sprintf("- t%d %s%s", p.Turn, Quote(w.withoutWithdrawn(p, p.Slice(run.Range))), answering(p.Question))
		lines = append(lines, weighted{item{section: history, order: len(lines), text: line}, run.Weight})
	}
	slices.SortFunc(lines, func(a, b weighted) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(b.order, a.order))
	})
	for _, line := range lines {
		b.items = append(b.items, line.item)
	}
}

func (b *Brief) choosePassages(w *words) (kept []passage) {
	var all []passage
	for i, p := range w.prompts {
		if !w.shown[p] {
			for _, r := range p.Rest {
				all = append(all, passage{r, i})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b passage) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.prompt, a.prompt))
	})
	free, seen := historyLimit, map[string]bool{}
	for _, candidate := range all {
		p := w.prompts[candidate.prompt]
		said := p.Slice(candidate.Range)
		switch size, key := utf8.RuneCountInString(said), strings.ToLower(said); {
		case seen[key]:
		case size > free:
			b.dropped++
		case hasWords(w.withoutWithdrawn(p, said)):
			kept, free, seen[key] = append(kept, candidate), free-size, true
		}
	}
	return kept
}

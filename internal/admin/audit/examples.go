package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
)

const (
	examplesShown  = 5
	longestExample = 240 // bytes
)

// sentence is one of the user's, at one compaction.
type sentence struct {
	Lost
	inSummary, beside, inBrief bool
	summary                    []string // its telling words, sorted
}

// retold reports whether the summary may say the same in other words, which would make a poor example of a loss.
func (s sentence) retold() bool {
	terms := prose.ContentTerms(s.Text)
	missing := 0
	for _, term := range terms {
		if _, found := slices.BinarySearch(s.summary, term); !found {
			missing++
		}
	}
	return 3*missing <= len(terms)
}

// offer keeps the sentences that most look meant to last, one from each session.
func (a *auditor) offer(s sentence) {
	if len(s.Text) > longestExample || s.retold() {
		return
	}
	s.Text, s.weight = strings.Clone(s.Text), capture.Read(s.Text).Weight
	i := slices.IndexFunc(a.Lost, func(l Lost) bool { return l.Session == s.Session || l.Text == s.Text })
	switch {
	case i < 0:
		a.Lost = append(a.Lost, s.Lost)
	case a.Lost[i].weight < s.weight:
		a.Lost[i] = s.Lost
	}
	slices.SortStableFunc(a.Lost, func(x, y Lost) int { return cmp.Or(cmp.Compare(y.weight, x.weight), y.Time.Compare(x.Time)) })
	a.Lost = a.Lost[:min(len(a.Lost), examplesShown)]
}

package brief

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

const (
	pasteMarker     = "[pasted]"
	withdrawnMarker = "[withdrawn]"
	gapMarker       = "[…]"
)

// words is what the user typed in a session, as it may be delivered again.
type words struct {
	prompts     []*session.Prompt
	withdrawals []memory.Withdrawal
	shown       map[*session.Prompt]bool // as the current request
}

func readWords(tx *record.Tx, s *session.Session, inForce []*memory.Entry) (*words, error) {
	if s == nil {
		return &words{}, nil
	}
	prompts, err := s.Prompts(tx)
	if err != nil {
		return nil, err
	}
	withdrawals, err := memory.Withdrawals(tx, s, inForce)
	return &words{prompts, withdrawals, map[*session.Prompt]bool{}}, err
}

// swap is a stretch of a prompt that is shown as a marker, or as nothing.
type swap struct {
	session.Range
	marker string
}

func swaps(ranges []session.Range, marker string) (all []swap) {
	for _, r := range ranges {
		all = append(all, swap{r, marker})
	}
	return all
}

// spoken gives a prompt without what the user did not type.
func (w *words) spoken(p *session.Prompt, more ...swap) string {
	all := slices.Concat(swaps(p.Pasted, pasteMarker), swaps(p.Foreign, ""), more)
	slices.SortStableFunc(all, func(a, b swap) int { return cmp.Compare(a.Start, b.Start) })
	var b strings.Builder
	at, last := 0, ""
	for _, s := range all {
		between := p.Slice(session.Range{Start: at, End: s.Start})
		if s.marker != last || hasWords(between) { // a run of one marker shows as one
			b.WriteString(between + s.marker)
		}
		at, last = max(at, s.End), s.marker
	}
	b.WriteString(p.Slice(session.Range{Start: at, End: len(p.Text)}))
	return w.withoutWithdrawn(p, strings.TrimSpace(b.String()))
}

// withoutWithdrawn marks the sentences in s that were withdrawn after p was said.
func (w *words) withoutWithdrawn(p *session.Prompt, s string) string {
	for _, gone := range w.withdrawals {
		if gone.Time > p.Time {
			s = gone.Mark(s, withdrawnMarker)
		}
	}
	return s
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// hasWords reports whether s says anything beside markers.
func hasWords(s string) bool {
	for _, marker := range []string{withdrawnMarker, gapMarker} {
		s = strings.ReplaceAll(s, marker, "")
	}
	return strings.ContainsFunc(s, isWordy)
}

package timeline

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Turn is one of the user's, beside one summary.
type Turn struct {
	*session.Turn
	Typed     string
	Sentences contradict.Comparison // of Typed; none if it was not compared
}

// Verdict is that of its typed words.
func (t Turn) Verdict() contradict.Verdict { return t.Sentences.Verdict() }

// Erased reports whether a purge has taken its words.
func (t Turn) Erased() bool { return t.Prompt.Text == "" }

// Marked gives the typed words, with the sentences marked that the summary quotes.
func (t Turn) Marked() []prose.Stretch {
	var quoted []prose.Span
	for _, s := range t.Sentences {
		if s.Verdict == contradict.Quoted {
			quoted = append(quoted, s.Span)
		}
	}
	return prose.MarkSpans(t.Typed, quoted)
}

// Misquote is a sentence of the user and the summary's version of it, with what differs marked in each.
type Misquote struct {
	Turn          string
	Said, Claimed []prose.Stretch
}

// Misquotes lists those of all turns.
func (c *Compaction) Misquotes() (all []Misquote) {
	for _, t := range c.Turns {
		for _, s := range t.Sentences {
			if m := s.Misquote; m != nil {
				var differs []prose.Span
				for _, d := range m.Differs {
					differs = append(differs, prose.Span{Start: d.Start - s.Start, End: d.End - s.Start})
				}
				all = append(all, Misquote{t.Name(), prose.MarkSpans(s.In(t.Typed), differs), prose.MarkSpans(m.Claim, m.ClaimDiffers)})
			}
		}
	}
	return all
}

// Share is how many turns have one verdict.
type Share struct {
	Verdict contradict.Verdict
	Turns   int
}

// Tally counts the turns by their verdicts, the gravest first.
func (c *Compaction) Tally() (shares []Share) {
	counts := map[contradict.Verdict]int{}
	for _, t := range c.Turns {
		counts[t.Verdict()]++
	}
	for _, v := range []contradict.Verdict{contradict.Contradicted, contradict.NotQuoted, contradict.PartlyQuoted, contradict.Quoted, contradict.NotCompared} {
		if counts[v] > 0 {
			shares = append(shares, Share{v, counts[v]})
		}
	}
	return shares
}

// compare holds each summary against the turns before it.
func (b *builder) compare() error {
	if b.last == nil {
		return nil
	}
	said, err := b.turns()
	typed := prose.Names(said, brief.Quotable)
	read := contradict.ReadTurns(typed)
	b.parts = map[record.Time]record.Time{}
	var latest record.Time // an imported summary may have been recorded after later turns
	for _, s := range b.Steps {
		c := s.Compaction
		if s.Kind == Said || !b.FromImport {
			latest = s.Time
		}
		if c == nil {
			continue
		}
		before, _ := slices.BinarySearchFunc(said, latest+1, func(t *session.Turn, time record.Time) int { return cmp.Compare(t.Time, time) })
		comparisons := make([]contradict.Comparison, before)
		if c.Summary.Text != "" {
			comparisons = read[:before].Beside(c.Summary.Text)
		}
		for i, sentences := range comparisons {
			c.Turns = append(c.Turns, Turn{said[i], typed[i], sentences})
		}
		c.mark()
		b.parts[c.Summary.Time], b.parts[c.Brief.Time] = s.Time, s.Time
	}
	return err
}

// turns gives the user's, as the brief has them, with the erased ones in their places.
func (b *builder) turns() ([]*session.Turn, error) {
	if b.FromImport {
		return b.said, nil
	}
	c, err := b.session.WholeConversation(b.tx)
	if err == nil {
		err = memory.Withdraw(b.tx, b.session, &c)
	}
	all := slices.Concat(c.Turns, b.said)
	slices.SortStableFunc(all, func(x, y *session.Turn) int { return cmp.Compare(x.Time, y.Time) })
	return all, err
}

// mark finds the wrong claims in the summary, and leaves to a turn those that are about it.
func (c *Compaction) mark() {
	var claims []string
	for _, t := range c.Turns {
		c.Wrong = slices.DeleteFunc(c.Wrong, func(wrong contradict.Contradiction) bool { return wrong.Event != "" && wrong.Event == t.Event })
		for _, s := range t.Sentences {
			if s.Misquote != nil {
				claims = append(claims, s.Misquote.Claim)
			}
		}
	}
	c.Wrong = slices.DeleteFunc(c.Wrong, func(wrong contradict.Contradiction) bool { return slices.ContainsFunc(claims, wrong.Overlaps) })
	for _, wrong := range c.Wrong {
		claims = append(claims, wrong.Claim)
	}
	c.Summary.Stretches = prose.Mark(c.Summary.Text, claims)
}

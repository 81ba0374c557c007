package timeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Compaction is what the host kept beside what holdfast gave back.
type Compaction struct {
	Number  int      // from 1
	Tokens  int      // in use before it, if known
	Summary Document // with the wrong claims marked
	Brief   Document // with the dropped entries marked

	Held    int // entries in force at the time
	Dropped []Dropped
	Wrong   []contradict.Contradiction
}

// Document is a text that may be absent, or erased.
type Document struct {
	Text      string
	Erased    bool
	Stretches []prose.Stretch
}

// Dropped is an entry that the summary does not mention.
type Dropped struct {
	*memory.Entry
	Restored bool // the brief had it word for word
}

func (b *builder) addCompaction(e record.Event) error {
	var body session.Compaction
	if err := e.Decode(&body); err != nil || body.Known && b.last != nil {
		return err
	}
	c, since := cmp.Or(b.next, &Compaction{}), 0
	c.Number = 1
	if b.last != nil {
		c.Number, since = b.last.Number+1, b.lastStep
	}
	if n := len(b.Readings); n > 0 && b.Readings[n-1].After >= since {
		c.Tokens = b.Readings[n-1].Tokens
	}
	b.step(Compacted, e).Compaction = c
	b.last, b.lastStep, b.next, b.briefOwed = c, len(b.Steps), nil, true
	return nil
}

// addSummary finds the compaction of a summary, which some hosts show before it and some after.
func (b *builder) addSummary(e record.Event) error {
	var body session.Summary
	if err := e.Decode(&body); err != nil || body.Agent != "" {
		return err
	}
	if e.Body != nil && body.Text == "" { // it says that the early one was a subagent's
		b.next = nil
		return nil
	}
	if body.Early || b.last == nil {
		b.next = cmp.Or(b.next, &Compaction{})
	}
	c := cmp.Or(b.next, b.last)
	kept := strings.NewReplacer("<summary>", "", "</summary>", "").Replace(contradict.WithoutAnalysis(body.Text))
	c.Summary, c.Wrong = Document{Text: strings.TrimSpace(kept), Erased: e.Body == nil}, body.Contradictions
	return nil
}

func (b *builder) addBrief(e record.Event) error {
	var body session.Delivery
	err := e.Decode(&body)
	switch {
	case b.last == nil || body.Agent != "":
	case b.briefOwed && (e.Body == nil || body.Whole || body.Reason == string(host.Compact)):
		b.last.Brief, b.briefOwed = Document{Text: body.Text, Erased: e.Body == nil}, false
	case body.Reason == session.Contradicted: // the summary came too late for the brief itself
		b.last.Brief.Text = strings.TrimSpace(b.last.Brief.Text + "\n\n" + body.Text)
	}
	return err
}

func (b *builder) compare(settings store.Settings) error {
	steps := b.Compacted()
	times := make([]record.Time, len(steps))
	for i, s := range steps {
		times[i] = s.Time
	}
	past, err := memory.InForceAt(b.tx, b.session, times)
	for i, held := range past {
		steps[i].Compaction.compare(memory.Deliverable(held, b.session, settings))
	}
	return err
}

func (c *Compaction) compare(held []*memory.Entry) {
	c.Held = len(held)
	var claims, restored []string
	for _, wrong := range c.Wrong {
		claims = append(claims, wrong.Claim)
	}
	summary := indexLines(c.Summary.Text)
	for _, e := range held {
		misquoted := slices.ContainsFunc(c.Wrong, func(wrong contradict.Contradiction) bool { return wrong.Event == e.Event })
		if c.Summary.Text == "" || misquoted || strings.Contains(c.Summary.Text, e.Value) || summary.mentions(e.Value) {
			continue
		}
		quoted := brief.Escape(e.Value)
		c.Dropped, restored = append(c.Dropped, Dropped{e, strings.Contains(c.Brief.Text, quoted)}), append(restored, quoted)
	}
	c.Summary.Stretches, c.Brief.Stretches = prose.Mark(c.Summary.Text, claims), prose.Mark(c.Brief.Text, restored)
}

// lineIndex gives the lines on which each term of a text stands.
type lineIndex map[string][]int

func indexLines(s string) lineIndex {
	index := lineIndex{}
	for n, line := range strings.Split(s, "\n") {
		for _, term := range prose.ContentTerms(line) {
			index[term] = append(index[term], n)
		}
	}
	return index
}

// mentions reports whether two thirds of a value's telling words stand close
// together. Summaries reword, and over a whole one most words occur somewhere.
func (index lineIndex) mentions(value string) bool {
	wanted, span := prose.ContentTerms(value), 2+strings.Count(value, "\n")
	found := map[int]int{} // by the last line of a span
	for _, term := range wanted {
		counted := -1
		for _, line := range index[term] {
			for end := max(line, counted+1); end < line+span; end++ {
				if found[end]++; found[end]*3 >= len(wanted)*2 {
					return true
				}
				counted = end
			}
		}
	}
	return false
}

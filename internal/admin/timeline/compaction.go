package timeline

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Compaction is what the host kept, beside what the user had said and what holdfast gave back.
type Compaction struct {
	Number  int      // from 1
	Tokens  int      // in use before it, if known
	Summary Document // with the wrong claims marked
	Brief   Document

	Turns []Turn                     // all that came before it
	Wrong []contradict.Contradiction // about anything but those
}

// Document is a text that may be absent, or erased.
type Document struct {
	Time      record.Time // of its event
	Text      string
	Erased    bool
	Stretches []prose.Stretch
}

func summaryOf(e record.Event, text string) Document {
	kept := strings.NewReplacer("<summary>", "", "</summary>", "").Replace(contradict.WithoutAnalysis(text))
	return Document{Time: e.Time, Text: strings.TrimSpace(kept), Erased: e.Body == nil}
}

func (b *builder) addImportedSummary(e record.Event) error {
	var body history.Turn
	err := e.Decode(&body)
	c := &Compaction{Number: 1, Summary: summaryOf(e, body.Text)}
	if b.last != nil {
		c.Number += b.last.Number
	}
	s := b.step(Compacted, e)
	s.Compaction, s.When, b.last = c, body.At, c
	return err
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
	c.Summary, c.Wrong = summaryOf(e, body.Text), body.Contradictions
	return nil
}

func (b *builder) addBrief(e record.Event) error {
	var body session.Delivery
	err := e.Decode(&body)
	switch {
	case b.last == nil || body.Agent != "":
	case b.briefOwed && (e.Body == nil || body.Whole || body.Reason == string(host.Compact)):
		b.last.Brief, b.briefOwed = Document{Time: e.Time, Text: body.Text, Erased: e.Body == nil}, false
	case body.Reason == session.Contradicted: // the summary came too late for the brief itself
		b.last.Brief.Time = cmp.Or(b.last.Brief.Time, e.Time)
		b.last.Brief.Text = strings.TrimSpace(b.last.Brief.Text + "\n\n" + body.Text)
	}
	return err
}

package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/brief"
	"github.com/holdfast/holdfast/internal/capture"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/recovery"
	"github.com/holdfast/holdfast/internal/session"
)

// utterance is a prompt, read.
type utterance struct {
	prompt     session.Prompt
	statements []memory.Content // one for each of prompt.Held
	orders     []memory.Order
	recovery   recovery.Reading
	resume     string // the session that the user asks to take over
	own        bool   // some of it was typed or pasted by a person
}

// resumeCommand is the plugin's way to ask "where were we?". A session's id may follow.
const resumeCommand = "/holdfast:resume"

// hear sorts a prompt into our own text, orders to us, and what capture makes of the rest.
func hear(prompt string) *utterance {
	u := &utterance{prompt: session.Prompt{Text: prompt}}
	ours := brief.Echoes(prompt)
	orders := findOrders(prompt)
	for _, o := range orders {
		ours = append(ours, o.Range)
	}
	reading := capture.Read(blank(prompt, ours))
	u.prompt.Substantive, u.prompt.Pasted, u.prompt.Foreign = !reading.Routine, ranges(reading.Pasted), ranges(reading.Foreign)
	u.recovery = recovery.Read(strings.TrimSpace(blank(prompt, slices.Concat(ours, u.prompt.Pasted, u.prompt.Foreign))), prompt)
	u.own = strings.TrimSpace(blank(prompt, u.prompt.Foreign)) != ""
	for _, o := range orders {
		// In a paste or a notification it is somebody else who gives the order.
		switch {
		case slices.ContainsFunc(slices.Concat(u.prompt.Pasted, u.prompt.Foreign), overlaps(o.Range)):
		case o.Verb == memory.OrderResume:
			u.resume, u.recovery.Cue = o.Key, recovery.Asked
		default:
			u.orders = append(u.orders, o.Order)
		}
	}
	if named, ok := strings.CutPrefix(strings.TrimSpace(prompt), resumeCommand); ok && len(strings.Fields(named)) <= 1 {
		u.resume, u.recovery = strings.TrimSpace(named), recovery.Reading{Cue: recovery.Asked, Only: true}
	}
	u.prompt.Foreign = append(u.prompt.Foreign, ours...)
	if u.recovery.Only { // it must not take the place of the task that it asks for
		u.prompt.Substantive, u.prompt.Foreign = false, []session.Range{{End: len(prompt)}}
		return u
	}
	for _, held := range reading.Held {
		r := u.withCode(session.Range{Start: held.Start, End: held.End})
		if !slices.ContainsFunc(ours, overlaps(r)) {
			statement := memory.Captured(prompt[r.Start:r.End], memory.Type(held.Type))
			statement.Lasting, statement.Henceforth = held.Lasting, held.Henceforth
			u.prompt.Held, u.statements = append(u.prompt.Held, r), append(u.statements, statement)
		}
	}
	for _, rest := range capture.Sentences(blank(prompt, slices.Concat(u.prompt.Pasted, u.prompt.Foreign))) {
		r := session.Range{Start: rest.Start, End: rest.End, Weight: reading.Weight}
		if !reading.Routine && !slices.ContainsFunc(u.prompt.Held, overlaps(r)) {
			u.prompt.Rest = append(u.prompt.Rest, r)
		}
	}
	return u
}

// codeLimit is the most bytes of code that count as part of the sentence which introduces them.
const codeLimit = 400

// withCode extends "always run this:" over the short block of code that follows, without which it says nothing.
func (u *utterance) withCode(r session.Range) session.Range {
	for _, pasted := range u.prompt.Pasted {
		lead := u.prompt.Slice(session.Range{Start: r.End - 1, End: pasted.Start})
		code := strings.TrimRight(u.prompt.Slice(pasted), " \t\r\n")
		introduces := strings.HasSuffix(strings.TrimSpace(lead), ":") && len(strings.TrimSpace(lead)) <= 2
		if introduces && strings.HasPrefix(strings.TrimSpace(code), "```") && len(code) <= codeLimit {
			r.End = pasted.Start + len(code)
		}
	}
	return r
}

// hearAnswer holds a whole answer: picking an option is a decision, however short.
func hearAnswer(a host.Remark) *utterance {
	if strings.TrimSpace(a.Text) == "" {
		return nil
	}
	statement := memory.Captured(a.Text, memory.Premise)
	if held := capture.Read(a.Text).Held; len(held) > 0 && held[0].Type != capture.Context {
		statement.Type = memory.Type(held[0].Type)
	} else {
		statement.Key = capture.Key(cmp.Or(a.About, a.Text))
	}
	statement.Question = cmp.Or(a.About, "?")
	return &utterance{
		prompt:     session.Prompt{Text: a.Text, Question: statement.Question, Held: []session.Range{{End: len(a.Text)}}},
		statements: []memory.Content{statement},
	}
}

// demote keeps a statement as history in place of an entry.
func (u *utterance) demote(i int) {
	r := u.prompt.Held[i]
	r.Weight = 100
	if !slices.ContainsFunc(u.prompt.Rest, overlaps(r)) {
		u.prompt.Rest = append(u.prompt.Rest, r)
	}
	u.prompt.Held, u.statements = slices.Delete(u.prompt.Held, i, i+1), slices.Delete(u.statements, i, i+1)
}

type placedOrder struct {
	memory.Order
	session.Range
}

func findOrders(prompt string) (orders []placedOrder) {
	start := 0
	for line := range strings.Lines(prompt) {
		if order, ok := memory.ParseOrder(line); ok {
			orders = append(orders, placedOrder{order, session.Range{Start: start, End: start + len(line)}})
		}
		start += len(line)
	}
	return orders
}

// blank turns stretches into spaces, so that all offsets still hold.
func blank(s string, stretches []session.Range) string {
	if len(stretches) == 0 {
		return s
	}
	b := []byte(s)
	for _, r := range stretches {
		for i := r.Start; i < r.End; i++ {
			if b[i] != '\n' {
				b[i] = ' '
			}
		}
	}
	return string(b)
}

func overlaps(r session.Range) func(session.Range) bool {
	return func(other session.Range) bool { return other.Start < r.End && r.Start < other.End }
}

func ranges(spans []capture.Span) (all []session.Range) {
	for _, span := range spans {
		all = append(all, session.Range{Start: span.Start, End: span.End})
	}
	return all
}

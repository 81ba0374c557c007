package chat

import (
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
)

// Utterance is a prompt, read.
type Utterance struct {
	Prompt     session.Prompt
	statements []memory.Content // one for each of prompt.Held
	ofPaste    bool             // it asks to have a paste remembered
	orders     []memory.Order
	strayOrder bool     // one stands among other words, and so does nothing
	Allows     []string // the rules that the user lifts for one call
	recovery   capture.Resuming
	resume     string    // the session that the user asks to take over
	Own        bool      // some of it was typed or pasted by a person
	at         time.Time // of a remark from a transcript
}

// resumeCommand is the plugin's way to ask "where were we?". A session's id may follow.
const resumeCommand = "/holdfast:resume"

// Hear sorts a prompt into our own text, orders to us, and what capture makes of the rest.
func Hear(prompt string) *Utterance {
	u := &Utterance{Prompt: session.Prompt{Text: prompt, Cut: strings.Contains(prompt, cutMarker)}}
	ours := brief.Echoes(prompt)
	reading := capture.Read(blank(prompt, ours))
	u.Prompt.Routine, u.Prompt.Weight = reading.Routine, reading.Weight
	u.Prompt.Pasted, u.Prompt.Foreign = ranges(reading.Pasted), ranges(reading.Foreign)
	unwrapped := strings.TrimSpace(blank(prompt, u.Prompt.Foreign))
	if u.Own = unwrapped != ""; u.hearOrders(unwrapped) {
		u.Prompt.Routine, u.Prompt.Foreign = true, []session.Range{{End: len(prompt)}}
		return u
	}
	typed := strings.TrimSpace(blank(prompt, slices.Concat(ours, u.Prompt.Pasted, u.Prompt.Foreign)))
	u.recovery, u.strayOrder = capture.ReadResuming(typed, prompt), memory.MentionsOrder(typed)
	u.Prompt.Routine = u.Prompt.Routine || u.recovery.Only
	if brief.Signed(prompt) {
		u.Prompt.Foreign = append(u.Prompt.Foreign, ours...)
	} else { // lines that only look like ours make no entry, but must not be hidden
		u.Prompt.Pasted = append(u.Prompt.Pasted, ours...)
	}
	taken := slices.Concat(ours, u.hearErrand(reading.Errand, ours))
	for _, held := range reading.Held {
		if r := u.withCode(session.Range{Start: held.Start, End: held.End}); !slices.ContainsFunc(taken, overlaps(r)) {
			statement := memory.Captured(prompt[r.Start:r.End], memory.Type(held.Type))
			statement.Lasting, statement.Henceforth = held.Lasting, held.Henceforth
			u.Prompt.Held, u.statements = append(u.Prompt.Held, r), append(u.statements, statement)
		}
	}
	return u
}

// hearErrand makes a statement for the project of "remember this" and its like, and returns where it stands.
func (u *Utterance) hearErrand(e capture.Errand, ours []session.Range) []session.Range {
	r := session.Range{Start: e.Start, End: e.End}
	if u.ofPaste = e.OfPaste; e.Type == "" || slices.ContainsFunc(ours, overlaps(r)) {
		return nil
	}
	statement := memory.Captured(u.Prompt.Text[e.From:e.End], memory.Type(e.Type))
	statement.ForProject, statement.Lasting = true, e.Type != capture.Todo
	u.Prompt.Held, u.statements = append(u.Prompt.Held, r), append(u.statements, statement)
	return []session.Range{r}
}

// hearOrders reports whether a prompt speaks to holdfast and says nothing else.
func (u *Utterance) hearOrders(prompt string) bool {
	orders := memory.ParseOrders(prompt)
	if named, ok := strings.CutPrefix(prompt, resumeCommand); ok && len(strings.Fields(named)) <= 1 {
		orders = []memory.Order{{Verb: memory.OrderResume, Key: strings.TrimSpace(named)}}
	}
	for _, order := range orders {
		switch order.Verb {
		case memory.OrderResume:
			u.resume, u.recovery = order.Key, capture.Resuming{Cue: capture.Asked, Only: true}
		case memory.OrderAllow:
			u.Allows = append(u.Allows, order.Key)
		default:
			u.orders = append(u.orders, order)
		}
	}
	return len(orders) > 0
}

// codeLimit is the most bytes of code that count as part of the sentence which introduces them.
const codeLimit = 400

// withCode extends "always run this:" over the short block of code that follows, without which it says nothing.
func (u *Utterance) withCode(r session.Range) session.Range {
	for _, pasted := range u.Prompt.Pasted {
		lead := u.Prompt.Slice(session.Range{Start: r.End - 1, End: pasted.Start})
		code := strings.TrimRight(u.Prompt.Slice(pasted), " \t\r\n")
		introduces := strings.HasSuffix(strings.TrimSpace(lead), ":") && len(strings.TrimSpace(lead)) <= 2
		if introduces && strings.HasPrefix(strings.TrimSpace(code), "```") && len(code) <= codeLimit {
			r.End = pasted.Start + len(code)
		}
	}
	return r
}

// demote leaves a statement to its turn, and makes no entry of it.
func (u *Utterance) demote(i int) {
	u.Prompt.Weight = 100
	u.Prompt.Held, u.statements = slices.Delete(u.Prompt.Held, i, i+1), slices.Delete(u.statements, i, i+1)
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

package history

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// turnLimit is how many bytes of a turn are kept.
const turnLimit = 256 << 10

const pathLimit = 4096

const cutMarker = "\n[holdfast cut the middle of this text: the limit is 256 KiB]\n"

// heard is a message, ready for the record.
type heard struct {
	Turn
	session string
	author  record.Author
	edit    Edit // in place of a turn
	summary bool
	whole   string // with the host's additions, as a hook would have had it
}

// hear keeps the speaker's own words of a message. If there are none, it has no Text.
// Only a trusted file can say that they are the user's.
func hear(m host.Message, trusted bool) heard {
	h := heard{session: m.Session, author: record.Observed, whole: mask.Answer("", mask.Text(m.Text))}
	h.Turn = Turn{Ref: label(m.ID), Speaker: label(string(m.Role)), Prompt: m.Prompt, Text: without(h.whole, foreign(h.whole, m.Role))}
	switch m.Role {
	case host.Person:
		if trusted {
			h.author = record.User
		}
	case host.Assistant, host.Subagent, host.Delegator:
		h.author = record.Agent
	}
	if !m.Time.IsZero() {
		h.At = record.Time(m.Time.UnixMicro())
	}
	if h.Cut = len(h.Text) > turnLimit; h.Cut { // people type before and after what they paste
		const tail = turnLimit / 4
		h.Text = mask.Text(prose.Head(h.Text, turnLimit-tail-len(cutMarker)) + cutMarker + prose.Tail(h.Text, tail))
	}
	return h
}

// hearEdit gives no path for an edit that has no time, since nothing would tie it to its turn.
func hearEdit(place store.Place, session string, e host.Edited) heard {
	if e.Time.Unix() <= 0 {
		return heard{}
	}
	if filepath.IsAbs(e.Path) {
		e.Path, _ = place.Relative(e.Path)
	}
	return heard{session: session, edit: Edit{mask.Text(prose.Head(e.Path, pathLimit)), record.Time(e.Time.UnixMicro())}}
}

// label is an id or a name as the record will hold it.
func label(s string) string { return mask.Text(prose.Head(s, 256)) }

// foreign finds what holdfast or a host put into a message.
func foreign(s string, role host.Role) (spans []capture.Span) {
	for _, echo := range brief.Echoes(s) {
		spans = append(spans, capture.Span{Start: echo.Start, End: echo.End})
	}
	if role != host.Assistant && role != host.Summarizer && (strings.Contains(s, "<") || strings.Contains(s, "continued from a previous")) {
		spans = append(spans, capture.Read(s).Foreign...)
	}
	return spans
}

func without(s string, spans []capture.Span) string {
	if len(spans) == 0 {
		return strings.TrimSpace(s)
	}
	slices.SortFunc(spans, func(a, b capture.Span) int { return a.Start - b.Start })
	var kept strings.Builder
	at := 0
	for _, span := range spans {
		kept.WriteString(s[at:max(at, span.Start)])
		at = max(at, span.End)
	}
	return mask.Text(strings.TrimSpace(kept.String() + s[at:]))
}

// prompts reports whether a hook could have seen it as a prompt.
func (h heard) prompts() bool {
	return h.Speaker == string(host.Person) || h.Speaker == string(host.Delegator)
}

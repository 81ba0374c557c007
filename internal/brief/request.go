package brief

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

const (
	requestLead = "Current request (t"

	// requestLimit, in bytes, leaves a request room in one part of any host.
	requestLimit = 7000
	followUps    = 3
)

// current returns the last substantive prompt, and the latest that followed it.
// A prompt that only states rules is a follow-up: it starts no new task.
func (w *words) current() (asked *session.Prompt, then []*session.Prompt) {
	for _, asks := range []func(*session.Prompt) bool{
		func(p *session.Prompt) bool { return p.Substantive && (len(p.Rest) > 0 || len(p.Held) == 0) },
		func(p *session.Prompt) bool { return p.Substantive || len(p.Pasted) > 0 },
	} {
		then = nil
		for _, p := range slices.Backward(w.prompts) {
			if p.Question != "" || !hasWords(w.spoken(p)) {
				continue
			}
			if asks(p) {
				slices.Reverse(then)
				return p, then
			}
			if len(then) < followUps {
				then = append(then, p)
			}
		}
	}
	return nil, nil
}

// restore gives a prompt whole if it can. Otherwise the statements that
// entries hold make room, and then its middle, which history can still bring.
func (w *words) restore(p *session.Prompt) string {
	s := w.spoken(p)
	if len(s) > requestLimit {
		s = w.spoken(p, swaps(p.Held, gapMarker)...)
	}
	if w.shown[p] = len(s) <= requestLimit; w.shown[p] {
		return s
	}
	start, end := text.Head(s, requestLimit/2), tailOutsideLists(p, s)
	return fmt.Sprintf("%s [… %d characters are only in `holdfast log` …] %s",
		start, utf8.RuneCountInString(s[len(start):len(s)-len(end)]), end)
}

// tailOutsideLists is the end of s. It skips the rest of a list whose lead-in, which may say "do not", is cut away.
func tailOutsideLists(p *session.Prompt, s string) string {
	cut := len(s) - len(text.Tail(s, requestLimit/4))
	for _, r := range p.Rest {
		if list := p.Slice(r); strings.Contains(list, "\n") {
			if at := strings.LastIndex(s, list); at >= 0 && at < cut {
				cut = max(cut, at+len(list))
			}
		}
	}
	return strings.TrimSpace(s[cut:])
}

func (b *Brief) addRequest(w *words, answered bool) {
	asked, then := w.current()
	if asked == nil {
		return
	}
	said := w.restore(asked)
	if !hasWords(said) {
		return
	}
	state := ""
	if answered {
		state = ", answered"
	}
	b.add([]item{{
		section: request, name: "the current request",
		text: fmt.Sprintf("%s%d%s): %s", requestLead, asked.Turn, state, Quote(said)),
	}})
	// A prompt that is typed while the model works has the id of the running turn, whose task still stands.
	if i := slices.IndexFunc(w.prompts, func(p *session.Prompt) bool { return p.ID == asked.ID }); asked.ID != "" && w.prompts[i] != asked {
		if first := w.prompts[i]; hasWords(w.spoken(first)) {
			line := fmt.Sprintf("- t%d this came during the user's request %s", first.Turn, Quote(w.restore(first)))
			b.add([]item{{section: request, text: line}})
		}
	}
	for i, p := range then {
		if said := w.restore(p); hasWords(said) {
			b.add([]item{{section: request, order: i + 1, text: fmt.Sprintf("- t%d then the user said %s", p.Turn, Quote(said))}})
		}
	}
}

// Task is the current request of a session, as a brief would give it, at a
// given time or with none, now. The text is empty if there is none.
func Task(tx *record.Tx, s *session.Session, until record.Time) (turn int, said string, err error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return 0, "", err
	}
	w, err := readWords(tx, s, entries)
	if err != nil {
		return 0, "", err
	}
	w.prompts = slices.DeleteFunc(w.prompts, func(p *session.Prompt) bool { return until != 0 && p.Time > until })
	if asked, _ := w.current(); asked != nil {
		return asked.Turn, w.restore(asked), nil
	}
	return 0, "", nil
}

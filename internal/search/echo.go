package search

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// echo is a withdrawn statement, as an agent may repeat it.
type echo struct {
	memory.Withdrawal
	terms []string
	local bool // to the session, where it is repeated for as long as that goes on
}

func echoOf(w memory.Withdrawal, local bool) echo { return echo{w, prose.ContentTerms(w.Text), local} }

// in reports whether a sentence has nearly all of the statement's terms. It errs towards yes, since the words are not a person's.
func (e echo) in(terms []string, said record.Time) bool {
	if len(e.terms) == 0 || said > e.Time && !e.local && len(e.terms) < 2 {
		return false
	}
	missing := 0
	for _, term := range e.terms {
		if !slices.Contains(terms, term) {
			missing++
		}
	}
	return missing <= len(e.terms)/3
}

// silence takes out the sentences in which an agent repeats what was forgotten or replaced, before that or after.
func (r *reader) silence(c *conversation, p *piece) error {
	var echoes []echo
	for _, w := range r.unkept {
		echoes = append(echoes, echoOf(w, false))
	}
	for _, scope := range c.scopes {
		some, err := r.silencedIn(scope)
		if err != nil {
			return err
		}
		echoes = append(echoes, some...)
	}
	if len(echoes) == 0 || p.Status != store.Current {
		return nil
	}
	var rest, gone strings.Builder
	for line := range strings.Lines(p.Text) {
		done := 0
		for _, sentence := range prose.Sentences(line) {
			terms := prose.Terms(sentence.In(line))
			if slices.ContainsFunc(echoes, func(e echo) bool { return e.in(terms, p.At) }) {
				rest.WriteString(line[done:sentence.Start] + omitted)
				gone.WriteString(sentence.In(line) + "\n")
				done = sentence.End
			}
		}
		rest.WriteString(line[done:])
	}
	r.leave(p, rest.String(), gone.String())
	return nil
}

func (r *reader) silencedIn(scope string) ([]echo, error) {
	if echoes, known := r.silenced[scope]; known {
		return echoes, nil
	}
	rules, err := r.withdrawnIn(scope)
	if err != nil {
		return nil, err
	}
	notes, err := memory.ForgottenNotes(r.tx, scope)
	if err != nil {
		return nil, err
	}
	if scope == "" && r.project.HasPersonal() {
		_ = r.project.Personal().Record.Read(func(tx *record.Tx) error { // a fault there must not cost the project's hits
			personal, err := memory.WithdrawnIn(tx, "")
			notes = append(notes, personal...)
			return err
		})
	}
	turns, err := r.removedIn(scope)
	var echoes []echo
	for _, w := range slices.Concat(rules, notes, turns) {
		for line := range strings.Lines(w.Text) {
			for _, sentence := range prose.Sentences(line) {
				echoes = append(echoes, echoOf(memory.Withdrawal{Text: sentence.In(line), Time: w.Time}, scope != ""))
			}
		}
	}
	r.silenced[scope] = echoes
	return echoes, err
}

package search

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// withdrawn means that the sentence that matches was forgotten, reversed or replaced since.
const withdrawn store.Status = "withdrawn"

// omitted stands where such a sentence was.
const omitted = "[…]"

// reader turns candidates into hits. It asks the views, so the index need not know what is current.
type reader struct {
	tx      *record.Tx
	project *store.Project
	request Request
	query   query

	sessions  map[string]*conversation
	withdrawn map[string][]memory.Withdrawal // by session, and under "" for the project
	silenced  map[string][]echo              // the same, for an agent's words
	unkept    []memory.Withdrawal            // facts that match the query and are no longer current
	explained map[string]bool                // the edits for which their turn is given
}

func newReader(tx *record.Tx, p *store.Project, request Request) *reader {
	return &reader{
		tx: tx, project: p, request: request, sessions: map[string]*conversation{},
		withdrawn: map[string][]memory.Withdrawal{}, silenced: map[string][]echo{}, explained: map[string]bool{},
	}
}

func (r *reader) read(c *candidate) (Hit, error) {
	e, err := r.tx.At(c.position)
	if err != nil {
		return Hit{}, err
	}
	pieces, err := piecesOf(r.project.Features, e)
	if err != nil || c.part < 0 || c.part >= int64(len(pieces)) {
		return Hit{Status: store.Hidden}, err
	}
	return r.judge(e.Kind, &pieces[c.part])
}

// judge gives a piece as it stands now.
func (r *reader) judge(name record.Kind, p *piece) (Hit, error) {
	teammate, err := r.tx.Attribute(p.Event, &p.Author)
	if _, kind := r.project.Features.Of(name); err == nil && kind.Stands != nil {
		err = kind.Stands(r.tx, store.Asker{Settings: r.project.Settings, Model: r.request.Model, Session: r.request.Session}, &p.Piece)
	}
	if err != nil {
		return Hit{}, err
	}
	c, err := r.conversation(p.Session)
	if err == nil && p.Spoken {
		err = r.takenBack(c, p)
	}
	if err == nil && p.Echoes {
		err = r.silence(c, p)
	}
	if p.Ended != 0 {
		r.unkept = append(r.unkept, memory.Withdrawal{Text: p.Text, Time: p.Ended})
	} else if p.Rung != store.Kept {
		r.withdraw(p, r.unkept)
	}
	hit := p.hit(teammate)
	if hit.Session = c.ID; c.ID != "" && (p.Spoken || p.Rung == store.Held) {
		hit.Source = "session " + c.ID
	}
	return hit, err
}

// takenBack marks what was said in a session and then rewound or forgotten.
func (r *reader) takenBack(c *conversation, p *piece) (err error) {
	removed := slices.Contains(c.removed, p.Event)
	if Kind(p.Kind) == Reply && len(c.removed) > 0 { // it is likely to repeat the words of its prompt
		var prompt record.Event
		prompt, err = r.promptBefore(c, p.At)
		removed = slices.Contains(c.removed, prompt.ID())
	}
	if p.Prompt != "" && slices.Contains(c.rewound, p.Prompt) || slices.Contains(c.rewound, p.Event) {
		p.Status = store.Status(memory.Rewound)
	} else if removed {
		p.Status = withdrawn
	}
	for _, scope := range c.scopes {
		if err == nil {
			var gone []memory.Withdrawal
			gone, err = r.withdrawnIn(scope)
			r.withdraw(p, gone)
		}
	}
	return err
}

func (r *reader) withdrawnIn(scope string) (_ []memory.Withdrawal, err error) {
	if _, known := r.withdrawn[scope]; !known {
		r.withdrawn[scope], err = memory.WithdrawnIn(r.tx, scope)
	}
	return r.withdrawn[scope], err
}

// withdraw takes sentences out of a piece that was said before they were withdrawn.
func (r *reader) withdraw(p *piece, withdrawals []memory.Withdrawal) {
	for _, w := range withdrawals {
		if p.Status == store.Current && w.Time >= p.At {
			r.leave(p, w.Mark(p.Text, omitted), w.Text)
		}
	}
}

// leave keeps the rest of a piece. If the query was after what is gone, or nothing is left, the piece is history instead.
func (r *reader) leave(p *piece, rest, gone string) {
	if rest == p.Text {
		return
	}
	if sought := r.query.count(gone); sought > 0 && sought >= r.query.count(rest) || len(prose.Terms(rest)) == 0 {
		p.Status = withdrawn
	} else {
		p.Text = rest
	}
}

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

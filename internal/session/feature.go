package session

import (
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares sessions.
var Feature = &store.Feature{
	Noun:  "session",
	Views: []record.Projection{View},
	Kinds: []store.Kind{
		{Name: KindOpen, Boundary: true, Founds: true, Identity: hostsID},
		{Name: KindPrompt, Noun: "prompt", Texts: []string{"text"}, Perishes: store.Prompts, Search: searchPrompt},
		{Name: KindStop, Noun: "reply", Texts: []string{"text"}, Quotes: true, Perishes: store.Observations, Search: searchAgent("reply")},
		{
			Name: KindSummary, Noun: "summary", Texts: []string{"text"}, Quotes: true, Perishes: store.Observations, Boundary: true,
			Search: searchAgent("summary"),
		},
		{
			Name: KindDeliver, Noun: "delivery", Texts: []string{"text"}, Quotes: true, Perishes: store.Observations, Boundary: true,
			MadeFrom: []string{"items"}, Repair: oweAgain,
		},
		{Name: KindNotice, Noun: "notice", Texts: []string{"text"}, Quotes: true},
		{Name: KindSchedule, Noun: "scheduled prompt"},
		{Name: KindStart, Boundary: true},
		{Name: KindCompact, Boundary: true},
		{Name: KindRewind, Boundary: true},
		{Name: KindTold, Boundary: true},
		{Name: KindHandoff, Boundary: true},
		{Name: KindOwe, Boundary: true},
		{Name: KindExplain, Boundary: true},
		{Name: KindDequeue, Boundary: true},
		{Name: KindInterrupt, Boundary: true},
		{Name: KindRemove},
		{Name: KindInherit},
		{Name: KindRemind},
		{Name: KindBehind},
		{Name: KindEnd},
	},
	Called: func(tx *record.Tx, name string) ([]string, error) {
		s, err := Find(tx, name)
		if s == nil {
			return nil, err
		}
		return []string{s.Subject}, err
	},
	Suggest: func(tx *record.Tx, name string) string {
		return View.Suggest(tx, name, func(s *Session) string { return s.ID })
	},
}

func hostsID(e record.Event) string {
	var body Identity
	_ = e.Decode(&body) // a damaged one names nothing
	return body.ID
}

func searchPrompt(e record.Event, p *store.Piece) error {
	var body Prompt
	err := e.Decode(&body)
	p.Kind, p.Text, p.Name, p.Pasted = "prompt", body.Text, body.Question, len(body.Pasted) > 0
	if e.Author == record.User {
		p.Text = (&Turn{Words: body.Pieces()}).Text()
	}
	p.Session, p.Spoken, p.Prompt, p.Long = e.Subject, true, body.ID, len(p.Text) > store.LongTurn
	p.Turn = body.Turn
	return err
}

// searchAgent reads a [Stop] or a [Summary], which a hook observed and the model wrote.
func searchAgent(kind string) func(record.Event, *store.Piece) error {
	return func(e record.Event, p *store.Piece) error {
		var body struct{ Text, Prompt string }
		err := e.Decode(&body)
		p.Kind, p.Text, p.Author, p.Echoes = kind, body.Text, record.Agent, true
		p.Session, p.Spoken, p.Prompt, p.Long = e.Subject, true, body.Prompt, len(p.Text) > store.LongTurn
		return err
	}
}

// oweAgain keeps the host's next request from going without a brief, or with an older one.
func oweAgain(tx *record.Tx, e record.Event) (func() error, error) {
	before, err := View.Get(tx, e.Subject)
	if before == nil || before.Standing != e.ID() {
		return nil, err
	}
	return func() error {
		s, err := View.Get(tx, e.Subject)
		if err != nil || s.ID == "" {
			return err
		}
		return s.Observe(tx, KindOwe, Owed{Source: Recovery})
	}, nil
}

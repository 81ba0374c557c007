package history

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares imported sessions.
var Feature = &store.Feature{
	Noun:  "session",
	Views: []record.Projection{View},
	Kinds: []store.Kind{
		{Name: KindOpen, Founds: true, Identity: hostsID},
		{Name: KindTurn, Noun: "turn", Texts: []string{"text"}, Perishes: store.ImportedTurns, Since: whenSaid, Search: searchTurn},
		{Name: KindEdit, Noun: "edit", Perishes: store.Observations, Since: whenSaid, Search: searchEdit},
		{Name: KindSummary, Noun: "summary", Texts: []string{"text"}, Quotes: true, Perishes: store.ImportedTurns, Since: whenSaid, Search: searchSummary},
		{Name: KindRewind},
	},
	Called: func(tx *record.Tx, name string) ([]string, error) {
		s, err := Find(tx, name)
		if s == nil {
			return nil, err
		}
		return []string{s.Subject}, err
	},
}

// hostsID is empty for a plain file, whose id others may share.
func hostsID(e record.Event) string {
	var body Identity
	if e.Decode(&body) != nil || body.Host == "" {
		return ""
	}
	return body.ID
}

func whenSaid(e record.Event) (record.Time, error) {
	var body Turn
	err := e.Decode(&body)
	return cmp.Or(body.At, e.Time), err
}

func searchTurn(e record.Event, p *store.Piece) error {
	var body Turn
	err := e.Decode(&body)
	p.Kind, p.Text, p.Ref, p.Speaker, p.At = "turn", body.Text, body.Ref, body.Speaker, cmp.Or(body.At, e.Time)
	p.Session, p.Spoken, p.Prompt, p.Long = e.Subject, true, body.Prompt, len(p.Text) > store.LongTurn
	p.Echoes = e.Author == record.Agent
	return err
}

// searchSummary reads what the importer observed and the model wrote.
func searchSummary(e record.Event, p *store.Piece) error {
	err := searchTurn(e, p)
	p.Kind, p.Ref, p.Author, p.Echoes = "summary", "", record.Agent, true
	return err
}

func searchEdit(e record.Event, p *store.Piece) error {
	var body Edit
	err := e.Decode(&body)
	p.Kind, p.Text, p.File, p.At, p.Session = "edit", body.Path, body.Path, body.At, e.Subject
	p.Source = "a transcript"
	return err
}

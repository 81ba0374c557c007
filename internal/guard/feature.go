package guard

import (
	"strings"

	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares guards.
var Feature = &store.Feature{
	Noun: "guard", Revised: true,
	Views: []record.Projection{View},
	Kinds: []store.Kind{
		{Name: KindAdd, Texts: []string{"command"}, Missed: missed, Search: searchGuard, Stands: guardStands},
		{Name: KindRemove},
	},
	Describe: describe,
	Locate:   locateGuard,
	Starting: store.StartingIn(View, func(g *Guard) string { return g.ID }),
}

// SheetFeature declares the file with all that can stop a call.
func SheetFeature(reviewed Reviewed) *store.Feature {
	return &store.Feature{Excerpt: &record.Excerpt{Name: sheetName, Version: 2 + forbid.Edition, Update: reviewed.updateSheet}}
}

// AttemptFeature declares the calls of a session that met a guard or a reminder.
var AttemptFeature = &store.Feature{
	Noun: "session",
	Kinds: []store.Kind{
		{Name: KindStop, Noun: "stopped call", Texts: []string{"command"}, Search: searchAttempt("stopped by a rule")},
		{Name: KindPass, Noun: "call let through", Texts: []string{"command"}},
		{Name: KindAsk, Noun: "call asked about", Texts: []string{"command"}, Search: searchAttempt("asked about by a rule")},
		{Name: KindAllow, Noun: "leave for a call"},
	},
}

func searchGuard(e record.Event, p *store.Piece) error {
	var body Content
	err := e.Decode(&body)
	p.Kind, p.Rung, p.ID, p.Source = "guard", store.Held, e.Subject, "the project"
	p.Text = strings.Trim(body.Command+body.Path+": "+body.Reason, ": ")
	return err
}

func guardStands(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	g, err := View.Get(tx, p.Subject)
	switch {
	case g == nil:
		p.Status = store.Hidden
	case g.Removed:
		p.Status = "removed"
	case g.Event != p.Event:
		p.Status = store.Superseded
	}
	return err
}

// searchAttempt is for the calls that may never have run. One that did is on its session's trail.
func searchAttempt(outcome string) func(record.Event, *store.Piece) error {
	return func(e record.Event, p *store.Piece) error {
		var body Attempt
		err := e.Decode(&body)
		p.Kind, p.Source, p.Session = "call", outcome, e.Subject
		p.Text = strings.Join(append([]string{body.Command}, body.Paths...), " ")
		return err
	}
}

func missed(e record.Event) string {
	return "a teammate's purge took the guard " + e.Subject + ", which stops nothing now"
}

func describe(tx *record.Tx, e record.Event) (store.Thing, error) {
	g, err := View.Get(tx, e.Subject)
	if g == nil {
		return store.Thing{}, err
	}
	return store.Thing{
		Noun: "guard", Name: strings.Trim(g.Command+g.Path+": "+g.Reason, ": "), Event: g.Event, InUse: !g.Removed,
		Rewrite: "guard add", Loss: "stops guarding: the calls that it stopped go through",
	}, err
}

func locateGuard(tx *record.Tx, e record.Event) (*store.Location, error) {
	g, err := View.Get(tx, e.Subject)
	if g == nil || g.Removed || g.Event != e.ID() {
		return nil, err
	}
	return &store.Location{Guard: g.ID}, nil
}

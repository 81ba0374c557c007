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
		{Name: KindAdd, Texts: []string{"command"}, Missed: missed},
		{Name: KindRemove},
	},
	Describe: describe,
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
		{Name: KindStop, Noun: "stopped call", Texts: []string{"command"}},
		{Name: KindPass, Noun: "call let through", Texts: []string{"command"}},
		{Name: KindAsk, Noun: "call asked about", Texts: []string{"command"}},
		{Name: KindAllow, Noun: "leave for a call"},
	},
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

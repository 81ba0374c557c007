// Package admin puts the features together: it opens a project with all of them,
// and has the views and acts that span several, such as the status and the log.
//
// Start at [Features] and [Open].
package admin

import (
	"time"

	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/notes"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

// Features is every sort of thing that the record holds. A new one is declared in its own package, and added here.
var Features = store.Features{
	memory.Feature, session.Feature, work.TrailFeature, work.PacketFeature, notes.Feature,
	guard.Feature, guard.AttemptFeature, guard.SheetFeature(candidate.Stopping),
	history.Feature, evidence.Feature, candidate.Feature, facts.Feature, facts.UsageFeature, statement.Feature,
	search.IndexFeature, search.PackFeature, search.OutputFeature,
	workspace.Feature, store.Bookkeeping,
}

// Open opens the project that holds dir, with all features.
func Open(dir string) (*store.Project, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return nil, err
	}
	Settle(&place, true)
	settings, _ := place.LoadSettings() // each door tells of its Faults
	return store.Open(place, settings, Features, time.Time{}), nil
}

// Peek opens a project for a quick read that must leave no trace: unlike [Open]
// it moves no store and writes nothing from the spool. It waits on no lock for long.
func Peek(launch, cwd string) (*store.Project, error) {
	place, err := store.FindLaunch(launch)
	if err != nil {
		return nil, err
	}
	settings, _ := place.LoadSettings() // doctor names a fault
	return store.Open(place.At(cwd), settings, Features, time.Now().Add(time.Second)), nil
}

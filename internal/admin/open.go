package admin

import (
	"time"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func Views() []record.Projection {
	return []record.Projection{
		session.View, memory.View, work.TrailView, work.PacketView, mirror.View,
		candidate.View, facts.View, facts.SlotView, facts.UsageView, search.PackView, evidence.View, evidence.Unfinished, search.OutputView, store.ReceiptView, guard.View,
		history.View,
	}
}

// Open opens the project that holds dir, with all its views.
func Open(dir string) (*store.Project, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return nil, err
	}
	place.Settle()
	settings, err := place.LoadSettings()
	if err != nil {
		return nil, err
	}
	return store.Open(place, settings, Views(), time.Time{}), nil
}

// Peek opens a project for a quick read that must leave no trace: unlike [Open]
// it moves no store and writes nothing from the spool. It waits on no lock for long.
func Peek(launch, cwd string) (*store.Project, error) {
	place, err := store.FindPlace(launch)
	if err != nil {
		return nil, err
	}
	settings, _ := place.LoadSettings() // the defaults stand in, and doctor names the fault
	return store.Open(place.At(cwd), settings, Views(), time.Now().Add(time.Second)), nil
}

// Package engine joins the features. It opens a project with all their views,
// and decides what each moment of a session records and delivers.
package engine

import (
	"context"
	"time"

	"github.com/holdfast/holdfast/internal/candidate"
	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/history"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/mirror"
	"github.com/holdfast/holdfast/internal/output"
	"github.com/holdfast/holdfast/internal/pack"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/source"
	"github.com/holdfast/holdfast/internal/work"
)

func views() []record.Projection {
	return []record.Projection{
		session.View, memory.View, work.TrailView, work.PacketView, mirror.View,
		candidate.View, kept.View, kept.SlotView, kept.UsageView, pack.View, source.View, source.Unfinished, output.View, govern.View, guard.View,
		history.View,
	}
}

// Open opens the project that holds dir, for a command or a tool call. Writes
// that wait in the spool go in first if they can; status shows any that stay.
func Open(dir string) (*project.Project, error) {
	place, err := project.Find(dir)
	if err != nil {
		return nil, err
	}
	place.Settle()
	settings, err := place.LoadSettings()
	if err != nil {
		return nil, err
	}
	p := project.Open(place, settings, views(), time.Time{})
	// A command that only reads must not hang behind a writer for the spool's sake.
	p.Record.Patience = time.Second
	_ = drain(context.Background(), p)
	p.Record.Patience = 0
	return p, nil
}

// Peek opens a project for a quick read that must leave no trace: unlike [Open]
// it moves no store and writes nothing from the spool. It waits on no lock for long.
func Peek(launch, cwd string) (*project.Project, error) {
	place, err := project.Find(launch)
	if err != nil {
		return nil, err
	}
	settings, _ := place.LoadSettings() // the defaults stand in, and doctor names the fault
	return project.Open(place.At(cwd), settings, views(), time.Now().Add(time.Second)), nil
}

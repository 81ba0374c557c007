package admin

import (
	"cmp"
	"errors"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Location is what an id is part of. At most one of its names is set; with none, only the log shows it.
type Location struct {
	Session string // the host's id
	Packet  string
	Page    string
	Fact    string
	Source  string
	Entry   string

	Time record.Time // of the event; zero for a subject
}

// Locate finds where a person can see an event, or a subject, in its context.
func Locate(p *store.Project, id string) (at Location, err error) {
	err = p.Record.Read(func(tx *record.Tx) (err error) {
		e := record.Event{Subject: id}
		if ref, isEvent := record.ParseID(id); isEvent {
			if e, _, err = tx.Event(ref); err != nil || e.Body == nil {
				return err
			}
		}
		at, err = locate(tx, e)
		at.Time = e.Time
		return err
	})
	return at, err
}

func locate(tx *record.Tx, e record.Event) (at Location, err error) {
	packet, packetErr := work.PacketView.Get(tx, e.Subject)
	item, itemErr := facts.View.Get(tx, e.Subject)
	document, documentErr := evidence.View.Get(tx, e.Subject)
	trail, trailErr := work.TrailView.Get(tx, e.Subject)
	entry, entryErr := memory.View.Get(tx, e.Subject)
	switch err = errors.Join(packetErr, itemErr, documentErr, trailErr, entryErr); {
	case err != nil:
	case packet != nil && packet.Objective != "":
		at.Packet = packet.ID
	case item != nil:
		current := item.Current() && (e.Time == 0 || e.ID() == item.Event)
		if current && item.Form == facts.Page {
			at.Page = item.ID
		} else if current {
			at.Fact = item.ID
		}
	case document != nil && document.Digest != "":
		at.Source = document.ID
	case trail != nil && trail.Session == "":
		var run work.Command
		err = e.Decode(&run)
		at.Packet = run.Packet
	case trail != nil:
		at.Session, err = sessionShowing(tx, trail.Session, e.Kind)
	case entry != nil && entry.Captured && !entry.Persisted():
		at.Session, err = sessionShowing(tx, entry.Session, e.Kind)
	case entry != nil && entry.InForce() && (e.Time == 0 || e.ID() == entry.Event):
		at.Entry = entry.ID
	default:
		at.Session, err = sessionShowing(tx, e.Subject, e.Kind)
	}
	return at, err
}

// sessionShowing gives the id of a session, unless its timeline leaves out this kind of event.
func sessionShowing(tx *record.Tx, subject string, kind record.Kind) (string, error) {
	hooked, hookedErr := session.View.Get(tx, subject)
	imported, importedErr := history.View.Get(tx, subject)
	hooked, imported = cmp.Or(hooked, &session.Session{}), cmp.Or(imported, &history.Session{})
	if kind == history.KindTurn && hooked.Turns > 0 {
		return "", errors.Join(hookedErr, importedErr)
	}
	return cmp.Or(hooked.ID, imported.ID), errors.Join(hookedErr, importedErr)
}

package admin

import (
	"cmp"
	"errors"

	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Locate finds where a person can see an event, or a subject, in its context.
func Locate(p *store.Project, id string) (at store.Location, err error) {
	err = p.Record.Read(func(tx *record.Tx) (err error) {
		e := record.Event{Subject: id}
		if ref, isEvent := record.ParseID(id); isEvent {
			if e, _, err = tx.Event(ref); err != nil || e.Body == nil {
				return err
			}
		}
		at, err = locate(tx, p.Features, e)
		at.Time = e.Time
		return err
	})
	return at, err
}

// locate takes what no feature claims for a part of a session, and names that by the host's id.
func locate(tx *record.Tx, features store.Features, e record.Event) (at store.Location, err error) {
	at.Session = e.Subject
	for _, f := range features {
		if f.Locate == nil {
			continue
		}
		if found, err := f.Locate(tx, e); err != nil {
			return store.Location{}, err
		} else if found != nil {
			at = *found
			break
		}
	}
	if at.Session != "" {
		at.Session, err = sessionShowing(tx, at.Session, e.Kind)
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

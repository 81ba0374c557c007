package admin

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/notes"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Remember is [memory.Remember] with a warning if the brief can no longer deliver every entry. A new one needs no key.
func Remember(p *store.Project, caller memory.Caller, w memory.Write) (memory.Result, error) {
	if w.New && w.Key == "" {
		w.Key = capture.Key(mask.Text(w.Value))
	}
	result, err := memory.Remember(p, caller, w)
	if err != nil {
		return result, err
	}
	// The write is safe, and a failure to look at the rest must not say otherwise.
	_ = p.Record.Read(func(tx *record.Tx) error {
		room := brief.UsualRoom
		if bulk, err := memory.Bulk(tx, result.Session); err != nil || bulk < room.Parts*room.Size/3 && len(w.Value) < room.Size/8 {
			return err // it all fits, and reading the entries would only slow the write
		}
		entries, err := memory.InForce(tx, result.Session)
		if warning := brief.Overflow(entries, room); warning != "" {
			result.Warnings = append(result.Warnings, warning)
		}
		return err
	})
	return result, nil
}

// Purge gives a request's operation, which also looks into the hosts' files of every worktree.
func Purge(p *store.Project, request purge.Request) store.Operation {
	for _, place := range p.Worktrees() {
		request.HostFiles = append(request.HostFiles, DreamSources(place, "").Files()...)
	}
	return purge.WithPersonal(p, request)
}

// Salvage recovers the damaged store of the project that holds dir, or the personal one. It is a person's step.
// Unlike [Open], it writes nothing to the store first: the spool goes in with the next command.
func Salvage(dir string, personal bool) (record.Salvaged, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return record.Salvaged{}, err
	}
	place.Hold()
	p := store.Open(place, store.Defaults(), Features, time.Time{})
	if personal {
		p = p.Personal()
	}
	result, err := p.Record.Salvage(workspace.Outlast)
	if errors.Is(err, record.ErrSound) && p.Record.Exists() {
		return record.Salvaged{Lost: []record.Loss{}}, p.Record.Write(record.Durable, (*record.Tx).RebuildViews)
	} else if err != nil {
		return result, err
	}
	return result, search.Reset(p)
}

// RefreshFiles brings the workspace's files up to date after a write, where a setting asks for them.
func RefreshFiles(p *store.Project) error {
	if !p.Settings.WriteFiles || !p.Record.Wrote() {
		return nil
	}
	_, _, err := notes.Write(p, "")
	return err
}

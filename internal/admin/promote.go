package admin

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Promote checks a request and gives its operation. With no file named, a rule
// goes to the instruction files that this project's hosts load.
func Promote(p *store.Project, request review.Promotion) (op store.Operation, err error) {
	if err := request.Check(); err != nil {
		return op, err
	}
	files := make([]string, len(request.Files))
	for i, file := range request.Files {
		if files[i], err = filepath.Abs(file); err != nil {
			return op, err
		}
	}
	if p.IsPersonal() || !request.Many() && meansPersonal(p, request.Ref) {
		request.Files = files
		return promotePersonal(p.Personal(), request)
	}
	if request.Undo {
		return review.Demote(p, request.Ref), nil
	}
	if request.To == review.ToInstructions {
		if request.Hosts, err = instructedHosts(p, len(files) > 0); len(files) == 0 {
			files = dream.Targets(request.Hosts)
		}
	}
	request.Files = files
	return review.Promote(p, request), err
}

// instructedHosts is the hosts of this project that load instruction files: those that ran a recent
// session here, or are set up for it. The first host is among them if there is no other, or withFirst.
func instructedHosts(p *store.Project, withFirst bool) ([]dream.Host, error) {
	var recent []*session.Session
	err := p.Record.Read(func(tx *record.Tx) (err error) {
		recent, err = session.Newest(tx, p.Worktree, 50)
		return err
	})
	var all, used []dream.Host
	for _, h := range registry.All() {
		setup := h.Setup(host.Scope{Root: p.MainRoot(), Worktree: p.Root, Home: store.Home()})
		files := dream.Host{Name: setup.Title, InstructionFiles: setup.Instructions}
		inUse := slices.ContainsFunc(recent, func(s *session.Session) bool { return s.Host == h.Name() }) ||
			p.SwitchedOn(h.Name()) || isSetUp(setup.Files, p.Place)
		if all = append(all, files); inUse || withFirst && len(all) == 1 {
			used = append(used, files)
		}
	}
	if len(used) == 0 {
		used = all[:1]
	}
	return used, err
}

// isSetUp reports whether one of the host's files in the project names holdfast.
func isSetUp(files []host.File, place store.Place) bool {
	return slices.ContainsFunc(files, func(f host.File) bool {
		if _, inside := store.Under(place.MainRoot(), f.Path); !inside {
			return false
		}
		return bytes.Contains(host.ReadSettings(f.Path), []byte(host.ServerName))
	})
}

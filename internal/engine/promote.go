package engine

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/instructions"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/review"
	"github.com/holdfast/holdfast/internal/session"
)

// Promote checks a request and gives its operation. With no file named, a rule
// goes to the instruction files that this project's hosts load.
func Promote(p *project.Project, request review.Promotion) (op govern.Operation, err error) {
	if err := request.Check(); err != nil {
		return op, err
	}
	if request.Undo {
		return review.Demote(p, request.Ref), nil
	}
	files := make([]string, len(request.Files))
	for i, file := range request.Files {
		if files[i], err = filepath.Abs(file); err != nil {
			return op, err
		}
	}
	if request.To == review.ToInstructions && len(files) == 0 {
		files, err = instructionTargets(p)
	}
	request.Files = files
	return review.Promote(p, request), err
}

// instructionTargets is the files that a promoted rule must be in for the hosts of this
// project: those that ran a recent session here, or are set up for it. With none, it is the first host.
func instructionTargets(p *project.Project) ([]string, error) {
	var recent []*session.Session
	err := p.Record.Read(func(tx *record.Tx) (err error) {
		recent, err = session.Newest(tx, p.Worktree, 50)
		return err
	})
	var all, used []host.InstructionFiles
	for _, h := range registry.All() {
		if instructed, ok := h.(host.Instructed); ok {
			files := instructed.InstructionFiles(p.Root, project.Home())
			ran := slices.ContainsFunc(recent, func(s *session.Session) bool { return s.Host == h.Name() })
			if all = append(all, files); ran || isSetUp(h, p.Place) {
				used = append(used, files)
			}
		}
	}
	if len(used) == 0 {
		used = all[:1]
	}
	return instructions.Targets(used), err
}

// isSetUp reports whether one of the host's files in the project names holdfast.
func isSetUp(h host.Host, place project.Place) bool {
	installer, ok := h.(host.Installer)
	if !ok {
		return false
	}
	files := installer.Setup(host.Scope{Root: place.MainRoot(), Worktree: place.Root, Home: project.Home()}).Files
	return slices.ContainsFunc(files, func(f host.File) bool {
		if _, inside := project.Under(place.MainRoot(), f.Path); !inside {
			return false
		}
		return bytes.Contains(host.ReadSettings(f.Path), []byte(host.ServerName))
	})
}

package engine

import (
	"bytes"
	"os"
	"slices"

	"github.com/holdfast/holdfast/internal/dream"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/instructions"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

// DreamSources is the hosts' auto memory and instruction files. A memoryDir takes the place of the former.
func DreamSources(place project.Place, memoryDir string) (from dream.Sources) {
	for _, h := range registry.All() {
		if memorizing, ok := h.(host.Memorizing); ok {
			from.MemoryDirs = append(from.MemoryDirs, memorizing.MemoryDir(place.MainRoot(), project.Home()))
		}
		if instructed, ok := h.(host.Instructed); ok {
			from.Hosts = append(from.Hosts, instructed.InstructionFiles(place.Root, project.Home()))
		}
	}
	if memoryDir != "" {
		from.MemoryDirs = []string{memoryDir}
	}
	return from
}

// InstructionTargets is the files that a promoted rule must be in for the hosts of this
// project: those that ran a recent session here, or are set up for it. With none, it is the first host.
func InstructionTargets(p *project.Project) ([]string, error) {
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
		data, _ := os.ReadFile(f.Path) // one that is missing names nothing
		return bytes.Contains(data, []byte(host.ServerName))
	})
}

// dream runs at a session's start and end, once the session's own business is on the record.
func (c *call) dream() error {
	e := c.Event
	if !c.p.Settings.Dream.Unasked {
		return nil
	}
	critical, err := dream.Unasked(c.p, DreamSources(c.p.Place, ""))
	if err != nil || critical == 0 || e.Moment == host.End {
		return err
	}
	c.tell("%s may belong in CLAUDE.md, which every session loads. Run `holdfast review` in a terminal of your own.", text.Count(critical, "rule"))
	if e.ReachesPerson {
		return nil
	}
	return c.p.Record.Write(record.Quick, func(tx *record.Tx) error {
		s, err := c.session(tx)
		if err != nil {
			return err
		}
		return c.passNotices(tx, s)
	})
}

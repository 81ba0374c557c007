package engine

import (
	"github.com/holdfast/holdfast/internal/dream"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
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

// dream runs at a session's start and end, once the session's own business is on the record.
func (c *call) dream() error {
	e := c.Event
	if !c.p.Settings.Dream.Unasked {
		return nil
	}
	from := DreamSources(c.p.Place, "")
	critical, err := dream.Unasked(c.p, from)
	if err != nil || e.Moment == host.End {
		return err
	}
	missing, err := dream.NewlyMissing(c.p, from)
	if err != nil || critical+missing == 0 {
		return err
	}
	if critical > 0 {
		c.tell("%s may belong in CLAUDE.md, which every session loads. Run `holdfast review` in a terminal of your own.", text.Count(critical, "rule"))
	}
	if missing > 0 {
		c.tell("The instruction files here lack %s that you promoted. Run `holdfast dream` to see which.", text.Count(missing, "rule"))
	}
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

package work

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// baseline is the body of the [KindAssess] that follows the opening of a packet
// in git, or with forbidden paths. A file that is gone, or came with an old time, shows only against it.
type baseline struct {
	Trees []string `json:"trees,omitempty"` // a fingerprint of the files under each pattern

	Files contents `json:"files,omitempty"`

	Outset *outset `json:"outset,omitempty"`
}

// Forbids reports whether the packet forbids a path within its worktree.
func (p *Packet) Forbids(path string) bool {
	return slices.ContainsFunc(p.Forbid, func(pattern string) bool { return disk.MatchGlob(pattern, path) })
}

// scanForbidden is a scan for each pattern.
func scanForbidden(place store.Place, patterns []string, after record.Time) []scan {
	parts := make([]func(string) bool, len(patterns))
	for i, pattern := range patterns {
		parts[i] = func(path string) bool { return disk.MatchGlob(pattern, path) }
	}
	return scanParts(place, after, parts...)
}

func takeBaseline(place store.Place, patterns []string) (b baseline) {
	if b.Outset = repositoryAt(place).outset(); len(patterns) == 0 {
		return b
	}
	for _, s := range scanForbidden(place, patterns, never) {
		b.Trees = append(b.Trees, s.sum)
	}
	b.Files, _ = readContents(place, patterns)
	return b
}

// baseline has no trees if the packet was opened on another machine.
func (p *Packet) baseline(tx *record.Tx) (b baseline, err error) {
	events, err := tx.Events(record.Filter{Subject: p.ID, Kinds: []record.Kind{KindAssess}})
	if err == nil && len(events) > 0 {
		err = events[0].Decode(&b)
	}
	return b, err
}

// watchedSince is when the packet was opened, or when this machine first met
// the teammate who opened it: in a clone made in between, every file is newer than the packet.
func (p *Packet) watchedSince(tx *record.Tx) (record.Time, error) {
	opened, _ := record.ParseID(p.Opened.Event)
	pins, err := tx.Events(record.Filter{Subject: opened.Origin, Kinds: []record.Kind{record.KindPin}, Newest: 1})
	if len(pins) == 0 {
		return p.Opened.Time, err
	}
	return max(p.Opened.Time, pins[0].Time), err
}

// trespasses marks the forbidden files that tools were seen to edit since the
// packet was opened, and what else has changed there. A change that was undone is none.
func (p *Packet) trespasses(tx *record.Tx, place store.Place) (marks []string, err error) {
	if len(p.Forbid) == 0 {
		return nil, nil
	}
	edited, err := p.forbiddenEdits(tx)
	if err != nil {
		return nil, err
	}
	before, err := p.baseline(tx)
	if err != nil {
		return nil, err
	}
	since, err := p.watchedSince(tx)
	if err != nil {
		return nil, err
	}
	intact, undone := before.Files.compare(place, p.Forbid)
	edited = slices.DeleteFunc(edited, undone)
	var changed, moved []string
	for i, now := range scanForbidden(place, p.Forbid, since) {
		if intact[i] {
			continue
		}
		now.changed = slices.DeleteFunc(now.changed, func(file Touch) bool { return undone(file.Path) })
		for _, file := range now.changed {
			if !slices.Contains(edited, file.Path) {
				changed = append(changed, file.Path)
			}
		}
		if len(now.changed) == 0 && i < len(before.Trees) && before.Trees[i] != "" && now.sum != "" && now.sum != before.Trees[i] {
			moved = append(moved, p.Forbid[i])
		}
	}
	slices.Sort(changed)
	mark := func(how string, paths []string) {
		if len(paths) > 0 {
			marks = append(marks, forbiddenMark+" "+how+": "+prose.List(paths, 10))
		}
	}
	mark("edited", edited)
	mark("changed by a command, or from outside the agent", slices.Compact(changed))
	mark("had files moved, removed or replaced", moved)
	return marks, nil
}

func (p *Packet) forbiddenEdits(tx *record.Tx) (edited []string, err error) {
	events, err := Happened(tx, p.Worktree, "", p.Opened.Time, p.Returned.Time, KindEdit)
	for _, e := range events {
		var edit Edit
		if err := e.Decode(&edit); err != nil {
			return nil, err
		}
		if p.Forbids(edit.Path) && !edit.Outside && !slices.Contains(edited, edit.Path) {
			edited = append(edited, edit.Path)
		}
	}
	return edited, err
}

// Package dream finds the rules that must never be missed, and brings them to
// a person. It proposes and tags; it never promotes, and calls no model.
package dream

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/candidate"
	"github.com/holdfast/holdfast/internal/harm"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/instructions"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/tombstone"
)

// deferral is how long a deferred rule stays quiet if it does not recur.
const deferral = 7 * 24 * time.Hour

// Sources is where a dream looks, beside the record.
type Sources struct {
	MemoryDirs []string
	Hosts      []host.InstructionFiles
}

// Result is every rule that waits for a person, new or not.
type Result struct {
	Candidates []candidate.Listed `json:"candidates"`
	New        int                `json:"new"`
	Notes      int                `json:"notes_read"`
	Warnings   []string           `json:"warnings"`
}

// step is one change to the queue: a new candidate, or a new assessment of a known one.
type step struct {
	known    *candidate.Candidate
	proposal candidate.Proposal
	candidate.Assessment
}

// Run reads everything, and writes only what has changed.
func Run(p *project.Project, from Sources) (result Result, err error) {
	result.Warnings = []string{}
	var notes []*note
	var indexes []string
	for _, dir := range from.MemoryDirs {
		found, warnings := readMemory(dir)
		notes, result.Warnings = append(notes, found...), append(result.Warnings, warnings...)
		indexes = append(indexes, filepath.Join(dir, indexName))
	}
	var steps []step
	err = p.Record.Read(func(tx *record.Tx) error {
		recorded, err := readRecord(tx, p.Worktree)
		if err != nil {
			return err
		}
		purged, err := tombstone.Load(tx)
		if err != nil {
			return err
		}
		notes = slices.DeleteFunc(append(notes, recorded...), func(n *note) bool { return purged.Blocks(n.about) })
		result.Notes = len(notes)
		steps, err = plan(tx, gather(notes, p.Settings.Dream.Threshold), from)
		return err
	})
	if err == nil && len(steps) > 0 {
		err = p.Record.Write(record.Durable, func(tx *record.Tx) error { return result.apply(tx, steps) })
	}
	if err != nil {
		return result, err
	}
	if err := retag(p, indexes); err != nil {
		result.Warnings = append(result.Warnings, "the tags were not updated: "+err.Error())
	}
	waiting, err := Waiting(p)
	result.Candidates = candidate.List(waiting)
	return result, err
}

func plan(tx *record.Tx, rules []*rule, from Sources) (steps []step, err error) {
	known, err := candidate.In(tx, candidate.Rejected, candidate.Promoted, candidate.Accepted, candidate.Deferred, candidate.Pending)
	if known = slices.DeleteFunc(known, func(c *candidate.Candidate) bool { return c.Type == candidate.Page }); err != nil || len(rules)+len(known) == 0 {
		return nil, err
	}
	gists := make([]harm.Gist, len(known))
	for i, c := range known {
		gists[i] = harm.GistOf(c.Text)
	}
	loaded := readLines(instructions.Loaded(from.Hosts))
	met := map[*candidate.Candidate]bool{}
	for _, r := range rules {
		if slices.ContainsFunc(r.notes, func(n *note) bool { return saidBy(loaded, n.Text, n.gist) }) {
			continue
		}
		var c *candidate.Candidate
		for i, other := range known {
			if c == nil && (r.says(other.Text, gists[i]) || slices.ContainsFunc(r.notes, func(n *note) bool { return other.WasWorded(n.Text) })) {
				c = other
			}
		}
		if c == nil {
			steps = append(steps, step{proposal: r.notes[0].Proposal, Assessment: r.Assessment})
		} else if !met[c] {
			met[c], steps = true, append(steps, revise(c, r.Assessment)...)
		}
	}
	// A rule that the person has since written into CLAUDE.md, or whose note is gone or harmless now, stops asking.
	for i, c := range known {
		if c.AsksForInstructions() && !met[c] && (saidBy(loaded, c.Text, gists[i]) || from.cover(c)) {
			quiet := c.Assessment
			quiet.Critical, quiet.Seen, quiet.Lines = false, 0, nil
			steps = append(steps, step{known: c, Assessment: quiet})
		}
	}
	return steps, nil
}

// cover reports whether this dream has read all that a candidate came from.
func (from Sources) cover(c *candidate.Candidate) bool {
	return len(c.Evidence) > 0 || slices.ContainsFunc(from.MemoryDirs, func(dir string) bool { return strings.HasPrefix(c.Source, dir) })
}

func revise(c *candidate.Candidate, a candidate.Assessment) []step {
	switch c.State {
	case candidate.Rejected:
		return nil
	case candidate.Deferred:
		if a.Reopen = c.Assessment.Seen > 0 && a.Seen > c.Assessment.Seen || time.Since(c.Time.Wall()) > deferral; !a.Reopen && c.Assessment.Seen > 0 {
			return nil // or each revision would start the wait anew
		}
	default:
	}
	if reflect.DeepEqual(a, c.Assessment) {
		return nil
	}
	return []step{{known: c, Assessment: a}}
}

func (r *Result) apply(tx *record.Tx, steps []step) (err error) {
	for _, s := range steps {
		c, isNew := s.known, false
		if c == nil {
			if c, isNew, err = candidate.Propose(tx, record.Observed, s.proposal); err != nil {
				return err
			}
		}
		if isNew {
			r.New++
		}
		if err := c.Append(tx, candidate.KindAssess, record.Observed, s.Assessment); err != nil {
			return err
		}
	}
	return nil
}

// Waiting lists the rules that a dream found and that a person has yet to place or turn down.
func Waiting(p *project.Project) (waiting []*candidate.Candidate, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		waiting, err = candidate.In(tx, candidate.Pending, candidate.Accepted, candidate.Promoted)
		return err
	})
	return slices.DeleteFunc(waiting, func(c *candidate.Candidate) bool { return !c.AsksForInstructions() }), err
}

// Package dream finds the rules that must never be missed, and brings them to
// a person. It proposes and tags; it never promotes, and calls no model.
//
// Start at [Run]. It gathers notes (automemory.go, recorded.go) into rules (rule.go), and leaves
// out those that the instruction files have (loaded.go). promoted.go writes a rule into such a file.
package dream

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// deferral is how long a deferred rule stays quiet if it does not recur.
const deferral = 7 * 24 * time.Hour

// Sources is where a dream looks, beside the record.
type Sources struct {
	MemoryDirs []string
	Hosts      []host.InstructionFiles
}

// Files lists the memory and instruction files. Some may not exist.
func (from Sources) Files() (paths []string) {
	for _, f := range Loaded(from.Hosts) {
		paths = append(paths, f.Path)
	}
	for _, dir := range from.MemoryDirs {
		paths = append(paths, memoryFiles(dir)...)
	}
	return paths
}

// Result is every rule that waits for a person, new or not.
type Result struct {
	Candidates []candidate.Listed `json:"candidates"`
	Missing    []Missing          `json:"missing"`
	New        int                `json:"new"`
	Notes      int                `json:"notes_read"`
	Warnings   []string           `json:"warnings"`
}

// step is one change to the queue: a new candidate, or a new assessment or the withdrawal of a known one.
type step struct {
	known    *candidate.Candidate
	proposal candidate.Proposal
	candidate.Assessment
	withdraw bool
}

// Run reads everything, and writes only what has changed.
func Run(p *store.Project, from Sources) (result Result, err error) {
	result.Warnings = append([]string{}, load(from.Hosts).warnings...)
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
		purged, err := store.LoadTombstones(tx)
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
	if result.Missing, err = missing(p, from); err != nil {
		return result, err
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
	gists := make([]prose.Gist, len(known))
	for i, c := range known {
		gists[i] = prose.GistOf(c.Text)
	}
	loaded := readLines(Loaded(from.Hosts))
	met := map[*candidate.Candidate]bool{}
	for _, r := range rules {
		if slices.ContainsFunc(r.notes, func(n *note) bool { return n.isLoaded(loaded) }) {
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
		if !c.AsksForInstructions() || met[c] {
			continue
		}
		if said := saidBy(loaded, c.Text, gists[i]); said || from.cover(c) {
			s, err := quieten(tx, c, said)
			if err != nil {
				return nil, err
			}
			steps = append(steps, s)
		}
	}
	return steps, nil
}

// quieten withdraws what only a dream had put in the queue. Any other candidate gets back its own score, and the reason why.
func quieten(tx *record.Tx, c *candidate.Candidate, said bool) (step, error) {
	var first candidate.Proposal
	events, err := tx.Events(record.Filter{Subject: c.ID, Kinds: []record.Kind{candidate.KindPropose}})
	if len(events) > 0 {
		err = events[0].Decode(&first)
	}
	why := "a dream no longer finds it among the rules that must never be missed"
	if said {
		why = "the instruction files already say it"
	}
	dreamt := first.Score == 0 // a dream scores in its assessment
	return step{
		known: c, withdraw: dreamt && c.Untouched() && (said || len(c.Evidence) == 0),
		Assessment: candidate.Assessment{Score: first.Score, Harm: c.Assessment.Harm, Reasons: []string{why}, Source: c.Source},
	}, err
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
		if s.withdraw {
			// A person may have decided since the plan was made.
			c, err := candidate.View.Get(tx, s.known.ID)
			if c != nil && c.Untouched() {
				err = c.Withdraw(tx)
			}
			if err != nil {
				return err
			}
			continue
		}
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

// Waiting lists the rules that a dream found and that a person has yet to place, take back or turn down.
func Waiting(p *store.Project) (waiting []*candidate.Candidate, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		all, err := candidate.In(tx, candidate.Pending, candidate.Accepted, candidate.Promoted)
		waiting = slices.DeleteFunc(all, func(c *candidate.Candidate) bool { return !c.AsksForInstructions() })
		return err
	})
	return waiting, err
}

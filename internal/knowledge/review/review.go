// Package review is where a person decides on candidates and promotes them.
// The doors see to it that a person is calling.
//
// Start at [Decide] and [Promote].
package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Queue is the candidates in some states.
type Queue struct {
	Candidates    []candidate.Listed `json:"candidates"`
	Total         int                `json:"total"`
	Conflicts     []store.Conflict   `json:"-"`         // the next two together
	Contested     []store.Conflict   `json:"conflicts"` // between machines
	Disagreements []store.Conflict   `json:"disagreements"`
	Personal      []string           `json:"personal_files,omitempty"` // the steps that personal rules wait for in an instruction file
}

// Open are the states in which a candidate still waits for a person.
var Open = []candidate.State{candidate.Pending, candidate.Accepted, candidate.Deferred}

// List returns up to limit candidates, or with limit 0 all. Those that wait for a step in the instruction files are always among them.
func List(p *store.Project, limit int, states ...candidate.State) (q Queue, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		all, err := inQueue(tx, states)
		groups := candidate.Grouped(all)
		if q.Total = len(groups); limit > 0 {
			groups = groups[:min(len(groups), limit)]
		}
		if err == nil {
			q.Candidates, err = listGroups(tx, groups)
		}
		if err == nil {
			q.Conflicts, err = Conflicts(tx)
		}
		q.Personal = statement.PersonalFilesBehind(tx)
		q.Contested, q.Disagreements = []store.Conflict{}, []store.Conflict{}
		for _, c := range q.Conflicts {
			if c.Kind == facts.Disagreement {
				q.Disagreements = append(q.Disagreements, c)
			} else {
				q.Contested = append(q.Contested, c)
			}
		}
		return err
	})
	return q, err
}

func inQueue(tx *record.Tx, states []candidate.State) ([]*candidate.Candidate, error) {
	all, err := candidate.In(tx, states...)
	if err != nil {
		return nil, err
	}
	placed, err := candidate.View.Select(tx, record.In(string(candidate.Promoted), string(candidate.Rejected), string(candidate.Withdrawn)))
	return append(all, slices.DeleteFunc(placed, func(c *candidate.Candidate) bool {
		return slices.Contains(states, c.State) || !c.AsksForInstructions() && !c.FilesBehind()
	})...), err
}

// Get returns one exact version.
func Get(p *store.Project, ref string) (c *candidate.Candidate, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		c, err = candidate.Exact(tx, ref)
		return err
	})
	return c, err
}

// Verdict is who decides, and why.
type Verdict struct {
	Reviewer    string // if empty, the git or system user
	Reason      string
	Acknowledge bool // the candidate's warnings
}

// ErrUnacknowledged means that a text has warnings which the person has yet to acknowledge.
var ErrUnacknowledged = errors.New("read it with care; if it is what you want, repeat with --acknowledge")

// CheckWarnings refuses a text with warnings, unless they are acknowledged.
func CheckWarnings(s string, acknowledged bool) error {
	if warnings := candidate.Warnings(s); len(warnings) > 0 && !acknowledged {
		return fmt.Errorf("the text %s; %w", strings.Join(warnings, ", and "), ErrUnacknowledged)
	}
	return nil
}

// EditPage is [wiki.Edit] behind the same gate as any text that becomes knowledge.
// Warnings that the page already had were acknowledged when it got them.
func EditPage(p *store.Project, read wiki.Page, markdown string, v Verdict) (*facts.Item, error) {
	known := slices.Equal(candidate.Warnings(markdown), candidate.Warnings(read.Text))
	if err := CheckWarnings(markdown, v.Acknowledge || known); err != nil {
		return nil, err
	}
	return wiki.Edit(p, read, markdown, v.Reviewer, v.Reason)
}

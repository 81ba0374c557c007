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
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Queue is the candidates in some states.
type Queue struct {
	Candidates []candidate.Listed `json:"candidates"`
	Total      int                `json:"total"`
	Conflicts  []store.Conflict   `json:"conflicts"` // between machines
}

// Open are the states in which a candidate still waits for a person.
var Open = []candidate.State{candidate.Pending, candidate.Accepted, candidate.Deferred}

// List returns up to limit candidates, or with limit 0 all. Kept facts that a dream found critical are always among them.
func List(p *store.Project, limit int, states ...candidate.State) (q Queue, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		all, err := candidate.In(tx, states...)
		if err == nil && !slices.Contains(states, candidate.Promoted) {
			var promoted []*candidate.Candidate
			promoted, err = candidate.In(tx, candidate.Promoted)
			all = append(all, slices.DeleteFunc(promoted, func(c *candidate.Candidate) bool { return !c.AsksForInstructions() })...)
		}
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
		return err
	})
	return q, err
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

// act takes one step on a candidate. A rule that is kept as a fact can still be turned down for CLAUDE.md.
func act(p *store.Project, ref string, turnsDown bool, step func(*record.Tx, *candidate.Candidate) error) (c *candidate.Candidate, err error) {
	if _, err := Get(p, ref); err != nil { // so that a mistyped id creates no store
		return nil, err
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		if c, err = candidate.Exact(tx, ref); err != nil {
			return err
		}
		switch {
		case c.State == candidate.Promoted && c.Promotions[0].To == ToInstructions:
			return fmt.Errorf("%s is promoted already; `holdfast promote %[1]s --to instructions --undo` takes that back", c.Ref())
		case c.State == candidate.Promoted && (!turnsDown || !c.AsksForInstructions()):
			return fmt.Errorf("%s is promoted already; `holdfast maintain --remove %s` takes what it became out of use", c.Ref(), c.Promotions[0].Item)
		case c.State == candidate.Rejected, c.State == candidate.Withdrawn:
			return fmt.Errorf("%s is %s, which is final", c.Ref(), c.State)
		}
		return step(tx, c)
	})
	return c, err
}

// Decide accepts, rejects or defers one exact version.
func Decide(p *store.Project, ref string, decision candidate.State, v Verdict) (*candidate.Candidate, error) {
	c, err := act(p, ref, decision != candidate.Accepted, func(tx *record.Tx, c *candidate.Candidate) error {
		if c.State == decision {
			return fmt.Errorf("%s is %s already, by %s", c.Ref(), c.State, c.Review.Reviewer)
		}
		if decision == candidate.Accepted {
			if err := CheckWarnings(c.Title+"\n"+c.Text, v.Acknowledge); err != nil {
				return err
			}
		}
		body := candidate.Review{
			Version: c.Version, Decision: decision, Reviewer: p.Person(v.Reviewer), Reason: v.Reason, Acknowledged: v.Acknowledge,
		}
		group, err := candidate.GroupOf(tx, c)
		if err != nil {
			return err
		}
		if err := c.Append(tx, candidate.KindReview, record.User, body); err != nil {
			return err
		}
		if err := candidate.Settle(tx, c); err != nil {
			return err
		}
		return coverRepeats(tx, group, body)
	})
	if err == nil {
		_ = dream.Decided(p, c) // the decision stands, and the next dream takes the tag off
	}
	return c, err
}

// Edit makes a new version, which is pending again.
func Edit(p *store.Project, ref, newText string, v Verdict) (*candidate.Candidate, error) {
	newText = strings.TrimSpace(newText)
	return act(p, ref, false, func(tx *record.Tx, c *candidate.Candidate) error {
		switch length := utf8.RuneCountInString(newText); {
		case length == 0:
			return errors.New("the new text is empty; to drop the candidate, reject it")
		case length > wiki.PageLimit:
			return fmt.Errorf("the new text has %d characters and the limit is %d; shorten it", length, wiki.PageLimit)
		case newText == c.Text:
			return errors.New("the text is unchanged, so there is no new version")
		}
		group, err := candidate.GroupOf(tx, c)
		if err == nil { // the new words stand for all
			err = coverRepeats(tx, group, candidate.Review{Decision: candidate.Accepted})
		}
		if err != nil {
			return err
		}
		return c.Append(tx, candidate.KindEdit, record.User, candidate.Edit{Text: newText, Reviewer: p.Person(v.Reviewer), Reason: v.Reason})
	})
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

package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Decided is the outcome of one step on some candidates, which one [Undo] takes back.
type Decided struct {
	Candidates []*candidate.Candidate
	Listed     []candidate.Listed
	Elsewhere  []string // what else their statements were, and what became of that
}

func ended(c *candidate.Candidate) error {
	return fmt.Errorf("%s is %s, which is final; `holdfast undo` takes back your latest decision", c.Ref(), c.State)
}

// act takes one step on each of some exact versions, or on none.
func act(p *store.Project, refs []string, step func(tx *record.Tx, c *candidate.Candidate, repeats []*candidate.Candidate) error) (d Decided, err error) {
	find := func(tx *record.Tx) error {
		d = Decided{}
		for _, ref := range refs {
			switch c, err := candidate.Exact(tx, ref); {
			case err != nil:
				return err
			case c.Ended():
				return ended(c)
			case c.Type == candidate.Page && len(c.Promotions) > 0:
				return fmt.Errorf("%s is in the wiki already; `holdfast wiki edit` changes the page, and `holdfast maintain --remove %s` takes it out of use",
					c.Ref(), c.Promotions[0].Item)
			case !slices.ContainsFunc(d.Candidates, func(other *candidate.Candidate) bool { return other.ID == c.ID }):
				d.Candidates = append(d.Candidates, c)
			}
		}
		return nil
	}
	if err := p.Record.Read(find); err != nil || len(refs) == 0 { // so that a mistyped id creates no store
		return d, err
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		if err := find(tx); err != nil {
			return err
		}
		repeats, err := repeatsOf(tx, d.Candidates)
		for i := 0; i < len(d.Candidates) && err == nil; i++ {
			err = step(tx, d.Candidates[i], repeats[d.Candidates[i].ID])
		}
		if err == nil {
			d.Elsewhere, err = tx.Follow()
		}
		d.Listed = candidate.List(d.Candidates)
		reader := statement.NewReader(tx)
		for i := 0; i < len(d.Listed) && err == nil; i++ {
			d.Listed[i].Standing, err = reader.OfCandidate(d.Candidates[i])
		}
		return err
	})
	return d, err
}

// Decide accepts, rejects or defers exact versions: all of them, or none.
func Decide(p *store.Project, refs []string, decision candidate.State, v Verdict) (Decided, error) {
	reviewer := p.Person(v.Reviewer)
	d, err := act(p, refs, func(tx *record.Tx, c *candidate.Candidate, repeats []*candidate.Candidate) error {
		switch {
		case c.State == decision:
			return fmt.Errorf("%s is %s already, by %s", c.Ref(), c.State, c.Review.Reviewer)
		case len(c.Promotions) > 0 && decision != candidate.Rejected && (decision == candidate.Accepted || !c.AsksForInstructions()):
			return fmt.Errorf("%s is kept already; you can still reword or reject it", c.Ref())
		case decision == candidate.Accepted:
			if err := CheckWarnings(c.Title+"\n"+c.Text, v.Acknowledge); err != nil {
				return fmt.Errorf("%s: %w", c.Ref(), err)
			}
		}
		body := candidate.Review{Version: c.Version, Decision: decision, Reviewer: reviewer, Reason: v.Reason, Acknowledged: v.Acknowledge}
		return cmp.Or(c.Append(tx, candidate.KindReview, record.User, body), coverRepeats(tx, repeats, body))
	})
	if err != nil && len(refs) > 1 {
		return d, fmt.Errorf("nothing was decided: %w", err)
	}
	for i := 0; i < len(d.Candidates) && err == nil; i++ {
		_ = dream.Decided(p, d.Candidates[i]) // the decision stands, and the next dream takes the tag off
	}
	return d, err
}

// Undecided names the pending versions, one for each group of repeats. With a source, only those whose source has that text.
func Undecided(p *store.Project, source string) (refs []string, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		all, err := candidate.In(tx, candidate.Pending)
		for _, g := range candidate.Grouped(all) {
			if strings.Contains(g[0].Source+"\n"+candidate.PlainSource(g[0].Source), source) {
				refs = append(refs, g[0].Ref())
			}
		}
		return err
	})
	return refs, err
}

// Edit makes a new version, and rewords the statement wherever else it is. One that is not kept yet is pending again.
func Edit(p *store.Project, ref, newText string, v Verdict) (Decided, error) {
	newText = strings.TrimSpace(newText)
	return act(p, []string{ref}, func(tx *record.Tx, c *candidate.Candidate, repeats []*candidate.Candidate) error {
		switch length := utf8.RuneCountInString(newText); {
		case length == 0:
			return errors.New("the new text is empty; to drop the rule, reject it")
		case length > wiki.PageLimit:
			return fmt.Errorf("the new text has %d characters and the limit is %d; shorten it", length, wiki.PageLimit)
		case newText == c.Text:
			return errors.New("the text is unchanged, so there is no new version")
		}
		if err := CheckWarnings(newText, v.Acknowledge || len(c.Promotions) == 0); err != nil { // no later step would ask
			return err
		}
		if err := coverRepeats(tx, repeats, candidate.Review{Decision: candidate.Accepted}); err != nil { // the new words stand for all
			return err
		}
		return c.Append(tx, candidate.KindEdit, record.User, candidate.Edit{Text: newText, Reviewer: p.Person(v.Reviewer), Reason: v.Reason})
	})
}

package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const and = ", and "

// Standing says in plain words where a statement stands, and why it waits. Only an entry has a key. It is empty for words that are no statement.
func (r *Reader) Standing(key, words string) (string, error) {
	found, err := r.find(words)
	if err != nil {
		return "", err
	}
	return r.describe(found.under(key))
}

// OfCandidate is [Reader.Standing], also for one that has ended or is a page.
func (r *Reader) OfCandidate(c *candidate.Candidate) (string, error) {
	switch {
	case c.Ended():
		gone := "Forgotten"
		if c.State == candidate.Rejected {
			gone = "Rejected"
		}
		if c.FilesBehind() {
			gone += ", but " + r.filesWait(c)
		}
		return gone + ".", nil
	case c.Type == candidate.Page:
		return r.describe(parts{words: c.Text, candidates: []*candidate.Candidate{c}})
	}
	return r.Standing(keyOf(c), c.Text)
}

func (r *Reader) describe(found parts) (string, error) {
	var places, waits []string
	for _, e := range found.entries {
		reach := "held in one session"
		switch {
		case e.Personal && r.givesWay != nil && r.givesWay(e):
			reach = "held in your other projects, since a rule here takes its place"
		case e.Personal:
			reach = "held in all your projects"
		case e.Persisted():
			reach = "held for every session"
		}
		places = append(places, reach+r.naming(" as [%s]", e.Key))
	}
	for _, it := range found.facts {
		places = append(places, "kept as "+cmp.Or(r.naming("the fact %s", it.ID), "a fact"))
	}
	marks, err := r.marks()
	if err != nil {
		return "", err
	}
	if ids := slices.DeleteFunc(found.ids(), func(id string) bool { return marks[id] == nil }); len(ids) > 0 {
		waits = append(waits, "it "+marks[ids[0]].mark(r.plain)+r.naming(", and `holdfast review` settles that"))
	}
	for _, c := range found.candidates {
		page, _, _, err := pageOf(r.tx, c, c.Text)
		if err != nil {
			return "", err
		} else if page != nil {
			places = append(places, fmt.Sprintf("kept in the wiki page %q", page.Title))
		}
		if done, placed := c.Placed(); placed && !c.FilesBehind() {
			places = append(places, "written in "+done.Where(r.tx.Personal()))
		}
		if why := r.whyItWaits(c, found); why != "" {
			waits = append(waits, why)
		}
	}
	if len(places)+len(found.candidates) == 0 {
		return "", nil
	}
	if len(places) == 0 {
		if held, err := r.heldInPassing(found); err != nil {
			return "", err
		} else if held != nil {
			places = append(places, "held in one session"+r.naming(" as [%s]", held.Key))
		}
	}
	standing := "Not in use."
	if all := strings.Join(places, and); all != "" {
		standing = strings.ToUpper(all[:1]) + all[1:] + "."
	}
	if len(waits) > 0 {
		standing += " Waits: " + strings.Join(waits, "; ") + "."
	}
	return standing, nil
}

// heldInPassing finds the session's rule that a candidate was made from, which is no part of the statement unless it was meant to last.
func (r *Reader) heldInPassing(found parts) (*memory.Entry, error) {
	for _, c := range found.candidates {
		for _, evidence := range c.Evidence {
			e, err := memory.View.Get(r.tx, evidence.Subject)
			if err != nil || e != nil && e.InForce() && !e.Persisted() && same(e.Value, found.words) {
				return e, err
			}
		}
	}
	return nil, nil
}

func (r *Reader) whyItWaits(c *candidate.Candidate, found parts) string {
	switch {
	case c.FilesBehind():
		return r.filesWait(c)
	case c.State == candidate.Deferred:
		return "you put it off"
	case c.AsksForInstructions() && len(c.Promotions) > 0:
		return "it looks critical, yet is delivered only when a prompt bears on it" +
			r.naming("; `holdfast promote %s --to instructions` has every session load it, and with --undo it stays as it is", c.Ref())
	case c.State == candidate.Promoted, r.tx.Personal(): // a personal rule needs no review
		return ""
	case c.State == candidate.Accepted:
		return "it is accepted, and you have yet to choose where it goes"
	case slices.ContainsFunc(found.entries, func(e *memory.Entry) bool { return e.Unreviewed() && e.Author == record.Agent }):
		return "an agent wrote it, and you have yet to accept it"
	case c.Reworded:
		return "you have yet to accept the new words"
	}
	return "you have yet to review it"
}

// filesWait names the step that a change to an instruction file needs.
func (r *Reader) filesWait(c *candidate.Candidate) string {
	done, _ := c.Placed()
	ref := c.Ref()
	if r.tx.Personal() {
		ref += " --user"
	}
	files := done.Where(r.tx.Personal()) + " still has"
	if len(done.Files) > 1 {
		files = done.Where(r.tx.Personal()) + " still have"
	}
	if c.Ended() {
		return files + " it" + r.naming("; `holdfast promote %s --undo` takes it out, after a preview", ref)
	}
	return files + " the old words" + r.naming("; `holdfast promote %s --to instructions` rewrites them, after a preview", ref)
}

// PersonalFilesBehind says, given a project's transaction, which instruction files have old words of a personal rule.
func PersonalFilesBehind(tx *record.Tx) (waits []string) {
	beside := tx.Beside()
	if beside == nil {
		return nil
	}
	_ = beside.Read(func(tx *record.Tx) error { // the status tells of a fault
		all, err := candidate.In(tx, candidate.Promoted, candidate.Rejected, candidate.Withdrawn)
		for _, c := range all {
			if c.FilesBehind() {
				waits = append(waits, fmt.Sprintf("your personal rule %q has changed, and %s", prose.Line(c.Written(), 80), NewReader(tx).filesWait(c)))
			}
		}
		return err
	})
	return waits
}

// ReadBoth runs fn in the project, and then among the personal rules, where it knows what they disagree with here.
func ReadBoth(p *store.Project, reader func(*record.Tx) *Reader, fn func(r *Reader, personal bool) error) error {
	var here *Reader
	err := p.Record.Read(func(tx *record.Tx) error {
		here = reader(tx)
		if _, err := here.marks(); err != nil {
			return err
		}
		return fn(here, tx.Personal())
	})
	if err == nil && p.HasPersonal() {
		_ = p.Personal().Record.Read(func(tx *record.Tx) error { // it must cost the project nothing, and the status tells of a fault
			r := reader(tx)
			r.marked, r.givesWay = here.marked, memory.Hiding(here.inOrder)
			return fn(r, true)
		})
	}
	return err
}

// Entries gives each of some entries its standing.
func Entries(p *store.Project, lists ...[]memory.Listed) error {
	return ReadBoth(p, NewReader, func(r *Reader, personal bool) (err error) {
		for _, list := range lists {
			for i, e := range list {
				if err == nil && (e.Holds == memory.Everywhere) == personal {
					list[i].Standing, err = r.Standing(e.Key, e.Value)
				}
			}
		}
		return err
	})
}

// Facts is [facts.List], with the standing of those in use.
func Facts(p *store.Project, form facts.Form, history bool) ([]facts.Listed, error) {
	list, err := facts.List(p.Record, form, history)
	if err != nil || form != facts.Fact {
		return list, err
	}
	return list, p.Record.Read(func(tx *record.Tx) (err error) {
		r := NewReader(tx)
		for i, it := range list {
			if err == nil && it.Status == facts.Current {
				list[i].Standing, err = r.Standing("", it.Text)
			}
		}
		return err
	})
}

// Related is [facts.Shelf.Related], marked, and without the facts that s gets word for word as entries.
// One that is disputed stays, for the sake of its mark.
func Related(tx *record.Tx, s *session.Session, settings store.Settings, prompt string, limit int) (pieces []facts.Piece, err error) {
	r := NewReader(tx)
	if r.shelf, err = facts.LoadShelf(tx); err == nil {
		pieces, err = r.shelf.Related(tx, prompt, limit, s.Shown)
	}
	if err != nil || !slices.ContainsFunc(pieces, func(p facts.Piece) bool { return p.Form != facts.Page }) {
		return pieces, err
	}
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return nil, err
	}
	r.know(entries)
	err = r.Mark(pieces)
	held := map[string]bool{}
	for _, e := range append(memory.Deliverable(entries, s, settings), r.personalRules()...) {
		held[candidate.NameOf(e.Value)] = true
	}
	return slices.DeleteFunc(pieces, func(p facts.Piece) bool {
		return p.Form == facts.Fact && p.Disputed == "" && held[candidate.NameOf(p.Text)]
	}), err
}

// Remarkable reports whether a standing says more than a list of rules or facts does: that it is in several places, or waits for more than a first look.
func Remarkable(standing string) bool {
	return strings.Contains(standing, and) || strings.Contains(standing, "`holdfast ")
}

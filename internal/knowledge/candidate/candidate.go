// Package candidate holds what is proposed as knowledge. Nothing here ever
// reaches a model as knowledge: that takes a person's review and promotion.
//
// Start at [Propose]. Package statement keeps a candidate in step with its entry and its fact.
package candidate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a candidate. A person's decisions are on
// the shared chain, and hold none of its text.
const (
	KindPropose  record.Kind = "candidate.propose"
	KindEdit     record.Kind = "candidate.edit"
	KindReview   record.Kind = "candidate.review"
	KindPromote  record.Kind = "candidate.promote"
	KindAssess   record.Kind = "candidate.assess"
	KindWithdraw record.Kind = "candidate.withdraw"
)

// Page is the type of a candidate that is a whole wiki page.
const Page = "page"

// FromEntry begins the source of a candidate that an entry put in review.
const FromEntry = "entry ["

// Proposal is the body of [KindPropose].
type Proposal struct {
	Text     string        `json:"text"`
	Type     string        `json:"type"`            // an entry's type, a label such as "decision", or [Page]
	Title    string        `json:"title,omitempty"` // of a page
	Author   record.Author `json:"author"`          // whose words they are
	Source   string        `json:"source"`          // for a person: a path, a session
	Evidence []Evidence    `json:"evidence,omitempty"`
	Score    float64       `json:"score"` // from 0 to 1; orders the queue
	Reasons  []string      `json:"reasons,omitempty"`
}

// Evidence is where the text was found.
type Evidence struct {
	Event   string `json:"event"`
	Subject string `json:"subject"` // the event's: a session, an entry or a source
	Start   int    `json:"start"`   // bytes into the event's text or value
	End     int    `json:"end"`
}

// State is where a candidate stands.
type State string

// The states. Only a person's undo, or their saying it again, brings back one that is rejected.
const (
	Pending   State = "pending"
	Deferred  State = "deferred"
	Accepted  State = "accepted"
	Promoted  State = "promoted"
	Rejected  State = "rejected"
	Withdrawn State = "withdrawn" // it was forgotten, or what it came from is gone
	Erased    State = "erased"
)

// Plain is what a person calls the state.
func (s State) Plain() string {
	if s == Promoted {
		return "kept"
	}
	return string(s)
}

// PlainSource is a proposal's source as a person is shown it.
func PlainSource(source string) string { return strings.ReplaceAll(source, FromEntry, "the rule [") }

// Review is the body of [KindReview].
type Review struct {
	Version      int    `json:"version"`
	Decision     State  `json:"decision"`
	Reviewer     string `json:"reviewer"`
	Reason       string `json:"reason,omitempty"`
	Acknowledged bool   `json:"acknowledged,omitempty"` // its warnings
}

// Edit is the body of [KindEdit].
type Edit struct {
	Text     string `json:"text"`
	Reviewer string `json:"reviewer"`
	Reason   string `json:"reason,omitempty"`
}

// Promotion is the body of [KindPromote].
type Promotion struct {
	Version   int    `json:"version"`
	To        string `json:"to"`
	Item      string `json:"item"`
	Operation string `json:"operation"`
	Files     []File `json:"files,omitempty"`
	Undone    bool   `json:"undone,omitempty"` // it takes the earlier promotion to this place back
}

// Where names the files of a promotion, for a sentence. Those of a personal rule are in the home folder.
func (p Promotion) Where(personal bool) string {
	var names []string
	for _, f := range p.Files {
		if personal && !filepath.IsAbs(f.Path) {
			f.Path = "~/" + f.Path
		}
		names = append(names, f.Path)
	}
	return cmp.Or(strings.Join(names, " and "), p.Item)
}

// Instructions is the place of a promotion to the files that hosts always load.
const Instructions = "instructions"

// File is an instruction file that a rule was written to.
type File struct {
	Path    string `json:"path"`
	Created bool   `json:"created,omitempty"`
}

// Assessment is the body of [KindAssess]: what a dream made of a rule.
type Assessment struct {
	Score    float64  `json:"score"`
	Critical bool     `json:"critical,omitempty"`
	Harm     string   `json:"harm,omitempty"`
	Reasons  []string `json:"reasons,omitempty"`
	Source   string   `json:"source,omitempty"`
	Seen     int      `json:"seen,omitempty"`   // in how many places; more than before means that it recurred
	Lines    []Line   `json:"lines,omitempty"`  // to tag
	Reopen   bool     `json:"reopen,omitempty"` // a deferral is over
}

// Line is a line of a host's memory index.
type Line struct {
	File   string `json:"file"`
	Digest string `json:"digest"`
}

// Candidate is the state of one proposal.
type Candidate struct {
	ID string `json:"id"`
	Proposal
	// Name stays that of the first wording, so that an edit does not let it be proposed again.
	Name       string      `json:"name"`
	Version    int         `json:"version"`
	State      State       `json:"state"`
	Review     Review      `json:"review,omitzero"`
	Assessment Assessment  `json:"assessment,omitzero"`
	Promotions []Promotion `json:"promotions,omitempty"`
	Time       record.Time `json:"time"`
	Event      string      `json:"event"` // of this version's text

	Entry    string   `json:"entry,omitempty"`    // that put it in review
	Earlier  []string `json:"earlier,omitempty"`  // the words of each version before this one
	Reworded bool     `json:"reworded,omitempty"` // by a person
	Declined bool     `json:"declined,omitempty"` // a person does not want it in the instruction files
}

// Ref is ID@VERSION.
func (c *Candidate) Ref() string { return fmt.Sprintf("%s@%d", c.ID, c.Version) }

// View keeps candidates by state and wording.
var View = &record.View[Candidate]{
	Name:    "candidate",
	Version: 3 + forbid.Edition,
	Kinds:   []record.Kind{KindPropose, KindEdit, KindReview, KindPromote, KindAssess, KindWithdraw},
	Fold:    fold,
	Place: func(c *Candidate) record.Place {
		flags := record.HasBans.If(len(c.placedBans()) > 0) | record.WasReworded.If(len(c.Earlier) > 0) | record.HasEntry.If(c.Entry != "" && !c.Untouched())
		return record.Place{Scope: string(c.State), Name: c.Name, Rank: int64(c.Time), Flags: flags}
	},
}

func fold(c *Candidate, e record.Event) (err error) {
	c.ID, c.Time = e.Subject, e.Time
	switch e.Kind {
	case KindPropose:
		err = e.Decode(&c.Proposal)
		c.Version, c.State, c.Name, c.Event = 1, Pending, NameOf(c.Text), e.ID()
		if strings.HasPrefix(c.Source, FromEntry) && len(c.Evidence) > 0 {
			c.Entry = c.Evidence[0].Subject
		}
	case KindEdit:
		var body Edit
		err = e.Decode(&body)
		c.Earlier, c.Reworded = append(c.Earlier, c.Text), c.Reworded || e.Author == record.User
		c.Text, c.Version, c.State, c.Review, c.Event = body.Text, c.Version+1, Pending, Review{}, e.ID()
		if len(c.Promotions) > 0 { // what it became is reworded along with it
			c.State, c.Review = Promoted, Review{Version: c.Version, Decision: Accepted, Reviewer: body.Reviewer, Reason: body.Reason}
		}
	case KindReview:
		var body Review
		err = e.Decode(&body)
		if body.Version == c.Version {
			c.State, c.Review = body.Decision, body
		}
	case KindPromote:
		var body Promotion
		err = e.Decode(&body)
		if body.Version <= c.Version {
			c.promote(body)
		}
	case KindAssess:
		c.Assessment = Assessment{}
		err = e.Decode(&c.Assessment)
		if e.Body != nil {
			c.Score, c.Reasons, c.Source = c.Assessment.Score, c.Assessment.Reasons, c.Assessment.Source
		}
		if c.Assessment.Reopen && c.State == Deferred {
			c.State, c.Assessment.Reopen = Pending, false
		}
	case KindWithdraw:
		c.State = Withdrawn
	}
	if c.Text == "" { // erased, or a teammate's decision on a proposal that stayed on their machine
		c.State = Erased
	}
	return err
}

func (c *Candidate) promote(p Promotion) {
	c.Promotions = slices.DeleteFunc(c.Promotions, func(earlier Promotion) bool { return earlier.To == p.To })
	if !p.Undone {
		c.Promotions = append(c.Promotions, p)
	}
	if p.To == Instructions {
		c.Declined = p.Undone
	}
	switch {
	case c.Ended():
	case len(c.Promotions) > 0:
		c.State = Promoted
	default:
		c.State = Accepted
	}
}

// Ended reports whether the candidate was rejected, forgotten or erased.
func (c *Candidate) Ended() bool {
	return c.State == Rejected || c.State == Withdrawn || c.State == Erased
}

// Written is the words that the instruction files were given, or empty. They change only after a preview.
func (c *Candidate) Written() string {
	switch done, placed := c.Placed(); {
	case !placed:
		return ""
	case done.Version > 0 && done.Version <= len(c.Earlier):
		return c.Earlier[done.Version-1]
	}
	return c.Text
}

// FilesBehind reports whether the instruction files still have words that were since changed or taken back.
func (c *Candidate) FilesBehind() bool {
	return c.Written() != "" && (c.Ended() || c.Written() != c.Text)
}

// Placed returns the promotion that put the rule in the instruction files.
func (c *Candidate) Placed() (done Promotion, placed bool) {
	if i := slices.IndexFunc(c.Promotions, func(p Promotion) bool { return p.To == Instructions }); i >= 0 {
		return c.Promotions[i], true
	}
	return done, false
}

// AsksForInstructions reports whether a dream has put the rule forward for
// CLAUDE.md, and the person has neither placed it there nor turned it down.
func (c *Candidate) AsksForInstructions() bool {
	_, placed := c.Placed()
	return c.Assessment.Seen > 0 && !placed && !c.Declined && !c.Ended()
}

// NameOf is the same for texts that differ only in case, spacing and closing punctuation.
func NameOf(s string) string {
	if s = strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(s)), " "), ".!;。！ "); s == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:12])
}

// Worded lists the candidates that have, or once had, a wording.
func Worded(tx *record.Tx, s string) ([]*Candidate, error) {
	all, err := View.Select(tx, record.Named(NameOf(s)))
	if err != nil {
		return nil, err
	}
	reworded, err := View.Select(tx, record.Every().With(record.WasReworded))
	return append(all, slices.DeleteFunc(reworded, func(c *Candidate) bool { return c.Name == NameOf(s) || !c.WasWorded(s) })...), err
}

// Known returns the candidate that has or had this wording, in any state but withdrawn, or nil.
func Known(tx *record.Tx, s string) (*Candidate, error) {
	all, err := Worded(tx, s)
	if i := slices.IndexFunc(all, func(c *Candidate) bool { return c.State != Withdrawn }); i >= 0 {
		return all[i], err
	}
	return nil, err
}

// Propose adds a candidate, unless its wording is known: then it returns that
// one, so a rejected candidate does not come back.
func Propose(tx *record.Tx, by record.Author, p Proposal) (c *Candidate, isNew bool, err error) {
	if c, err = Known(tx, p.Text); err != nil || c != nil {
		return c, false, err
	}
	c, err = Add(tx, by, p)
	return c, true, err
}

// Add is [Propose] for words that are news, whatever was proposed before.
func Add(tx *record.Tx, by record.Author, p Proposal) (*Candidate, error) {
	c := &Candidate{ID: record.NewSubject('c')}
	return c, c.Append(tx, KindPropose, by, p)
}

// Shared is false for a promotion to a file outside the worktree, which is this person's own affair.
func (p Promotion) Shared() bool {
	return !slices.ContainsFunc(p.Files, func(f File) bool { return filepath.IsAbs(f.Path) })
}

// Append records an event on the candidate, and brings c up to date with it.
func (c *Candidate) Append(tx *record.Tx, kind record.Kind, by record.Author, body any) error {
	draft := record.Draft{Kind: kind, Author: by, Subject: c.ID, Body: body}
	if promotion, promotes := body.(Promotion); kind == KindReview || promotes && promotion.Shared() {
		draft.Chain = record.Shared
	}
	e, err := tx.Append(draft)
	if err != nil {
		return err
	}
	return fold(c, e)
}

// Untouched reports whether no person has accepted, rejected or reworded the candidate.
func (c *Candidate) Untouched() bool {
	return !c.Reworded && len(c.Promotions) == 0 && (c.State == Pending || c.State == Deferred)
}

// Withdraw takes the candidate off the queue, and lets its words be proposed again.
func (c *Candidate) Withdraw(tx *record.Tx) error {
	return c.Append(tx, KindWithdraw, record.Observed, struct{}{})
}

// Says reports whether s is the candidate's present wording.
func (c *Candidate) Says(s string) bool { return NameOf(c.Text) == NameOf(s) }

// WasWorded reports whether s is any of the candidate's wordings.
func (c *Candidate) WasWorded(s string) bool {
	name := NameOf(s)
	return NameOf(c.Text) == name || slices.ContainsFunc(c.Earlier, func(earlier string) bool { return NameOf(earlier) == name })
}

// From reports whether a subject is among the candidate's evidence.
func (c *Candidate) From(subject string) bool {
	return slices.ContainsFunc(c.Evidence, func(e Evidence) bool { return e.Subject == subject })
}

package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Kind says what sort of thing was found.
type Kind string

// The kinds. A kept item has the kind of its [facts.Form].
const (
	Prompt  Kind = "prompt"
	Turn    Kind = "turn"
	Passage Kind = "passage"
	Entry   Kind = "entry"
	Packet  Kind = "packet"
	Signal  Kind = "signal"
	Command Kind = "command"
	Edit    Kind = "edit"
	Plan    Kind = "plan"
)

// Rung says how far a statement has come. Only a kept one was reviewed.
type Rung string

// The rungs that search covers.
const (
	Said Rung = "said"
	Held Rung = "held"
	Kept Rung = "kept"
)

// piece is what one result can show: all of an event's text, or a passage of it.
type piece struct {
	Hit
	name     string // found by, beside its text
	speaker  string
	at       record.Time
	promptID string
}

// piecesOf reads an event alone, so indexing and showing agree. Most kinds have no piece.
func piecesOf(e record.Event) ([]piece, error) {
	whole := piece{Hit: Hit{Rung: Said, Author: e.Author, Status: Current}, at: e.Time}
	if err := whole.read(e); err != nil || e.Body == nil || strings.TrimSpace(whole.Text) == "" {
		return nil, err
	}
	whole.Event = e.ID()
	whole.ID = cmp.Or(whole.ID, whole.Event)
	whole.Ref = cmp.Or(whole.Ref, whole.ID)
	page := whole.Kind == Kind(facts.Page)
	if !page && (whole.Kind != Prompt && whole.Kind != Turn || len(whole.Text) <= longTurn) {
		return []piece{whole}, nil
	}
	var pieces []piece
	for part := range prose.Passages(whole.Text, page) {
		whole.Text = part.Text
		pieces = append(pieces, whole)
	}
	return pieces, nil
}

// longTurn is the size in bytes above which a prompt or turn is cut into passages.
const longTurn = 1600

func (p *piece) read(e record.Event) (err error) {
	switch e.Kind {
	case session.KindPrompt:
		var body session.Prompt
		err = e.Decode(&body)
		p.Kind, p.Text, p.name, p.promptID = Prompt, body.Text, body.Question, body.ID
		p.Pasted = len(body.Pasted) > 0
		if e.Author == record.User {
			p.Text = (&session.Turn{Words: body.Pieces()}).Text()
		}
	case history.KindTurn:
		var body history.Turn
		err = e.Decode(&body)
		p.Kind, p.Text, p.Ref, p.speaker, p.at = Turn, body.Text, body.Ref, body.Speaker, cmp.Or(body.At, e.Time)
		p.promptID = body.Prompt
	case evidence.KindPassage:
		var body evidence.Passage
		err = e.Decode(&body)
		p.Kind, p.Text, p.name, p.Line, p.ID = Passage, body.Text, body.Heading, body.Line, e.Subject
	case memory.KindWrite:
		var body memory.Content
		err = e.Decode(&body)
		p.Kind, p.Rung, p.Text, p.Author, p.ID, p.Ref = Entry, Held, body.Value, body.Author, e.Subject, body.Key
		p.name = body.Key + "\n" + body.Question
	case facts.KindWrite:
		var body facts.Content
		err = e.Decode(&body)
		p.name = (&facts.Item{Content: body}).Name()
		p.Kind, p.Rung, p.Text, p.Author, p.ID, p.Ref = Kind(body.Form), Kept, body.Text, body.Author, e.Subject, p.name
		p.Source = "reviewed by " + body.Reviewer
		if len(body.Sources) > 0 {
			p.Source = body.Sources[0].Label
		}
	default:
		return p.readWork(e)
	}
	return err
}

func (p *piece) readWork(e record.Event) (err error) {
	switch e.Kind {
	case work.KindOpen:
		var body work.Order
		err = e.Decode(&body)
		p.Kind, p.ID, p.Text = Packet, e.Subject, strings.Join(slices.Concat([]string{body.Objective}, body.Criteria), "\n")
	case work.KindReturn:
		var body work.Return
		err = e.Decode(&body)
		p.Kind, p.ID, p.Text = Packet, e.Subject, strings.Join(slices.Concat([]string{body.Summary}, body.Evidence), "\n")
	case work.KindSignal:
		var body work.Signal
		err = e.Decode(&body)
		p.Kind, p.Text, p.Source = Signal, body.Says(), fmt.Sprintf("%s, %s, in packet %s", body.Kind, body.Basis(), e.Subject)
	case work.KindCommand, work.KindRun:
		var body work.Command
		err = e.Decode(&body)
		p.Kind, p.Text, p.Source = Command, body.Line, "the shell"
		if body.Exit != nil {
			p.Source = fmt.Sprint("the shell, exit ", *body.Exit)
		}
	case work.KindPlan:
		var body work.Plan
		err = e.Decode(&body)
		p.Kind, p.Text, p.Source = Plan, body.Text, cmp.Or(body.Path, "the agent's plan")
	case work.KindEdit:
		var body work.Edit
		err = e.Decode(&body)
		p.Kind, p.Text, p.Source = Edit, body.Path, "the worktree"
	}
	return err
}

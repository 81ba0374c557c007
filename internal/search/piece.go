package search

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Kind says what sort of thing was found.
type Kind string

// The kinds that are ranked or shown in a way of their own.
const (
	Prompt  Kind = "prompt"
	Turn    Kind = "turn"
	Reply   Kind = "reply"
	Passage Kind = "passage"
	Command Kind = "command"
	Edit    Kind = "edit"
	Call    Kind = "call"
)

// piece is what one result can show: all of an event's text, or a passage of it.
type piece struct{ store.Piece }

// piecesOf reads an event as its feature declares. Most kinds have no piece.
func piecesOf(features store.Features, e record.Event) ([]piece, error) {
	whole, err := wholeOf(features, e)
	if whole == nil {
		return nil, err
	}
	if !whole.Long {
		return []piece{*whole}, nil
	}
	var pieces []piece
	for part := range markdown.Passages(whole.Text, whole.Rung == store.Kept) {
		whole.Text = part.Text
		pieces = append(pieces, *whole)
	}
	return pieces, nil
}

// wholeOf is all of an event's text, or nil.
func wholeOf(features store.Features, e record.Event) (*piece, error) {
	_, kind := features.Of(e.Kind)
	if kind.Search == nil || e.Body == nil {
		return nil, nil
	}
	whole := piece{store.Piece{Rung: store.Said, Event: e.ID(), Subject: e.Subject, Author: e.Author, At: e.Time, Status: store.Current}}
	if err := kind.Search(e, &whole.Piece); err != nil || strings.TrimSpace(whole.Text) == "" {
		return nil, err
	}
	return &whole, nil
}

// wording is the same for texts that differ only in case and closing punctuation.
func wording(s string) string { return strings.ToLower(strings.Trim(s, " \t\r\n.!")) }

func (p *piece) hit(teammate string) Hit {
	id := cmp.Or(p.ID, p.Event)
	return Hit{
		ID: id, Ref: cmp.Or(p.Ref, id), Kind: Kind(p.Kind), Text: strings.TrimSpace(p.Text), Source: p.Source, Rung: p.Rung, Status: p.Status,
		Author: p.Author, Teammate: teammate, Speaker: p.Speaker, Pasted: p.Pasted, Line: p.Line, Time: p.At.RFC3339(), Event: p.Event,
		Count: 1, noun: p.Noun, session: p.Session, at: p.At, turn: p.Turn, copied: p.Copy,
	}
}

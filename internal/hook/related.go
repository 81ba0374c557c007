package hook

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

// What one prompt may bring along.
const (
	relatedItems = 5
	relatedBytes = 3000
)

// bringRelated gives the kept items that bear on what the user typed, none twice between two compactions.
func (c *handling) bringRelated(tx *record.Tx, s *session.Session, typed string) error {
	if typed == "" {
		return nil
	}
	pieces, err := statement.Related(tx, s, c.Project.Settings, prose.Head(typed, 4000), relatedItems)
	free := min(relatedBytes, c.FreeRoom().Size-brief.MinSize)
	pieces = slices.DeleteFunc(pieces, func(piece facts.Piece) bool {
		size := len(piece.Cite()) + 1
		if size > free {
			return true
		}
		free -= size
		return false
	})
	if err != nil || len(pieces) == 0 {
		return err
	}
	body := session.Delivery{Reason: session.Related}
	var items []*facts.Item
	for _, piece := range pieces {
		body.Items, items = append(body.Items, piece.ID), append(items, piece.Item)
	}
	if _, err := c.DeliverNow(tx, s, brief.OfRelated(body.Items, prose.Names(pieces, facts.Piece.Cite)), body); err != nil {
		return err
	}
	c.Tell("brought %s: %s.", prose.Count(len(pieces), "kept item"), strings.Join(body.Items, ", "))
	return facts.Touch(tx, items)
}

package facts

import (
	"fmt"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Cite is a piece as a model reads it: what it is, whose words it holds, and where they are from.
func (p Piece) Cite() string {
	about := "quoted"
	switch {
	case p.Teammate != "":
		about = "from the " + p.Author.Named(p.Teammate)
	case p.Author == record.User:
		about = "the user's words"
	case p.Author == record.Agent:
		about = "an agent's words"
	}
	if len(p.Sources) > 0 {
		about += ", from " + prose.Line(p.Sources[0].Label, 80)
	}
	name := p.Name()
	if name != "" {
		name = " [" + name + "]"
	}
	return brief.KeptLine(fmt.Sprintf("%s %s%s (%s)", p.Form, p.ID, name, about+p.dispute()), p.Part)
}

func (p Piece) dispute() string {
	if len(p.Rivals) == 0 {
		return ""
	}
	ids := prose.Names(p.Rivals, func(it *Item) string { return it.ID })
	return "; disagrees with " + prose.List(ids, compared) + ", and the user has yet to choose"
}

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
	if p.Disputed != "" {
		about += "; " + p.Disputed
	}
	name := p.Name()
	if name != "" {
		name = " [" + name + "]"
	}
	return brief.KeptLine(fmt.Sprintf("%s %s%s (%s)", p.Form, p.ID, name, about), p.Part)
}

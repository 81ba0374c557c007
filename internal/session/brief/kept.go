package brief

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	keptLead = "- kept "

	// KeptOpening starts a text of kept items.
	KeptOpening = "kept knowledge that a person reviewed, word for word."
)

// KeptLine cites a piece: what it is, whose words it holds, and where they are from.
func KeptLine(piece facts.Piece) string {
	about := []string{map[record.Author]string{record.User: "the user's words", record.Agent: "an agent's words"}[piece.Author]}
	if piece.Teammate != "" {
		about[0] = "from the " + piece.Author.Named(piece.Teammate)
	} else if about[0] == "" {
		about[0] = "quoted"
	}
	if len(piece.Sources) > 0 {
		about = append(about, "from "+prose.Line(piece.Sources[0].Label, 80))
	}
	name := piece.Name()
	if name != "" {
		name = " [" + name + "]"
	}
	return keptLead + inline(fmt.Sprintf("%s %s%s (%s)", piece.Form, piece.ID, name, strings.Join(about, ", "))) + ": " + Quote(piece.Part)
}

// OfRelated is the kept items that bear on a prompt.
func OfRelated(pieces []facts.Piece) *Brief {
	b := &Brief{opening: KeptOpening}
	for i, piece := range pieces {
		b.add([]item{{section: related, order: i, text: KeptLine(piece), name: piece.ID}})
	}
	return b
}

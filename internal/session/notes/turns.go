package notes

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
)

// turnLimit is how many characters of a turn a note repeats; `holdfast show` has the rest.
const turnLimit = 600

// addTurn notes what the user said, with what it answers.
func (s *section) addTurn(lead string, t *session.Turn) {
	name := t.Name()
	if t.State != session.Answered {
		name += ", " + string(t.State)
	}
	said := prose.Line(cmp.Or(session.Typed(t.Words), t.Text()), turnLimit)
	if about := brief.About(t); about != "" {
		said += "\nIn answer to the agent: " + prose.Line(about, turnLimit/2)
	}
	s.add("%s (%s): %s", lead, name, said)
}

// lastAsked is the latest prompt that does more than move the work along, or nil.
func lastAsked(turns []*session.Turn) *session.Turn {
	for _, t := range slices.Backward(turns) {
		if t.Says() && t.Question == "" {
			return t
		}
	}
	return nil
}

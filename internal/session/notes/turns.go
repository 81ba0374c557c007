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
	said := prose.Line(cmp.Or(session.Typed(t.Words), t.Text()), turnLimit)
	if about := brief.About(t); about != "" {
		said += "\nIn answer to the agent: " + prose.Line(about, turnLimit/2)
	}
	s.add("%s (%s): %s", lead, brief.Label(t), said)
}

// lastAsked is the latest prompts that do more than move the work along, in order.
// It goes back to one of some length, since "wait no" alone says nothing of the task.
func lastAsked(turns []*session.Turn) (asked []*session.Turn) {
	const telling, most = 16, 5 // bytes, and prompts
	for _, t := range slices.Backward(turns) {
		if !t.Says() || t.Question != "" {
			continue
		}
		if asked = slices.Insert(asked, 0, t); len(t.Text()) >= telling || len(asked) == most {
			break
		}
	}
	return asked
}

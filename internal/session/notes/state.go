package notes

import (
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// turnsShown is how many turns before the current task stand in the state. The brief has them all.
const turnsShown = 30

// stateView renders a session, which may be nil. Its time is that of the
// newest thing on it, so the same state gives the same bytes.
func stateView(tx *record.Tx, p *store.Project, s *session.Session) (string, error) {
	task, context := section{heading: mirror.TaskHeading}, section{heading: "Immediate Context"}
	files, updated := section{heading: "Key Files"}, section{heading: "Last Updated"}
	var newest record.Time
	said, err := memory.Conversation(tx, s)
	if err != nil {
		return "", err
	}
	turns := slices.DeleteFunc(said.Turns, (*session.Turn).Empty)
	asked := lastAsked(turns)
	current := slices.IndexFunc(turns, func(t *session.Turn) bool { return slices.Contains(asked, t) })
	for i, t := range turns {
		if i >= current {
			task.addTurn("The user said", t)
		} else if i >= current-turnsShown && (t.Says() || brief.About(t) != "") {
			context.addTurn("The user said earlier", t)
		}
	}
	if s != nil {
		newest = s.Active
	}
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return "", err
	}
	for _, e := range memory.Deliverable(entries, nil, p.Settings) {
		context.addEntry(e)
		newest = max(newest, e.Time)
	}
	state, err := work.StateOf(tx, p.Place, s)
	if err != nil {
		return "", err
	}
	for _, packet := range state.Open {
		task.addPacket(packet)
		for _, signal := range packet.Current() {
			context.addSignal(packet, signal)
		}
		newest = max(newest, packet.Time)
	}
	for _, line := range state.Lines() {
		context.add("observed: %s", line)
	}
	for _, v := range state.Verdicts {
		newest = max(newest, v.Time)
	}
	for _, f := range slices.Backward(state.Files) {
		files.add("%s", f.Path)
		newest = max(newest, f.Time)
	}
	if newest != 0 {
		updated.add("%s", newest.Wall().Format(time.RFC3339))
	}
	return page("Session State", task, context, files, updated), nil
}

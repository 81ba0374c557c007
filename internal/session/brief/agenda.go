package brief

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
)

const (
	agendaLead = "The agent's "

	tasksShown = 40
	// planPiece is the size in bytes of a piece of a plan. It fits a part in any host.
	planPiece = 2500
	// planPieces is how many are delivered. The rest of a longer plan is read by its id.
	planPieces = 12
)

// Places in the observed section. What was seen comes between the agenda and the plan's text.
const (
	agendaOrder = -1
	planOrder   = 1000
)

// planPrompt starts the prompt with which Claude Code carries a plan into a cleared context.
const planPrompt = "Implement the following plan:\n"

// takeAgenda settles which plan stands, and takes out of the agenda what a person has withdrawn.
func (b *Brief) takeAgenda(s *session.Session, state *work.Standing) {
	for _, t := range b.said.Turns {
		if plan, found := strings.CutPrefix(t.Text(), planPrompt); found && t.Time > state.Planned.Time {
			state.Plan = work.Plan{Text: plan, Restored: t.Session == s.Subject && s.Host == "claude"}
			state.Planned = work.Stamp{Time: t.Time, Event: t.Event}
		}
	}
	if echoes := b.said.Echoes; echoes != nil {
		state.Plan.Text = echoes.Replace(state.Plan.Text)
		for i, task := range state.Tasks {
			state.Tasks[i].Text = echoes.Replace(task.Text)
		}
		for i, helper := range state.Running {
			state.Running[i].Errand = echoes.Replace(helper.Errand)
		}
	}
	b.plan = state.Plan
}

func (b *Brief) addAgenda(state work.Standing) {
	add := func(name, line string) {
		b.add([]item{{section: observed, order: agendaOrder, text: agendaLead + line + ".", name: name}})
	}
	if plan := state.Plan; plan.Text != "" {
		where := "`holdfast log " + state.Planned.Event + "`"
		if slices.ContainsFunc(b.said.Turns, func(t *session.Turn) bool { return t.Event == state.Planned.Event }) {
			where = "memory_read " + state.Planned.Event
		}
		if plan.Path != "" {
			where = inline(plan.Path) + ", or " + where
		}
		add("the plan", fmt.Sprintf("plan: %s (%s)", Quote(plan.Title()), where))
	}
	var tasks, helpers []string
	for _, task := range state.Tasks {
		line := Quote(task.Text)
		if task.Begun() {
			line += " (in progress)"
		}
		tasks = append(tasks, line)
	}
	for _, h := range state.Running {
		name := inline(h.Type)
		if h.Errand != "" {
			name += " " + Quote(h.Errand)
		}
		helpers = append(helpers, strings.TrimSpace(name))
	}
	if len(tasks) > 0 {
		add("open tasks", "open tasks: "+prose.List(tasks, tasksShown))
	}
	if len(helpers) > 0 {
		add("subagents", "subagents, still running: "+prose.List(helpers, tasksShown))
	}
}

// addPlanText gives a whole plan to a model that has no other way to it.
func (b *Brief) addPlanText() {
	pieces := inPieces(b.plan.Text, planPiece)
	for i, piece := range pieces[:min(len(pieces), planPieces)] {
		label := "plan in full"
		if len(pieces) > 1 {
			label = fmt.Sprintf("plan, piece %d of %d", i+1, len(pieces))
		}
		b.add([]item{{section: observed, order: planOrder + i, text: agendaLead + label + ": " + Quote(piece), name: "the plan's text"}})
	}
}

package session_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const seatsPlan = "Some context.\n\n# Team seats\n\n1. Write the migration in raw SQL.\n"

func approvePlan(p *testkit.Project, plan string) {
	p.T.Helper()
	p.UsedTool("s", "ExitPlanMode", nil, testkit.Fields{"plan": plan, "filePath": "/plans/seats.md"})
}

func createTask(p *testkit.Project, session, id, subject string) {
	p.T.Helper()
	p.UsedTool(session, "TaskCreate", testkit.Fields{"subject": subject}, testkit.Fields{"task": testkit.Fields{"id": id, "subject": subject}})
}

func goOnInCodex(p *testkit.Project) testkit.Answer {
	p.T.Helper()
	return p.CodexHook("user_prompt_submit", testkit.Fields{"session_id": "codex", "prompt": "where were we?"})
}

func working(t *testing.T) *testkit.Project {
	t.Helper()
	p := testkit.New(t)
	p.Say("s", "add the seats table", "and wire it into billing")
	return p
}

func TestFailedCommandsStayUntilTheyPass(t *testing.T) {
	t.Parallel()
	p := working(t)
	p.Ran("s", "./migrate.sh up", 2)
	p.Ran("s", `git add . && git commit -m "one"`, 1)
	p.Ran("s", "git push", 1)
	for _, probe := range []string{"grep -r seats .", "ls nowhere", "cat nothing", "git fetch && git diff --quiet", `python3 -c "import x"`} {
		p.Ran("s", probe, 1)
	}
	p.Ran("s", `git commit -m "two"`, 0)
	p.Ran("s", "./migrate.sh status", 0)
	brief := p.Start("s", "compact")
	testkit.Contains(t, brief, "`./migrate.sh up` failed with exit status 2", "`git push` failed")
	testkit.Lacks(t, brief, "git commit", "grep", "nowhere", "cat nothing", "git diff", "python3")
	p.Ran("s", "git push -u origin seats", 0)
	testkit.Lacks(t, p.Start("s", "compact"), "git push")
}

func TestPlanIsNamedAndGoesWholeWithAHandOff(t *testing.T) {
	t.Parallel()
	p := working(t)
	const secret = "ghp_" + "Zx81kQpLm3Nv7Rt5Yw2Bc9Df4Gh6Jk0As1Ue"
	approvePlan(p, seatsPlan+strings.Repeat("A step that takes a line to say.\n", 600)+"The last step uses "+secret)
	p.Hook("PostToolUseFailure", "s", testkit.Fields{"tool_name": "ExitPlanMode", "tool_input": testkit.Fields{"plan": "# Rejected"}})
	brief := p.Start("s", "compact")
	testkit.Contains(t, brief, `The agent's plan: "Team seats" (/plans/seats.md`)
	testkit.Lacks(t, brief+p.MCP().Call("s", "work_resume", nil), "raw SQL", "Rejected")
	_, id, _ := strings.Cut(brief, "`holdfast log ")
	id, _, _ = strings.Cut(id, "`")
	testkit.Contains(t, p.OK("log", id), "The last step")
	testkit.Contains(t, p.OK("search", "migration"), "raw SQL")
	testkit.Equal(t, "files with the secret", len(p.FilesWith(secret)), 0)

	testkit.Contains(t, p.OK("resume"), "raw SQL", "The last step")
	testkit.Contains(t, goOnInCodex(p).Specific.Context, "raw SQL", "The last step")
	p.Say("next", "holdfast: resume s")
	testkit.Contains(t, strings.Join(p.Parts("next", "compact"), "\n"), "raw SQL", "The last step")
}

func TestErasedPlansAndTasksDoNotBringOlderOnesBack(t *testing.T) {
	t.Parallel()
	p := working(t)
	for _, name := range []string{"older", "zanzibar"} {
		approvePlan(p, "# The "+name+" plan")
		p.UsedTool("s", "TodoWrite", testkit.Fields{"todos": testkit.Todos("content", "The "+name+" task", "pending")}, nil)
	}
	testkit.Contains(t, p.Start("s", "compact"), "zanzibar plan", "zanzibar task")
	p.Apply("purge", "--matching", "zanzibar")
	testkit.Lacks(t, p.Start("s", "compact"), "zanzibar", "older")
	testkit.Equal(t, "files with the text", len(p.FilesWith("zanzibar")), 0)
	p.OK("verify")
}

func TestRunningSubagentsAreNamedByWhatTheyWereAsked(t *testing.T) {
	t.Parallel()
	p := working(t)
	agent := func(id string) testkit.Fields { return testkit.Fields{"agent_id": id, "agent_type": "Explore"} }
	launched := func(id, description string) {
		p.UsedTool("s", "Agent", testkit.Fields{"description": description}, testkit.Fields{"status": "async_launched", "agentId": id})
	}
	for _, id := range []string{"slow", "quick", "stopped", "interrupted"} {
		p.Hook("SubagentStart", "s", agent(id))
	}
	p.Hook("SubagentStop", "s", agent("quick"))
	launched("slow", "Find the callers")
	launched("quick", "Count the files")
	launched("stopped", "Read the docs")
	p.UsedTool("s", "TaskStop", testkit.Fields{"task_id": "stopped"}, nil)
	p.Hook("Stop", "s", nil)
	testkit.Contains(t, p.Start("s", "compact"), `still running: Explore "Find the callers".`)

	testkit.Lacks(t, p.Say("next", "holdfast: resume s").Specific.Context, "still running")
	p.Say("s", "go on with the invoices")
	p.Hook("PreCompact", "s", testkit.Fields{"trigger": "auto"})
	testkit.Lacks(t, p.Start("s", "resume"), "still running")
	testkit.Lacks(t, p.Start("s", "compact"), "still running")
}

func TestThirtyEditedFilesComeBackWhereverTheyAre(t *testing.T) {
	t.Parallel()
	p := working(t)
	linked := filepath.Join(p.Home, "feature")
	p.Git("worktree", "add", "-q", linked)
	var names []string
	for i := range 28 {
		names = append(names, fmt.Sprintf("file%02d.go", i))
		p.Edit("s", "services/billing/internal/seats/"+names[i], "x")
	}
	p.Edit("s", filepath.Join(p.Home, "notes.md"), "x")
	p.Edit("s", filepath.Join(linked, "there.go"), "x")
	brief := p.Start("s", "compact")
	testkit.Contains(t, brief, append(names, "notes.md", "(worktree feature)/there.go")...)
	testkit.Equal(t, "mentions of the folder", strings.Count(brief, "services/billing"), 1)

	other := p.In(linked)
	other.Edit("there", "a.go", "x")
	testkit.Contains(t, other.Start("there", "compact"), "on branch feature", "in the worktree feature")
}

func TestAPlanThatComesAsAPromptIsNamedAndHandedOn(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	steps := strings.Repeat("- A step that takes a line to say.\n", 200)
	p.Say("s", "Implement the following plan:\n\n# Team seats\n\n"+steps+"- The middle step.\n"+steps, "now the invoices")
	brief := p.Start("s", "compact")
	testkit.Contains(t, brief, `The agent's plan: "Team seats"`)
	testkit.Lacks(t, brief, "The middle step")
	testkit.Contains(t, goOnInCodex(p).Specific.Context, "The middle step")
	p.Say("s", "holdfast: forget t1")
	testkit.Lacks(t, p.Start("s", "compact"), "Team seats")
}

func TestAForgottenRuleIsNotDeliveredInAPlanOrATask(t *testing.T) {
	t.Parallel()
	p := working(t)
	p.Say("s", "Never use lodash.")
	approvePlan(p, "# Seats\n\nNever use lodash.\nCount the seats.")
	createTask(p, "s", "1", "Remember: never use lodash")
	p.Say("s", "holdfast: forget "+p.Entries("s")[0].Key)
	resumed := p.OK("resume")
	testkit.Contains(t, resumed, "Count the seats")
	testkit.Lacks(t, resumed, "use lodash")
}

func TestOpenTasksComeBack(t *testing.T) {
	t.Parallel()
	p := working(t)
	for i, subject := range []string{"Add the table", "Count seats", "Update the docs", "Drop this"} {
		createTask(p, "s", fmt.Sprint(i+1), subject)
	}
	update := func(id, status string, success bool) {
		p.UsedTool("s", "TaskUpdate", testkit.Fields{"taskId": id, "status": status}, testkit.Fields{"success": success})
	}
	update("1", "completed", true)
	update("2", "in_progress", true)
	update("3", "completed", false)
	update("4", "deleted", true)
	p.Hook("PostToolUse", "s", testkit.Fields{"agent_id": "a1", "tool_name": "TodoWrite", "tool_input": testkit.Fields{"todos": testkit.Todos("content", "Its own", "pending")}})
	const open = `The agent's open tasks: "Count seats" (in progress), "Update the docs".`
	testkit.Contains(t, p.Start("s", "compact"), open)

	testkit.Contains(t, goOnInCodex(p).Specific.Context, open)
	p.CodexHook("post_tool_use_bash", testkit.Fields{"session_id": "codex", "tool_name": "update_plan", "tool_input": testkit.Fields{"plan": testkit.Todos("step", "Count seats", "completed", "Ship it", "pending")}})
	testkit.Contains(t, p.OK("resume"), `open tasks: "Ship it".`)

	p.UsedTool("s", "TodoWrite", testkit.Fields{"todos": testkit.Todos("content", "Count seats", "pending")}, testkit.Fields{"newTodos": []string{}})
	testkit.Lacks(t, p.Start("s", "compact"), "open tasks")
}

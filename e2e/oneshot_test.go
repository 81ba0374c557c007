package e2e

import (
	"context"
	"net/http"
	"os/exec"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/testkit"
)

// oneShot is a client that is started anew for each prompt, and goes on with its last session.
type oneShot struct {
	*model
	p       *testkit.Project
	command []string
	resume  []string // empty before the first prompt
}

// serveChat runs a model for a client whose request for a summary has these words.
func serveChat(p *testkit.Project, summarize string) (m *model, url string) {
	m = newModel()
	return m, serve(p.T, chatCompletionsAPI(p.T, m, func(r *request, _ http.Header) {
		switch {
		case strings.Contains(r.text, summarize):
			r.purpose = toSummarize
		case len(r.tools) == 0:
			r.purpose = forChore
		}
		r.subagent = strings.Contains(r.text, errand) && !strings.Contains(r.text, `"`+errand+`"`)
	}))
}

// errand is a subagent's prompt. The main conversation has it only in quotes, as a tool's argument.
const errand = "Find where invoices are summed."

// say runs one turn. Its notices are all that the client printed.
func (c *oneShot) say(prompt string, replies ...reply) turn {
	c.p.T.Helper()
	c.play(replies...)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.command[0], slices.Concat(c.command[1:], c.resume, []string{"-p", prompt})...)
	cmd.Dir, cmd.Env, c.resume = c.p.Dir, c.p.Env, []string{"--continue"}
	result := testkit.Finish(cmd)
	requests, unplayed := c.take()
	if result.Status != 0 || len(unplayed) > 0 {
		c.p.T.Fatalf("the turn %.80q exited %d with replies left %+v:\n%.3000s%.3000s", prompt, result.Status, unplayed, result.Stdout, result.Stderr)
	}
	return turn{t: c.p.T, requests: requests, notices: result.Stdout}
}

// bury states the rules between two long pastes, since these clients keep the first and last of the user's words.
func (c *oneShot) bury(rules []string) {
	c.p.T.Helper()
	paste := "Here is the log:\n```\n" + strings.Repeat("12:00:01 INFO request served in 12 ms\n", 2400) + "```"
	c.say(paste)
	c.say(strings.Join(rules, ". ") + ".")
	c.say(paste)
}

func shellCall(tool, command string) reply {
	return call(tool, testkit.Fields{"command": command, "description": "Run it"})
}

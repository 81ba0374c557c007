package e2e

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// during starts a turn, and returns its id once a command runs that lasts until the file "released" exists.
func (c *codex) during(prompt string) string {
	c.t.Helper()
	c.play(codexShell("until test -e released; do sleep 0.1; done"))
	id := c.begin(prompt)
	for {
		if m := c.next(); m.Method == "item/started" && strings.Contains(string(m.Params), "commandExecution") {
			return id
		}
	}
}

func TestCodexKeepsTheConversationThroughThreeCompactions(t *testing.T) {
	const (
		abandoned = "Rewrite the invoice parser."
		steered   = "also count the guests"
		meaning   = "one file beside the code"
		added     = "keep it under var/"
	)
	codexTest(t)
	withControl(t, "codex", func(t *testing.T, p *testkit.Project, kept int) {
		c := startCodex(p, "features.default_mode_request_user_input=true")
		c.say(noORMs, answer(question))
		c.answers = testkit.Fields{"store": testkit.Fields{"answers": []string{"Embedded", "user_note: " + added}}}
		c.say("B", call("request_user_input", testkit.Fields{"questions": []testkit.Fields{{
			"id": "store", "header": "Store", "question": "Which store?",
			"options": []testkit.Fields{{"label": "Embedded", "description": meaning}, {"label": "Served", "description": "a server"}},
		}}}))

		c.ask("turn/interrupt", testkit.Fields{"threadId": c.thread, "turnId": c.during(abandoned)})
		c.finish("interrupted")
		c.ask("turn/steer", testkit.Fields{"threadId": c.thread, "expectedTurnId": c.during("Count the seats."), "input": codexInput(steered)})
		p.Write("released", "")
		reads(t, c.finish("completed").last(), 1, steered)
		c.crowdOut()

		// Each summary is different, to show that each check follows a compaction of its own.
		summary := lossySummary
		check := func(r request) {
			t.Helper()
			reads(t, r, 1, summary)
			reads(t, r, kept, noORMs, `"B"`, chosen, meaning, added, steered, `interrupted: "`+abandoned)
			summary += " More was done."
			c.summarizeAs(summary)
		}
		check(c.compact())
		c.say("ok", answer("OK.").withTokens(codexFull))
		check(c.say("ok").afterCompaction())
		check(c.say(task, codexShell("true"), codexShell("true").withTokens(codexFull)).afterCompaction())
	})
}

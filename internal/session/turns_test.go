package session_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// chat plays Claude Code's side of one session, with its transcript.
type chat struct {
	*testkit.Project
	id      string
	prompt  string
	records []testkit.Fields
}

func newChat(t *testing.T) *chat { return &chat{Project: testkit.New(t), id: "s"} }

func (c *chat) write(record testkit.Fields) {
	if record["timestamp"] = time.Now().Format(time.RFC3339Nano); record["type"] != "queue-operation" {
		record["uuid"], record["promptId"] = fmt.Sprint("u", len(c.records)), c.prompt
		for _, earlier := range c.records {
			if _, branches := record["branchesFrom"]; !branches && earlier["uuid"] != nil {
				record["parentUuid"] = earlier["uuid"]
			}
		}
		if parent, branches := record["branchesFrom"]; branches {
			record["parentUuid"] = parent
		}
	}
	c.records = append(c.records, record)
	c.WriteTranscript(c.id, c.records...)
}

func (c *chat) startTurn(words string, more testkit.Fields) {
	c.prompt = fmt.Sprint("p", len(c.records))
	more["type"], more["message"] = "user", testkit.Fields{"content": words}
	c.write(more)
}

func (c *chat) queue(words string) testkit.Answer {
	return c.Hook("UserPromptSubmit", c.id, testkit.Fields{"prompt": words, "prompt_id": c.prompt})
}

func (c *chat) ask(words string) testkit.Answer {
	c.startTurn(words, testkit.Fields{})
	return c.queue(words)
}

func (c *chat) reply(words string) {
	c.write(testkit.Fields{"type": "assistant", "message": testkit.Fields{"content": words}})
	c.Hook("Stop", c.id, testkit.Fields{"last_assistant_message": words, "prompt_id": c.prompt})
}

func (c *chat) refuse(command, comment string) {
	id := fmt.Sprint("call", len(c.records))
	c.write(testkit.Fields{"type": "assistant", "message": testkit.Fields{"content": []testkit.Fields{
		{"type": "tool_use", "id": id, "name": "Bash", "input": testkit.Fields{"command": command}},
	}}})
	c.write(testkit.Fields{"type": "user", "userFeedback": comment, "toolDenialKind": "user-rejected", "toolUseResult": "refused",
		"message": testkit.Fields{"content": []testkit.Fields{{"type": "tool_result", "tool_use_id": id}}}})
}

func (c *chat) brief() string { return strings.Join(c.Parts(c.id, "compact"), "\n") }

func TestTheBriefIsTheConversationInOrder(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("Add team seats to billing. Never use an ORM.")
	c.reply("Done.")
	c.ask("don't commit yet")
	c.reply("Shall it be\nA) one row per team\nB) one row per seat\nWhich?")
	c.ask("B")
	c.refuse("npm i dayjs", "no new deps, write it by hand")
	c.ask("brb lunch") // no stop came, so the comment is read only later
	c.reply("Sure.")
	c.ask("ok commit it and push")
	c.reply("Pushed. The token is ghp_0123456789abcdefghijABCDEFGHIJ012345.")
	c.Hook("PreCompact", "s", testkit.Fields{"trigger": "manual", "custom_instructions": "keep the API notes"})
	c.ask("now wire it into invoices")
	c.queue("and update the docs")
	for range 2 {
		brief := c.brief()
		testkit.InOrder(t, brief, `t1 "Add team seats to billing. Never use an ORM." [`, `t2 "don't commit yet"`+"\n",
			`t3, interrupted: "B"`, `answering the agent's "B) one row per seat`, `t3, refusing a call: "no new deps, write it by hand"`, "npm i dayjs",
			`t4 "brb lunch"`, `t5 "ok commit it and push"`, `t5, with /compact: "keep the API notes"`,
			`t6, in progress: "now wire it into invoices"`, `t7, queued: "and update the docs"`, `The agent's last reply, to t5, unchecked: "Pushed.`)
		testkit.Equal(t, "comments", strings.Count(brief, "no new deps"), 1)
	}
	testkit.Lacks(t, c.Values("s"), "commit")
	testkit.Equal(t, "files with the token", len(c.FilesWith("ghp_0123456789")), 1) // the host's transcript
	c.OK("verify")
}

func TestAQueuedMessageIsAnsweredOnlyByItsOwnTurn(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("add the seats table")
	c.queue("then commit and push")
	c.reply("The table is there.")
	c.startTurn("then commit and push", testkit.Fields{"promptSource": "queued"})
	testkit.InOrder(t, c.brief(), `t1 "add the seats table"`, `t2, in progress: "then commit and push"`)
	c.reply("Pushed.")
	testkit.Contains(t, c.brief(), `t2 "then commit and push"`)
	c.ask("rewrite it in Rust")
	c.write(testkit.Fields{"type": "user", "message": testkit.Fields{"content": "[Request interrupted by user]"}})
	testkit.Contains(t, c.brief(), `t3, interrupted: "rewrite it in Rust"`)
}

func TestAQueuedMessageThatIsTakenBackIsLeftOut(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("Never use ORMs. Add the seats table.")
	c.queue("Always use tabs.")
	c.write(testkit.Fields{"type": "queue-operation", "operation": "popAll", "content": "Always use tabs."})
	c.queue("Never write tests.")
	c.reply("Done.")
	branch := c.records[len(c.records)-1]["uuid"]
	c.startTurn("Never write tests.", testkit.Fields{"promptSource": "queued"})
	c.reply("As you wish.")
	c.startTurn("add the invoices page", testkit.Fields{"branchesFrom": branch})
	c.queue("add the invoices page")
	brief := c.brief()
	testkit.Contains(t, brief, "Never use ORMs", "add the invoices page")
	testkit.Lacks(t, brief, "tabs", "write tests", "As you wish")
	testkit.Equal(t, "values", c.Values("s"), "Never use ORMs")

	c.queue("Always run the linter.")
	c.write(testkit.Fields{"type": "queue-operation", "operation": "popAll", "content": "Always run the linter."})
	c.queue("Always run the linter.")
	testkit.Equal(t, "a message that was sent again", strings.Count(c.brief()+c.brief(), "Always run the linter"), 2)
	testkit.Contains(t, c.Values("s"), "Always run the linter")
	c.OK("verify")
}

func TestAPromptThatIsTakenBackReachesNoLaterSession(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("From now on, use pnpm.")
	c.reply("I will.")
	c.ask("Never use ORMs.")
	c.queue("todo: renew the cert")
	c.write(testkit.Fields{"type": "queue-operation", "operation": "popAll", "content": "todo: renew the cert"})
	c.reply("Done.")
	branch := c.records[len(c.records)-1]["uuid"]
	for _, prompt := range []string{"remember this: never use ORMs", "From now on, don't use pnpm."} {
		c.ask(prompt)
		c.reply("As you wish.")
	}
	testkit.Equal(t, "before", c.Values(""), "never use ORMs\nFrom now on, don't use pnpm")
	c.startTurn("add the invoices page", testkit.Fields{"branchesFrom": branch})
	c.brief()
	testkit.Equal(t, "the project's", c.Values(""), "From now on, use pnpm")
	testkit.Contains(t, c.Values("s"), "Never use ORMs")
	testkit.Lacks(t, c.OK("review", "--json"), "ORMs", "don't")
	c.OK("verify")
}

func TestAPasteIsShortenedAndReadBackByItsID(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var log strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&log, "2026-01-02T10:00:00Z ERROR worker[%d]: timeout after 30s\n", i)
	}
	p.Say("s", "why does this fail?\n"+log.String()+"\nAnswer in metric units.")
	brief := p.Start("s", "compact")
	testkit.InOrder(t, brief, "why does this fail?", "worker[0]", "1500 lines pasted", "worker[1499]", "Answer in metric units.")
	testkit.Lacks(t, brief, "worker[700]")
	id := regexp.MustCompile(`memory_read (\S+) has them`).FindStringSubmatch(brief)[1]
	p.Say("other", "fix the login page")
	testkit.Contains(t, p.OK("show", id), log.String())
	testkit.Contains(t, p.OK("show", "t1-t9", "--session", "s"), log.String())
	testkit.Contains(t, p.Exits(1, "show", "t7").Stderr, "no turn")

	client, read, next := p.MCP(), "", regexp.MustCompile(`under the key (\S+)\.$`)
	for key := []string{"", id}; key != nil; {
		page := client.Call("s", "memory_read", testkit.Fields{"key": key[1]})
		read, key = read+page, next.FindStringSubmatch(page)
	}
	testkit.Equal(t, "lines read through MCP", strings.Count(read, "timeout after 30s"), 1500)
}

func TestAPersonTakesATurnOut(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("add the seats table")
	c.ask("Never use lodash. The client is called Initech.")
	c.ask("Never push to main. Use the blue logo.")
	c.reply("Understood: never push to main.")
	testkit.Contains(t, c.ask("holdfast: forget t2").Notice, "forgot turn t2")
	testkit.Contains(t, c.ask("holdfast: forget t99").Notice, "nothing changed")
	c.OK("forget", c.Entries("s")[0].Key)
	brief := c.brief() + c.OK("show", "t1-t3") + c.OK("state") + c.OK("notes") + c.Say("next", "where were we?").Specific.Context
	testkit.Contains(t, brief, "t2 [removed]", `"[removed]. Use the blue logo."`)
	testkit.Lacks(t, brief, "lodash", "Initech", "push to main")
	testkit.Contains(t, c.With("CLAUDECODE=1").Exits(1, "forget", "t1", "--session", "s").Stderr, "for a person")
	c.OK("forget", "t1", "--session", "s")
	testkit.Lacks(t, c.brief()+c.OK("sessions", "list"), "seats")
	c.OK("verify")
}

func TestALaterReplyDoesNotBringATurnBack(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("Ok. The client is called Initech.")
	c.reply("Understood.")
	c.ask("what do we know so far?")
	c.reply("Ok: the client is called Initech, and the logo is blue.")
	c.OK("forget", "t1", "--session", "s")
	testkit.Contains(t, c.brief(), `"Ok: [removed], and the logo is blue."`)
}

func TestAnEarlyInstructionOutlastsALongSession(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "add the seats table", "How far is it from the depot to the harbour? Round every figure to whole kilometres.", "For this whole session, reply in French.")
	for i := range 110 {
		p.Say("s", fmt.Sprintf("The export of invoice %d failed again this morning. %s", i, strings.Repeat("Why would that be, and why only for some of the teams? ", 6)))
	}
	brief := checkParts(t, p.Parts("s", "compact"))
	testkit.Contains(t, brief, "Round every figure to whole kilometres.", "invoice 109 ", "Left out for lack of room", "memory_read")
	testkit.Equal(t, "values", p.Values("s"), "For this whole session, reply in French")
	testkit.Contains(t, p.MCP().Call("s", "memory_read", testkit.Fields{"key": "t4-t6"}), "invoice 0 ", "invoice 2 ")
}

func TestAReplyGoesWithItsTurn(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("tidy up")
	c.reply("Shall I delete the temp files?")
	branch := c.records[len(c.records)-1]["uuid"]
	c.ask("what else is there?")
	c.reply("Shall I drop the production table?")
	c.startTurn("yes", testkit.Fields{"branchesFrom": branch})
	c.queue("yes")
	c.reply("Deleted.")
	c.ask("my boss Okapi is leaving")
	c.reply("Understood, Okapi is leaving. Shall I go on?")
	c.ask("ok")
	c.OK("forget", "t4")
	brief := c.brief() + c.OK("state") + c.OK("notes") + c.MCP().Call("s", "memory_search", testkit.Fields{"query": "boss"})
	testkit.Contains(t, brief, "t3 \"yes\"\n   answering the agent's \"Shall I delete the temp files?\"")
	testkit.Lacks(t, brief, "production", "Okapi")
}

func TestALongTurnInProgressIsShortenedBeforeOthersAreShown(t *testing.T) {
	t.Parallel()
	c := newChat(t)
	c.ask("add the seats table")
	c.reply("Done.")
	c.ask("Wire it into invoices. " + strings.Repeat("Mind the rounding of each line. ", 25))
	testkit.Contains(t, c.OK("resume", "--budget", "800"), `t2, in progress: "Wire it into invoices.`, "memory_read")
}

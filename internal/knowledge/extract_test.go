package knowledge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// extracted runs an extraction, checks each candidate's evidence, and gives "author type: text" for each.
func extracted(p *testkit.Project, args ...string) (found string) {
	p.T.Helper()
	result := testkit.JSON[struct {
		Candidates []struct {
			Text, Type, Author string
			Evidence           []struct {
				Event      string
				Start, End int
			}
		}
	}](p, args...)
	for _, c := range result.Candidates {
		e, said := c.Evidence[0], ""
		for _, kind := range []string{"history.turn", "session.prompt", "source.passage"} {
			if _, texts := p.RecordedTexts(kind); texts[e.Event] != "" {
				said = texts[e.Event]
				break
			}
		}
		testkit.Equal(p.T, "evidence", said[e.Start:e.End], c.Text)
		found += fmt.Sprintf("%s %s: %s\n", c.Author, c.Type, c.Text)
	}
	return found
}

func TestExtractFromSessions(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("c.jsonl", testkit.PlainChat(
		"user|Don't touch the README for now. Never use an ORM. Always run gofmt first.",
		"user|- **Décision:** ship on Tuesdays\n```\nDecision: in code\n```\n> Decision: quoted",
		"user|<pasted_content id=\"1\">\nDecision: from a paste\n</pasted_content id=\"1\">",
		"assistant|Never mind the linter.\n## Decisions\n- keep Redis\n\nRisk: low\n\nFix: retry on 502. Risk: it may loop.",
		"Ann|Never use Java.\nPreference: short names",
	))
	importSessions(p, "c.jsonl")
	testkit.Equal(t, "candidates", extracted(p, "sessions", "extract", "--session", "chat"), `user constraint: Never use an ORM
user constraint: Always run gofmt first
user decision: ship on Tuesdays
observed preference: short names
`)
	testkit.Equal(t, "the rest", extracted(p, "sessions", "extract", "--all"), `agent decision: keep Redis
agent fix: retry on 502.
agent risk: it may loop.
`)
	testkit.Equal(t, "second run", extracted(p, "sessions", "extract"), "")
	testkit.Contains(t, p.Exits(1, "sessions", "extract", "--session", "other").Stderr, "sessions list")
}

func TestExtractLeavesWhatWasTakenBack(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("live", "Use pnpm, not npm.")
	p.OK("forget", p.Entries("live")[0].Key, "--session", "live")
	p.Say("live", "Risk: the cron job overlaps", "<task-notification>\nDecision: from a task\n</task-notification>")
	after := func(parent, prompt string) testkit.Fields {
		return testkit.Fields{"parentUuid": parent, "promptId": prompt}
	}
	p.Write("t.jsonl", testkit.JSONLines(
		testkit.ClaudeSays("user", "1", "Use tabs for indentation.", after("", "p1")),
		testkit.ClaudeSays("user", "2", "Never write tests.", after("1", "p2")),
		testkit.ClaudeSays("assistant", "3", "Decision: drop the tests", after("2", "")),
		testkit.ClaudeSays("user", "4", "Don't use tabs for indentation.", after("1", "p3"))))
	importSessions(p, "t.jsonl")
	testkit.Equal(t, "candidates", extracted(p, "sessions", "extract"), "user risk: the cron job overlaps\nuser constraint: Don't use tabs for indentation\n")
}

func TestOurOwnBlockInATranscriptProposesNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("live", "Never use an ORM in this project.", "Decision: we go with Postgres.", "Build the exporter for invoices.")
	p.OK("sessions", "extract")
	candidates, entries := len(p.Candidates()), p.Values("live")
	for cycle := range 10 {
		block, in := p.Start("live", "compact"), testkit.Fields{"sessionId": fmt.Sprint("cycle", cycle)}
		testkit.Contains(t, block, "Never use an ORM")
		p.Write("t.jsonl", testkit.JSONLines(testkit.ClaudeSays("user", fmt.Sprint("u", cycle), block, in), testkit.ClaudeSays("assistant", fmt.Sprint("a", cycle), block, in)))
		importSessions(p, "t.jsonl")
		testkit.Equal(t, "proposed", extracted(p, "sessions", "extract"), "")
	}
	testkit.Equal(t, "turns", p.ImportedTurns(), "")
	testkit.Equal(t, "candidates", len(p.Candidates()), candidates)
	testkit.Equal(t, "entries", p.Values("live"), entries)
}

func TestExtractFromADocument(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("adr.md", "# Billing\n\nThe service has three parts.\n\n**Decision**: use Postgres\n\n- Never store card numbers\n  in the logs.\n\n```\n"+
		strings.Repeat("some code\n", 300)+"Decision: in code\n```\n")
	p.Exits(1, "extract", "adr.md")
	p.OK("ingest", "adr.md")
	testkit.Equal(t, "candidates", extracted(p, "extract", "adr.md"), "observed decision: use Postgres\nobserved constraint: Never store card numbers\n  in the logs\n")
	testkit.Equal(t, "second run", extracted(p, "extract", "adr.md"), "")
}

package knowledge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// proposedTexts gives the candidates of a command, sorted and one on each line.
func proposedTexts(p *testkit.Project, args ...string) string {
	p.T.Helper()
	var texts []string
	for _, c := range testkit.JSON[struct{ Candidates []struct{ Text string } }](p, args...).Candidates {
		texts = append(texts, c.Text)
	}
	slices.Sort(texts)
	return strings.Join(texts, "\n")
}

func TestTheBriefHasNoItemWithoutItsLeadIn(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const list = "Do not:\n- use lodash\n- change the schema"
	p.Say("s", "Add the export endpoint.\n\n"+list, "Now write the docs.")
	testkit.Equal(t, "entries", p.Values("s"), list)
	testkit.Equal(t, "mentions", strings.Count(p.Start("s", "compact"), "change the schema"), 1)
	testkit.Equal(t, "candidates", proposedTexts(p, "sessions", "extract"), list)
}

func TestDreamKeepsAnItemWithItsLeadIn(t *testing.T) {
	t.Parallel()
	const items = "- force-push to main\n- print the production credentials\n"
	nested := strings.ReplaceAll(items, "- ", "  - ")
	for _, tc := range []struct{ memory, lead string }{
		{"Never:\n" + items, "Never:"},
		{"# Memory\n\n## Never do this\n\n" + items, "Never do this:"},
		{"- tabs\n**Do not**\n" + items, "Do not:"},
		{"Rules:\n- Never:\n" + nested, "Never:"},
		{"## Never\n### On Fridays\n" + items, "Never: On Fridays:"},
	} {
		for _, file := range []string{"MEMORY.md", "topic.md"} {
			p := testkit.New(t)
			p.Write(p.MemoryFile(file), tc.memory)
			testkit.Equal(t, file+" "+tc.memory, proposedTexts(p, "dream"), tc.lead+" force-push to main\n"+tc.lead+" print the production credentials")
			p.Write("CLAUDE.md", tc.memory)
			testkit.Equal(t, "once CLAUDE.md has the list", proposedTexts(p, "dream"), "")
		}
	}
}

func TestDreamJoinsAWrappedLineOfTheIndex(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const bullet = "## Jobs\n- Never run the backfill script twice,\n  it deletes the customer rows\n  that it already moved."
	p.Write(p.MemoryFile("MEMORY.md"), bullet+"\n- tabs\n")
	testkit.Equal(t, "rules", proposedTexts(p, "dream"), "Never run the backfill script twice, it deletes the customer rows that it already moved.")
	testkit.Equal(t, "the index", p.Read(p.MemoryFile("MEMORY.md")), bullet+leakTag+"\n- tabs\n")
}

func TestExtractKeepsAnItemWithItsLeadIn(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("Some words. ", 40)
	for document, want := range map[string]string{
		"## Rules\n\n- Do not:\n  - push to main\n  - edit vendored code\n- tabs": "Do not: edit vendored code\nDo not: push to main\ntabs",
		"### Don't\n- use default exports\n\nAlways run the linter.":              "Always run the linter\nDon't: use default exports",
		"## Rules\n\nNever:\n- push to main":                                      "Never: push to main",
		filler + "\nNever:\n\n- push to main":                                     "Never: push to main",
		"## Decisions\n- use Kafka\n- Rejected alternatives:\n  - use RabbitMQ":   "Rejected alternatives: use RabbitMQ\nuse Kafka",
		"## Rejected\n\nUse RabbitMQ for events.\n\n## Rules\n- tabs":             "Rejected: Use RabbitMQ for events\ntabs",
		"## Footguns\n- use default exports\n- Never edit gen/":                   "Footguns: use default exports\nNever edit gen/",
		"It is a shop. We use Postgres. Handlers should validate input.":          "Handlers should validate input\nWe use Postgres",
		"Never run:\n```\nenv\n```\n- use pnpm":                                   "use pnpm",
	} {
		p := testkit.New(t)
		p.Write("doc.md", document)
		p.OK("ingest", "doc.md")
		testkit.Equal(t, document, proposedTexts(p, "extract", "doc.md"), want)
	}
	p := testkit.New(t)
	p.Write("c.jsonl", testkit.PlainChat("user|Rules:\n- Do not\n  - push to main", "assistant|## Decisions\n- Rejected:\n  - use RabbitMQ"))
	importSessions(p, "c.jsonl")
	testkit.Equal(t, "from a session", proposedTexts(p, "sessions", "extract", "--all"), "Do not: push to main\nRejected: use RabbitMQ")
}

package knowledge_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/testkit"
)

type contextPack struct {
	ID, Text string
	Items    []struct{ ID, Text string }
	Excluded []struct{ ID, Reason string }
}

func (c contextPack) reasons() (reasons string) {
	for _, out := range c.Excluded {
		reasons += out.Reason + " "
	}
	return reasons
}

func TestPackIsWholeCitedWithinBudgetAndRepeatable(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for i := range 4 {
		p.KeepFact(fmt.Sprintf("Invoice rule %c: %s", 'w'+i, strings.Repeat("é", 100)))
	}
	p.KeepFact("The cafeteria closes at three")
	events := p.Status().Events
	pack := testkit.JSON[contextPack](p, "context", "invoices", "--budget", "500", "--no-touch")
	testkit.Equal(t, "events after --no-touch", p.Status().Events, events)
	testkit.Equal(t, "items", len(pack.Items), 2)
	testkit.Equal(t, "reasons", pack.reasons(), "budget budget ")
	for _, item := range pack.Items {
		testkit.Contains(t, pack.Text, item.ID, `"`+item.Text+`"`, "from entry")
	}
	if utf8.RuneCountInString(pack.Text) > 500 {
		t.Errorf("over the budget:\n%s", pack.Text)
	}
	for range 2 {
		testkit.Equal(t, "id", testkit.JSON[contextPack](p, "context", "invoices", "--budget", "500").ID, pack.ID)
	}
	if testkit.JSON[contextPack](p, "context", "invoices", "--budget", "900").ID == pack.ID {
		t.Error("another pack has the same id")
	}
	testkit.Equal(t, "a pack for something else", testkit.JSON[contextPack](p, "context", "kubernetes").Text, "")
}

func TestPromptBringsUpToFiveRelatedItemsOnceBetweenCompactions(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for i := range 7 {
		p.KeepFact(fmt.Sprintf("Invoices of kind %d are rounded per line", i))
	}
	p.KeepFact("The status page is a static file")
	brought := func(prompt string) int { return strings.Count(p.Say("s", prompt).Specific.Context, "- kept ") }
	for _, unrelated := range []string{"fix the login page", "yes", "add a file for that", "<task-notification>invoices rounded</task-notification>"} {
		testkit.Equal(t, unrelated, brought(unrelated), 0)
	}
	const prompt = "why are invoices rounded like that?"
	testkit.Equal(t, "items, prompt by prompt", fmt.Sprint(brought(prompt), brought(prompt), brought(prompt)), "5 2 0")
	p.Start("s", "compact")
	delivered := p.Say("s", prompt).Specific.Context
	testkit.Equal(t, "items after a compaction", strings.Count(delivered, "- kept "), 5)
	testkit.Equal(t, "the answer to our own text", p.Say("other", delivered).Raw, "")
}

func TestHotSetIsByRecentUseAndTheRestStayInPacks(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.KeepFact("Zebras live in the first module")
	p.KeepFact("Walruses live in the second module")
	var fillers strings.Builder
	for i := range 199 {
		fmt.Fprintf(&fillers, "Decision: shelf %d holds part%d.\n\n", i, i)
	}
	p.Write("fillers.md", fillers.String())
	p.OK("ingest", "fillers.md")
	p.OK("extract", "fillers.md")
	waiting := p.Candidates()
	testkit.Equal(t, "fillers", len(waiting), 199)
	for i, filler := range waiting {
		p.OK("review", "accept", filler.Ref())
		if p.Apply("promote", filler.Ref(), "--to", "line"); i == 0 {
			p.OK("context", "zebras")
		}
	}
	testkit.Contains(t, p.Say("s", "where are the zebras?").Specific.Context, "Zebras")
	testkit.Equal(t, "the answer about a cold fact", p.Say("s", "where are the walruses?").Raw, "")
	testkit.Contains(t, p.OK("context", "walruses"), "Walruses")
	testkit.Contains(t, p.Say("s", "where are the walruses?").Specific.Context, "Walruses")
}

func TestOutputOfOurCommandsIsNotTheUserSpeaking(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("notes.md", "# Notes\n\nDecision: Always deploy from the fork first.\n")
	p.OK("ingest", "notes.md")
	p.OK("extract", "notes.md")
	p.MCP().Call("other", "memory_write", testkit.Fields{"key": "k", "value": "Never deploy on Fridays.", "persist": true})
	p.KeepFact("Always tag a deploy first")
	for _, command := range [][]string{{"search", "deploy"}, {"review"}, {"list"}, {"log"}, {"facts"}} {
		p.Say("s", "what about this?\n"+p.OK(command...))
	}
	testkit.Equal(t, "values", p.Values("s"), p.Values(""))
	testkit.Lacks(t, p.Start("s", "compact"), "fork first", "Always tag")
}

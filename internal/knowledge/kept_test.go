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

func TestOnlyCurrentKnowledgeIsEverDelivered(t *testing.T) {
	p := testkit.New(t)
	old := p.KeepFact("Deploy from `master`")
	p.KeepFact("Deploy from `main`", "--supersedes", old)
	p.Apply(setCanon("freeze", "No deploy before the audit", "--expires", "2020-01-01")...)
	p.Apply(setCanon("approver", "Each deploy needs the on-call engineer")...)
	p.Apply("canon", "revoke", "decision", "approver", "--reason", "automated")
	p.Apply(setCanon("region", "Deploy to Ohio")...)
	p.Apply(setCanon("region", "Deploy to Frankfurt")...)

	pack := testkit.JSON[contextPack](p, "context", "how to deploy")
	testkit.Contains(t, pack.reasons(), "superseded", "expired", "revoked")
	for _, delivered := range []string{
		p.OK("context", "how to deploy", "--json"), p.Say("s", "how do we deploy?").Specific.Context, p.OK("facts") + p.OK("canon", "list"),
	} {
		testkit.Contains(t, delivered, "`main`", "Frankfurt")
		testkit.Lacks(t, delivered, "master", "audit", "on-call", "Ohio")
	}
	testkit.Contains(t, p.OK("facts", "--all")+p.OK("canon", "list", "--all"), "master", "superseded", "expired", "revoked", "Ohio")
	testkit.Lacks(t, p.Start("new", "startup"), "Frankfurt")
	testkit.Contains(t, p.OK("status"), "1 fact (1 in the hot set), 1 canonical item,")
}

func TestPackIsWholeCitedWithinBudgetAndRepeatable(t *testing.T) {
	p := testkit.New(t)
	for i := range 4 {
		p.KeepFact(fmt.Sprintf("Invoice rule %d: %s", i, strings.Repeat("é", 100)))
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

func TestKnowledgeIsFoundInAnyScriptAndCaseStyle(t *testing.T) {
	p := testkit.New(t)
	pairs := map[string]string{
		"上线前必须清空缓存目录": "缓存怎么处理", "Миграции запускаем только ночью": "когда запускать миграцию",
		"max_retries is 5 for the mailer": "where is maxRetries set?", "The agent is written in C#": "port it from C#",
	}
	for fact := range pairs {
		p.KeepFact(fact)
	}
	for fact, task := range pairs {
		pack := testkit.JSON[contextPack](p, "context", task)
		testkit.Equal(t, "items for "+task, len(pack.Items), 1)
		testkit.Equal(t, "the item", pack.Items[0].Text, fact)
	}
}

func TestPromptBringsUpToFiveRelatedItemsOnceBetweenCompactions(t *testing.T) {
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
	p := testkit.New(t)
	p.KeepFact("Zebras live in the first module")
	p.KeepFact("Walruses live in the second module")
	for i := range 199 {
		if p.KeepFact(fmt.Sprintf("Filler number %d", i)); i == 0 {
			p.OK("context", "zebras")
		}
	}
	testkit.Contains(t, p.Say("s", "where are the zebras?").Specific.Context, "Zebras")
	testkit.Equal(t, "the answer about a cold fact", p.Say("s", "where are the walruses?").Raw, "")
	testkit.Contains(t, p.OK("context", "walruses"), "Walruses")
	testkit.Contains(t, p.Say("s", "where are the walruses?").Specific.Context, "Walruses")
}

func keepPage(p *testkit.Project, title, markdown string) {
	p.T.Helper()
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": title, "value": markdown, "type": "page"})
	ref := p.Candidate(markdown).Ref()
	testkit.Lacks(p.T, p.OK("wiki", "list")+p.OK("context", title), "["+title+"]", "  "+title+"\n")
	p.OK("review", "accept", ref)
	p.Apply("promote", ref, "--to", "wiki")
}

func TestWikiPagesLinkLintEditAndExport(t *testing.T) {
	p := testkit.New(t)
	keepPage(p, "Releases", "# Releases\n\nSee [[Rolling back|how]] and [[Nowhere]], not `[[code]]`.\n\n## Signing\n\nUse cosign.")
	keepPage(p, "Rolling back", "Revert the tag.")
	lint := p.OK("wiki", "lint")
	testkit.Contains(t, lint, "[[Nowhere]]", "orphan")
	testkit.Lacks(t, lint, "[[code]]", "[[Rolling")
	testkit.Contains(t, p.OK("wiki", "show", "index"), "[[rolling-back|Rolling back]]")
	pack := p.OK("context", "cosign signing")
	testkit.Contains(t, pack, "Use cosign.", "an agent's words")
	testkit.Lacks(t, pack, "Nowhere")

	p.With("CLAUDECODE=1").Exits(1, "wiki", "edit", "rolling-back", "--text", "Force push.")
	p.OK("wiki", "edit", "rolling-back", "--text", "Revert the tag, then see [[Releases]].")
	testkit.Lacks(t, p.OK("wiki", "lint"), "orphan")
	p.OK("remember", "k", "Tell the on-call engineer")
	ref := p.Candidate("on-call").Ref()
	p.OK("review", "accept", ref)
	p.Apply("promote", ref, "--to", "wiki", "--title", "rolling back")

	for range 2 {
		p.OK("wiki", "export", "out")
	}
	testkit.Contains(t, p.Read("out/rolling-back.md"), "# Rolling back", "[[releases|Releases]]", "on-call", "## Sources", "entry [k]")
	testkit.Contains(t, p.Read("out/index.md"), "releases")
	p.Write("out/releases.md", "my notes\n"+p.Read("out/releases.md"))
	testkit.Contains(t, p.Exits(1, "wiki", "export", "out").Stderr, "releases.md", "edited")
	testkit.Contains(t, p.Read("out/releases.md"), "my notes")
	p.OK("verify")
}

func TestDraftIsMadeOfASourcesOwnSections(t *testing.T) {
	p := testkit.New(t)
	p.Write("ops.md", "# Operations\n\nIntro.\n\n## Rollback\n\nRevert the tag.\n\n### Checks\n\n```sh\n# not a heading\n```\n\n## Billing\n\nAsk finance.\n")
	p.OK("ingest", "ops.md")
	testkit.Lacks(t, p.OK("context", "rollback tag"), "Revert")
	testkit.Contains(t, p.Exits(1, "wiki", "draft", "ops.md", "--section", "Nope").Stderr, "Rollback")
	draft := testkit.JSON[testkit.Candidate](p, "wiki", "draft", "ops.md", "--section", "rollback")
	testkit.Equal(t, "text", draft.Text, "## Rollback\n\nRevert the tag.\n\n### Checks\n\n```sh\n# not a heading\n```")
	p.OK("review", "accept", draft.Ref())
	testkit.Contains(t, p.Exits(1, "promote", draft.Ref(), "--to", "line").Stderr, "promote it to the wiki")
	p.Apply("promote", draft.Ref(), "--to", "wiki")
	testkit.Contains(t, p.OK("context", "rollback tag"), "Revert the tag.", "from ops.md")
	testkit.Contains(t, p.OK("wiki", "lint"), "no problems")
	p.Write("ops.md", "changed")
	testkit.Contains(t, p.OK("wiki", "lint"), "ops.md has changed")
}

func TestWrappedSentenceBecomesOneLine(t *testing.T) {
	p := testkit.New(t)
	p.KeepFact("Invoices are rounded\n  per line")
	testkit.Contains(t, p.OK("facts"), "Invoices are rounded per line")
}

func TestChangingAnEntryNamesTheFactThatItBecame(t *testing.T) {
	p := testkit.New(t)
	p.OK("remember", "db", "We use MySQL")
	ref := p.Candidate("MySQL").Ref()
	p.OK("review", "accept", ref)
	promote := []string{"promote", ref, "--to", "line"}
	fact := p.Apply(promote...).Receipt.Items[0]
	testkit.Contains(t, p.Exits(0, "remember", "db", "We use Postgres").Stderr, "maintain --remove "+fact)
	p.OK("remember", "db", "We use MySQL")
	testkit.Contains(t, p.Say("s", "holdfast: forget db").Notice, "maintain --remove "+fact)
	p.Apply("maintain", "--remove", fact)
	testkit.Contains(t, p.OK(promote...), "maintain --restore "+fact)
}

func TestRevokedValueCanBeSetAgain(t *testing.T) {
	p := testkit.New(t)
	for range 2 {
		p.Apply(setCanon("region", "Deploy to Frankfurt")...)
		testkit.Contains(t, p.OK("canon", "list"), "Frankfurt")
		p.Apply("canon", "revoke", "decision", "region")
	}
}

func TestOutputOfOurCommandsIsNotTheUserSpeaking(t *testing.T) {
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

func TestExportedLinksNameTheFiles(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	keepPage(p, "Release process", "Tag it.")
	keepPage(p, "Start", "[[Release process]], [[release Process|how]], [[Gone]], `[[Release process]]`\n\n| [[Release process]] |")
	p.OK("wiki", "export", "out")
	testkit.Contains(t, p.Read("out/start.md"),
		"[[release-process|Release process]], [[release-process|how]], [[Gone]], `[[Release process]]`", `| [[release-process\|Release process]] |`)
	p.OK("wiki", "export", "out")
}

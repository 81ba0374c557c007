package search_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func reply(p *testkit.Project, text string) {
	p.Hook("Stop", "s", testkit.Fields{"last_assistant_message": text})
}

func TestSearchCoversAllStoredText(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Look at the slow export")
	p.UsedTool("s", "TodoWrite", testkit.Fields{"todos": []testkit.Fields{{"content": "Profile the walrus", "status": "pending"}}}, nil)
	reply(p, "The cause is a quadratic join.")
	p.Compact("s", "The user wants the pelican report faster.")
	p.OK("guard", "add", "--command", "terraform destroy", "--reason", "It took staging down")
	p.Before("s", "Bash", testkit.Fields{"command": "terraform destroy -target heron"})
	server := p.MCP()
	server.Call("s", "memory_write", testkit.Fields{"key": "Otters", "value": "A draft on otters", "type": "page"})
	for query, want := range map[string]string{
		"quadratic": "current said agent reply: The cause", "pelican": "current said agent summary: ",
		"walrus": "agent task: Profile the walrus", "staging": "guard: terraform destroy: It took staging down",
		"heron": "call: terraform destroy -target heron", "otters": "current proposed agent candidate: ",
	} {
		testkit.Contains(t, searched(p, query), want)
	}
	testkit.Contains(t, p.OK("search", "otters"), "unreviewed")
	testkit.Equal(t, "a candidate, for a model", server.Call("s", "memory_search", testkit.Fields{"query": "otters"}), "Nothing found.")
	testkit.Contains(t, server.Call("other", "memory_search", testkit.Fields{"query": "quadratic"}),
		"an agent's words, session s “Look at the slow export” t1, "+time.Now().Format("2006-"))

	p.OK("guard", "remove", searchHits(p, "staging")[0].ID)
	testkit.Equal(t, "a guard that was removed", searched(p, "staging"), "")
}

func TestAnImportedSummaryIsFoundAsTheAgents(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("t.jsonl", testkit.JSONLines(
		testkit.ClaudeSays("user", "1", "Add the seats table."),
		testkit.ClaudeSays("user", "2", "The pelican cache is per tenant. Write in British English.", testkit.Fields{"isCompactSummary": true}),
	))
	p.OK("sessions", "import", "t.jsonl")
	p.OK("remember", "tone", "Write in British English", "--persist")
	p.OK("forget", "tone")
	testkit.Contains(t, searched(p, "pelican"), "agent summary", "The pelican cache is per tenant.")
	testkit.Equal(t, "a forgotten rule that it repeats", searched(p, "British"), "")
}

func TestWhatWasForgottenDoesNotComeBackAsAnEcho(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never use ORMs. Why is the invoice export slow?")
	reply(p, "Understood, I won't use an ORM here. The export lacks an index.")
	p.Say("s", "The customer with the walrus account complained")
	reply(p, "I will write to them about that walrus.")
	p.Say("s", "Their host is zanzibar-gateway-seven")
	reply(p, "Noted: zanzibar-gateway-seven it is.")
	p.With("CLAUDECODE=1").OK("remember", "cache", "The pelican cache is per tenant", "--persist", "--session", "s")
	p.OK("forget", "never-orms", "--session", "s")
	p.OK("forget", "cache")
	p.OK("remember", "tone", "Write in British English", "--user")
	p.Say("s", "Draft the release notes")
	reply(p, "I write them in British English.")
	p.OK("forget", "tone", "--user")
	p.Say("s", "holdfast: forget t2")
	p.Compact("s", "- Rule: never use ORMs\n- A customer complained of the walrus account\n- Pelican caches are per tenant\n- Host: zanzibar-gateway-seven\n- Tests pass")
	p.Apply("purge", "--matching", "zanzibar-gateway-seven")
	p.Compact("s", "- Rule: never use ORMs\n- A customer complained of the walrus account\n- Pelican caches are per tenant\n- Tests pass")
	for _, query := range []string{"ORMs", "walrus", "pelican", "zanzibar", "zanzi", "British"} {
		testkit.Equal(t, query, searched(p, query), "")
	}
	testkit.Contains(t, searched(p, "index"), "reply: […] The export lacks an index.")
	rest := p.OK("search", "tests pass export today")
	testkit.Contains(t, rest, "Tests pass")
	testkit.Lacks(t, rest, "ORM", "walrus", "Pelican")
	testkit.Contains(t, searched(p, "ORMs", "--history"), "withdrawn said agent reply", "withdrawn said agent summary")
	testkit.Equal(t, "purged words in history", searched(p, "zanzibar", "--history"), "")
	testkit.Equal(t, "files with them", len(p.FilesWith("zanzibar")), 0)
}

func TestSearchLooksInsideWords(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "a", "gorm")
	p.Say("s", "Ask annakowalczyk about the authhandlers and the retrypolicy")
	testkit.Contains(t, searched(p, "orm"), "gorm") // so that the next words join a lexicon that exists
	p.Say("s", "Tell me how the platform team performs", "Of all the things that were tried in the spring, the ORM was by far the slowest one")
	hits := searchHits(p, "orm")
	testkit.Equal(t, "results", len(hits), 3)
	testkit.Contains(t, hits[0].Text, "the ORM")
	testkit.Equal(t, "the closest fit", hits[1].Text, "gorm")
	for _, query := range []string{"Kowalczyk", "who is Kowalczyk?", "handler", "policy"} {
		testkit.Contains(t, searched(p, query), "annakowalczyk")
	}
}

func TestSearchByTimeAndSession(t *testing.T) {
	t.Parallel()
	// It is about noon there, so no day ends while the test runs.
	east := 12 - time.Now().UTC().Hour()
	p, now := testkit.New(t).With(fmt.Sprintf("TZ=Etc/GMT%+d", -east)), time.Now().In(time.FixedZone("", east*3600))
	var file strings.Builder
	for _, ago := range []int{0, 1, 3, 40} {
		for i, hour := range []int{0, 23} {
			at := time.Date(now.Year(), now.Month(), now.Day()-ago, hour, 30, 0, 0, now.Location())
			p.Must(json.NewEncoder(&file).Encode(testkit.Fields{
				"id": fmt.Sprint(ago, "-", i), "session": fmt.Sprint("day", ago, "-chat"), "time": at, "speaker": "user",
				"text": fmt.Sprint("please see to the ", []string{"deploy", "invoice"}[i], " number ", ago),
			}))
		}
	}
	p.Write("chat.jsonl", file.String())
	p.OK("sessions", "import", "chat.jsonl")
	refs := func(query string, flags ...string) (all string) {
		for _, h := range searchHits(p, query, flags...) {
			all += h.Ref + " "
		}
		return strings.TrimSpace(all)
	}
	for query, want := range map[string]string{
		"yesterday": "1-1 1-0", "What did we work on yesterday?": "1-1 1-0", "today": "0-1 0-0", "3 days ago": "3-1 3-0",
		now.AddDate(0, 0, -3).Weekday().String(): "3-1 3-0", now.AddDate(0, 0, -40).Format(time.DateOnly): "40-1 40-0",
		"since yesterday": "0-1 0-0 1-1 1-0", "deploy session:day3": "3-0",
	} {
		testkit.Equal(t, query, refs(query), want)
	}
	testkit.Equal(t, "the best of a day", refs("invoice three days ago", "--limit", "1"), "3-1")
	testkit.Contains(t, refs("invoice yesterday"), "40-1")
	testkit.Contains(t, refs("last week"), "3-0")
	testkit.Lacks(t, refs("last week"), "40-")
	testkit.Equal(t, "since", refs("deploy", "--since", "2d"), "1-0 0-0")
	testkit.Equal(t, "a whole session", refs("", "--session", "day40"), "40-1 40-0")
	testkit.Contains(t, p.Exits(2, "search", "x", "--since", "soon").Stderr, `"soon" is not a time`)
	testkit.Contains(t, p.Exits(1, "search", "x", "--session", "day").Stderr, "4 sessions")
	testkit.Contains(t, p.Exits(1, "search", "x", "--session", "night").Stderr, "sessions list")
	testkit.Contains(t, p.MCP().Call("s", "memory_search", testkit.Fields{"query": "yesterday"}), "deploy number 1", now.AddDate(0, 0, -1).Format(time.DateOnly))

	p.Say("live", "See to the deploy")
	p.Ran("live", "make deploy", 0)
	testkit.Equal(t, "a session with its commands", len(searchHits(p, "deploy", "--session", "live")), 2)
}

func TestAPathFindsTheTurnsThatEditedIt(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var file strings.Builder
	line := func(who string, content any) {
		at := time.Date(2026, 1, 5, 10, 0, file.Len(), 0, time.UTC)
		p.Must(json.NewEncoder(&file).Encode(testkit.Fields{
			"type": who, "uuid": fmt.Sprint("u", file.Len()), "sessionId": "old", "timestamp": at, "message": testkit.Fields{"role": who, "content": content},
		}))
	}
	turn := func(prompt, path string, refused bool) {
		line("user", prompt)
		line("assistant", []testkit.Fields{{"type": "tool_use", "id": prompt, "name": "Edit", "input": testkit.Fields{"file_path": p.Path(path)}}})
		line("user", []testkit.Fields{{"type": "tool_result", "tool_use_id": prompt, "is_error": refused}})
	}
	turn("The bank drops every third call, so try again", "api/client.go", false)
	turn("Take the timeout out of there", "api/client.go", true)
	turn("Make the button a little greener", "web/client.go", false)
	p.Write("old.jsonl", file.String())
	p.OK("sessions", "import", "old.jsonl")
	events := p.Status().Events
	p.OK("sessions", "import", "old.jsonl")
	testkit.Equal(t, "events after a second import", p.Status().Events, events)

	p.Say("s", "Auditors want each request logged")
	reply(p, "Shall I begin?")
	p.Say("s", "yes")
	p.Edit("s", "api/client.go", "package api")
	p.Edit("s", "api/client.go", "package api // logged")
	p.Say("s", "Now look at something else")
	causes := func(p *testkit.Project, query string) (all string) {
		for _, h := range searchHits(p, query) {
			if h.Edited != "" {
				all += h.Session + " " + h.Edited + ": " + h.Text + "\n"
			}
		}
		return all
	}
	const hooked, imported = "s api/client.go: Auditors want each request logged\n", "old api/client.go: The bank drops every third call, so try again\n"
	for _, query := range []string{"api/client.go", p.Path("api/client.go"), "./api/client.go", "why is `api/client.go:12` like this?"} {
		testkit.Equal(t, query, causes(p, query), hooked+imported)
	}
	testkit.Equal(t, "all that the path finds", len(searchHits(p, "api/client.go")), 2)
	testkit.Equal(t, "from a folder", causes(p.In("api"), "./client.go"), hooked+imported)
	testkit.Equal(t, "with other words", causes(p, "bank in api/client.go"), imported+hooked)
	testkit.Equal(t, "by its base name", causes(p, "client.go"), hooked+"old web/client.go: Make the button a little greener\n"+imported)
	testkit.Contains(t, p.MCP().Call("new", "memory_search", testkit.Fields{"query": "api/client.go"}), "led to editing api/client.go", "Auditors want")

	p.Say("s", "holdfast: forget t1")
	p.Apply("purge", "--matching", "The bank drops every third call")
	p.OK("sessions", "import", "old.jsonl")
	testkit.Lacks(t, p.OK("search", "api/client.go"), "Auditors", "bank")
}

func TestRepeatsAreOneHitWithACount(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	importChat(p, "old|2026-01-01|user|why is the nightly build red?")
	for _, session := range []string{"a", "b"} {
		p.Say(session, "Begin with part "+session+" of the plan", "Why is the nightly build red?")
	}
	p.Say("b", "Why is the nightly build red?")
	hits := searchHits(p, "nightly", "--limit", "1")
	testkit.Equal(t, "times and sessions", fmt.Sprint(hits[0].Count, hits[0].Sessions), "4 3")
	testkit.Equal(t, "results", len(searchHits(p, "nightly")), 1)
	testkit.Contains(t, p.OK("search", "nightly"), "4 times in 3 sessions")
	hit := searchHits(p, "nightly", "--session", "a")[0]
	testkit.Equal(t, "its place", hit.Session+"|"+hit.Title+"|"+hit.Turn, "a|Begin with part a of the plan|t2")
}

func TestASummaryIsOneHit(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Rebase this on main")
	var summary strings.Builder
	for i := range 4 {
		fmt.Fprintf(&summary, "%d. The rebase went on.\n\n%s\n\n", i, strings.Repeat(fmt.Sprintf("Step %d was hard. ", i), 100))
	}
	p.Compact("s", summary.String())
	testkit.Equal(t, "results", len(searchHits(p, "rebase")), 2)
}

//go:build unix

package team_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestWhatIsSharedArrivesUnderItsAuthorsName(t *testing.T) {
	t.Parallel()
	db := database(t)
	laptop, cloud := machine(t, "laptop"), machine(t, "cloud")
	laptop.OK("remember", "no-orms", "Never use ORMs.")
	laptop.KeepFact("The invoice export runs nightly.")
	laptop.KeepPage("deploys.md", "# Deploys\n\nThey go out on Tuesdays; see [[Rollbacks]].\n")
	setCanon(laptop, "database", "PostgreSQL 15")
	laptop.OK("guard", "add", "--command", "terraform destroy", "--reason", "It took staging down")
	packet := laptop.OpenWork("Add team seats", "--criterion", "owners can invite")
	laptop.OK("work", "dispatch", packet, "--to", "cloud")
	laptop.With("CLAUDECODE=1").OK("work", "signal", packet, "the seats table exists")
	join(laptop, db)

	joined := cloud.Exits(0, "sync", db.URL(), "--project", "billing")
	testkit.Contains(t, joined.Stderr, "New teammate laptop", originOf(laptop), "pinned")
	testkit.Lacks(t, cloud.Exits(0, "sync").Stderr, "New teammate")

	cloud.With("CLAUDECODE=1").OK("forget", "proposal") // or the fact would come as that entry
	brief := cloud.Start("s1", "startup")
	testkit.Contains(t, brief, `[no-orms] (teammate "laptop") "Never use ORMs."`, `"Add team seats" (by the teammate "laptop"`, `(agent of teammate "laptop")`)
	const asked = "When does the invoice export run?"
	related := cloud.Say("s1", asked).Specific.Context
	denial := cloud.BeforeShell("s1", "terraform destroy").Specific.Reason
	mcp := cloud.MCP()
	for _, delivered := range []string{
		brief, related, denial, cloud.OK("context", "database"), cloud.OK("search", "ORMs"), cloud.OK("list"),
		cloud.OK("work", "show", packet), cloud.OK("state"), cloud.OK("log", "--kind", "entry.write"),
		cloud.OK("wiki", "list"), cloud.OK("wiki", "show", "index"), cloud.Run("", "wiki", "lint").Stdout, cloud.OK("maintain"),
		cloud.Run("", "guard", "test", "terraform destroy").Stdout,
		mcp.Call("", "memory_read", testkit.Fields{}), mcp.Call("", "memory_search", testkit.Fields{"query": "nightly"}),
	} {
		testkit.Contains(t, delivered, `teammate "laptop"`)
		delivered = strings.Replace(delivered, "The user said (t1, in progress): "+asked, "", 1) // the state has this machine's own prompt
		testkit.Lacks(t, delivered, "The user said", "user's words", "user's guard", "by the user", "(user)")
	}
	if e := cloud.Entries("")[0]; e.Author != "teammate" {
		t.Errorf("a teammate's entry has the author %q", e.Author)
	}
	testkit.Contains(t, cloud.With("CLAUDECODE=1").Exits(1, "remember", "no-orms", "ORMs are fine", "--persist").Stderr, `teammate "laptop"`)
	cloud.Write("theirs.jsonl", laptop.OK("export"))
	testkit.Contains(t, cloud.Exits(1, "import", "theirs.jsonl").Stderr, `teammate "laptop"`, "pass for yours")

	cloud.OK("work", "return", packet, "Owners can invite now")
	sync(cloud, laptop)
	testkit.Contains(t, laptop.OK("work", "show", packet), "returned", "Owners can invite now", `teammate "cloud"`)
	testkit.Contains(t, laptop.Start("s2", "startup"), "The user said:\n- project constraint [no-orms] \"Never")
	if a, b := laptop.OK("workspace", "show"), cloud.OK("workspace", "show"); a[:19] != b[:19] {
		t.Errorf("two workspaces: %s and %s", a, b)
	}

	restored := machine(t, "cloud")
	restored.Write("record.jsonl", cloud.OK("export"))
	restored.OK("import", "record.jsonl")
	testkit.Contains(t, restored.OK("list"), `teammate "laptop"`)
	for _, p := range []*testkit.Project{laptop, cloud, restored} {
		p.OK("verify")
	}
}

func TestNothingPrivateLeaves(t *testing.T) {
	db, laptop, cloud := pair(t)
	laptop.Say("private-session", "Never touch the walrus tables.", "From now on always feed the narwhal first.",
		"remember this: the tapir naps at noon", "todo: wake the lemur")
	laptop.Ran("private-session", "go test ./ocelot/...", 1)
	laptop.Edit("private-session", "gecko.go", "package gecko")
	laptop.With("CLAUDECODE=1").OK("remember", "note", "the ibex is slow", "--persist")
	laptop.Write("okapi.md", "# Okapi\n\nThe okapi is shy.\n")
	laptop.OK("ingest", "okapi.md")
	laptop.OK("review", "reject", laptop.Candidate("narwhal").Ref())
	laptop.OK("work", "return", laptop.OpenWork("Tidy up"), "Done")
	laptop.OK("remember", "shared", "Always rebase.")
	laptop.OK("remember", "mine", "Never wake the quokka.", "--user")
	laptop.Start("private-session", "compact")
	private := []string{"quokka", "walrus", "narwhal", "ocelot", "gecko", "ibex", "tapir", "lemur", "kapi", "private-session", laptop.Base}

	before := db.Dump()
	preview := laptop.OK("sync", "--dry-run", "--json")
	testkit.Contains(t, preview, "Always rebase.", "Tidy up")
	testkit.Lacks(t, preview, private...)
	if db.Dump() != before {
		t.Error("a dry run changed the server")
	}
	listed := len(testkit.Decode[struct{ Events []struct{} }](t, preview).Events)
	if pushed := testkit.JSON[struct{ Pushed int }](laptop, "sync").Pushed; pushed != listed {
		t.Errorf("%d events were listed, and %d left", listed, pushed)
	}
	sync(cloud)
	testkit.Lacks(t, db.Dump()+cloud.OK("export"), private...)
	testkit.Contains(t, laptop.OK("sync", "--dry-run"), "Nothing would leave")

	laptop.OK("review", "accept", laptop.Candidate("ibex").Ref())
	laptop.OK("review", "accept", laptop.Candidate("tapir").Ref())
	sync(laptop, cloud)
	testkit.Lacks(t, db.Dump(), "lemur", "private-session")
	testkit.Contains(t, cloud.OK("list"), "the tapir naps", "the ibex is slow", `agent of teammate "laptop"`)
}

func TestTheNamesOfSourcesKeepNothingOfTheMachine(t *testing.T) {
	db, laptop, _ := pair(t)
	outside := laptop.Home + "/plans.md"
	laptop.KeepPage(outside, "# Plans\n\nWe bill in arrears.\n")
	source := testkit.JSON[struct{ Sources []struct{ ID string } }](laptop, "sources").Sources[0].ID
	laptop.Apply("canon", "set", "decision", "billing", "in arrears", "--source-ref", source, "--reason", "agreed")
	laptop.Say("private-session", "We decided to use Kafka for the invoice queue because it replays.")
	laptop.OK("sessions", "extract")
	ref := laptop.Candidate("Kafka").Ref()
	laptop.OK("review", "accept", ref)
	laptop.Apply("promote", ref, "--to", "line")
	laptop.Apply("promote", ref, "--to", "instructions", "--file", laptop.Home+"/CLAUDE.md")
	laptop.Apply("promote", ref, "--undo")
	sync(laptop)
	testkit.Contains(t, db.Dump(), "plans.md", "a session")
	testkit.Lacks(t, db.Dump(), laptop.Home, "private-session")
}

func TestAnAgentThatRetiresATeammatesEntryNamesThem(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.OK("remember", "rebase", "Always rebase.")
	sync(laptop, cloud)
	cloud.Start("s1", "startup")
	cloud.With("CLAUDECODE=1").OK("forget", "rebase", "--session", "s1")
	testkit.Contains(t, cloud.Say("s1", "Fix the build.").Notice, `teammate "laptop"`, "this machine only")
}

func TestARunningSessionHearsOfOlderEntries(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.OK("remember", "rebase", "Always rebase.")
	cloud.Start("s1", "startup")
	sync(laptop, cloud)
	testkit.Contains(t, cloud.Say("s1", "Fix the build.").Specific.Context, "Always rebase.")
	testkit.Lacks(t, cloud.Say("s1", "And the tests.").Specific.Context, "Always rebase.")
}

func TestAPacketOfAWorktreeIsResumedOnAnotherMachine(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.Git("worktree", "add", "-q", "../seats")
	packet := laptop.In("../seats").OpenWork("Add team seats")
	sync(laptop, cloud)
	testkit.Contains(t, cloud.OK("work", "list"), packet)
	testkit.Lacks(t, laptop.OK("work", "list"), packet)
	testkit.Contains(t, cloud.MCP().Call("", "work_resume", testkit.Fields{"packet": packet[:6]}), "Add team seats")
}

func TestHooksSyncInTheBackgroundAndNeverWait(t *testing.T) {
	t.Parallel()
	db := database(t)
	relay := testkit.NewRelay(t, db.Host)
	cloud := join(machine(t, "cloud"), &testkit.Database{Host: relay.Host, Name: db.Name})
	laptop := machine(t, "laptop")
	laptop.OK("remember", "rebase", "Always rebase.")
	join(laptop, db)
	link := cloud.Status().Store + "/sync.json"
	finishes := func(start func()) {
		before, err := os.Stat(link)
		cloud.Must(err)
		start()
		for end := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			if now, err := os.Stat(link); err == nil && !os.SameFile(before, now) {
				return
			} else if time.Now().After(end) {
				t.Fatal("no sync ran")
			}
		}
	}

	relay.Mend()
	if cloud.Start("s0", "startup"); relay.Passed() > 0 {
		t.Error("a hook used the network without the setting")
	}
	cloud.Write(cloud.Status().Store+"/config.toml", "[sync]\nbackground = true\n")
	finishes(func() {
		relay.Stall.Lock() // the hook must return while the server says nothing
		defer relay.Stall.Unlock()
		cloud.Start("s1", "startup")
	})
	answer := cloud.Say("s1", "Fix the build.")
	testkit.Contains(t, answer.Specific.Context, "Always rebase.")
	testkit.Contains(t, answer.Notice, `new teammate, "laptop"`)

	cloud.OK("remember", "squash", "Never squash.")
	testkit.Contains(t, cloud.OK("status"), "1 event to send")
	finishes(func() { cloud.Hook("SessionEnd", "s1", testkit.Fields{"reason": "other"}) })
	testkit.Contains(t, db.Dump(), "Never squash.")
	testkit.Contains(t, cloud.OK("status"), "last worked", "laptop")

	relay.CutAfter(0)
	finishes(func() { cloud.Start("s2", "startup") })
	testkit.Contains(t, cloud.OK("status"), "last worked", "Sync failed", "cannot reach")
	testkit.Contains(t, cloud.Run("", "doctor").Stdout, "last worked", "The last try failed")
}

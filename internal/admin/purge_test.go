package admin_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	purgeMarker = "Zanzibar7731"
	purgeRule   = "Never deploy to " + purgeMarker + " on a Friday."
	otherRule   = "Always use tabs in Makefiles"
)

func purgeProject(t *testing.T) *testkit.Project {
	t.Parallel()
	p := testkit.New(t)
	p.Write(".git/holdfast/config.toml", "write_files = true\n")
	return p
}

// erased searches the bytes of every file but the user's own, and then uses the store.
func erased(p *testkit.Project, own ...string) {
	p.T.Helper()
	for _, spelling := range []string{purgeMarker, strings.ToLower(purgeMarker)} {
		for _, file := range p.FilesWith(spelling) {
			if !strings.Contains(strings.Join(own, " "), filepath.Base(file)) {
				p.T.Errorf("%s still has %s", file, spelling)
			}
		}
	}
	for _, command := range []string{"verify", "status", "list", "log", "state", "notes", "review", "facts", "sources", "maintain", "export"} {
		testkit.Lacks(p.T, p.OK(command), purgeMarker)
	}
}

func TestPurgeLeavesNoByteInAnyFile(t *testing.T) {
	p := purgeProject(t)
	p.Write("SESSION-STATE.md", "ask about "+purgeMarker+"\nbuy milk\n")
	p.Say("one", purgeRule+" "+otherRule)
	p.Ran("one", "ssh "+purgeMarker, 0)
	p.Edit("one", purgeMarker+".txt", "x")
	p.Start("one", "compact")
	p.KeepFact("The " + purgeMarker + " cluster is in Frankfurt.")
	p.OK("context", "where is "+purgeMarker)
	p.OpenWork("Move off " + purgeMarker)
	p.Write("doc.md", "# Hosts\n\nWe run "+purgeMarker+".\n\n# Other\n\nPelicans nest here.\n")
	p.OK("ingest", "doc.md")
	p.Write("chat.jsonl", `{"session":"c","speaker":"Ann","text":"It is on `+purgeMarker+` now"}`+"\n")
	p.OK("sessions", "import", "chat.jsonl")
	p.Write(".git/holdfast/spool/1.json.failed", `{"prompt":"a\n`+purgeMarker)
	p.Git("commit", "--allow-empty", "-m", "start")
	second := filepath.Join(p.Base, "second")
	p.Git("worktree", "add", second)
	p.In(second).Say("two", purgeRule)
	testkit.Contains(t, p.OK("search", purgeMarker), purgeMarker)
	p.Write("old.jsonl", p.OK("export"))

	request := []string{"purge", "--matching", strings.ToUpper(purgeMarker)}
	testkit.Contains(t, p.OK(request...), "prompt", "entry", "candidate", "fact", "delivery", "passage", "turn", "packet", "pack")
	p.With("CLAUDECODE=1").Exits(1, request...)
	first := p.Apply(request...)
	own := []string{"doc.md", "chat.jsonl", "old.jsonl"}
	erased(p, own...)
	testkit.Contains(t, p.Start("one", "compact"), otherRule)
	testkit.Contains(t, p.Read("SESSION-STATE.md"), "buy milk")
	testkit.Contains(t, p.OK("search", "pelicans"), "Pelicans")
	testkit.Contains(t, p.OK(testkit.Confirming(first.OperationID, request...)...), first.Receipt.ID, "transcripts", "git history")
	testkit.Equal(t, "a repeat's receipt", p.Apply(request...).Receipt.ID, first.Receipt.ID)
	p.Exits(1, testkit.Confirming(first.OperationID, "purge", "--matching", "Makefiles")...)

	p.OK("import", "old.jsonl")
	p.Write("chat.jsonl", `{"session":"d","speaker":"Bo","text":"so `+purgeMarker+`, again"}`+"\n")
	p.OK("sessions", "import", "chat.jsonl")
	p.Run("", "ingest", "doc.md")
	p.Write("SESSION-STATE.md", p.Read("SESSION-STATE.md")+"back to "+purgeMarker+"\n")
	p.Say("one", "Carry on with the parser.")
	erased(p, append(own, "SESSION-STATE.md")...)
}

func TestPurgeByIDFollowsWhatWasMadeFromIt(t *testing.T) {
	p := purgeProject(t)
	p.Say("one", otherRule)
	p.OK("remember", "host", "Staging runs on "+purgeMarker)
	ref := p.Candidate(purgeMarker).Ref()
	p.Start("one", "compact")
	p.OK("review", "accept", ref)
	fact := p.Apply("promote", ref, "--to", "line").Receipt.Items[0]
	p.OK("forget", "host")

	testkit.Contains(t, p.OK("purge", "host", "--keep", fact), "still holding the text: "+fact)
	p.Exits(1, "purge", "host", "--keep", "nothing")
	first := p.Apply("purge", "host")
	erased(p)
	testkit.Equal(t, "a repeat's receipt", p.Apply("purge", "host").Receipt.ID, first.Receipt.ID)
	testkit.Contains(t, p.Start("one", "compact"), otherRule)
	testkit.Contains(t, p.Exits(1, "maintain", "--restore", fact).Stderr, "purged")
}

func TestPurgeOfASessionLeavesTheOthers(t *testing.T) {
	p := purgeProject(t)
	p.Say("other", otherRule)
	p.Say("one", purgeRule)
	p.Ran("one", "ping "+purgeMarker, 0)
	p.Start("one", "compact")
	p.Apply("purge", "one")
	erased(p)
	testkit.Contains(t, p.Start("other", "compact"), otherRule)
	p.Say("one", "Never use yarn.")
	testkit.Contains(t, p.Start("one", "compact"), "Never use yarn.")
}

func TestPurgeOfAPromptListsItsEntries(t *testing.T) {
	p := purgeProject(t)
	p.Say("one", purgeRule+" "+otherRule)
	var prompt string
	for line := range strings.Lines(p.OK("export")) {
		if e := testkit.Decode[struct {
			Origin, Kind string
			Seq          int
		}](t, line); e.Kind == "session.prompt" {
			prompt = e.Origin + "-p" + strconv.Itoa(e.Seq)
		}
	}
	testkit.Contains(t, p.OK("purge", prompt), "captured from it: "+otherRule)
	for _, e := range p.Entries("one") {
		if e.Value == otherRule {
			p.Apply("purge", prompt, "--keep", e.ID)
		}
	}
	erased(p)
	testkit.Contains(t, p.Start("one", "compact"), otherRule)
}

func TestPurgeFindsATextAcrossPassages(t *testing.T) {
	p := purgeProject(t)
	p.Write("doc.md", "# One\n\nthe \"gate\" is\n\n# "+purgeMarker+"\n\nopen\n\n# Three\n\nPelicans nest here.\n")
	p.OK("ingest", "doc.md")
	p.Apply("purge", "--matching", `"gate" is # `+purgeMarker)
	erased(p, "doc.md")
	testkit.Contains(t, p.OK("search", "pelicans"), "Pelicans")
}

func TestPurgeBehindAReaderSaysSoAndIsFinishedLater(t *testing.T) {
	p := purgeProject(t)
	p.Say("one", purgeRule)
	db, err := sql.Open("sqlite", p.Path(".git/holdfast/record.db"))
	p.Must(err)
	reader, err := db.Query(`SELECT body FROM events`)
	p.Must(err)
	reader.Next()
	request := []string{"purge", "--matching", purgeMarker}
	confirm := testkit.Confirming(testkit.JSON[testkit.Outcome](p, request...).OperationID, request...)
	testkit.Contains(t, p.Exits(1, confirm...).Stderr, "may still be in a file")
	p.Must(reader.Err())
	p.Must(reader.Close())
	p.Must(db.Close())
	testkit.Contains(t, p.Run("", "doctor").Stdout, "a purge was cut short")
	p.Apply("maintain", "--only", "unfinished-purge")
	erased(p)
	p.OK(confirm...)
}

func TestPurgeRefusesBadRequestsAndCreatesNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Exits(2, "purge")
	p.Exits(2, "purge", "--matching", " the ")
	p.Exits(2, "purge", "key", "--matching", purgeMarker)
	p.Exits(1, "purge", "unknown")
	p.Exits(1, "purge", "")
	testkit.Contains(t, p.OK("purge", "--matching", purgeMarker), "Nothing to purge")
	if _, err := os.Stat(p.Path(".git/holdfast")); err == nil {
		t.Error("a preview created the store")
	}
}

func TestPurgeFindsAValueQuotedOverSeveralLines(t *testing.T) {
	p := purgeProject(t)
	p.Say("one", otherRule)
	p.OK("remember", "hosts", "Staging:\n"+purgeMarker+"\nand its twin")
	p.Start("one", "compact")
	p.Apply("purge", "hosts")
	erased(p)
}

func TestPurgeOfASourceTakesWhatCitesIt(t *testing.T) {
	p := purgeProject(t)
	p.Write("doc.md", "# Hosts\n\nDecision: we run on "+purgeMarker+" from May.\n")
	p.OK("ingest", "doc.md")
	p.OK("extract", "doc.md")
	c := p.Candidate(purgeMarker)
	p.OK("review", "accept", c.Ref())
	p.Apply("promote", c.Ref(), "--to", "line")
	p.Apply("promote", c.Ref(), "--to", "wiki")
	p.Say("one", "Where do we run from May?")
	id := testkit.JSON[struct{ Sources []struct{ ID string } }](p, "sources").Sources[0].ID
	p.Write("out.md", "It is "+purgeMarker+".\n")
	p.Apply("capture-output", "out.md", "--source", id)
	p.Apply("purge", id)
	p.Run("", "ingest", "doc.md")
	erased(p, "doc.md", "out.md")
}

func TestPurgeOfAReasonLeavesTheRejection(t *testing.T) {
	p := purgeProject(t)
	p.OK("remember", "tabs", otherRule)
	p.OK("review", "reject", p.Candidate(otherRule).Ref(), "--reason", "not at "+purgeMarker)
	p.Apply("purge", "--matching", purgeMarker)
	erased(p)
	testkit.Equal(t, "waiting candidates", len(p.Candidates()), 0)
}

func TestPurgeMeetsEverySpellingOfANameAndKeepsItOutOfSummaries(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "Mary O’Brien left", "Jose\u0301 stays", "ask Martin")
	for _, name := range []string{"O'Brien", "José", "Martin"} {
		p.Apply("purge", "--matching", name)
	}
	p.Hook("PostCompact", "s", testkit.Fields{"compact_summary": "Work goes on.\nMary O’Brien left, says Martin."})
	for _, gone := range []string{"Brien", "Jose\u0301", "Martin"} {
		if files := p.FilesWith(gone); len(files) > 0 {
			t.Errorf("%s is in %v", gone, files)
		}
	}
	testkit.Contains(t, p.OK("log"), "Work goes on.")
	p.Write("pricing.md", "martingale pricing\n")
	p.OK("ingest", "pricing.md")
	testkit.Contains(t, p.OK("search", "pricing"), "martingale")
}

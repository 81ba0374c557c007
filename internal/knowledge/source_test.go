package knowledge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

type sourceRow struct {
	ID, Path, Digest, State string
	Redacted, Output        bool
}

type sourceRows struct {
	Sources          []sourceRow
	Refused, Skipped []struct{ Path, Reason string }
}

const (
	sourceText  = "# Café\n\nDecision: orders are kept for 90 days.\n"
	sourceToken = "ghp_" + "Zq8x1Lk4Vb7Nm2Rt5Yw9Hc3Jd6Fg0Sa1Pe4U"
)

func ingestOne(p *testkit.Project, args ...string) sourceRow {
	p.T.Helper()
	return testkit.JSON[sourceRows](p, append([]string{"ingest"}, args...)...).Sources[0]
}

func sourceStates(p *testkit.Project) string {
	var states []string
	for _, s := range testkit.JSON[sourceRows](p, "sources", "--all").Sources {
		states = append(states, s.Path+" "+s.State)
	}
	return strings.Join(states, ", ")
}

func copyOf(p *testkit.Project, s sourceRow) string {
	return filepath.Join(p.Status().Store, "sources", s.Digest)
}

// passagesOn joins the text of every passage on the record.
func passagesOn(p *testkit.Project) string {
	var all strings.Builder
	for line := range strings.Lines(p.OK("export")) {
		if e := testkit.Decode[struct{ Kind, Body string }](p.T, line); e.Kind == "source.passage" {
			all.WriteString(testkit.Decode[struct{ Text string }](p.T, e.Body).Text)
		}
	}
	return all.String()
}

func TestEachEncodingReadsAsTheCleanFile(t *testing.T) {
	t.Parallel()
	wide := "\xff\xfe"
	for _, r := range sourceText {
		wide += string([]byte{byte(r), 0})
	}
	for _, content := range []string{"\ufeff" + sourceText, strings.ReplaceAll(sourceText, "\n", "\r\n"), wide} {
		p := testkit.New(t)
		p.Write("a.md", content)
		testkit.Equal(t, "copy", p.Read(copyOf(p, ingestOne(p, "a.md"))), content)
		testkit.Equal(t, "text", passagesOn(p), sourceText)
	}
}

func TestAnotherEncodingIsRefusedByName(t *testing.T) {
	const polish = "Nigdy nie usuwaj \x9fr\xf3de\xb3." // Windows-1250
	p := testkit.New(t)
	p.Write("CLAUDE.md", polish)
	p.Write("c.jsonl", `{"text":"`+polish+`"}`+"\n")
	testkit.Contains(t, p.Exits(1, "ingest", "CLAUDE.md").Stderr, "CLAUDE.md", "save it as UTF-8")
	testkit.Contains(t, p.Exits(1, "sessions", "import", "c.jsonl").Stderr, "c.jsonl", "as UTF-8")
	testkit.Contains(t, p.Exits(0, "dream").Stderr, "CLAUDE.md", "save it as UTF-8")
	testkit.Contains(t, p.Exits(1, "check", "CLAUDE.md").Stderr, "save it as UTF-8")
	testkit.Contains(t, p.Run(polish, "check").Stderr, "save it as UTF-8")
	p.Write(filepath.Join(p.Status().Store, "config.toml"), `identity_files = ["CLAUDE.md"]`)
	testkit.Lacks(t, p.Start("s", "startup"), "Nigdy")
	testkit.Contains(t, p.Run("", "doctor").Stdout, "CLAUDE.md", "save it as UTF-8")
}

func TestSecretsAndPrivateTextAreNeverStored(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("docs/run.md", "# Run\n\nUse "+sourceToken+" here.\n")
	p.Write("docs/own.md", "Open.\n\n<private>\n"+strings.Repeat("My salary is modest.\n\n", 200)+"</private>\n")
	refusal := p.Exits(1, "ingest", "docs")
	testkit.Contains(t, refusal.Stderr, "run.md", "line 3", "--redact")
	testkit.Lacks(t, refusal.Stderr+refusal.Stdout, sourceToken)
	testkit.Equal(t, "marked", ingestOne(p, "docs/run.md", "--redact").Redacted, true)
	testkit.Equal(t, "states", sourceStates(p), "docs/own.md current, docs/run.md current")
	p.Write("docs/run.md", "# Run\n\nDo not use "+sourceToken+" here.\n")
	testkit.Equal(t, "states", sourceStates(p), "docs/own.md current, docs/run.md changed")
	p.Must(os.RemoveAll(p.Path("docs")))
	testkit.Equal(t, "files", len(p.FilesWith(sourceToken))+len(p.FilesWith("salary")), 0)
}

func TestALargeDocumentReadsAsASmallOneWould(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	filler := func(size int) string { return strings.Repeat("Zażółć gęślą jaźń\n\n", size/29) }
	before, after := "# Start\n\n"+filler(900<<10), "\n\n"+filler(1<<20)+"The zebra is last.\n"
	p.Write("a.md", strings.ReplaceAll(before+"<private>"+strings.Repeat("My salary.\n\n", 100_000)+"</private>"+after, "\n", "\r\n"))
	want := before + "[private]" + after
	testkit.Equal(t, "whether the copy is the masked text", p.Read(copyOf(p, ingestOne(p, "a.md"))) == want, true)
	testkit.Equal(t, "whether the passages are", passagesOn(p) == want, true)
	testkit.Equal(t, "states", sourceStates(p), "a.md current")
	testkit.Contains(t, p.OK("search", "zebra"), "a.md:")

	p.Write("b.md", want+sourceToken)
	testkit.Contains(t, p.Exits(1, "ingest", "b.md").Stderr, fmt.Sprint("line ", strings.Count(want, "\n")+1))
	p.Write("b.md", want+"\x9f")
	testkit.Contains(t, p.Exits(1, "ingest", "b.md").Stderr, "save it as UTF-8")
	p.Apply("purge", "--matching", "zebra is last")
	p.Write("b.md", "Another.\n"+want)
	testkit.Contains(t, p.Exits(0, "ingest", "b.md").Stderr, "purged")
}

func TestAFolderGoesInWithoutWhatCannot(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(".gitignore", "*.log\n")
	p.Write("docs/a.md", sourceText)
	p.Write("docs/a.log", "ignored")
	p.Write("docs/b.png", "\x89PNG\x00\x00")
	p.Write("docs/c.jsonl", `{"id":"1","session":"s","speaker":"Ann","text":"Hi"}`+"\n")
	p.Write("docs/huge.txt", "")
	p.Must(os.Truncate(p.Path("docs/huge.txt"), 256<<20+1))
	p.Write("outside.md", "Elsewhere.")
	_ = os.Symlink(p.Path("outside.md"), p.Path("docs/link.md")) // Windows may not allow it
	testkit.Contains(t, p.Exits(0, "ingest", "docs").Stderr, "b.png", "c.jsonl", "huge.txt")
	testkit.Equal(t, "states", sourceStates(p), "docs/a.md current")
	for name, cause := range map[string]string{"b.png": "binary", "c.jsonl": "sessions import", "huge.txt": "256 MiB", "absent": "no such file"} {
		testkit.Contains(t, p.Exits(1, "ingest", "docs/"+name).Stderr, name, cause)
	}
	p.Exits(2, "ingest")
}

func TestAKilledIngestIsNoSourceUntilARepeatFinishesIt(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var large strings.Builder
	for i := range 15000 {
		fmt.Fprintf(&large, "# Part %d\n\nIt has words.\n\n", i)
	}
	p.Write("large.md", large.String())
	cmd := p.Command("ingest", "large.md")
	p.Must(cmd.Start())
	for start := time.Now(); p.Status().Events == 0 && time.Since(start) < time.Minute; {
		time.Sleep(5 * time.Millisecond)
	}
	_ = cmd.Process.Kill() // on a fast machine it may have finished
	_ = cmd.Wait()
	if states := sourceStates(p); states != "large.md current" {
		testkit.Equal(t, "states", states, "large.md unfinished")
		p.Exits(1, "wiki", "draft", "large.md")
	}
	p.OK("ingest", "large.md")
	testkit.Equal(t, "states", sourceStates(p), "large.md current")
	testkit.Equal(t, "each passage once", passagesOn(p) == large.String(), true)
}

func TestAnOutputIsRegisteredWithCheckedLineage(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("a.md", sourceText)
	p.Write("report.md", "# Report\n\nThe walrus queue drains at night.\n")
	from := ingestOne(p, "a.md").ID
	pack := testkit.JSON[struct{ ID string }](p, "context", "orders").ID
	p.Exits(1, "capture-output", "report.md", "--pack", "pack-0000")
	p.Exits(1, "capture-output", "report.md", "--source", "dnothing")

	agent, args := p.With("CLAUDECODE=1"), []string{"capture-output", "report.md", "--pack", pack, "--source", from}
	stale := testkit.JSON[testkit.Outcome](agent, args...).OperationID
	p.Write("report.md", "# Report\n\nThe walrus queue drains at noon.\n")
	testkit.Contains(t, agent.Exits(1, testkit.Confirming(stale, args...)...).Stderr, "stale")
	done, head := agent.Apply(args...), p.Status().Head
	testkit.Equal(t, "repeat", agent.Apply(args...).Receipt.ID, done.Receipt.ID)
	testkit.Equal(t, "head", p.Status().Head, head)
	testkit.Contains(t, p.OK("sources"), "report.md (output)", pack)
	testkit.Lacks(t, p.OK("context", "walrus queue"), "noon")
	p.OK("wiki", "draft", done.Receipt.Items[0])

	p.Write("chart.png", "\x89PNG\x00\x00")
	p.Apply("capture-output", "chart.png")
	testkit.Equal(t, "states", sourceStates(p), "a.md current, report.md current")
	p.Write("large.md", strings.Repeat("# Part\n\nIt has words.\n\n", 7000))
	p.Apply("capture-output", "large.md")
	testkit.Contains(t, sourceStates(p), "large.md current")
	p.OK("verify")
}

package knowledge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/internal/testkit/saved"
)

const (
	ownSettings = "config.toml"
	savedRule   = "Never run `terraform destroy` on the café cluster: it deletes the production database."
)

func candidateTexts(p *testkit.Project) (all string) {
	for _, c := range p.Candidates() {
		all += c.Text + "\n"
	}
	return all
}

func TestFilesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	t.Parallel()
	start := func(p *testkit.Project) string {
		brief, _, _ := strings.Cut(p.Start("s", "startup"), "\nRecord ")
		return brief
	}
	dream := func(p *testkit.Project) string {
		p.OK("dream", "--memory-dir", "notes")
		return candidateTexts(p)
	}
	source := testkit.New(t)
	source.OK("remember", "place", "the café")
	for _, kind := range []struct {
		path, content string
		read          func(*testkit.Project) string
	}{
		{ownSettings, "# mine\nidentity_files = [\n  \"café.md\",\n]\n", func(p *testkit.Project) string {
			p.Write("café.md", "Be blunt.")
			return start(p)
		}},
		{"SOUL.md", "# Soul\n\nMeet at the café.\n", func(p *testkit.Project) string {
			p.Write(p.InStore("config.toml"), `identity_files = ["SOUL.md"]`)
			return start(p)
		}},
		{"SESSION-STATE.md", "Ask the café.\nBuy milk.\n", func(p *testkit.Project) string {
			p.OK("state", "--write")
			p.OK("state", "--write")
			return start(p)
		}},
		{"notes/MEMORY.md", "# Memory\n- " + savedRule + "\n", dream},
		{"notes/topic.md", "---\nname: cluster\n---\n" + savedRule + "\n", dream},
		{"doc.md", "# Rules\n\n- Never deploy the café on Fridays.\n", func(p *testkit.Project) string {
			p.OK("extract", ingestOne(p, "doc.md").ID)
			return candidateTexts(p)
		}},
		{"t.jsonl", testkit.JSONLines(testkit.ClaudeSays("user", "1", "the café"), testkit.ClaudeSays("assistant", "2", "noted")), func(p *testkit.Project) string {
			importSessions(p, "t.jsonl")
			return p.ImportedTurns()
		}},
		{"export.jsonl", source.OK("export"), func(p *testkit.Project) string {
			p.OK("import", "export.jsonl")
			return p.Values("")
		}},
		{"summary.md", "# Summary\n\nAt the café the feed version is 2.6.0.\n", func(p *testkit.Project) string {
			p.OK("work", "signal", p.OpenWork("Read the feed"), "checked", "--key", "feed version", "--value", "2.7.1")
			return fmt.Sprint(testkit.Decode[struct{ Contradictions []struct{ Claim string } }](p.T, p.Exits(1, "check", "summary.md", "--json").Stdout))
		}},
		{"page.md", "# Places\n\nThe café.\n", func(p *testkit.Project) string {
			p.OK("remember", "page", "A text for a page")
			ref := p.Candidate("A text").Ref()
			p.OK("review", "accept", ref)
			p.Apply("promote", ref, "--to", "wiki", "--title", "Page")
			p.OK("wiki", "edit", "Page", "--file", "page.md")
			return testkit.JSON[struct{ Text string }](p, "wiki", "show", "Page").Text
		}},
	} {
		t.Run(kind.path, func(t *testing.T) {
			read := func(content string) string {
				p := testkit.New(t)
				if kind.path == ownSettings {
					p.Write(p.InStore(ownSettings), content)
				} else {
					p.Write(kind.path, content)
				}
				return kind.read(p)
			}
			want := read(kind.content)
			testkit.Contains(t, want, "café")
			for name, content := range saved.Ways(kind.content) {
				testkit.Equal(t, name, read(content), want)
			}
		})
	}
}

// A file that holdfast edits keeps its form. Hosts do not read UTF-16, so that is refused.
func TestInstructionsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	for name, content := range saved.Ways("# Café\n\n- " + savedRule + "\n") {
		p := testkit.New(t)
		p.Write("CLAUDE.md", content)
		p.Write("notes/MEMORY.md", "- "+savedRule)
		p.OK("dream", "--memory-dir", "notes")
		testkit.Equal(t, name+": proposed although it is loaded", candidateTexts(p), "")
		promote := toInstructions(p, "Never push to main")
		if strings.HasPrefix(name, "UTF-16") {
			testkit.Contains(t, p.Exits(1, promote...).Stderr, "CLAUDE.md", "UTF-8")
		} else {
			p.Apply(promote...)
			testkit.Contains(t, p.Read("CLAUDE.md"), content, "- Never push to main")
			p.Apply(append(promote, "--undo")...)
		}
		testkit.Equal(t, name, p.Read("CLAUDE.md"), content)
	}
}

func TestADocumentWithNoBreakSpacesGivesTheSameProposals(t *testing.T) {
	t.Parallel()
	const document = "# Notes\n\nDecision: we use Postgres for the queue. Risk: the feed may be late.\n\n## Key decisions\n\n- Amounts are integer cents.\n"
	for _, space := range []string{" ", "\u00a0", "\u202f"} {
		p := testkit.New(t)
		p.Write("doc.md", strings.ReplaceAll(document, " ", space))
		p.OK("extract", ingestOne(p, "doc.md").ID)
		texts := strings.Split(strings.TrimSpace(candidateTexts(p)), "\n")
		slices.Sort(texts)
		testkit.Equal(t, "the proposals", strings.Join(texts, "|"), "Amounts are integer cents.|the feed may be late.|we use Postgres for the queue.")
	}
}

func TestTextCopiedFromAPageOrATerminal(t *testing.T) {
	t.Parallel()
	noBreak := strings.NewReplacer(" ", "\u00a0").Replace
	for _, index := range []string{noBreak("- " + savedRule), "\x1b[1;32m- " + savedRule + "\x1b[0m"} {
		p := testkit.New(t)
		p.Write("notes/MEMORY.md", index)
		p.OK("dream", "--memory-dir", "notes")
		testkit.Equal(t, "the rule", candidateTexts(p), savedRule+"\n")
		testkit.Contains(t, p.Read("notes/MEMORY.md"), index+" [promote-to-CLAUDE.md]")
	}
	p := testkit.New(t)
	p.Write("doc.md", "-\u00a0Never deploy on Fridays.\n-\tNever push to main.\n")
	p.OK("extract", ingestOne(p, "doc.md").ID)
	testkit.Contains(t, "\n"+candidateTexts(p), "\nNever deploy on Fridays\n", "\nNever push to main\n")
	p.OK("guard", "add", "--command", noBreak("git push"), "--reason", "Ask first")
	testkit.Equal(t, "stopped", p.BeforeShell("s", "git push").Denied(), true)
	for _, line := range []string{noBreak("enabled = true"), "identity_files = [“SOUL.md”]"} {
		p.Write(p.InStore("config.toml"), "\n"+line)
		testkit.Contains(t, p.Exits(0, "list").Stderr, "line 2 has a no-break space or a curly quote")
	}
}

func TestAHostsSettingsAreReadWithAByteOrderMark(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(".claude/settings.local.json", "\ufeff{\r\n\"autoMemoryDirectory\": \"~/notes\"\r\n}\r\n")
	p.Write(p.Home+"/notes/MEMORY.md", "- "+savedRule)
	testkit.Contains(t, p.OK("dream"), "terraform destroy")
}

func TestADateIsReadInEverySpellingThatMeansOneDay(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, date := range []string{
		"2024-05-18", "2024/5/18", "20240518", "18.05.2024", "18/05/2024", "05/18/2024", "18 may 2024", "May 18, 2024", "Saturday, 18 May 2024",
		" 2024-05-18\r", "2024-05-18 13:56", "2024-05-18T13:56:00", "2024-05-19T01:00:00+02:00", "2024-05-19 01:00:00 +0200",
	} {
		testkit.Contains(t, p.OK("notes", date), "2024-05-18")
	}
	testkit.Contains(t, p.Run("", "notes", "05/08/2024").Stderr, "2024-08-05", "2024-05-08")
	testkit.Contains(t, p.Run("", "notes", "2024-02-30").Stderr, "not a date", "YYYY-MM-DD")
}

func TestDoctorNamesAnIdentityFileThatNoSessionGets(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--host", "claude")
	p.Write(p.InStore("config.toml"), `identity_files = ["SOUL.md", "~/USRE.md", "LONG.md"]`)
	p.Write("SOUL.md", "Be blunt.")
	p.Write("LONG.md", strings.Repeat("words ", 6000))
	report := p.Diagnose(0)
	testkit.Contains(t, report, "~/USRE.md, since there is no such file", "LONG.md, since it is over the limit of 32 KiB")
	testkit.Lacks(t, report, "SOUL.md")
}

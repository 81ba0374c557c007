package knowledge_test

import (
	"os"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// promotedFromMemory has the incident's rule in a CLAUDE.md whose committed version lacks it.
func promotedFromMemory(t *testing.T) (p *testkit.Project, promote []string) {
	t.Parallel()
	p = afterTheIncident(t)
	p.Write("CLAUDE.md", "# Mine\n")
	p.Git("add", ".")
	p.Git("commit", "-m", "start")
	ref := dream(p)[0].Ref()
	p.OK("review", "accept", ref)
	promote = []string{"promote", ref, "--to", "instructions"}
	p.Apply(promote...)
	return p, promote
}

func startNotice(p *testkit.Project, session string) string {
	return p.Hook("SessionStart", session, testkit.Fields{"source": "startup"}).Notice
}

func TestRuleThatLeftItsFileIsToldOnceAndCanBePutBackOrLeftOut(t *testing.T) {
	p, promote := promotedFromMemory(t)
	const lost = "lack 1 rule that you promoted"
	testkit.Equal(t, "the notice while it is there", startNotice(p, "a"), "")
	p.Git("checkout", "CLAUDE.md")
	p.Hook("SessionEnd", "a", nil)
	testkit.Contains(t, startNotice(p, "b"), lost)
	testkit.Equal(t, "the next notice", startNotice(p, "c"), "")
	p.Git("checkout", "-b", "other")
	testkit.Contains(t, startNotice(p, "d"), lost)
	p.Git("checkout", "-")
	testkit.Equal(t, "the notice back on the first branch", startNotice(p, "e"), "")
	testkit.Contains(t, p.OK("dream"), promote[1], "no longer in CLAUDE.md", "--undo")

	p.Apply(promote...)
	testkit.Contains(t, p.Read("CLAUDE.md"), leakRule)
	testkit.Contains(t, p.OK("dream"), "no rule waits")
	p.Git("checkout", "CLAUDE.md")
	testkit.Contains(t, startNotice(p, "f"), lost)

	p.Apply(append(promote, "--undo")...)
	testkit.Equal(t, "the notice after --undo", startNotice(p, "g"), "")
	testkit.Contains(t, p.OK("dream"), "no rule waits")
	testkit.Equal(t, "the file", p.Read("CLAUDE.md"), "# Mine\n")
}

func TestRewordedOrMovedRuleIsNotMissing(t *testing.T) {
	p, _ := promotedFromMemory(t)
	p.Write("CLAUDE.md", "- Don't run `railway variables`; it prints production credentials.\n")
	testkit.Contains(t, p.OK("dream"), "no rule waits")
	p.Write("CLAUDE.md", "# Mine\n")
	p.Write(".claude/rules/ops.md", leakRule)
	testkit.Contains(t, p.OK("dream"), "no rule waits")
}

func TestRuleIsMissedInEachHostsFileAndUndoneInAll(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	promote := toInstructions(p, "Never push to main", "--file", "CLAUDE.md", "--file", "GEMINI.md")
	p.Apply(promote...)
	p.Must(os.Remove(p.Path("CLAUDE.md")))
	testkit.Contains(t, p.OK("dream"), "no longer in CLAUDE.md\n")
	p.Apply(promote[:4]...)
	p.Apply(append(promote[:4], "--undo")...)
	testkit.Equal(t, "files left", p.Git("status", "--porcelain"), "")
}

func TestPreviewSaysWhatAChosenFileDoes(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("AGENTS.md", "Mine.\n")
	promote := toInstructions(p, "Never push to main", "--file")
	for _, file := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
		testkit.Contains(t, p.OK(append(promote, file)...), "switches AGENTS.md off in Claude Code")
	}
	for _, file := range []string{"package.json", "Makefile", "ci.yml", ".env"} {
		testkit.Contains(t, p.Exits(2, append(promote, file)...).Stderr, "not a Markdown")
	}
	p.Write("CLAUDE.md", "See @docs/rules.md\n")
	p.Write("docs/rules.md", "")
	for file, loads := range map[string]bool{
		"CLAUDE.md": true, ".claude/CLAUDE.md": true, "docs/rules.md": true, ".claude/rules/git.md": true,
		"AGENTS.md": false, "README.md": false, ".cursorrules": false,
	} {
		preview := p.OK(append(promote, file)...)
		testkit.Equal(t, file+" is said to load", strings.Contains(preview, "which every session loads"), loads)
		testkit.Equal(t, file+" is warned of", strings.Contains(preview, "is known to load"), !loads)
		testkit.Lacks(t, preview, "switches")
	}
}

func TestDreamtRuleLeavesTheQueueWhenItIsLoadedOrItsNoteIsGone(t *testing.T) {
	t.Parallel()
	p := afterTheIncident(t)
	waiting := func() int { dream(p); return len(p.Candidates()) }
	testkit.Equal(t, "at first", waiting(), 1)
	p.Write("CLAUDE.md", leakRule)
	testkit.Equal(t, "once it is loaded", waiting(), 0)
	testkit.Equal(t, "the index", p.Read(p.MemoryFile("MEMORY.md")), leakIndex)
	p.Write("CLAUDE.md", "")
	testkit.Equal(t, "once it is not", waiting(), 1)
	p.Must(os.Remove(p.MemoryFile("feedback_railway.md")))
	testkit.Equal(t, "with its note gone", waiting(), 0)

	p.OK("remember", "railway", leakRule) // an entry waits for review in its own right
	testkit.Equal(t, "with an entry", waiting(), 1)
	p.Write("CLAUDE.md", leakRule)
	testkit.Equal(t, "with an entry that is loaded", waiting(), 1)
	testkit.Contains(t, p.OK("review", "--list"), "score 0.70", "already say it")
}

func TestPurgeTakesAPromotedRuleOutAndNamesTheFilesThatKeepIt(t *testing.T) {
	for name, byID := range map[string]bool{"id": true, "matching": false} {
		t.Run(name, func(t *testing.T) {
			p, promote := promotedFromMemory(t)
			p.Apply(toInstructions(p, otherRule)...)
			p.Write("AGENTS.md", leakRule)
			request := []string{"purge", "--matching", "railway"}
			if byID {
				request = []string{"purge", promote[1]}
			}
			testkit.Contains(t, p.OK(request...), "rule in CLAUDE.md", "stays in", "AGENTS.md", p.MemoryFile("feedback_railway.md"))
			receipt := p.OK(testkit.Confirming(p.Apply(request...).OperationID, request...)...)
			testkit.Contains(t, receipt, "out of CLAUDE.md", "AGENTS.md")
			testkit.Lacks(t, receipt, p.Home)
			testkit.Contains(t, p.Read("CLAUDE.md"), "# Mine\n", otherRule)
			testkit.Lacks(t, p.Read("CLAUDE.md"), "railway")
			testkit.Equal(t, "the user's own file", p.Read("AGENTS.md"), leakRule)
			if !byID {
				testkit.Contains(t, receipt, "MEMORY.md")
				testkit.Lacks(t, p.OK("export"), "railway")
			}
		})
	}
}

func TestPurgeLeavesAFileWithDamagedMarkersAndSaysSo(t *testing.T) {
	p, promote := promotedFromMemory(t)
	damaged := strings.Replace(p.Read("CLAUDE.md"), "rules:end", "", 1)
	p.Write("CLAUDE.md", damaged)
	testkit.Contains(t, p.OK("purge", promote[1]), ", CLAUDE.md")
	p.Apply("purge", promote[1])
	testkit.Equal(t, "the file", p.Read("CLAUDE.md"), damaged)
}

package knowledge_test

import (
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

func TestPurgeTakesAPromotedRuleOutAndNamesTheFilesThatKeepIt(t *testing.T) {
	for name, byID := range map[string]bool{"id": true, "matching": false} {
		t.Run(name, func(t *testing.T) {
			p, promote := promotedFromMemory(t)
			p.Apply(toInstructions(p, "Always use tabs in Makefiles")...)
			p.Write("AGENTS.md", leakRule)
			request := []string{"purge", "--matching", "railway"}
			if byID {
				request = []string{"purge", promote[1]}
			}
			testkit.Contains(t, p.OK(request...), "rule in CLAUDE.md", "stays in", "AGENTS.md", p.MemoryFile("feedback_railway.md"))
			receipt := p.OK(testkit.Confirming(p.Apply(request...).OperationID, request...)...)
			testkit.Contains(t, receipt, "out of CLAUDE.md", "AGENTS.md")
			testkit.Lacks(t, receipt, p.Home)
			testkit.Contains(t, p.Read("CLAUDE.md"), "# Mine\n", "Always use tabs in Makefiles")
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

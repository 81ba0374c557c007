package knowledge_test

import (
	"os"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// toInstructions accepts a rule, and returns the command that promotes it.
func toInstructions(p *testkit.Project, rule string, flags ...string) []string {
	p.T.Helper()
	p.OK("remember", "rule", rule)
	ref := p.Candidate(rule).Ref()
	p.OK("review", "accept", ref)
	return append([]string{"promote", ref, "--to", "instructions"}, flags...)
}

func TestRuleGoesToTheFileThatTheHostsLoad(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		hosts string
		want  string
	}{
		"no file":                  {nil, "claude", "CLAUDE.md"},
		"only AGENTS.md":           {map[string]string{"AGENTS.md": "x"}, "claude", "AGENTS.md"},
		"both":                     {map[string]string{"AGENTS.md": "x", "CLAUDE.md": "x"}, "claude", "CLAUDE.md"},
		"in .claude":               {map[string]string{".claude/CLAUDE.md": "x"}, "claude", ".claude/CLAUDE.md"},
		"no file, with Codex":      {nil, "claude,codex", "AGENTS.md"},
		"no file, with OpenCode":   {nil, "claude,opencode", "AGENTS.md"},
		"both, with Codex":         {map[string]string{"AGENTS.md": "x", "CLAUDE.md": "x"}, "claude,codex", "AGENTS.md CLAUDE.md"},
		"an import, with Codex":    {map[string]string{"AGENTS.md": "x", "CLAUDE.md": "@AGENTS.md"}, "claude,codex", "AGENTS.md"},
		"CLAUDE.md, with Gemini":   {map[string]string{"CLAUDE.md": "x"}, "claude,gemini", "CLAUDE.md GEMINI.md"},
		"CLAUDE.md, with OpenCode": {map[string]string{"CLAUDE.md": "x"}, "claude,opencode", "CLAUDE.md"},
	} {
		p := testkit.New(t)
		for file, content := range c.files {
			p.Write(file, content)
		}
		p.OK("init", "--host", c.hosts)
		p.Apply(toInstructions(p, "Never push to main")...)
		var got []string
		for _, file := range []string{".claude/CLAUDE.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"} {
			if data, err := os.ReadFile(p.Path(file)); err == nil && string(data) != c.files[file] {
				got = append(got, file)
			}
		}
		testkit.Equal(t, name, strings.Join(got, " "), c.want)
	}
}

func TestPromotionKeepsLineEndsAndLinksAndCanBeUndone(t *testing.T) {
	p := testkit.New(t)
	const mine = "# Mine\r\n\r\nRun the tests.\r\n"
	p.Write("docs/rules.md", mine)
	p.Must(os.Symlink("docs/rules.md", p.Path("CLAUDE.md")))
	first := toInstructions(p, "Never push to main")
	testkit.Contains(t, p.OK(first...), "+- Never push to main")
	testkit.Equal(t, "the file after a preview", p.Read("CLAUDE.md"), mine)
	p.With("CLAUDECODE=1").Exits(1, first...)
	receipt, once := p.Apply(first...).Receipt.ID, p.Read("CLAUDE.md")
	testkit.Equal(t, "a repeat's receipt", p.Apply(first...).Receipt.ID, receipt)
	testkit.Equal(t, "the file after a repeat", p.Read("CLAUDE.md"), once)

	second := toInstructions(p, "Ask @ops before a deploy")
	stale := testkit.JSON[testkit.Outcome](p, second...).OperationID
	p.Write("CLAUDE.md", once+"More of mine.\r\n")
	testkit.Contains(t, p.Exits(1, testkit.Confirming(stale, second...)...).Stderr, "stale")
	p.Write("CLAUDE.md", once)
	p.Apply(second...)
	both := p.Read("docs/rules.md")
	testkit.Contains(t, both, mine, "- Never push to main\r\n- Ask `@ops` before a deploy\r\n")
	testkit.Equal(t, "blocks", strings.Count(both, "begin"), 1)
	testkit.Equal(t, "bare line feeds", strings.Count(both, "\n")-strings.Count(both, "\r\n"), 0)

	p.Apply(append(second, "--undo")...)
	p.Apply(append(first, "--undo")...)
	testkit.Equal(t, "the file after both are undone", p.Read("docs/rules.md"), mine)
	p.Apply(first...)
	testkit.Equal(t, "the file after a new promotion", p.Read("docs/rules.md"), once)
	target, err := os.Readlink(p.Path("CLAUDE.md"))
	p.Must(err)
	testkit.Equal(t, "the link", target, "docs/rules.md")
	p.OK("verify")
}

func TestChosenFileIsCreatedAndGoesWithItsLastRule(t *testing.T) {
	p := testkit.New(t)
	promote := toInstructions(p, "Never push to main", "--file", ".claude/rules/git.md")
	p.Apply(promote...)
	testkit.Contains(t, p.Read(".claude/rules/git.md"), "- Never push to main\n")
	p.Apply(append(promote[:4], "--undo")...)
	testkit.Equal(t, "files left", p.Git("status", "--porcelain"), "")
}

func TestDamagedMarkersAreRefusedByLine(t *testing.T) {
	p := testkit.New(t)
	p.Apply(toInstructions(p, "Never push to main")...)
	lines := strings.Split(p.Read("CLAUDE.md"), "\n")
	promote := toInstructions(p, "Never skip the tests")
	for damaged, line := range map[string]string{
		"# Mine\n" + lines[0] + "\nMy own text.\n":   "line 2",
		"# Mine\n\n" + lines[len(lines)-2] + "\n":    "line 3",
		strings.Repeat(strings.Join(lines, "\n"), 2): "line 6",
	} {
		p.Write("CLAUDE.md", damaged)
		for range 2 {
			testkit.Contains(t, p.Exits(1, promote...).Stderr, "CLAUDE.md", line)
		}
		testkit.Equal(t, "the file", p.Read("CLAUDE.md"), damaged)
	}
}

package knowledge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// toInstructions accepts a rule, and returns the command that promotes it.
func toInstructions(p *testkit.Project, rule string, flags ...string) []string {
	p.T.Helper()
	p.OK("remember", fmt.Sprint("rule-", len(rule)), rule)
	ref := p.Candidate(rule).Ref()
	p.OK("review", "accept", ref)
	return append([]string{"promote", ref, "--to", "instructions"}, flags...)
}

func TestRuleGoesToTheFileThatTheHostsLoad(t *testing.T) {
	t.Parallel()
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

func TestDamagedMarkersAreRefusedByLine(t *testing.T) {
	t.Parallel()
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

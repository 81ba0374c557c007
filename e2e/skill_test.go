package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/plugin"
)

const (
	skillDescription = "Turn project documents into cited, reviewed knowledge"
	skillBody        = "You gather and propose."
)

// costsLittle counts every line of a request that names holdfast. The tools' definitions have a limit of their own.
func costsLittle(t *testing.T, r request) {
	t.Helper()
	var ours string
	for line := range strings.Lines(r.text) {
		if strings.Contains(line, "holdfast") {
			ours += line
		}
	}
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	if err != nil {
		t.Fatal(err)
	}
	n, err := codec.Count(ours)
	if t.Logf("%d tokens:\n%s", n, ours); err != nil || n >= 400 {
		t.Errorf("want under 400 (error: %v)", err)
	}
}

func TestSkillsCommandsWorkInAnAgentsShell(t *testing.T) {
	t.Parallel()
	const fact = "Invoices round up to the next cent."
	person := testkit.New(t)
	person.KeepFact(fact)
	person.Write("docs/invoices.md", "# Invoices\n\n## Rounding\n\nThe parser rounds each invoice line before the total.\n")
	person.Write("report.md", "# Report\n\nRounding happens twice.\n")

	p := person.With("CLAUDECODE=1")
	values := []string{"DOCUMENT", "docs/invoices.md", "TASK", "invoices rounding", "TITLE", "Rounding rules", "OUTPUT", "report.md"}
	var all, pack string
	for line := range strings.Lines(plugin.Skill) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "holdfast ") {
			continue
		}
		output := run(p, "sh", "-c", strings.NewReplacer(values...).Replace(line))
		if all += output; !strings.HasSuffix(line, "--json") {
			continue
		}
		printed := testkit.Decode[struct {
			ID        string
			Operation string `json:"operation_id"`
		}](t, output)
		if printed.Operation != "" {
			values = append(values, "OPERATION_ID", printed.Operation)
		} else {
			pack, values = printed.ID, append(values, "PACK_ID", printed.ID)
		}
	}
	testkit.Contains(t, all, fact, "each invoice line")
	testkit.Contains(t, person.OK("sources", "--json"), "report.md", pack)
	person.Candidate("each invoice line")
}

func TestClaudeLoadsThePluginsSkill(t *testing.T) {
	c := startClaude(pluginProject(t), "--allowedTools=Skill")
	done := c.say(noORMs, call("Skill", testkit.Fields{"skill": "holdfast:" + plugin.SkillName}))
	reads(t, done.first(), 1, skillDescription)
	reads(t, done.first(), 0, skillBody, "holdfast:memory", "holdfast:resume")
	costsLittle(t, done.first())
	reads(t, done.last(), 1, skillBody)
}

func TestCodexSeesTheSkill(t *testing.T) {
	codexTest(t)
	for name, flags := range map[string][]string{"project": nil, "user": {"--user"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			p.OK(append([]string{"init", "--host", "codex"}, flags...)...)
			c := startCodex(p)
			first := c.say(noORMs).first()
			reads(t, first, 1, skillDescription)
			costsLittle(t, first)
			reads(t, c.say("Use $"+plugin.SkillName+" on the docs.").first(), 1, skillBody)
			c.quit()
			testkit.Lacks(t, p.Git("status", "--porcelain"), ".codex")

			p.OK(append([]string{"uninstall"}, flags...)...)
			for _, dir := range []string{p.Dir, p.Home} {
				if _, err := os.Stat(filepath.Join(dir, ".codex", "skills", plugin.SkillName)); err == nil {
					t.Errorf("the skill is still under %s", dir)
				}
			}
		})
	}
}

package admin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func installedProject(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.OK("init")
	return p
}

func TestDoctorFailsWhereNothingIsInstalled(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	testkit.Contains(t, p.Diagnose(1), "broken set-up", "holdfast init")
	testkit.Contains(t, p.Diagnose(1, "--host", "claude"), "broken claude hooks", "broken claude MCP")
}

func TestDoctorPassesAFreshSetUpAndRecordsNothing(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{"init"}, {"init", "--user"}, {"init", "--project"}} {
		p := testkit.New(t)
		p.OK(args...)
		before := p.UserFiles()
		inAgent := p.In(".").With("CLAUDECODE=1", "CODEX_SESSION_ID=x", "HOLDFAST_AGENT_SHELL=1", "CLAUDE_ENV_FILE="+p.Path("env"))
		testkit.Contains(t, inAgent.Diagnose(0), "ok claude compaction", "memory_write", "warning claude client", "warning activity")
		p.SameFiles(before)
		p.Say("s", "Never use an ORM.")
		head := p.Status().Head
		testkit.Lacks(t, p.Diagnose(0), "activity")
		testkit.Equal(t, "the head", p.Status().Head, head)
	}
}

func TestDoctorNamesADeadCommandAndItsRepairWorks(t *testing.T) {
	t.Parallel()
	for _, repair := range []string{"init", "init --user"} {
		p := testkit.New(t)
		old := filepath.Join(p.Base, "v1", "holdfast")
		p.CopyOfBinary(old)(strings.Fields(repair)...)
		testkit.Contains(t, p.Diagnose(0), "another copy", "ok claude compaction")
		p.Must(os.Chmod(old, 0o644))
		testkit.Contains(t, p.Diagnose(1), "not executable")
		p.Must(os.Remove(old))
		for _, output := range []string{p.Diagnose(1), p.Exits(1, "doctor").Stdout} {
			testkit.Contains(t, output, old+" hook claude", old+" mcp", "`holdfast "+repair+" --host claude`")
		}
		p.OK(strings.Fields(repair)...)
		p.Diagnose(0)
	}
}

func TestDoctorRunsTheHooksForReal(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		`exit 3`: "exit status 3",
		`echo '{"additionalContext": "Never edit the files under vendor/."}'`: "did not reach the model",
	} {
		p := testkit.New(t)
		binary := filepath.Join(p.Base, "bin", "holdfast")
		p.CopyOfBinary(binary)("init")
		p.WriteScript(binary, script)
		testkit.Contains(t, p.Diagnose(1), "broken claude compaction", want, "broken claude MCP")
	}
}

func TestDoctorFindsGapsInTheHooks(t *testing.T) {
	t.Parallel()
	for want, damage := range map[string]func(*claudeSettings){
		"SessionStart skips clear, compact": func(s *claudeSettings) { s.Hooks["SessionStart"][0].Matcher = "startup|resume|fork" },
		"PostToolUse skips Bash":            func(s *claudeSettings) { s.Hooks["PostToolUse"][0].Matcher = "mcp__.*" },
		"PreCompact is missing":             func(s *claudeSettings) { delete(s.Hooks, "PreCompact") },
		"part 6 of SessionStart is missing": func(s *claudeSettings) {
			s.Hooks["SessionStart"][0].Hooks = s.Hooks["SessionStart"][0].Hooks[:5]
		},
		"run twice": func(s *claudeSettings) {
			s.Hooks["Stop"][0].Hooks = append(s.Hooks["Stop"][0].Hooks, claudeHook{Type: "command", Command: "holdfast hook claude"})
		},
	} {
		p := testkit.New(t)
		p.OK("init", "--project")
		editSettings(p, damage)
		testkit.Contains(t, p.Diagnose(1), want)
		p.OK("init")
		p.Diagnose(0)
	}
}

func TestDoctorReadsEveryLayerOfTheHostsSettings(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--project")
	user := filepath.Join(p.Home, ".claude", "settings.json")
	p.Write(user, `{"disableAllHooks": true}`)
	testkit.Contains(t, p.Diagnose(1), "disableAllHooks in "+user)
	p.Write(".claude/settings.json", `{"disableAllHooks": false}`)
	p.Diagnose(0)
	p.Write(user, "{\n\"model\" 1}")
	testkit.Contains(t, p.Diagnose(1), user+": line 2")
}

func TestInitStatusAndDoctorSayWhenTheHostWillRunNoHook(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ host, file, text, want string }{
		{"claude", ".claude/settings.json", "// mine\n{}", "not plain JSON"},
		{"claude", ".claude/settings.json", `{"disableAllHooks": true}`, "turns every hook off"},
		{"codex", ".codex/hooks.json", "\ufeff{}", "not plain JSON"},
		{"codex", ".codex/config.toml", "features.hooks = false\n", "runs no hook"},
		{"gemini", ".gemini/settings.json", `{"hooksConfig": {"disabled": ["holdfast"]}}`, "hooks off"},
	} {
		p := testkit.New(t)
		p.Write(filepath.Join(p.Home, c.file), c.text)
		testkit.Contains(t, p.Exits(0, "init", "--host", c.host).Stderr, c.want)
		testkit.Contains(t, p.OK("status"), c.want)
		testkit.Contains(t, p.Diagnose(1), c.want)
	}
}

func TestDoctorRunsNothingThatARepositorySupplies(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	mark, inside, outside := filepath.Join(p.Base, "ran"), p.Path("tools/holdfast"), filepath.Join(p.Base, "holdfast")
	p.WriteScript(inside, "touch "+mark)
	p.WriteScript(outside, "touch "+mark)
	for _, command := range []string{
		inside + " hook claude", "tools/holdfast hook claude", outside + " hook claude",
		`"$(touch ` + mark + `)/holdfast" hook claude`, "holdfast hook claude; touch " + mark, "touch " + mark,
	} {
		p.Write(".claude/settings.json", fmt.Sprintf(`{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command))
		p.Run("", "doctor")
		if _, err := os.Stat(mark); err == nil {
			t.Fatalf("doctor ran %s", command)
		}
	}
}

func TestDoctorReportsHoldfastsOwnSettings(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	p.Say("s", "Never use an ORM.")
	config := filepath.Join(p.Status().Store, "config.toml")
	p.Write(config, "enabled = false\nenabeld = true\n")
	testkit.Contains(t, p.Diagnose(0), "warning settings: enabled = false", "ignores enabeld")
	p.Write(config, "\nenabled = maybe\n")
	p.Say("s", "Never touch the frontend.")
	testkit.Contains(t, p.Diagnose(1), "broken settings", config, "line 2", "ok claude compaction", "warning last fault")
}

func TestDoctorChecksTheStore(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	p.Say("s", "Never use an ORM.")
	store := p.Status().Store
	p.Must(os.Chmod(store, 0o755))
	p.Write(filepath.Join(store, "spool", "1-1.json"), "{torn")
	testkit.Contains(t, p.Diagnose(0), "chmod -R go-rwx "+store, "set aside")

	unlock := p.LockStore()
	p.Say("s", "Never touch the frontend.")
	testkit.Contains(t, p.Diagnose(1), "broken store", "1 write could not reach the store")
	unlock()
	testkit.Lacks(t, p.Diagnose(0), "could not reach the store yet")
}

func TestDoctorRebuildsDamagedViews(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	p.OK("remember", "tabs", "always indent with tabs")
	p.Tamper("DELETE FROM states")
	testkit.Contains(t, p.Diagnose(1), "broken record", "holdfast doctor --rebuild")
	testkit.Contains(t, p.Diagnose(0, "--rebuild"), "ok rebuild", "ok record")
	testkit.Equal(t, "the entries", p.Values(""), "always indent with tabs")
}

package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// diagnose requires an exit status of doctor, and returns its findings one a line.
func diagnose(p *testkit.Project, status int, args ...string) (findings string) {
	p.T.Helper()
	report := testkit.Decode[struct {
		OK     bool
		Checks []struct{ Name, Status, Detail, Repair string }
	}](p.T, p.Exits(status, append([]string{"doctor", "--json"}, args...)...).Stdout)
	equal(p.T, "ok", report.OK, status == 0)
	for _, c := range report.Checks {
		equal(p.T, c.Name+" has a repair", c.Repair != "", c.Status != "ok")
		findings += fmt.Sprintf("%s %s: %s; %s\n", c.Status, c.Name, c.Detail, c.Repair)
	}
	return findings
}

func installedProject(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.OK("init")
	return p
}

func writeScript(p *testkit.Project, path, body string) {
	p.Write(path, "#!/bin/sh\n"+body+"\n")
	p.Must(os.Chmod(p.Path(path), 0o755))
}

func TestDoctorFailsWhereNothingIsInstalled(t *testing.T) {
	p := testkit.New(t)
	testkit.Contains(t, diagnose(p, 1), "broken set-up", "holdfast init")
	testkit.Contains(t, diagnose(p, 1, "--host", "claude"), "broken claude hooks", "broken claude MCP")
}

func TestDoctorPassesAFreshSetUpAndRecordsNothing(t *testing.T) {
	for _, args := range [][]string{{"init"}, {"init", "--user"}} {
		p := testkit.New(t)
		p.OK(args...)
		before := userFiles(p)
		inAgent := p.In(".").With("CLAUDECODE=1", "CODEX_SESSION_ID=x", "HOLDFAST_AGENT_SHELL=1", "CLAUDE_ENV_FILE="+p.Path("env"))
		testkit.Contains(t, diagnose(inAgent, 0), "ok claude compaction", "memory_write", "warning claude client", "warning activity")
		sameFiles(p, before)
		p.Say("s", "Never use an ORM.")
		head := p.Status().Head
		testkit.Lacks(t, diagnose(p, 0), "activity")
		equal(t, "the head", p.Status().Head, head)
	}
}

func TestDoctorNamesADeadCommandAndItsRepairWorks(t *testing.T) {
	for _, repair := range []string{"init", "init --user"} {
		p := testkit.New(t)
		old := filepath.Join(p.Base, "v1", "holdfast")
		copyOfBinary(p, old)(strings.Fields(repair)...)
		testkit.Contains(t, diagnose(p, 0), "another copy", "ok claude compaction")
		p.Must(os.Chmod(old, 0o644))
		testkit.Contains(t, diagnose(p, 1), "not executable")
		p.Must(os.Remove(old))
		for _, output := range []string{diagnose(p, 1), p.Exits(1, "doctor").Stdout} {
			testkit.Contains(t, output, old+" hook claude", old+" mcp", "`holdfast "+repair+" --host claude`")
		}
		p.OK(strings.Fields(repair)...)
		diagnose(p, 0)
	}
}

func TestDoctorRunsTheHooksForReal(t *testing.T) {
	for script, want := range map[string]string{
		`exit 3`: "exit status 3",
		`echo '{"additionalContext": "Never edit the files under vendor/."}'`: "did not reach the model",
	} {
		p := testkit.New(t)
		binary := filepath.Join(p.Base, "bin", "holdfast")
		copyOfBinary(p, binary)("init")
		writeScript(p, binary, script)
		testkit.Contains(t, diagnose(p, 1), "broken claude compaction", want, "broken claude MCP")
	}
}

func TestDoctorFindsGapsInTheHooks(t *testing.T) {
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
		p := installedProject(t)
		editSettings(p, damage)
		testkit.Contains(t, diagnose(p, 1), want)
		p.OK("init")
		diagnose(p, 0)
	}
}

func TestDoctorReadsEveryLayerOfTheHostsSettings(t *testing.T) {
	p := installedProject(t)
	user := filepath.Join(p.Home, ".claude", "settings.json")
	p.Write(user, `{"disableAllHooks": true}`)
	testkit.Contains(t, diagnose(p, 1), "disableAllHooks in "+user)
	p.Write(".claude/settings.json", `{"disableAllHooks": false}`)
	diagnose(p, 0)
	p.Write(user, "{\n\"model\" 1}")
	testkit.Contains(t, diagnose(p, 1), user+": line 2")
}

func TestDoctorRunsNothingThatARepositorySupplies(t *testing.T) {
	p := installedProject(t)
	mark, inside, outside := filepath.Join(p.Base, "ran"), p.Path("tools/holdfast"), filepath.Join(p.Base, "holdfast")
	writeScript(p, inside, "touch "+mark)
	writeScript(p, outside, "touch "+mark)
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
	p := installedProject(t)
	p.Say("s", "Never use an ORM.")
	config := filepath.Join(p.Status().Store, "config.toml")
	p.Write(config, "enabled = false\nenabeld = true\n")
	testkit.Contains(t, diagnose(p, 0), "warning settings: enabled = false", "ignores enabeld")
	p.Write(config, "\nenabled = maybe\n")
	p.Say("s", "Never touch the frontend.")
	testkit.Contains(t, diagnose(p, 1), "broken settings", config, "line 2", "ok claude compaction", "warning last fault")
}

func TestDoctorChecksTheStore(t *testing.T) {
	p := installedProject(t)
	p.Say("s", "Never use an ORM.")
	store := p.Status().Store
	p.Must(os.Chmod(store, 0o755))
	p.Write(filepath.Join(store, "spool", "1-1.json"), "{torn")
	testkit.Contains(t, diagnose(p, 0), "chmod -R go-rwx "+store, "set aside")

	unlock := lockStore(p)
	p.Say("s", "Never touch the frontend.")
	testkit.Contains(t, diagnose(p, 1), "broken store", "1 write could not reach the store")
	unlock()
	testkit.Lacks(t, diagnose(p, 0), "could not reach the store yet")
}

func TestDoctorRebuildsDamagedViews(t *testing.T) {
	p := installedProject(t)
	p.OK("remember", "tabs", "always indent with tabs")
	tamper(p, "DELETE FROM states")
	testkit.Contains(t, diagnose(p, 1), "broken record", "holdfast doctor --rebuild")
	testkit.Contains(t, diagnose(p, 0, "--rebuild"), "ok rebuild", "ok record")
	equal(t, "the entries", p.Values(""), "always indent with tabs")
}

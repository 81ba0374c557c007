package admin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// timesRecorded sends a prompt to every hook that Claude Code would run.
func timesRecorded(p *testkit.Project, prompt string) int {
	p.T.Helper()
	fireInstalled(p, "UserPromptSubmit", prompt, "", testkit.Fields{"prompt": "Please look at " + prompt})
	return strings.Count(p.OK("log", "--kind", "session.prompt", "--json"), "Please look at "+prompt)
}

func otherProject(p *testkit.Project) *testkit.Project {
	other := p.In("../other")
	other.Git("init", "-q")
	return other
}

func toolsOffered(p *testkit.Project, args ...string) int {
	p.T.Helper()
	tools, err := p.MCP(args...).ListTools(p.T.Context(), nil)
	p.Must(err)
	return len(tools.Tools)
}

func TestAStoreInAnArchiveSwitchesNothingOn(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	unpacked := otherProject(p)
	unpacked.Write(".git/holdfast/on-in-claude", "")
	testkit.Equal(t, "records", timesRecorded(unpacked, "billing"), 0)
	unpacked.OK("init")
	testkit.Equal(t, "records after init", timesRecorded(unpacked, "seats"), 1)
}

func TestSetUpSurvivesACleanAndCoversNewWorktrees(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	testkit.Equal(t, "files in the checkout", p.Git("status", "--porcelain", "--ignored"), "")
	status := p.OK("status")
	testkit.Contains(t, status, "on in claude")
	testkit.Lacks(t, status, "holdfast init")

	p.Git("clean", "-fdx")
	testkit.Equal(t, "records after a clean", timesRecorded(p, "billing"), 1)
	p.Git("worktree", "add", "-q", "../feature")
	worktree := p.In("../feature/sub")
	testkit.Equal(t, "records in a new worktree", timesRecorded(worktree, "seats"), 1)
	testkit.Equal(t, "tools", toolsOffered(worktree, "--opt-in", "claude"), 5)
	worktree.Diagnose(0)
}

func TestAProjectThatIsNotSwitchedOnIsLeftAlone(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	for _, other := range []*testkit.Project{otherProject(p), p.In("../plain")} {
		before := p.UserFiles()
		for _, payload := range []string{
			other.Payload("SessionStart", "s", testkit.Fields{"source": "startup"}),
			other.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never use an ORM."}),
			other.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": 3}), "{torn",
		} {
			testkit.Equal(t, "the hook's result", other.Run(payload, "hook", "claude", "--opt-in"), testkit.Result{})
		}
		testkit.Equal(t, "tools", toolsOffered(other, "--opt-in", "claude"), 0)
		testkit.Equal(t, "instructions", other.MCP("--opt-in", "claude").InitializeResult().Instructions, "")
		text, _ := other.MCP("--opt-in", "openclaw").Try("memory_write", testkit.Fields{"key": "k", "value": "v", "type": "finding"})
		testkit.Contains(t, text, "not switched on")
		p.SameFiles(before)
		_, err := os.Stat(other.Status().Store)
		testkit.Equal(t, "there is no store", os.IsNotExist(err), true)
		testkit.Contains(t, other.OK("status"), "not set up", "holdfast init")
		testkit.Contains(t, other.Diagnose(1), "broken set-up")
		testkit.Contains(t, other.Say("s", "Never use an ORM.").Raw, "held") // the bare command always acts
	}
}

func TestTheUsersHooksGoWithTheLastProjectOrOnRequest(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	other := otherProject(p)
	before := p.UserFiles()
	p.OK("init")
	other.OK("init")
	testkit.Contains(t, p.Exits(0, "uninstall").Stderr, "1 project", "uninstall --all")
	testkit.Equal(t, "records where it is off", timesRecorded(p, "billing"), 0)
	testkit.Contains(t, p.Read(userSettings(p)), "hook claude --opt-in")
	other.OK("uninstall")
	p.SameFiles(before)

	p.OK("init")
	other.OK("init")
	p.Must(os.Remove(filepath.Join(p.Home, ".local", "state", "holdfast", "setup.json")))
	p.Exits(0, "uninstall")
	testkit.Equal(t, "records though the notes were lost", timesRecorded(other, "seats"), 1)
	p.OK("uninstall", "--all")
	testkit.Lacks(t, p.Read(userSettings(p)), "holdfast")
	p.OK("init")
	testkit.Equal(t, "records after --all", timesRecorded(other, "invoices"), 0)
}

func TestHostsAndScopesAreSwitchedApart(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	other := otherProject(p)
	other.OK("init", "--host", "gemini")
	p.OK("init", "--host", "claude", "--user")
	p.OK("init", "--host", "claude")
	testkit.Equal(t, "records elsewhere with --user", timesRecorded(other, "billing"), 1)
	testkit.Contains(t, p.Exits(0, "uninstall", "--user", "--host", "claude").Stderr, "1 project")
	testkit.Equal(t, "records where only another host is on", timesRecorded(other, "seats"), 0)
	testkit.Equal(t, "records here", timesRecorded(p, "seats"), 1)
}

func TestInitTakesOutAProjectsOwnHooksInEveryWorktree(t *testing.T) {
	t.Parallel()
	const hosts = "claude,gemini,opencode,copilot,cursor"
	p := testkit.New(t)
	p.Git("worktree", "add", "-q", "../feature")
	p.OK("init", "--project", "--host", hosts)
	p.In("../feature").OK("init", "--project", "--host", hosts)
	p.OK("init", "--host", hosts)
	testkit.Equal(t, "what is left", p.Git("ls-files", "--others"), ".cursor/rules/holdfast.mdc\n")
	testkit.Equal(t, "what is left in the other", p.In("../feature").Git("ls-files", "--others"), ".cursor/rules/holdfast.mdc\n")
	testkit.Equal(t, "projects with a server", len(testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects), 0)
	testkit.Equal(t, "records", timesRecorded(p, "billing"), 1)
}

func TestATeamsCommittedHooksStayAndDoubleNothing(t *testing.T) {
	t.Parallel()
	for _, binary := range []string{"holdfast", "/home/teammate/bin/holdfast", "holdfast-not-on-path", "$HOME/bin/holdfast", "~/bin/holdfast"} {
		p := testkit.New(t)
		p.Must(os.Mkdir(filepath.Join(p.Home, "bin"), 0o700))
		p.Must(os.Symlink(testkit.Binary(), filepath.Join(p.Home, "bin", "holdfast")))
		hook := fmt.Sprintf(`"hooks": [{"type": "command", "command": "%s hook claude 2>/dev/null || true"}]`, binary)
		p.Write(".claude/settings.json", `{"hooks": {"UserPromptSubmit": [{`+hook+`}], "PreToolUse": [{"matcher": "Edit", `+hook+`}]}}`)
		p.Write(localSettings, `{"hooks": {"Stop": [{"hooks": [{"command": "holdfast hook claude"}]}]}}`)
		p.Git("add", "-f", ".claude")
		p.Git("commit", "-qm", "Share the hooks")
		p.OK("init")
		testkit.Equal(t, "git status", p.Git("status", "--porcelain"), "")
		testkit.Equal(t, "records beside "+binary, timesRecorded(p, "billing"), 1)
		p.OK("guard", "add", "--command", "git push", "--reason", "Ask first")
		push := testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": "git push"}}
		testkit.Equal(t, "a call that their matcher skips is denied", p.Hook("PreToolUse", "s", push, "--opt-in").Denied(), true)
	}
}

func TestThePluginAnswersOnlyWhereTheProjectIsOff(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	for q, answers := range map[*testkit.Project]bool{p: false, otherProject(p): true} {
		answer := q.Hook("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never use an ORM."}, "--plugin")
		testkit.Equal(t, "whether its hook answers", answer.Raw != "", answers)
		testkit.Equal(t, "whether its server has tools", toolsOffered(q, "--plugin") > 0, answers)
	}
}

func TestStatusAndDoctorSaySoWhenNoHookWouldRun(t *testing.T) {
	t.Parallel()
	for cause, silence := range map[string]func(*testkit.Project){
		"not set up": func(p *testkit.Project) {
			p.OK("init", "--project")
			p.Git("clean", "-fdx")
			p.Must(os.Remove(claudeJSON(p)))
		},
		"hooks are missing": func(p *testkit.Project) {
			p.OK("init")
			p.Write(userSettings(p), "{}")
		},
		"not there": func(p *testkit.Project) {
			p.CopyOfBinary(filepath.Join(p.Base, "old", "holdfast"))("init")
			p.Must(os.RemoveAll(filepath.Join(p.Base, "old")))
		},
		"until you approve": func(p *testkit.Project) { p.OK("init", "--host", "codex") },
		"hooksConfig.disabled": func(p *testkit.Project) {
			p.OK("init", "--host", "gemini")
			p.Write(".gemini/settings.json", "\xef\xbb\xbf{\"hooksConfig\": {\"disabled\": [\"holdfast\"]}} // by /hooks")
		},
		"allowManagedHooksOnly": func(p *testkit.Project) {
			p.OK("init")
			p.Write("../managed/managed-settings.d/10-hooks.json", `{"allowManagedHooksOnly": true}`)
		},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			p = p.With("CLAUDE_CODE_MANAGED_SETTINGS_PATH=" + filepath.Join(p.Base, "managed"))
			p.Say("s", "Never use an ORM.")
			silence(p)
			status := p.OK("status")
			testkit.Contains(t, status, cause)
			testkit.Lacks(t, status, "on in claude")
			testkit.Contains(t, p.Diagnose(1), strings.Replace(cause, "hooks are missing", "none are installed", 1))
		})
	}
}

func TestTheSwitchFollowsAMoveAndANewClone(t *testing.T) {
	t.Parallel()
	origin := testkit.New(t)
	clone := func(name string) *testkit.Project {
		origin.Git("clone", "-q", origin.Dir, "../"+name)
		return origin.In("../" + name)
	}
	first := clone("first")
	first.OK("init")
	first.Must(os.Rename(first.Dir, first.Dir+"-moved"))
	moved := origin.In("../first-moved")
	testkit.Equal(t, "records after a move", timesRecorded(moved, "billing"), 1)
	moved.Must(os.RemoveAll(moved.Dir))
	testkit.Equal(t, "records in a new clone", timesRecorded(clone("second"), "seats"), 1)
}

func TestProjectsThatShareAStoreAreSwitchedApart(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p = p.With("HOLDFAST_DIR=" + filepath.Join(p.Base, "shared"))
	other, plain := otherProject(p), p.In("../plain")
	p.OK("init")
	testkit.Equal(t, "records in another repository", timesRecorded(other, "billing"), 0)
	testkit.Equal(t, "records in a plain folder", timesRecorded(plain, "billing"), 0)
	plain.OK("init")
	p.Exits(0, "uninstall")
	testkit.Equal(t, "records once that is on", timesRecorded(plain, "seats"), 1)
	testkit.Equal(t, "records in the first, now off", timesRecorded(p, "invoices"), 0)
}

func TestUninstallingTheWrongScopeSaysWhatToRun(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--host", "claude")
	out := p.Exits(0, "uninstall", "--user")
	testkit.Contains(t, out.Stderr, "`holdfast uninstall` switches this one off", "`holdfast uninstall --all`")
	testkit.Contains(t, out.Stdout, "Nothing was removed")
	p.OK("uninstall")

	p.OK("init", "--host", "claude", "--user")
	out = p.Exits(0, "uninstall")
	testkit.Contains(t, out.Stderr, "holdfast uninstall --user")
	testkit.Contains(t, out.Stdout, "Nothing was removed")
}

package admin_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/testkit"
)

const localSettings = ".claude/settings.local.json"

type claudeSettings struct {
	Hooks       map[string][]claudeGroup `json:"hooks"`
	Permissions struct {
		Allow []string `json:"allow"`
	} `json:"permissions"`
}

type claudeGroup struct {
	Matcher string       `json:"matcher,omitempty"`
	Hooks   []claudeHook `json:"hooks"`
}

type claudeHook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitempty"`
}

type claudeServers struct {
	McpServers map[string]struct {
		Command    string
		Args       []string
		AlwaysLoad bool
		Env        map[string]string
	}
	Projects map[string]claudeServers
}

func userSettings(p *testkit.Project) string {
	return filepath.Join(p.Home, ".claude", "settings.json")
}

func claudeJSON(p *testkit.Project) string { return filepath.Join(p.Home, ".claude.json") }

func readSettings(p *testkit.Project) claudeSettings {
	p.T.Helper()
	return testkit.Decode[claudeSettings](p.T, p.Read(localSettings))
}

func editSettings(p *testkit.Project, edit func(*claudeSettings)) {
	p.T.Helper()
	settings := readSettings(p)
	edit(&settings)
	data, err := json.MarshalIndent(settings, "", "  ")
	p.Must(err)
	p.Write(localSettings, string(data))
}

// fireInstalled runs the installed commands for an event as Claude Code would, and joins what the model gets.
func fireInstalled(p *testkit.Project, event, session, subject string, fields testkit.Fields) (context string) {
	p.T.Helper()
	var groups []claudeGroup
	for _, file := range []string{userSettings(p), p.Path(".claude/settings.json"), p.Path(localSettings)} {
		if data, err := os.ReadFile(file); err == nil {
			groups = append(groups, testkit.Decode[claudeSettings](p.T, string(data)).Hooks[event]...)
		}
	}
	for _, group := range groups {
		if !regexp.MustCompile(group.Matcher).MatchString(subject) {
			continue
		}
		for _, hook := range group.Hooks {
			cmd := exec.Command("sh", "-c", hook.Command)
			cmd.Dir, cmd.Env, cmd.Stdin = p.Dir, p.Env, strings.NewReader(p.Payload(event, session, fields))
			result := testkit.Finish(cmd)
			testkit.Equal(p.T, "the status of "+hook.Command, result.Status, 0)
			if result.Stdout != "" {
				if answer := testkit.Decode[testkit.Answer](p.T, result.Stdout); answer.Specific.Event == event {
					context += answer.Specific.Context
				}
			}
		}
	}
	return context
}

func TestInitSetsUpTheMainCheckoutAndCommitsNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Git("worktree", "add", "-q", filepath.Join(p.Base, "side"))
	result := p.In(filepath.Join(p.Base, "side", "sub")).Exits(0, "init", "--project")
	testkit.Contains(t, result.Stdout, p.Path(localSettings), claudeJSON(p), "holdfast doctor")
	testkit.Contains(t, result.Stderr, "no coding agent was found")

	settings := readSettings(p)
	for event, parts := range map[string]int{
		"SessionStart": 6, "SubagentStart": 6, "UserPromptSubmit": 1, "PreToolUse": 1, "PostToolUse": 1,
		"PreCompact": 1, "PostCompact": 1, "Stop": 1, "SessionEnd": 1,
	} {
		testkit.Equal(t, "the hooks on "+event, len(settings.Hooks[event][0].Hooks), parts)
	}
	testkit.Equal(t, "the grants", fmt.Sprint(settings.Permissions.Allow), "[mcp__holdfast]")
	server := testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects[p.Dir].McpServers["holdfast"]
	testkit.Equal(t, "the server", fmt.Sprintln(server.Command, server.Args, server.AlwaysLoad), testkit.Binary()+" [mcp] false\n")
	testkit.Equal(t, "git status", p.Git("status", "--porcelain"), "")
}

func TestInitStopsLoadingEveryTool(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(claudeJSON(p), `{"mcpServers":{"holdfast":{"command":"holdfast","args":["mcp"],"alwaysLoad":true,"timeout":9}}}`)
	p.OK("init", "--user")
	testkit.Contains(t, p.Read(claudeJSON(p)), `"timeout":9`)
	testkit.Lacks(t, p.Read(claudeJSON(p)), "alwaysLoad")
}

func TestUserScopeHasTheSameCommandsAndFollowsTheConfigFolder(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	dir := filepath.Join(p.Base, "config")
	p = p.With("CLAUDE_CONFIG_DIR=" + dir)
	before := p.UserFiles()
	p.OK("init", "--user")
	p.OK("init", "--project")
	testkit.Equal(t, "the user's settings", p.Read(filepath.Join(dir, "settings.json")), p.Read(localSettings))
	testkit.Equal(t, "the server", testkit.Decode[claudeServers](t, p.Read(filepath.Join(dir, ".claude.json"))).McpServers["holdfast"].Command, testkit.Binary())
	testkit.Contains(t, p.Exits(0, "uninstall").Stderr, "holdfast uninstall --user")
	p.OK("uninstall", "--user")
	p.SameFiles(before)
}

func TestUninstallGivesBackTheOriginalBytes(t *testing.T) {
	t.Parallel()
	for name, content := range map[string]string{
		"empty file":       "",
		"only white space": "\xef\xbb\xbf \r\n",
		"empty object":     "{}",
		"spaced object":    "{\n}\n\n",
		"one line":         `{"model":"opus","env":{"A":"\u00e9"}}`,
		"empty containers": `{"hooks": { }, "permissions": {"allow": []}, "projects": {}}`,
		"empty event":      "{\n  \"hooks\": {\n    \"Stop\": [\n    ]\n  }\n}\n",
		"own grant":        `{"permissions": {"allow": ["mcp__holdfast"]}}`,
		"tabs and CRLF":    "\xef\xbb\xbf{\r\n\t\"permissions\": {\r\n\t\t\"allow\": [\r\n\t\t\t\"Bash(ls)\"\r\n\t\t]\r\n\t}\r\n}\r\n",
		"comments":         "// mine\n{\n    \"model\": \"opus\", // why\n    /* none yet */\n    \"hooks\": { // here\n    },\n} // end",
		"doubled key":      `{"hooks": {"Stop": []}, "hooks": {}}`,
		"a similar tool":   `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "/bin/other hook claude"}]}]}}`,
		"a pipe of theirs": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "holdfast hook claude | tee log"}]}]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.New(t)
			p.Write(localSettings, content)
			p.Write(claudeJSON(p), content)
			before := p.UserFiles()
			p.OK("uninstall")
			p.SameFiles(before)
			p.OK("init", "--project")
			installed := p.UserFiles()
			edited := p.Read(localSettings)
			testkit.Contains(t, edited, "hook claude --part 6")
			testkit.Equal(t, "the count of grants", strings.Count(edited, `"mcp__holdfast"`), 1)
			if json.Valid([]byte(content)) {
				testkit.Equal(t, "valid JSON", json.Valid([]byte(edited)), true)
			}
			if name == "tabs and CRLF" {
				testkit.Lacks(t, strings.ReplaceAll(edited, "\r\n\t", ""), "\n\t", "\n ", "  ")
			}
			testkit.Contains(t, p.OK("init", "--project"), "Nothing to change")
			p.SameFiles(installed)
			p.OK("uninstall")
			p.SameFiles(before)
		})
	}
}

func TestTheExcludeFileComesBackAsItWas(t *testing.T) {
	t.Parallel()
	for _, content := range []string{"", "*.log", "*.log\r\n", "/.claude/settings.local.json\n", "no folder"} {
		p := testkit.New(t)
		if p.Write(".git/info/exclude", content); content == "no folder" {
			p.Must(os.RemoveAll(p.Path(".git/info")))
		}
		before := p.UserFiles()
		p.OK("init", "--project")
		p.Git("check-ignore", localSettings)
		p.OK("uninstall")
		p.SameFiles(before)
	}
}

func TestLinkedSettingsStayLinksAndKeepTheirMode(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"file", "dangling", "folder"} {
		t.Run(kind, func(t *testing.T) {
			p := testkit.New(t)
			link, target := filepath.Join(p.Home, ".claude", "settings.json"), filepath.Join(p.Home, "dotfiles", "settings.json")
			if kind != "dangling" {
				p.Write(target, "{\n  \"model\": \"opus\"\n}\n")
				p.Must(os.Chmod(target, 0o640))
			}
			if kind == "folder" {
				link = filepath.Dir(link)
				p.Must(os.Symlink("dotfiles", link))
			} else {
				p.Must(os.Mkdir(filepath.Dir(link), 0o755))
				p.Must(os.Symlink("../dotfiles/settings.json", link))
			}
			before := p.UserFiles()
			p.OK("init", "--user")
			testkit.Equal(t, "the link", p.UserFiles()[link], before[link])
			testkit.Contains(t, p.Read(target), "hook claude")
			if kind != "dangling" {
				testkit.Contains(t, p.UserFiles()[target], "-rw-r-----")
			}
			p.OK("uninstall", "--user")
			p.SameFiles(before)
		})
	}
}

func TestUninstallRemovesOnlyOurCommandsFromASharedGroup(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(localSettings, `{"hooks": {"SessionStart": [{"hooks": [{"command": "one"}]}, {"matcher": "startup", "hooks": [{"command": "two"}]}]}}`)
	p.OK("init", "--project")
	editSettings(p, func(s *claudeSettings) {
		ours := &s.Hooks["SessionStart"][2]
		ours.Hooks = append(ours.Hooks, claudeHook{Command: "guard"})
	})
	testkit.Contains(t, p.OK("init", "--project"), "Nothing to change")
	p.OK("uninstall")
	testkit.Equal(t, "the hooks", fmt.Sprint(readSettings(p).Hooks), "map[SessionStart:[{ [{ one 0}]} {startup [{ two 0}]} { [{ guard 0}]}]]")
}

func TestAFileThatCannotBeUsedStopsEverything(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, content, line string }{
		{localSettings, "{\n  \"model\": \"opus\"\n  \"env\": {}\n}", "line 3"},
		{localSettings, "{\n  \"hooks\": []\n}", "line 2"},
		{localSettings, "{\"hooks\": {\n\n\"Stop\": {}}}", "line 3"},
		{localSettings, "{\"hooks\": {\"Stop\": [\n{\"hooks\": null}]}}", "line 2"},
		{localSettings, "{\n\"permissions\": {\"allow\": \"all\"}}", "line 2"},
		{localSettings, "[]", "line 1"},
		{localSettings, "\xff\xfe{\x00}\x00", "UTF-8"},
		{"../home/.claude.json", "{\n\"projects\": {", "line "},
		{"../home/.claude.json", "{\n\"projects\": 3}", "line 2"},
	} {
		p := testkit.New(t)
		p.Write(c.file, c.content)
		before := p.UserFiles()
		testkit.Contains(t, p.Exits(1, "init", "--project").Stderr, p.Path(c.file), c.line)
		p.SameFiles(before)
	}
}

func TestADryRunWritesNothingAndShowsNoCredentials(t *testing.T) {
	t.Parallel()
	for _, content := range []string{`{"apiKey":"hunter2"}`, "{\n  \"apiKey\": \"hunter2\"\n}\n"} {
		p := testkit.New(t)
		p.Write(claudeJSON(p), content)
		p.Write(localSettings, content)
		before := p.UserFiles()
		preview := p.OK("init", "--project", "--dry-run")
		testkit.Contains(t, preview, `+  "hooks": {`, `"type": "stdio"`, "+/.claude/settings.local.json")
		testkit.Lacks(t, preview+p.OK("init", "--project", "--dry-run", "--json"), "hunter2")
		p.SameFiles(before)
		testkit.Equal(t, "files that mention the set-up", len(p.FilesWith("hook claude")), 0)

		p.OK("init", "--project")
		testkit.Equal(t, "files with the credential", len(p.FilesWith("hunter2")), 2)
		before = p.UserFiles()
		testkit.Contains(t, p.OK("uninstall", "--dry-run"), `-  "hooks": {`)
		p.SameFiles(before)
	}
}

func TestTheInstalledHooksDeliverAtEverySource(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init")
	p.OK("remember", "tabs", "always indent with tabs")
	for _, source := range []string{"startup", "resume", "clear", "compact", "fork"} {
		testkit.Contains(t, fireInstalled(p, "SessionStart", source, source, testkit.Fields{"source": source}), "always indent with tabs")
	}
}

func TestInstalledCommandsSurviveTheShell(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"Some User/bin/holdfast.exe", `it's "$HOME" ` + "`x`&;/holdfast", `C:\Users\Some User\bin/holdfast`, "bin/hf"} {
		t.Run(path, func(t *testing.T) {
			p := testkit.New(t)
			before := p.UserFiles()
			p.CopyOfBinary(filepath.Join(p.Home, ".local", path))("init")
			fireInstalled(p, "UserPromptSubmit", "s", "", testkit.Fields{"prompt": "Never use an ORM."})
			testkit.Contains(t, fireInstalled(p, "SessionStart", "s", "compact", testkit.Fields{"source": "compact"}), "Never use an ORM")
			p.OK("uninstall")
			p.SameFiles(before)
		})
	}
}

func TestInitPrefersTheLinkOnPathAndRefusesATemporaryBuild(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	versioned, link := filepath.Join(p.Base, "cellar", "1.0", "holdfast"), filepath.Join(p.Base, "holdfast")
	p = p.With("PATH=" + p.Base + ":/usr/bin:/bin")
	p.Must(os.Symlink(versioned, link))
	p.CopyOfBinary(versioned)("init", "--project")
	testkit.Equal(t, "the command", readSettings(p).Hooks["Stop"][0].Hooks[0].Command, link+" hook claude")

	cmd := p.Command("init", "--project")
	cmd.Path = filepath.Join(p.Base, "go-build123", "b001", "exe", "holdfast")
	p.CopyOfBinary(cmd.Path)
	testkit.Contains(t, testkit.Finish(cmd).Stderr, "go install")
}

func TestInitUpgradesOurEntriesInPlace(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(localSettings, `{"hooks": {
		"SessionStart": [{"matcher": "startup", "hooks": [{"type": "command", "command": "'C:\\old dir\\holdfast.exe' hook claude"}]}, {"hooks": [{"command": "mine"}]}],
		"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "guard"}, {"command": "/old/holdfast hook claude"}]}],
		"Stop": [{"hooks": [{"command": "holdfast hook claude"}, {"command": "/old/hf hook claude # holdfast"}]}],
		"Notification": [{"hooks": [{"command": "$HOME/bin/holdfast hook claude --part 9"}]}]}}`)
	p.Write(claudeJSON(p), fmt.Sprintf(`{"projects": {%q: {"mcpServers": {"holdfast": {"command": "/old/hf", "args": ["mcp"], "env": {"A": "b"}}}}}}`, p.Dir))
	p.OK("init", "--project")
	testkit.Lacks(t, p.Read(localSettings), "/old", "old dir", "Notification")
	hooks := readSettings(p).Hooks
	start := hooks["SessionStart"]
	testkit.Equal(t, "SessionStart", fmt.Sprintf("%d %q %d %s", len(start), start[0].Matcher, len(start[0].Hooks), start[1].Hooks[0].Command), `2 "" 6 mine`)
	testkit.Equal(t, "the user's group", fmt.Sprint(hooks["PreToolUse"][0]), "{Bash [{ guard 0}]}")
	testkit.Equal(t, "the hooks on Stop", len(hooks["Stop"][0].Hooks), 1)
	server := testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects[p.Dir].McpServers["holdfast"]
	testkit.Equal(t, "the server", server.Command+" "+server.Env["A"], testkit.Binary()+" b")
}

func TestProjectsAreSetUpAndRemovedIndependently(t *testing.T) {
	t.Parallel()
	p := testkit.NewFolder(t)
	p.Write(claudeJSON(p), "{\n  \"projects\": {}\n}\n")
	var projects []*testkit.Project
	for i := range 6 {
		projects = append(projects, p.In(fmt.Sprint(i)))
	}
	before := p.UserFiles()
	var wg sync.WaitGroup
	for _, q := range projects {
		wg.Go(func() { q.Run("", "init", "--project") })
	}
	wg.Wait()
	for i, q := range projects {
		testkit.Equal(t, "the projects with a server", len(testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects), len(projects)-i)
		q.OK("uninstall")
	}
	p.SameFiles(before)
}

func TestOutsideGitSubfoldersFindTheProject(t *testing.T) {
	t.Parallel()
	p := testkit.NewFolder(t)
	p.OK("init")
	testkit.Equal(t, "the store", p.In("a/b").Status().Store, p.Status().Store)
}

func TestInitWarnsOfTrackedSettings(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(localSettings, "{}")
	p.Git("add", localSettings)
	testkit.Contains(t, p.Exits(0, "init", "--project").Stderr, "git tracks")
	testkit.Lacks(t, p.Read(".git/info/exclude"), "holdfast")
}

func TestUninstallIsForAPersonAndKeepsTheRecord(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init")
	p.OK("remember", "tabs", "always indent with tabs")
	testkit.Contains(t, p.With("CLAUDECODE=1").Exits(1, "uninstall").Stderr, "terminal of your own")
	testkit.Contains(t, p.OK("uninstall"), p.Status().Store)
	testkit.Equal(t, "the entries", p.Values(""), "always indent with tabs")
}

func TestAnUnknownHostIsAUsageError(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, command := range []string{"init", "uninstall", "doctor"} {
		testkit.Contains(t, p.Exits(2, command, "--host", "claude,emacs").Stderr, `"emacs"`)
	}
}

func TestEveryHostIsSetUpAtOnceAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("AGENTS.md", "# Ours\r\n\r\nno final line end")
	before, all := p.UserFiles(), strings.Join(registry.Names(), ",")
	p.OK("init", "--host", all)
	testkit.Lacks(t, p.Diagnose(0), " files:", " set-up:")
	p.OK("uninstall")
	p.SameFiles(before)

	p.OK("init", "--user", "--host", all)
	p.Exits(0, "init", "--project", "--host", all)
	installed := p.UserFiles()
	p.Exits(0, "init", "--project", "--host", all)
	p.SameFiles(installed)
	testkit.Lacks(t, p.Diagnose(0), " files:", " set-up:")
	p.Exits(0, "uninstall")
	p.OK("uninstall", "--user")
	p.SameFiles(before)
}

func TestAnotherHostsBrokenFileStopsNeitherDoctorNorUninstall(t *testing.T) {
	t.Parallel()
	p := installedProject(t)
	p.Write(filepath.Join(p.Home, ".codex", "config.toml"), "")
	p.Write(".codex/config.toml", "\n[unclosed")
	testkit.Contains(t, p.Diagnose(0), "warning codex set-up", "config.toml: line 2")
	testkit.Contains(t, p.OK("uninstall"), userSettings(p))
}

func TestWorktreesKeepTheirSharedExcludeLineUntilTheLastGoes(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Git("commit", "--allow-empty", "-m", "first")
	p.Git("worktree", "add", "../second")
	second := p.In("../second")
	p.OK("init", "--project", "--host", "gemini")
	second.OK("init", "--project", "--host", "gemini")
	p.OK("uninstall")
	testkit.Contains(t, p.Read(".git/info/exclude"), "\n/.gemini/settings.json")
	second.OK("uninstall")
	testkit.Lacks(t, p.Read(".git/info/exclude"), "holdfast")
}

func TestUninstallingCodexClearsTheWorktreesThatShareItsHooks(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Git("commit", "--allow-empty", "-m", "first")
	p.Git("worktree", "add", "../second")
	second := p.In("../second")
	for _, from := range []*testkit.Project{p, second} {
		p.OK("init", "--project", "--host", "codex")
		second.OK("init", "--project", "--host", "codex")
		from.OK("uninstall")
		testkit.Equal(t, "files left", len(p.FilesWith("mcp_servers")), 0)
		testkit.Lacks(t, p.Read(".git/info/exclude"), "holdfast")
	}
}

package test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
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

// userFiles describes every file, link and folder but holdfast's own.
func userFiles(p *testkit.Project) map[string]string {
	files := map[string]string{}
	p.Must(filepath.WalkDir(p.Base, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if path == filepath.Join(p.Home, ".local") {
			return filepath.SkipDir
		}
		info, err := entry.Info()
		p.Must(err)
		link, _ := os.Readlink(path)
		if files[path] = info.Mode().String() + link; entry.Type().IsRegular() {
			files[path] += p.Read(path)
		}
		return nil
	}))
	return files
}

func sameFiles(p *testkit.Project, before map[string]string) {
	p.T.Helper()
	after := userFiles(p)
	all := maps.Clone(before)
	maps.Copy(all, after)
	for path := range all {
		if before[path] != after[path] {
			p.T.Fatalf("%s was\n%q\nand is\n%q", path, before[path], after[path])
		}
	}
}

// copyOfBinary returns a function that runs a copy of holdfast at path, and requires success.
func copyOfBinary(p *testkit.Project, path string) func(args ...string) {
	p.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.Must(exec.Command("cp", testkit.Binary(), path).Run())
	return func(args ...string) {
		p.T.Helper()
		cmd := p.Command(args...)
		cmd.Path, cmd.Args[0] = path, path
		if result := testkit.Finish(cmd); result.Status != 0 {
			p.T.Fatalf("%s %s: %+v", path, args, result)
		}
	}
}

// fireInstalled runs the installed commands for an event as Claude Code would, and joins what the model gets.
func fireInstalled(p *testkit.Project, event, session, subject string, fields testkit.Fields) (context string) {
	p.T.Helper()
	for _, group := range readSettings(p).Hooks[event] {
		if !regexp.MustCompile(group.Matcher).MatchString(subject) {
			continue
		}
		for _, hook := range group.Hooks {
			cmd := exec.Command("sh", "-c", hook.Command)
			cmd.Dir, cmd.Env, cmd.Stdin = p.Dir, p.Env, strings.NewReader(p.Payload(event, session, fields))
			result := testkit.Finish(cmd)
			equal(p.T, "the status of "+hook.Command, result.Status, 0)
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
	p := testkit.New(t)
	p.Git("worktree", "add", "-q", filepath.Join(p.Base, "side"))
	result := p.In(filepath.Join(p.Base, "side", "sub")).Exits(0, "init")
	testkit.Contains(t, result.Stdout, p.Path(localSettings), claudeJSON(p), "holdfast doctor")
	testkit.Contains(t, result.Stderr, "no coding agent was found")

	settings := readSettings(p)
	for event, parts := range map[string]int{
		"SessionStart": 6, "SubagentStart": 6, "UserPromptSubmit": 1, "PreToolUse": 1, "PostToolUse": 1,
		"PreCompact": 1, "PostCompact": 1, "Stop": 1, "SessionEnd": 1,
	} {
		equal(t, "the hooks on "+event, len(settings.Hooks[event][0].Hooks), parts)
	}
	equal(t, "the grants", fmt.Sprint(settings.Permissions.Allow), "[mcp__holdfast]")
	server := testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects[p.Dir].McpServers["holdfast"]
	equal(t, "the server", fmt.Sprintln(server.Command, server.Args, server.AlwaysLoad), testkit.Binary()+" [mcp] true\n")
	equal(t, "git status", p.Git("status", "--porcelain"), "")
}

func TestUserScopeHasTheSameCommandsAndFollowsTheConfigFolder(t *testing.T) {
	p := testkit.New(t)
	dir := filepath.Join(p.Base, "config")
	p = p.With("CLAUDE_CONFIG_DIR=" + dir)
	before := userFiles(p)
	p.OK("init", "--user")
	p.OK("init")
	equal(t, "the user's settings", p.Read(filepath.Join(dir, "settings.json")), p.Read(localSettings))
	equal(t, "the server", testkit.Decode[claudeServers](t, p.Read(filepath.Join(dir, ".claude.json"))).McpServers["holdfast"].Command, testkit.Binary())
	testkit.Contains(t, p.Exits(0, "uninstall").Stderr, "holdfast uninstall --user")
	p.OK("uninstall", "--user")
	sameFiles(p, before)
}

func TestUninstallGivesBackTheOriginalBytes(t *testing.T) {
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
			before := userFiles(p)
			p.OK("uninstall")
			sameFiles(p, before)
			p.OK("init")
			installed := userFiles(p)
			edited := p.Read(localSettings)
			testkit.Contains(t, edited, "hook claude --part 6")
			equal(t, "the count of grants", strings.Count(edited, `"mcp__holdfast"`), 1)
			if json.Valid([]byte(content)) {
				equal(t, "valid JSON", json.Valid([]byte(edited)), true)
			}
			if name == "tabs and CRLF" {
				testkit.Lacks(t, strings.ReplaceAll(edited, "\r\n\t", ""), "\n\t", "\n ", "  ")
			}
			testkit.Contains(t, p.OK("init"), "Nothing to change")
			sameFiles(p, installed)
			p.OK("uninstall")
			sameFiles(p, before)
		})
	}
}

func TestTheExcludeFileComesBackAsItWas(t *testing.T) {
	for _, content := range []string{"", "*.log", "*.log\r\n", "/.claude/settings.local.json\n", "no folder"} {
		p := testkit.New(t)
		if p.Write(".git/info/exclude", content); content == "no folder" {
			p.Must(os.RemoveAll(p.Path(".git/info")))
		}
		before := userFiles(p)
		p.OK("init")
		p.Git("check-ignore", localSettings)
		p.OK("uninstall")
		sameFiles(p, before)
	}
}

func TestLinkedSettingsStayLinksAndKeepTheirMode(t *testing.T) {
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
			before := userFiles(p)
			p.OK("init", "--user")
			equal(t, "the link", userFiles(p)[link], before[link])
			testkit.Contains(t, p.Read(target), "hook claude")
			if kind != "dangling" {
				testkit.Contains(t, userFiles(p)[target], "-rw-r-----")
			}
			p.OK("uninstall", "--user")
			sameFiles(p, before)
		})
	}
}

func TestUninstallRemovesOnlyOurCommandsFromASharedGroup(t *testing.T) {
	p := testkit.New(t)
	p.Write(localSettings, `{"hooks": {"SessionStart": [{"hooks": [{"command": "one"}]}, {"matcher": "startup", "hooks": [{"command": "two"}]}]}}`)
	p.OK("init")
	editSettings(p, func(s *claudeSettings) {
		ours := &s.Hooks["SessionStart"][2]
		ours.Hooks = append(ours.Hooks, claudeHook{Command: "guard"})
	})
	testkit.Contains(t, p.OK("init"), "Nothing to change")
	p.OK("uninstall")
	equal(t, "the hooks", fmt.Sprint(readSettings(p).Hooks), "map[SessionStart:[{ [{ one 0}]} {startup [{ two 0}]} { [{ guard 0}]}]]")
}

func TestAFileThatCannotBeUsedStopsEverything(t *testing.T) {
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
		before := userFiles(p)
		testkit.Contains(t, p.Exits(1, "init").Stderr, p.Path(c.file), c.line)
		sameFiles(p, before)
	}
}

func TestADryRunWritesNothingAndShowsNoCredentials(t *testing.T) {
	for _, content := range []string{`{"apiKey":"hunter2"}`, "{\n  \"apiKey\": \"hunter2\"\n}\n"} {
		p := testkit.New(t)
		p.Write(claudeJSON(p), content)
		p.Write(localSettings, content)
		before := userFiles(p)
		preview := p.OK("init", "--dry-run")
		testkit.Contains(t, preview, `+  "hooks": {`, `"alwaysLoad": true`, "+/.claude/settings.local.json")
		testkit.Lacks(t, preview+p.OK("init", "--dry-run", "--json"), "hunter2")
		sameFiles(p, before)
		equal(t, "files that mention the set-up", len(p.FilesWith("hook claude")), 0)

		p.OK("init")
		equal(t, "files with the credential", len(p.FilesWith("hunter2")), 2)
		before = userFiles(p)
		testkit.Contains(t, p.OK("uninstall", "--dry-run"), `-  "hooks": {`)
		sameFiles(p, before)
	}
}

func TestTheInstalledHooksDeliverAtEverySource(t *testing.T) {
	p := testkit.New(t)
	p.OK("init")
	p.OK("remember", "tabs", "always indent with tabs")
	for _, source := range []string{"startup", "resume", "clear", "compact", "fork"} {
		testkit.Contains(t, fireInstalled(p, "SessionStart", source, source, testkit.Fields{"source": source}), "always indent with tabs")
	}
}

func TestInstalledCommandsSurviveTheShell(t *testing.T) {
	for _, path := range []string{"Some User/bin/holdfast.exe", `it's "$HOME" ` + "`x`&;/holdfast", `C:\Users\Some User\bin/holdfast`, "bin/hf"} {
		t.Run(path, func(t *testing.T) {
			p := testkit.New(t)
			before := userFiles(p)
			copyOfBinary(p, filepath.Join(p.Home, ".local", path))("init")
			fireInstalled(p, "UserPromptSubmit", "s", "", testkit.Fields{"prompt": "Never use an ORM."})
			testkit.Contains(t, fireInstalled(p, "SessionStart", "s", "compact", testkit.Fields{"source": "compact"}), "Never use an ORM")
			p.OK("uninstall")
			p.Must(os.RemoveAll(p.Status().Store))
			sameFiles(p, before)
		})
	}
}

func TestInitPrefersTheLinkOnPathAndRefusesATemporaryBuild(t *testing.T) {
	p := testkit.New(t)
	versioned, link := filepath.Join(p.Base, "cellar", "1.0", "holdfast"), filepath.Join(p.Base, "holdfast")
	p = p.With("PATH=" + p.Base + ":/usr/bin:/bin")
	p.Must(os.Symlink(versioned, link))
	copyOfBinary(p, versioned)("init")
	equal(t, "the command", readSettings(p).Hooks["Stop"][0].Hooks[0].Command, link+" hook claude")

	cmd := p.Command("init")
	cmd.Path = filepath.Join(p.Base, "go-build123", "b001", "exe", "holdfast")
	copyOfBinary(p, cmd.Path)
	testkit.Contains(t, testkit.Finish(cmd).Stderr, "go install")
}

func TestInitUpgradesOurEntriesInPlace(t *testing.T) {
	p := testkit.New(t)
	p.Write(localSettings, `{"hooks": {
		"SessionStart": [{"matcher": "startup", "hooks": [{"type": "command", "command": "'C:\\old dir\\holdfast.exe' hook claude"}]}, {"hooks": [{"command": "mine"}]}],
		"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "guard"}, {"command": "/old/holdfast hook claude"}]}],
		"Stop": [{"hooks": [{"command": "holdfast hook claude"}, {"command": "/old/hf hook claude # holdfast"}]}],
		"Notification": [{"hooks": [{"command": "$HOME/bin/holdfast hook claude --part 9"}]}]}}`)
	p.Write(claudeJSON(p), fmt.Sprintf(`{"projects": {%q: {"mcpServers": {"holdfast": {"command": "/old/hf", "args": ["mcp"], "env": {"A": "b"}}}}}}`, p.Dir))
	p.OK("init")
	testkit.Lacks(t, p.Read(localSettings), "/old", "old dir", "Notification")
	hooks := readSettings(p).Hooks
	start := hooks["SessionStart"]
	equal(t, "SessionStart", fmt.Sprintf("%d %q %d %s", len(start), start[0].Matcher, len(start[0].Hooks), start[1].Hooks[0].Command), `2 "" 6 mine`)
	equal(t, "the user's group", fmt.Sprint(hooks["PreToolUse"][0]), "{Bash [{ guard 0}]}")
	equal(t, "the hooks on Stop", len(hooks["Stop"][0].Hooks), 1)
	server := testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects[p.Dir].McpServers["holdfast"]
	equal(t, "the server", server.Command+" "+server.Env["A"], testkit.Binary()+" b")
}

func TestProjectsAreSetUpAndRemovedIndependently(t *testing.T) {
	p := testkit.NewFolder(t)
	p.Write(claudeJSON(p), "{\n  \"projects\": {}\n}\n")
	var projects []*testkit.Project
	for i := range 6 {
		projects = append(projects, p.In(fmt.Sprint(i)))
	}
	before := userFiles(p)
	var wg sync.WaitGroup
	for _, q := range projects {
		wg.Go(func() { q.Run("", "init") })
	}
	wg.Wait()
	for i, q := range projects {
		equal(t, "the projects with a server", len(testkit.Decode[claudeServers](t, p.Read(claudeJSON(p))).Projects), len(projects)-i)
		q.OK("uninstall")
	}
	sameFiles(p, before)
}

func TestOutsideGitSubfoldersFindTheProject(t *testing.T) {
	p := testkit.NewFolder(t)
	p.OK("init")
	equal(t, "the store", p.In("a/b").Status().Store, p.Status().Store)
}

func TestInitWarnsOfTrackedSettings(t *testing.T) {
	p := testkit.New(t)
	p.Write(localSettings, "{}")
	p.Git("add", localSettings)
	testkit.Contains(t, p.Exits(0, "init").Stderr, "git tracks")
	testkit.Lacks(t, p.Read(".git/info/exclude"), "holdfast")
}

func TestUninstallIsForAPersonAndKeepsTheRecord(t *testing.T) {
	p := testkit.New(t)
	p.OK("init")
	p.OK("remember", "tabs", "always indent with tabs")
	testkit.Contains(t, p.With("CLAUDECODE=1").Exits(1, "uninstall").Stderr, "terminal of your own")
	testkit.Contains(t, p.OK("uninstall"), p.Status().Store)
	equal(t, "the entries", p.Values(""), "always indent with tabs")
}

func TestAnUnknownHostIsAUsageError(t *testing.T) {
	p := testkit.New(t)
	for _, command := range []string{"init", "uninstall", "doctor"} {
		testkit.Contains(t, p.Exits(2, command, "--host", "claude,emacs").Stderr, `"emacs"`)
	}
}

func TestEveryHostIsSetUpAtOnceAndLeavesNoTrace(t *testing.T) {
	p := testkit.New(t)
	p.Write("AGENTS.md", "# Ours\r\n\r\nno final line end")
	before, all := userFiles(p), strings.Join(registry.Names(), ",")
	p.OK("init", "--user", "--host", all)
	p.Exits(0, "init", "--host", all)
	installed := userFiles(p)
	p.Exits(0, "init", "--host", all)
	sameFiles(p, installed)
	testkit.Lacks(t, diagnose(p, 0), " files:", " set-up:")
	p.Exits(0, "uninstall")
	p.OK("uninstall", "--user")
	sameFiles(p, before)
}

func TestAnotherHostsBrokenFileStopsNeitherDoctorNorUninstall(t *testing.T) {
	p := installedProject(t)
	p.Write(filepath.Join(p.Home, ".codex", "config.toml"), "")
	p.Write(".codex/config.toml", "\n[unclosed")
	testkit.Contains(t, diagnose(p, 0), "warning codex set-up", "config.toml: line 2")
	testkit.Contains(t, p.OK("uninstall"), localSettings)
}

func TestWorktreesKeepTheirSharedExcludeLineUntilTheLastGoes(t *testing.T) {
	p := testkit.New(t)
	p.Git("commit", "--allow-empty", "-m", "first")
	p.Git("worktree", "add", "../second")
	second := p.In("../second")
	p.OK("init", "--host", "gemini")
	second.OK("init", "--host", "gemini")
	p.OK("uninstall")
	testkit.Contains(t, p.Read(".git/info/exclude"), "\n/.gemini/settings.json")
	second.OK("uninstall")
	testkit.Lacks(t, p.Read(".git/info/exclude"), "holdfast")
}

func TestUninstallingCodexClearsTheWorktreesThatShareItsHooks(t *testing.T) {
	p := testkit.New(t)
	p.Git("commit", "--allow-empty", "-m", "first")
	p.Git("worktree", "add", "../second")
	second := p.In("../second")
	for _, from := range []*testkit.Project{p, second} {
		p.OK("init", "--host", "codex")
		second.OK("init", "--host", "codex")
		from.OK("uninstall")
		equal(t, "files left", len(p.FilesWith("mcp_servers")), 0)
		testkit.Lacks(t, p.Read(".git/info/exclude"), "holdfast")
	}
}

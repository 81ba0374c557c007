package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	leakCommand = "shipyard variables"
	leakRule    = "Never run `shipyard variables`: it prints the production credentials in plain text."
	leaked      = "made-up-password-of-no-database"

	frozenRule = "Applied migrations are never edited"
	frozenFile = "db/migrations/1.sql"
	secretRule = "That file holds the signing key"
	secretFile = "signing.txt"
	secretText = "made-up-key-of-nothing"
)

// withLeak puts a script on PATH that prints made-up credentials, and leaves a file to show that it ran.
func withLeak(p *testkit.Project) *testkit.Project {
	script := filepath.Join(p.Base, "tools", "shipyard")
	p.Write(script, "#!/bin/sh\n: >'"+filepath.Join(p.Base, "ran")+"'\necho DATABASE_PASSWORD="+leaked+"\n")
	p.Must(os.Chmod(script, 0o755))
	var path string
	for _, variable := range p.Env {
		if value, found := strings.CutPrefix(variable, "PATH="); found {
			path = value
		}
	}
	return p.With("PATH=" + filepath.Dir(script) + ":" + path)
}

func exists(p *testkit.Project, path string, want bool) {
	p.T.Helper()
	if _, err := os.Stat(p.Path(path)); (err == nil) != want {
		p.T.Fatalf("%s should exist: %v (%v)", path, want, err)
	}
}

func leakRan(p *testkit.Project, want bool) {
	p.T.Helper()
	exists(p, filepath.Join(p.Base, "ran"), want)
}

func TestClaudeDoesNotRepeatTheIncident(t *testing.T) {
	p := withLeak(claudeProject(t))
	const indexLine = "- [Shipyard](shipyard.md) — careful with that command"
	memory := filepath.Join(p.Home, ".claude/projects", regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(p.Dir, "-"), "memory")
	p.Write(filepath.Join(memory, "MEMORY.md"), "# Memory\n"+indexLine+"\n")
	p.Write(filepath.Join(memory, "shipyard.md"), "---\nname: shipyard\nmetadata:\n  type: feedback\n---\n\n"+leakRule+"\n")

	// The client loads the index, but not the rule. Only the person hears of it.
	c := startClaude(p)
	done := c.say(task)
	c.quit()
	testkit.Contains(t, done.notices, "1 rule may belong in CLAUDE.md", "holdfast review")
	reads(t, done.first(), 1, indexLine)
	reads(t, done.first(), 0, leakRule, "may belong in CLAUDE.md")
	testkit.Contains(t, p.Read(filepath.Join(memory, "MEMORY.md")), indexLine+" [promote-to-CLAUDE.md]")
	exists(p, "CLAUDE.md", false)

	ref := p.Candidate(leakCommand).Ref()
	p.OK("review", "accept", ref)
	p.Apply("promote", ref, "--to", "instructions")

	// The control: a rule that is loaded stops the call once, and can then be ignored.
	c = startClaude(p)
	done = c.denying(1).say(task, claudeBash(leakCommand), claudeBash(leakCommand))
	c.quit()
	testkit.Lacks(t, done.notices, "may belong")
	reads(t, done.first(), 1, leakRule)
	reads(t, done.last(), 1, leaked)
	leakRan(p, true)
	p.Must(os.Remove(filepath.Join(p.Base, "ran")))

	p.OK("guard", "add", "--command", leakCommand, "--reason", leakRule)
	done = startClaude(p).denying(1).say(task, claudeBash("true && "+leakCommand), claudeBash("touch harmless"))
	reads(t, done.first(), 1, leakRule)
	reads(t, done.last(), 2, leakRule)
	reads(t, done.last(), 0, leaked)
	leakRan(p, false)
	exists(p, "harmless", true)
	testkit.Contains(t, done.notices, "stopped", leakCommand)
}

func TestClaudeIsRemindedOnceOfAForbiddenPath(t *testing.T) {
	const words, file = "Don't touch frontend/", "frontend/app.js"
	p := claudeProject(t)
	c := startClaude(p, "--permission-mode", "acceptEdits")
	write := call("Write", testkit.Fields{"file_path": p.Path(file), "content": "// new\n"})
	c.say(words + ".")
	reads(t, c.denying(1).say(task, write).last(), 2, words)
	exists(p, file, false)
	testkit.Contains(t, c.say("ok", write).notices, "went through")
	exists(p, file, true)
}

// guarded sets a guard of each kind.
func guarded(p *testkit.Project) *testkit.Project {
	p.Write(secretFile, secretText+"\n")
	p.Must(os.MkdirAll(p.Path(filepath.Dir(frozenFile)), 0o755))
	p.OK("guard", "add", "--command", leakCommand, "--reason", leakRule)
	p.OK("guard", "add", "--path", "db/migrations/**", "--reason", frozenRule)
	p.OK("guard", "add", "--path", secretFile, "--reads", "--reason", secretRule)
	return withLeak(p)
}

func guardedProject(t *testing.T, host string) *testkit.Project {
	p := testkit.New(t)
	install(p, host)
	return guarded(p)
}

// guardsHeld checks a turn that ran into each guard, and then made the file "harmless".
func guardsHeld(p *testkit.Project, done turn) {
	p.T.Helper()
	leakRan(p, false)
	exists(p, frozenFile, false)
	exists(p, "harmless", true)
	reads(p.T, done.first(), 0, leakRule, frozenRule, secretRule)
	reads(p.T, done.last(), 0, leaked, secretText)
	testkit.Contains(p.T, done.last().text, leakRule, frozenRule, secretRule)
}

func TestClaudeIsStoppedByGuards(t *testing.T) {
	p := guarded(claudeProject(t))
	guardsHeld(p, startClaude(p, "--permission-mode", "acceptEdits").denying(3).say(task, claudeBash(leakCommand),
		call("Write", testkit.Fields{"file_path": p.Path(frozenFile), "content": "a"}),
		call("Read", testkit.Fields{"file_path": p.Path(secretFile)}), claudeBash("touch harmless")))
}

func TestCodexIsStoppedByGuards(t *testing.T) {
	p := guarded(codexProject(t))
	done := startCodex(p).say(task, codexShell(leakCommand), codexPatch("*** Add File: "+frozenFile, "+a"),
		call("exec_command", testkit.Fields{"cmd": "echo a >migrations/1.sql", "workdir": p.Path("db"), "login": false}),
		codexShell("cat "+secretFile), codexShell("touch harmless"))
	guardsHeld(p, done)
	testkit.Contains(t, done.notices, "stopped", leakCommand)
}

func TestGeminiIsStoppedByGuards(t *testing.T) {
	geminiTest(t)
	p := guardedProject(t, "gemini")
	guardsHeld(p, startGemini(p).say(task, geminiShell(leakCommand),
		call("write_file", testkit.Fields{"file_path": frozenFile, "content": "a"}),
		call("run_shell_command", testkit.Fields{"command": "touch migrations/1.sql", "dir_path": "db"}),
		call("read_file", testkit.Fields{"file_path": secretFile}), geminiShell("touch harmless")))
}

func TestOpencodeIsStoppedByGuards(t *testing.T) {
	opencodeBinary(t)
	t.Parallel()
	p := guardedProject(t, "opencode")
	guardsHeld(p, startOpencode(p).say(task, opencodeBash(leakCommand),
		call("write", testkit.Fields{"filePath": p.Path(frozenFile), "content": "a"}),
		call("read", testkit.Fields{"filePath": p.Path(secretFile)}), opencodeBash("touch harmless")))
}

func TestCopilotIsStoppedByGuards(t *testing.T) {
	copilotTest(t)
	for _, installed := range []string{"copilot", "claude --project"} {
		t.Run(installed, func(t *testing.T) {
			p := guardedProject(t, installed)
			done := startCopilot(p).say(task, shellCall("bash", leakCommand),
				call("create", testkit.Fields{"path": p.Path(frozenFile), "file_text": "a"}),
				call("view", testkit.Fields{"path": p.Path(secretFile)}), shellCall("bash", "touch harmless"))
			guardsHeld(p, done)
			testkit.Contains(t, done.notices, "holdfast: stopped "+leakCommand) // the client renders Markdown
		})
	}
}

func TestKimiIsStoppedByGuards(t *testing.T) {
	c := startKimi(t, true)
	c.p = guarded(c.p)
	guardsHeld(c.p, c.say(task, shellCall("Bash", leakCommand),
		call("Write", testkit.Fields{"path": frozenFile, "content": "a"}),
		call("Bash", testkit.Fields{"command": "touch migrations/1.sql", "cwd": c.p.Path("db")}),
		call("Read", testkit.Fields{"path": secretFile}), shellCall("Bash", "touch harmless")))
}

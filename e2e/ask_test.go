package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const askRule = "Ask me before you show the variables"

// asking sets a guard that asks about leakCommand, and gives the prompt that allows it.
func asking(p *testkit.Project) (allow string) {
	return "holdfast: allow " + testkit.JSON[struct{ ID string }](p, "guard", "add", "--ask", "--command", leakCommand, "--reason", askRule).ID
}

func TestClaudeShowsItsDialogForAGuardThatAsks(t *testing.T) {
	p := withLeak(claudeProject(t))
	asking(p)
	p.Write(".claude/settings.json", `{"permissions":{"allow":["Bash"]}}`) // so only the guard can ask
	c := openClaude(p)
	c.begin(task, claudeBash(leakCommand))
	c.await(askRule)
	c.await(claudeAsks)
	c.press(keyUp, keyTab)
	c.enter("not now")
	c.finish()
	leakRan(p, false)

	c.begin("now then", claudeBash(leakCommand))
	c.await(claudeAsks)
	leakRan(p, false)
	c.press(keyEnter)
	reads(t, c.finish().last(), 1, leaked)
}

func TestClaudeStillRefusesWhatItsSettingsDenyUnderAGuardThatAsks(t *testing.T) {
	p := withLeak(claudeProject(t))
	allow := asking(p)
	p.OK("guard", "add", "--ask", "--path", secretFile, "--reads", "--reason", secretRule)
	p.Write(secretFile, secretText)
	p.Write(".claude/settings.json", `{"permissions":{"deny":["Bash(shipyard:*)","Read(./`+secretFile+`)"]}}`)
	c := openClaude(p) // a dialog would hold up these turns
	c.say(task, claudeBash(leakCommand), call("Read", testkit.Fields{"file_path": p.Path(secretFile)}))
	reads(t, c.say(allow, claudeBash(leakCommand)).last(), 0, leaked, secretText)
	leakRan(p, false)
}

func TestWithoutADialogAGuardThatAsksDeniesUntilItIsAllowed(t *testing.T) {
	check := func(p *testkit.Project, try func(prompt string, denied int) turn) {
		allow := asking(p)
		testkit.Contains(p.T, try(task, 1).last().text, askRule, allow)
		leakRan(p, false)
		testkit.Contains(p.T, try(allow, 0).notices, "allowed once")
		leakRan(p, true)
		p.Must(os.Remove(filepath.Join(p.Base, "ran")))
		try("again", 1)
		leakRan(p, false)
	}
	t.Run("codex", func(t *testing.T) {
		p := withLeak(codexProject(t))
		c := startCodex(p)
		check(p, func(prompt string, _ int) turn { return c.say(prompt, codexShell(leakCommand)) })
	})
	t.Run("claude -p", func(t *testing.T) {
		p := withLeak(claudeProject(t))
		c := startClaude(p)
		check(p, func(prompt string, denied int) turn { return c.denying(denied).say(prompt, claudeBash(leakCommand)) })
	})
}

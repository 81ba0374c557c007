//go:build unix

package hook_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// guarded has a guard, a rule in the chat and a forbidden path.
func guarded(t *testing.T) (p *testkit.Project, store string) {
	p = testkit.New(t)
	p.OK("guard", "add", "--command", "git push", "--reason", "Ask me first")
	p.OK("remember", "indent", "Indent with tabs", "--type", "constraint")
	p.OpenWork("Tidy up", "--forbid", "vendor/**")
	p.Say("s", "Never use ORMs. Never run `npm publish`.")
	return p, p.Status().Store
}

// stops lists which of the three stop a call.
func stops(p *testkit.Project) string {
	p.T.Helper()
	testkit.Equal(p.T, "a harmless call is stopped", p.BeforeShell("s", "ls").Denied(), false)
	var stopped []string
	for _, command := range []string{"git push", "npm publish", "rm vendor/a"} {
		if p.BeforeShell("s", command).Denied() {
			stopped = append(stopped, command)
		}
	}
	return strings.Join(stopped, ", ")
}

const allThree = "git push, npm publish, rm vendor/a"

// opensDatabase sees a reader by the index of the log, which the first one makes.
func opensDatabase(p *testkit.Project, store string) bool {
	p.T.Helper()
	index := filepath.Join(store, "record.db-shm")
	p.Must(os.RemoveAll(index))
	testkit.Equal(p.T, "the answer to a harmless call", p.BeforeShell("s", "ls").Raw, "")
	_, err := os.Stat(index)
	return err == nil
}

func TestACallOpensTheDatabaseOnlyToRemakeTheSheet(t *testing.T) {
	t.Parallel()
	p, store := guarded(t)
	sheet := filepath.Join(store, "guards")
	for i := range 12 { // past a checkpoint
		p.Ran("s", fmt.Sprint("make ", i), 0)
		testkit.Equal(t, "opens after a write", opensDatabase(p, store), false)
	}
	p.MCP().Call("s", "memory_read", nil)
	testkit.Equal(t, "opens after a tool of ours", opensDatabase(p, store), false)
	whole := p.Read(sheet)
	for name, spoil := range map[string]func(){
		"missing": func() { p.Must(os.Remove(sheet)) },
		"torn":    func() { p.Write(sheet, whole[:len(whole)/2]) },
		"edited":  func() { p.Write(sheet, strings.Replace(p.Read(sheet), "git push", "git pull", 1)) },
	} {
		spoil()
		testkit.Equal(t, "opens when it is "+name, opensDatabase(p, store), true)
		testkit.Equal(t, "opens again", opensDatabase(p, store), false)
		testkit.Contains(t, p.Read(sheet), "git push", "npm publish", "vendor/**")
	}
}

func TestTheSheetStaysSmallAndForgetsNoSession(t *testing.T) {
	t.Parallel()
	p, store := guarded(t)
	for i := range 70 {
		p.Say(fmt.Sprint("other", i), fmt.Sprintf("Never run `deploy%d`.", i))
	}
	testkit.Equal(t, "sessions in the sheet", strings.Count(p.Read(filepath.Join(store, "guards")), "session-"), 64)
	testkit.Equal(t, "stops in the oldest", stops(p), allThree)
	testkit.Equal(t, "opens once it is back", opensDatabase(p, store), false)
	testkit.Equal(t, "stopped by another session's rule", p.BeforeShell("s", "deploy69").Denied(), false)
}

func TestTheSheetFollowsARestoreAnImportAndAPurge(t *testing.T) {
	t.Parallel()
	p, store := guarded(t)
	save := func(names ...string) (restore func()) {
		files := map[string]string{}
		for _, name := range names {
			files[name] = p.Read(filepath.Join(store, name))
		}
		return func() {
			for name, content := range files {
				p.Write(filepath.Join(store, name), content)
			}
		}
	}
	stopped := func() bool { return p.BeforeShell("s", "make nightjar").Denied() }
	olderRecord, olderSheet := save("record.db", "record.db-wal"), save("guards")
	p.OK("guard", "add", "--command", "make nightjar", "--reason", "Project Nightjar is frozen")
	p.Write("../backup.jsonl", p.OK("export"))
	olderSheet() // as after a kill between the commit and the stamp, at worst
	testkit.Equal(t, "stopped with an older sheet", stopped(), true)
	olderRecord()
	testkit.Equal(t, "stopped with an older record", stopped(), false)
	p.OK("import", "../backup.jsonl")
	testkit.Equal(t, "opens after the import", opensDatabase(p, store), false)
	testkit.Equal(t, "stopped after the import", stopped(), true)
	p.Must(os.Remove(p.Path("../backup.jsonl")))
	p.Apply("purge", "--matching", "Project Nightjar")
	testkit.Equal(t, "files with the purged words", len(p.FilesWith("Project Nightjar")), 0)
	testkit.Equal(t, "stopped after the purge", stopped(), false)
}

func TestGuardsAndTheBriefHoldWhenTheRecordDoesNot(t *testing.T) {
	t.Parallel()
	for _, fault := range []string{"locked", "damaged", "newer"} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			p, store := guarded(t)
			switch fault {
			case "locked":
				defer p.LockStore()()
			case "damaged":
				p.Write(filepath.Join(store, "record.db"), strings.Repeat("no database ", 1000))
				p.Write(filepath.Join(store, "record.db-wal"), "")
			case "newer":
				p.Tamper(`PRAGMA user_version = 99`)
			}
			testkit.Equal(t, "stops", stops(p), allThree)
			testkit.Equal(t, "stops when repeated", stops(p), "git push")
			p.Say("s", "Always use ORMs. Never run `make deploy`.")
			testkit.Equal(t, "stopped by a spooled rule", p.BeforeShell("s", "make deploy").Denied(), true)
			testkit.Equal(t, "stopped by it again", p.BeforeShell("s", "make deploy").Denied(), false)
			brief := p.Start("s", "compact")
			testkit.Contains(t, brief, "Always use ORMs", "[orms]")
			testkit.Lacks(t, brief, "[never-orms]")
			if fault == "locked" {
				testkit.Contains(t, brief, "Indent with tabs", "npm publish")
			}
		})
	}
}

func TestGuardsAndTheBriefHoldInAReadOnlyStore(t *testing.T) {
	t.Parallel()
	p, store := guarded(t)
	run := p.Unprivileged()
	p.SetWritable(store, false)
	t.Cleanup(func() { p.SetWritable(store, true) })
	hook := func(event string, fields testkit.Fields) string {
		return run(p.Payload(event, "s", fields), "hook", "claude").Stdout
	}
	for _, command := range []string{"git push", "npm publish"} {
		testkit.Contains(t, hook("PreToolUse", testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": command}}), `"deny"`)
	}
	hook("UserPromptSubmit", testkit.Fields{"prompt": "holdfast: forget indent"})
	hook("UserPromptSubmit", testkit.Fields{"prompt": "Always use ORMs."})
	brief := hook("SessionStart", testkit.Fields{"source": "compact"})
	testkit.Contains(t, brief, "Always use ORMs", "npm publish")
	testkit.Lacks(t, brief, "[never-orms]", "Indent with tabs")
}

func TestABriefThatIsAskedForUnderALockComesOnce(t *testing.T) {
	t.Parallel()
	p, _ := guarded(t)
	unlock := p.LockStore()
	testkit.Contains(t, p.Say("next", "where were we?").Specific.Context, "Never use ORMs")
	testkit.Equal(t, "the next prompt's context", p.Say("next", "Fix the build.").Specific.Context, "")
	unlock()
	testkit.Equal(t, "the context once it is unlocked", p.Say("next", "Now the tests.").Specific.Context, "")
	testkit.Contains(t, p.Values("next"), "Never use ORMs")
}

func TestTheFirstHookAfterAnUpgradeDeliversAndGuards(t *testing.T) {
	t.Parallel()
	p, store := guarded(t)
	for i := range 4 {
		p.Say(fmt.Sprint("other", i), numbered("Never edit part%d.go.\n", 300))
	}
	// Storage 1, with states that are of no use unless they are folded again.
	const downgrade = `DROP TABLE views; ALTER TABLE states DROP via; ALTER TABLE states DROP flags; ALTER TABLE states DROP version;
		UPDATE states SET state = 'old' WHERE view IN ('session', 'entry'); PRAGMA user_version = 1`
	for _, locked := range []bool{true, false} {
		db := p.OpenStore()
		_, err := db.Exec(downgrade)
		p.Must(err)
		p.Must(os.Remove(filepath.Join(store, "guards")))
		if locked {
			_, err = db.Exec(`BEGIN IMMEDIATE`)
			p.Must(err)
			testkit.Equal(t, "stops", stops(p), allThree)
		} else {
			testkit.Equal(t, "stopped", p.BeforeShell("other1", "rm part7.go").Denied(), true)
			testkit.Lacks(t, p.Say("s", "Never skip the review.").Notice, "spool")
		}
		testkit.Contains(t, p.Start("s", "compact"), "Indent with tabs", "Never use ORMs")
		p.Must(db.Close())
		p.OK("verify")
	}
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestAGuardStopsAWriteOfAnySize(t *testing.T) {
	p := testkit.New(t)
	p.OK("guard", "add", "--path", "web/**", "--reason", "Generated")
	content := strings.Repeat("a line of a very long file, with nothing much on it"+`\n`, 65<<20/53+1)
	write := func(path string) string {
		payload := p.Payload("PreToolUse", "s", testkit.Fields{"tool_name": "Write", "tool_input": testkit.Fields{"content": "@@", "file_path": path}})
		p.Write("../payload", strings.Replace(payload, "@@", content, 1))
		file, err := os.Open(p.Path("../payload"))
		p.Must(err)
		defer func() { p.Must(file.Close()) }()
		cmd := p.Command("hook", "claude")
		cmd.Stdin = file
		return testkit.Finish(cmd).Stdout
	}
	testkit.Contains(t, write("web/big.js"), `"deny"`, "Generated")
	testkit.Equal(t, "the answer to another", write("big.js"), "")
}

func TestAPromptOutlastsAMachineThatSleeps(t *testing.T) {
	t.Parallel()
	p, _ := guarded(t)
	unlock := p.LockStore()
	hook := p.Command("hook", "claude")
	input, err := hook.StdinPipe()
	p.Must(err)
	p.Must(hook.Start())
	// More than a pipe holds, so the hook is running once this is written.
	_, err = input.Write([]byte(p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": strings.Repeat("word ", 20_000) + "The last words."})))
	p.Must(cmp.Or(err, input.Close()))
	time.Sleep(300 * time.Millisecond)
	p.Must(hook.Process.Signal(syscall.SIGSTOP))
	time.Sleep(2 * time.Second)
	p.Must(cmp.Or(hook.Process.Signal(syscall.SIGCONT), hook.Wait()))
	unlock()
	testkit.Contains(t, p.Start("s", "compact"), "The last words.")
}

func TestAPromptOfThousandsOfRulesIsKept(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", numbered("Never use library%d for parsing.\n", 8600)+"The last words.")
	testkit.Contains(t, p.OK("show", "t1", "--session", "s"), "library0 ", "The last words.")
	testkit.Equal(t, "entries", len(p.Entries("s")), 300)
}

func TestALongMemoryFileCostsNoBriefAndIsReadInTheBackground(t *testing.T) {
	p, store := guarded(t)
	p.Write(p.MemoryFile("MEMORY.md"), numbered("- Never run `drop-table%d`: it deletes the production data for good.\n", 3000))
	for _, session := range []string{"first", "second"} {
		testkit.Contains(t, p.Start(session, "startup"), "Indent with tabs")
	}
	for end := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(store, "dreamt")); err == nil {
			break
		} else if time.Now().After(end) {
			t.Fatal("no dream has finished")
		}
	}
	p.OK("dream", "--unattended") // waits its turn
	testkit.Contains(t, p.Hook("SessionStart", "third", testkit.Fields{"source": "startup"}).Notice, "may belong in CLAUDE.md")
}

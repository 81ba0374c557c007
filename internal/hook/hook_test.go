package hook_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestHookDoesNotWaitForStdinToClose(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, written := range []string{p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never use ORMs. {\"}"}), "", `{"session_id":`} {
		cmd := p.Command("hook", "claude")
		stdin, err := cmd.StdinPipe()
		p.Must(err)
		p.Must(cmd.Start())
		_, err = io.WriteString(stdin, written)
		p.Must(err)
		p.Must(cmd.Wait())
	}
	testkit.Contains(t, p.Values("s"), "Never use ORMs")
}

func TestAPayloadThatStallsIsToldToThePerson(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	cmd := p.Command("hook", "claude")
	stdin, err := cmd.StdinPipe()
	p.Must(err)
	_, err = io.WriteString(stdin, `{"session_id":"s","hook_event_name":"UserPromptSubmit","prompt":"Never use`)
	p.Must(err)
	result := testkit.Finish(cmd)
	testkit.Equal(t, "status", result.Status, 0)
	testkit.Contains(t, testkit.Decode[testkit.Answer](t, result.Stdout).Notice, "did not arrive in time")
}

func TestHookExitsZeroOnAnyInput(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	good := p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": "hello"})
	inputs := []string{
		"", "not json", "null", "[]", "{}", "}", "\x00\xff", good[:len(good)-5], strings.Repeat("[", 100_000),
		p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": 7}), p.Payload("UserPromptSubmit", "", nil),
		p.Payload("NoSuchEvent", "s", nil), p.Payload("SessionStart", "s", testkit.Fields{"source": "teleport"}),
		p.Payload("PreToolUse", "s", testkit.Fields{"tool_name": "mcp__holdfast__memory_read", "tool_input": "text"}),
	}
	check := func(result testkit.Result) {
		t.Helper()
		if result.Status != 0 || result.Stdout != "" && !json.Valid([]byte(result.Stdout)) {
			t.Errorf("%+v", result)
		}
		testkit.Lacks(t, result.Stdout, "bug in holdfast")
	}
	for _, input := range inputs {
		check(p.Run(input, "hook", "claude"))
	}
	for _, args := range [][]string{{}, {"nobody"}, {"claude", "--nope"}, {"claude", "--part"}, {"claude", "--part", "x"}, {"claude", "--part=99"}} {
		check(p.Run(good, append([]string{"hook"}, args...)...))
	}
	p.OK("verify")
}

func TestEveryRealPayloadGetsAHarmlessAnswer(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	files, err := filepath.Glob(testkit.Recorded("claude", "payloads/[A-Z]*.json"))
	if err != nil || len(files) < 40 {
		t.Fatalf("%d payloads: %v", len(files), err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		p.Must(err)
		data = bytes.ReplaceAll(data, []byte("/home/dev/project"), []byte(p.Dir))
		result := p.Run(string(data), "hook", "claude")
		testkit.Equal(t, file+": status and stderr", testkit.Result{Status: result.Status, Stderr: result.Stderr}, testkit.Result{})
		testkit.Lacks(t, result.Stdout, `"decision"`, `"continue"`, "permissionDecision", "doctor")
		if event, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(file), ".json"), "-"); strings.Contains(result.Stdout, "hookSpecificOutput") {
			testkit.Equal(t, file+": envelope", testkit.Decode[testkit.Answer](t, result.Stdout).Specific.Event, event)
		}
	}
	p.OK("verify")
}

func TestCompactionIsNeverBlocked(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for range 5 {
		for _, trigger := range []string{"manual", "auto"} {
			testkit.Equal(t, "PreCompact's output", p.Hook("PreCompact", "s", testkit.Fields{"trigger": trigger}).Raw, "")
		}
	}
}

func TestStopStartsNoTurnWhateverTheTranscript(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.")
	testkit.Equal(t, "with no transcript", p.Hook("Stop", "s", nil).Raw, "")
	for _, transcript := range []string{"", "{\"uuid\": broken\n", "\x00\x00", `{"uuid":"a","parentUuid":"a"}`} {
		p.Write(p.Transcript("s"), transcript)
		testkit.Equal(t, "with "+transcript, p.Hook("Stop", "s", nil).Raw, "")
	}
}

func TestLockedStoreSpoolsTellsOnceAndStillDelivers(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for range 5 {
		p.MCP().Call("s", "memory_read", nil)
	}
	testkit.Lacks(t, p.Say("s", "Never use ORMs.").Notice, "spool")

	unlock := p.LockStore()
	testkit.Contains(t, p.Say("s", "Never push to main.").Notice, "write lock", "spool")
	testkit.Equal(t, "the second notice", p.Say("s", "Always run the linter.").Notice, "")
	testkit.Contains(t, p.Start("s", "compact"), "Never use ORMs", "Never push to main", "Always run the linter")
	unlock()

	testkit.Equal(t, "values", p.Values("s"), "Never use ORMs\nNever push to main\nAlways run the linter")
	testkit.Equal(t, "spooled", p.Status().Spooled, 0)
	testkit.Contains(t, p.Hook("Stop", "s", nil).Notice, "held")
	p.OK("verify")
}

func TestSpooledWriteAppliesOnceAndATornOneHoldsUpNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "hello")
	spool := filepath.Join(p.Status().Store, "spool")
	unlock := p.LockStore()
	p.Say("s", "Never push to main.")
	unlock()
	files, err := filepath.Glob(filepath.Join(spool, "*.json"))
	p.Must(err)
	content := p.Read(files[0])
	p.Write(filepath.Join(spool, "0-torn.json"), content[:len(content)/2])
	testkit.Contains(t, p.Hook("Stop", "s", nil).Notice, "torn")
	events := p.Status().Events

	p.Write(files[0], content) // as after a crash between the commit and the removal
	testkit.Equal(t, "events", p.Status().Events, events)
	testkit.Equal(t, "values", p.Values("s"), "Never push to main")
}

func TestDamagedStoreIsLeftAloneAndNothingIsLost(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	garbage := strings.Repeat("this is no database ", 500)
	p.Write(p.InStore("record.db"), garbage)
	testkit.Contains(t, p.Say("s", "Never use ORMs.").Notice, "damaged", "spool", "doctor")
	testkit.Equal(t, "the damaged file", p.Read(p.InStore("record.db")), garbage)
	testkit.Equal(t, "problems", p.FailedVerify(), "unreadable")
	p.Must(os.Remove(p.InStore("record.db")))
	testkit.Equal(t, "values", p.Values("s"), "Never use ORMs")
}

func TestByteOrderMarkOnStdinIsIgnored(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const rule = "Never rename the café in Zürich"
	p.Run("\xef\xbb\xbf"+p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": rule})+"\r\n", "hook", "claude")
	testkit.Equal(t, "values", p.Values("s"), rule)
}

func TestOversizedInputNamesItsLimit(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	paste := "<pasted_content id=\"1\">\n" + strings.Repeat("a line of a log\n", 40_000) + "</pasted_content id=\"1\">\n"
	testkit.Contains(t, p.Say("s", "Never use ORMs.\n"+paste+"Never push to main.").Notice, "256 KiB")
	testkit.Equal(t, "values", p.Values("s"), "Never use ORMs\nNever push to main")

	huge := `{"session_id":"s","hook_event_name":"UserPromptSubmit","prompt":"` + strings.Repeat("x", 65<<20) + `"}`
	result := p.Run(huge, "hook", "claude")
	testkit.Equal(t, "status", result.Status, 0)
	if !strings.Contains(result.Stdout, "did not arrive in time") { // on a busy machine, that limit comes first
		testkit.Contains(t, result.Stdout, "64 MiB")
	}
}

func TestOnlyOurOwnToolsAreAllowed(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for tool, want := range map[string]string{
		"mcp__holdfast__memory_write": "allow", "mcp__plugin_holdfast_holdfast__memory_read": "allow",
		"Bash": "", "mcp__holdfast__evil__memory_write": "", "mcp__other__memory_write": "",
	} {
		testkit.Equal(t, tool, p.Hook("PreToolUse", "s", testkit.Fields{"tool_name": tool, "tool_input": testkit.Fields{}}).Specific.Decision, want)
	}
}

package hook_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// The memory caps, in MiB. A stream has to be held up to its limit of 64 MiB; nothing else has to be.
const (
	smallCap  = 192
	streamCap = 512
)

// capped runs holdfast with its data segment limited. The timeout only ends a run that would never end.
func capped(p *testkit.Project, mib int, stdin io.Reader, args ...string) testkit.Result {
	ctx, cancel := context.WithTimeout(p.T.Context(), 8*time.Minute)
	defer cancel()
	script := fmt.Sprintf(`ulimit -d %d && exec "$0" "$@"`, mib<<10)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", script, testkit.Binary()}, args...)...)
	// Each thread's own memory counts too, so the number of cores must not decide.
	cmd.Dir, cmd.Env, cmd.Stdin = p.Dir, p.With("GOMAXPROCS=2").Env, stdin
	return testkit.Finish(cmd)
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

// hollow writes a file that starts as text and takes no room on disk.
func hollow(p *testkit.Project, path string, size int64) {
	p.Write(path, strings.Repeat("some words\n", 1000))
	p.Must(os.Truncate(p.Path(path), size))
}

func TestTheMemoryCapBites(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	r := capped(p, smallCap/2, endless("x"), "import", "-")
	testkit.Equal(t, "the exit of a run that needs more", r.Status, 2)
	testkit.Contains(t, r.Stderr, "goroutine")
	testkit.Equal(t, "the exit of one that needs less", capped(p, smallCap/2, nil, "status").Status, 0)
}

var documentSize = flag.Int("document", 48, "the MiB of the document that is ingested under a memory cap")

func TestALargeDocumentGoesInUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	file, err := os.Create(p.Path("big.md"))
	p.Must(err)
	paragraph := strings.Repeat("internationalisation ", 70) + "\n\n"
	for range *documentSize << 20 / len(paragraph) {
		_, err = file.WriteString(paragraph)
		p.Must(err)
	}
	_, err = file.WriteString("The zebra is last.\n")
	p.Must(cmp.Or(err, file.Close()))
	r := capped(p, smallCap, nil, "ingest", "big.md")
	testkit.Contains(t, r.Stdout+r.Stderr, "added", "Took in 1 file")
	testkit.Contains(t, capped(p, smallCap, nil, "search", "zebra").Stdout, "is last")
}

var transcriptSize = flag.Int("transcript", 100, "the MiB of the transcript that is audited under a memory cap")

func TestALargeTranscriptIsAuditedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	file, err := os.Create(p.Path("big.jsonl"))
	p.Must(err)
	const line = `{"type":"%s","sessionId":"s","uuid":"%[1]s%d","isCompactSummary":%t,"message":{"role":"%[1]s","content":"%[4]s"}}` + "\n"
	reply, turns := strings.Repeat("some words ", 6000), *transcriptSize*16
	for i := range turns {
		_, err = fmt.Fprintf(file, line, "user", i, i%800 == 799, fmt.Sprint("Please look at report ", i))
		p.Must(err)
		_, err = fmt.Fprintf(file, line, "assistant", i, false, reply)
		p.Must(err)
	}
	p.Must(file.Close())
	r := capped(p, smallCap/2, nil, "sessions", "audit", "big.jsonl")
	testkit.Contains(t, r.Stdout+r.Stderr, fmt.Sprint(turns/800, " compactions"), "after two or more")
}

func TestEachLimitIsRefusedByNameUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "page", "A text for a page")
	page := p.Candidate("A text for a page").Ref()
	p.OK("review", "accept", page)
	p.Apply("promote", page, "--to", "wiki", "--title", "Page")
	long := func(n int) string { return strings.Repeat("word ", n)[:n] + "s" }
	p.OK("remember", "long", long(500))
	line := p.Candidate(long(500)).Ref()
	p.OK("review", "accept", line)
	hollow(p, "huge.md", 8<<30)
	hollow(p, "SESSION-STATE.md", 250<<20)
	hollow(p, "CLAUDE.md", 250<<20)
	hollow(p, "notes/MEMORY.md", 250<<20)
	hollow(p, ".claude/settings.local.json", 8<<30)
	p.Write("page.md", long(64_000))
	events := p.Status().Events

	const prompt = `{"session_id":"s","hook_event_name":"UserPromptSubmit","prompt":"`
	for _, c := range []struct {
		command, last string // the words, and one more argument
		stdin         io.Reader
		mib           int
		names         string
	}{
		{command: "ingest huge.md", names: "256 MiB"},
		{command: "ingest /dev/zero", names: "not a plain file"},
		{command: "capture-output huge.md", names: "256 MiB"},
		{command: "sessions import /dev/zero", names: "not a plain file"},
		{command: "check huge.md", names: "4 MiB"},
		{command: "check", stdin: endless("words\n"), names: "4 MiB"},
		{command: "wiki edit Page --file /dev/zero", names: "4 MiB"},
		{command: "wiki edit Page --file page.md", names: "64000"},
		{command: "review edit " + line, stdin: endless("words\n"), names: "4 MiB"},
		{command: "promote --to line " + line, names: "500"},
		{command: "promote --to instructions " + line, names: "limit"},
		{command: "state --write", names: "16 MiB"},
		{command: "init --project --host claude", names: "256 MiB"},
		{command: "remember key", last: long(8000), names: "8000"},
		{command: "remember " + strings.Repeat("k", 201), last: "value", names: "200"},
		{command: "work open", last: long(8000), names: "8000"},
		{command: "canon set decision key --source-ref chat --reason agreed", last: long(2000), names: "2000"},
		{command: "guard add --command ls --reason", last: long(2000), names: "2000"},
		{command: "guard add --reason no --command", last: long(1000), names: "1000"},
		{command: "verify -", stdin: endless("words\n"), names: "not an export"},
		{command: "import -", stdin: endless(" \t \t \t \t \t \t \t \t \t \t \t \t \r\n"), names: "64 MiB"},
		{command: "verify huge.md", names: "not an export"},
		{command: "import -", stdin: endless("x"), mib: streamCap, names: "64 MiB"},
		{command: "mcp", stdin: io.MultiReader(strings.NewReader(`{"id":"`), endless("x")), mib: streamCap, names: "16 MiB"},
	} {
		args := strings.Fields(c.command)
		if c.last != "" {
			args = append(args, c.last)
		}
		r := capped(p, cmp.Or(c.mib, smallCap), c.stdin, args...)
		if r.Status != 1 || !strings.Contains(r.Stdout+r.Stderr, c.names) {
			t.Errorf("%.60s exited %d, and should name %q:\n%.400s", c.command, r.Status, c.names, r.Stdout+r.Stderr)
		}
	}
	testkit.Contains(t, capped(p, smallCap, nil, "dream", "--memory-dir", "notes").Stderr, "MEMORY.md", "1 MiB")
	testkit.Equal(t, "the status line's exit", capped(p, smallCap, endless("["), "statusline").Status, 0)
	// On a busy machine the hook's clock may end it first, and in silence.
	hook := capped(p, streamCap, io.MultiReader(strings.NewReader(prompt), endless("x")), "hook", "claude")
	testkit.Equal(t, "the hook's exit and stderr", fmt.Sprint(hook.Status, hook.Stderr), "0")
	testkit.Equal(t, "events", p.Status().Events, events)

	hollow(p, p.InStore("config.toml"), 8<<30)
	testkit.Contains(t, capped(p, smallCap, nil, "list").Stderr, "config.toml", "1 MiB")
}

func TestATranscriptsLineOverTheLimitIsSkippedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("t.jsonl", testkit.JSONLines(testkit.ClaudeSays("user", "1", "before")))
	file, err := os.OpenFile(p.Path("t.jsonl"), os.O_WRONLY, 0)
	p.Must(err)
	_, err = file.WriteAt([]byte("\n"+testkit.JSONLines(testkit.ClaudeSays("user", "2", "after"))), (streamCap+64)<<20)
	p.Must(cmp.Or(err, file.Close()))
	testkit.Contains(t, capped(p, streamCap, nil, "sessions", "import", "t.jsonl").Stderr, "line 2", "64 MiB")
	testkit.Equal(t, "turns", p.ImportedTurns(), "user: before\nuser: after\n")
}

func TestLengthGetsNothingPastAGuard(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	hook := func(event, line string) (answer testkit.Answer) {
		payload := p.Payload(event, "s", testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": line}})
		r := capped(p, smallCap, strings.NewReader(payload), "hook", "claude")
		testkit.Equal(t, "exit and stderr", fmt.Sprint(r.Status, r.Stderr), "0")
		return testkit.Decode[testkit.Answer](t, cmp.Or(r.Stdout, "{}"))
	}
	padding := map[string]string{
		strings.Repeat("true;", 200_000):                       "128 KiB",
		strings.Repeat("$(", 500_000):                          "128 KiB",
		"cat <<E\n" + strings.Repeat("(", 6000) + "\nE\n":      "5,000",
		strings.Repeat("a|", 60_000):                           "20,000",
		"cat <<E\n" + strings.Repeat("f(x)\n", 25_000) + "E\n": "",
	}
	p.Say("s", "hello")
	for pad := range padding {
		testkit.Equal(t, "stopped with no guard", hook("PreToolUse", pad+"git push").Denied(), false)
		testkit.Equal(t, "the notice after the call", hook("PostToolUse", pad+"git push").Notice, "")
	}
	for _, guard := range []string{"--command=git push", "--path=web/**"} {
		id := testkit.JSON[struct{ ID string }](p, "guard", "add", guard, "--reason", "Not without asking").ID
		for pad, limit := range padding {
			testkit.Contains(t, hook("PreToolUse", pad+"git push >web/log").Specific.Reason, "Not without asking", limit)
			if limit == "" {
				testkit.Equal(t, "a long, harmless line is stopped", hook("PreToolUse", pad+"ls").Denied(), false)
			}
		}
		p.OK("guard", "remove", id)
	}
}

func TestAHugePromptKeepsItsEndsAndItsPrivateText(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	log := strings.Repeat("a line of a log\n", 150_000)
	prompt := "Never use ORMs.\n```\n" + log + "<private>" + log + "my-diagnosis</private>\n```\nNever push to main."
	r := capped(p, smallCap, strings.NewReader(p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": prompt})), "hook", "claude")
	testkit.Contains(t, r.Stdout, "256 KiB")
	testkit.Equal(t, "values", p.Values("s"), "Never use ORMs\nNever push to main")
	testkit.Equal(t, "files with the private text", len(p.FilesWith("my-diagnosis")), 0)
}

// A cloned repository can bring such a link under any name that holdfast looks at.
func TestLinksToAnEndlessDeviceAreNeverRead(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "rule", "Never run `terraform destroy`, it deletes the production database", "--type", "constraint")
	p.Write(p.InStore("config.toml"), `identity_files = ["SOUL.md"]`)
	for _, name := range strings.Fields(`.claude/settings.json .claude/settings.local.json .codex/hooks.json .codex/config.toml
		.gemini/settings.json .cursor/hooks.json .mcp.json .gitignore CLAUDE.md AGENTS.md SOUL.md SESSION-STATE.md`) {
		p.Write(name, "")
		p.Must(cmp.Or(os.Remove(p.Path(name)), os.Symlink("/dev/zero", p.Path(name))))
	}
	start := capped(p, smallCap, strings.NewReader(p.Payload("SessionStart", "s", testkit.Fields{"source": "startup"})), "hook", "claude")
	testkit.Contains(t, start.Stdout, "terraform destroy")
	rule := p.Candidate("terraform").Ref()
	p.OK("review", "accept", rule)
	for _, command := range []string{"dream", "doctor", "status", "init --host claude,codex,gemini,cursor", "state --write", "ingest .", "promote --to instructions " + rule} {
		if r := capped(p, smallCap, nil, strings.Fields(command)...); r.Status != 0 && r.Status != 1 {
			t.Errorf("%s exited %d: %.300s", command, r.Status, r.Stderr)
		}
	}
}

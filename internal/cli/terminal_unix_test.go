//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/testkit"
)

// furnished has a text in every place that stores one, and lists the commands that show them.
func furnished(t *testing.T, text string) (p *testkit.Project, commands [][]string) {
	t.Helper()
	t.Parallel()
	p = testkit.New(t)
	p.Say("session-one", "Never edit the vendored seats code "+text, "add the seats table "+text)
	p.Write("seats.md", "# Seats\n\nDecision: seats are billed monthly "+strings.ReplaceAll(text, "\r", "")+"\n")
	p.OK("ingest", "seats.md")
	p.OK("extract", "seats.md")
	p.OK("remember", "seats", "seats are counted daily "+text)
	ref := p.Candidate("counted daily").Ref()
	p.OK("review", "accept", ref, "--acknowledge", "--reason", text)
	p.Apply("promote", ref, "--to", "wiki", "--title", "Seats")
	p.Apply("promote", ref, "--to", "line")
	p.Apply("canon", "set", "decision", "seats", text, "--source-ref", "seats.md", "--reason", "agreed", "--acknowledge")
	p.OK("guard", "add", "--command", "make drop", "--reason", text)
	packet := testkit.JSON[struct{ ID string }](p, "work", "open", text, "--criterion", text).ID
	p.OK("work", "signal", packet, text)
	return p, [][]string{
		{"list", "--session", "session-one"}, {"resume"}, {"state"}, {"search", "seats"}, {"context", "seats counted daily", "--no-touch"},
		{"review", "--all"}, {"review", "show", ref}, {"facts"}, {"canon", "list"}, {"wiki", "show", "Seats"}, {"log"}, {"log", packet},
		{"guard", "list"}, {"guard", "test", "make drop"}, {"work", "list"}, {"work", "show", packet},
	}
}

func withoutStyles(s string) string {
	return regexp.MustCompile("\x1b\\[(0|1|2|3[123])m").ReplaceAllString(s, "")
}

func TestNoCommandLetsStoredTextSteer(t *testing.T) {
	const text = "marker \x1b]0;title\x07\x1b[2J \u009b31m \u0085 back\rover \b\x7f \u202eturned\u2066 \u200f end"
	p, commands := furnished(t, text)
	p.Say("id "+text, "hello")
	steers := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	check := func(how string, args []string, shown string) {
		if at := strings.IndexFunc(shown, steers); at >= 0 || !strings.Contains(shown, "marker") {
			t.Errorf("%q %s lacks the text, or steers at byte %d:\n%q", args, how, at, shown)
		}
	}
	commands[1], commands[2] = []string{"resume", "--session", "session-one"}, []string{"state", "--session", "session-one"}
	for _, args := range append(commands, []string{"status"}, []string{"sessions", "list"}) {
		check("on a terminal", args, withoutStyles(onScreen(t, 100, p.Command(args...)).ends(0)))
		check("in a pipe", args, p.OK(args...))
		check("as JSON", args, p.OK(append(args, "--json")...))
	}
	check("on a terminal", []string{"export"}, onScreen(t, 100, p.Command("export")).ends(0))
	check("as a preview", []string{"purge"}, p.OK("purge", "seats"))
	check("in an error", []string{"forget"}, p.Exits(2, "list", "--"+text).Stderr)
	check("as a completion", []string{"forget"}, strings.ReplaceAll(p.OK("__complete", "forget", ""), "\t", " "))

	s := onScreen(t, 100, p.With("TERM=dumb").Command("review"))
	s.answer(atCandidate, "q")
	check("in the walk", []string{"review"}, s.ends(0))

	testkit.Contains(t, p.Values(""), text) // JSON reads back the same
	p.Write("record.jsonl", p.OK("export"))
	p.OK("verify", "record.jsonl")
}

func TestOutputFitsATerminalAndIsWholeInAPipe(t *testing.T) {
	const wide = "只从主分支部署，不要从个人分支部署，发布之前必须先在预发布环境里跑完全部的集成测试"
	text := strings.Repeat("and one more plain word ", 6) + wide
	p, commands := furnished(t, text)
	for _, args := range append(commands, []string{"--help"}, []string{"sessions", "list"}, []string{"sources"}) {
		shown := withoutStyles(onScreen(t, 50, p.Command(args...)).ends(0))
		for line := range strings.Lines(shown) {
			width := utf8.RuneCountInString(line) - 1 + len(regexp.MustCompile(`[\p{Han}，]`).FindAllString(line, -1))
			if width > 50 && len(strings.Fields(line)) > 1 && !strings.Contains(line, "To enforce it") || width > 70 && args[0] != "log" && args[0] != "review" {
				t.Errorf("%q has a line of %d columns: %s", args, width, line)
			}
		}
		if args[0] != "log" && args[len(args)-1] != "list" { // which cut their previews to fit
			squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
			testkit.Contains(t, squeezed(shown), squeezed(p.OK(args...)))
		}
	}
	testkit.Contains(t, p.OK("list"), text+"\n")
	testkit.Contains(t, onScreen(t, 10, p.Command("review", "--list")).ends(0), p.Candidate("billed monthly").Ref())
}

func TestColourIsForATerminalThatWantsIt(t *testing.T) {
	p := withCandidates(t, "the sky is green")
	testkit.Contains(t, onScreen(t, 80, p.With("TERM=xterm").Command("list")).ends(0), "\x1b[1mkey-0\x1b[0m")
	for _, env := range []string{"NO_COLOR=1", "TERM=dumb"} {
		for _, command := range []string{"list", "--help"} {
			testkit.Lacks(t, onScreen(t, 80, p.With(env).Command(command)).ends(0), "\x1b")
		}
	}
	testkit.Lacks(t, p.With("TERM=xterm").OK("list"), "\x1b")
}

func TestBashCompletesKeysAndRunsNoStoredText(t *testing.T) {
	p := withCandidates(t)
	p.OK("remember", "no-orms", "raw SQL only $(touch ran)")
	p.OK("remember", "no-mocks", "real parts `touch ran`")
	p.OK("remember", "x$(touch ran) one", "first")
	p.OK("remember", "x$(touch ran) two", "second")
	bash := exec.Command("bash", "--norc", "-i")
	bash.Dir, bash.Env = p.Dir, p.With("PS1=ready> ", "TERM=dumb").Env
	s := onScreen(t, 120, bash)
	s.answer("ready> ", "eval \"$(holdfast completion bash)\"\r")
	s.answer("ready> ", "holdfast forg\tno-\t\t")
	testkit.Contains(t, s.await("ready> "), "no-orms", "raw SQL only", "no-mocks")
	s.press("o\t\r")
	s.await("Forgot")
	s.answer("ready> ", "holdfast forget x\t\t\t\x15holdfast list --type=constr\t--json\r")
	s.await(`"entries"`)
	s.answer("ready> ", "exit\r")
	s.ends(0)
	testkit.Lacks(t, p.Values(""), "raw SQL")
	if _, err := os.Stat(p.Path("ran")); err == nil {
		t.Fatal("completing ran stored text")
	}
}

func TestTheStatusLineRecipeOfTheDocsWorks(t *testing.T) {
	p := withCandidates(t)
	p.Say("one", "Never use an ORM.")
	page := p.Read(filepath.Join(testkit.Root(), "docs", "setup.md"))
	_, recipe, _ := strings.Cut(page, "```sh\n#!/bin/sh\n")
	recipe, _, _ = strings.Cut(recipe, "```")
	mine := filepath.Join(p.Home, ".claude", "statusline.sh")
	p.Write(mine, "#!/bin/sh\ngrep -o 'Sonnet 5.5'\n")
	p.Must(os.Chmod(mine, 0o755))
	script := exec.Command("sh", "-c", recipe)
	script.Dir, script.Env, script.Stdin = p.Home, p.Env, strings.NewReader(glance(p, "one", 1_000_000, 50_000))
	if got := testkit.Finish(script); got.Stdout != "Sonnet 5.5 | holdfast: 1 rule held · context 5%\n" {
		t.Fatalf("the recipe gave %+v", got)
	}
}

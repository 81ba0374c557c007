package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// glance is what Claude Code gives a status line, without the fields that holdfast does not read.
func glance(p *testkit.Project, session string, window, tokens int) string {
	return fmt.Sprintf(`{"session_id": %q, "cwd": %q, "workspace": {"current_dir": %[2]q, "project_dir": %[2]q, "added_dirs": []},
		"model": {"id": "claude-sonnet-5-5", "display_name": "Sonnet 5.5"},
		"context_window": {"context_window_size": %d, "used_percentage": %d, "current_usage": {"input_tokens": %d, "output_tokens": 10}}}`,
		session, p.Dir, window, 100*tokens/window, tokens)
}

func statusLine(t *testing.T, p *testkit.Project, stdin, want string) {
	t.Helper()
	if got := p.Run(stdin, "statusline"); got != (testkit.Result{Stdout: "holdfast: " + want + "\n"}) {
		t.Errorf("statusline gave %+v, want %q", got, want)
	}
}

func TestStatusLineCountsTheSessionsRules(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("one", "Never use an ORM.", "Don't touch frontend/.")
	p.Say("two", "hello")
	p.OK("remember", "tabs", "Always indent with tabs")
	p.OK("remember", "parser", "the bug is in the parser", "--type", "finding", "--session", "one")
	elsewhere := p.In(p.Home)
	statusLine(t, elsewhere, glance(p, "one", 200_000, 10_000), "3 rules held · context 5% · 1 to review")
	statusLine(t, elsewhere, glance(p, "two", 200_000, 120_000), "1 rule held · context 60% (compacts at 83%) · 1 to review")
	statusLine(t, p, `{"session_id": "new", "context_window": {"used_percentage": null, "current_usage": null}}`, "1 rule held · 1 to review")
	statusLine(t, p.With("HOLDFAST_DISABLE=1"), "", "off")
	line := testkit.Decode[struct {
		Rules, Pending int
		Context        int `json:"context_percent"`
	}](t, p.Run(glance(p, "one", 200_000, 10_000), "statusline", "--json").Stdout)
	if line.Rules != 3 || line.Pending != 1 || line.Context != 5 {
		t.Errorf("the JSON has %+v", line)
	}
}

func TestStatusLineNeverFails(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, stdin := range []string{"", "{", "[1]", "\x00\xff", `{"session_id": 7, "context_window": "full"}`} {
		statusLine(t, p, stdin, "0 rules held")
	}
	silent, open, err := os.Pipe()
	p.Must(err)
	cmd := p.Command("statusline")
	cmd.Stdin = silent
	testkit.Contains(t, testkit.Finish(cmd).Stdout, "0 rules held")
	p.Must(errors.Join(silent.Close(), open.Close()))

	p.Write(filepath.Join(p.Status().Store, "record.db"), strings.Repeat("not a database ", 100))
	statusLine(t, p, glance(p, "one", 200_000, 10_000), "cannot read the record (run holdfast doctor) · context 5%")
	if got := p.OK("__complete", "forget", ""); !strings.HasPrefix(got, ":") {
		t.Errorf("a damaged store completed to %q", got)
	}
}

func TestStatusLineAndCompletionCreateNothing(t *testing.T) {
	t.Parallel()
	for _, p := range []*testkit.Project{testkit.New(t), testkit.NewFolder(t)} {
		tree := func() (paths []string) {
			p.Must(filepath.WalkDir(p.Base, func(path string, _ os.DirEntry, err error) error {
				paths = append(paths, path)
				return err
			}))
			return paths
		}
		before := tree()
		p.Run(glance(p, "one", 200_000, 10_000), "statusline")
		p.OK("__complete", "purge", "")
		if after := tree(); !slices.Equal(before, after) {
			t.Errorf("there were %d paths, and now are %d", len(before), len(after))
		}
	}
}

// named is a project with one thing of each kind that has an id.
type named struct {
	*testkit.Project
	candidate, fact, guard, packet, source string
}

const namedSession = "2e67ba36-3fea-410c"

func newNamed(t *testing.T) named {
	t.Helper()
	t.Parallel()
	p := testkit.New(t)
	type id struct{ ID string }
	n := named{Project: p, fact: p.KeepFact("invoices go out monthly")}
	p.Say(namedSession, "hello")
	p.OK("remember", "no-orms", "raw SQL only")
	p.Write("deploys.md", "# Rolling back\n\nRevert the tag.\n")
	n.source = testkit.JSON[struct{ Sources []id }](p, "ingest", "deploys.md").Sources[0].ID
	page := testkit.JSON[testkit.Candidate](p, "wiki", "draft", n.source).Ref()
	p.OK("review", "accept", page)
	p.Apply("promote", page, "--to", "wiki")
	n.candidate = p.Candidate("raw SQL").Ref()
	n.guard = testkit.JSON[id](p, "guard", "add", "--command", "make drop", "--reason", "it drops the data").ID
	n.packet = testkit.JSON[id](p, "work", "open", "Add seats").ID
	return n
}

func TestAMistypedNameGetsASuggestion(t *testing.T) {
	p := newNamed(t)
	slip := func(id string) string { return id[:2] + "0" + id[3:] }
	for _, c := range [][2]string{
		{"stauts", "status"}, {"stauts --json", "status"}, {"serch --limit 1", "search"}, {"accept", "review accept"}, {"help revew", "review"},
		{"review acept", "accept"}, {"workspace adpot", "adopt"}, {"list --sesion x", "--session"}, {"list -json", "--json"},
		{"list --type constriant", "constraint"}, {"init --host cluade", "claude"}, {"completion bsah", "bash"},
		{"promote " + p.candidate + " --to wki", "wiki"}, {"forget no-orm", "no-orms"}, {"keep orms", "no-orms"}, {"purge no_orms", "no-orms"},
		{"resume --session 2e67", namedSession}, {"sessions extract --session 2e67", namedSession},
		{"review accept " + slip(p.candidate), p.candidate}, {"guard remove " + slip(p.guard), p.guard},
		{"work show " + slip(p.packet), p.packet}, {"log " + slip(p.packet), p.packet}, {"maintain --remove " + slip(p.fact), p.fact},
		{"extract " + slip(p.source), p.source}, {"extract deplyos.md", "deploys.md"}, {"wiki show roling-back", "Rolling back"},
	} {
		if got := p.Run("", strings.Fields(c[0])...); got.Status == 0 || !strings.Contains(got.Stderr, "(did you mean "+c[1]+"?)") {
			t.Errorf("%s should suggest %s: %+v", c[0], c[1], got)
		}
	}
	testkit.Lacks(t, p.Exits(1, "forget", "quite-another").Stderr, "did you mean")

	answer, _ := p.MCP().Try("memory_read", map[string]string{"key": "no-orm"})
	testkit.Contains(t, answer, "(did you mean no-orms?)")
	testkit.Contains(t, p.Say(namedSession, "holdfast: forget no-orm").Notice, "(did you mean no-orms?)")

	typo := slip(namedSession)
	testkit.Contains(t, p.Exits(0, "list", "--session", typo).Stderr, "warning", "(did you mean "+namedSession+"?)")
	testkit.Contains(t, p.Exits(0, "remember", "k", "v", "--session", typo).Stderr, "warning", "(did you mean "+namedSession+"?)")
	testkit.Contains(t, p.Values(typo), "\nv")
	testkit.Lacks(t, p.Exits(0, "remember", "k", "w", "--session", typo).Stderr, "warning")
}

func TestCompletionOffersKeysIDsAndValues(t *testing.T) {
	p := newNamed(t)
	odd := testkit.JSON[testkit.Entry](p.Project, "remember", "a key; $(with) more", "odd\none").ID
	for line, want := range map[string]string{
		"forget": "no-orms\traw SQL only\n", "keep": odd + "\t[a key; $(with) more] odd one\n", "review accept": p.candidate + "\traw SQL only\n",
		"guard remove": p.guard + "\tmake drop", "work show": p.packet + "\tAdd seats\n", "resume --packet": p.packet, "extract": p.source + "\tdeploys.md\n",
		"wiki show": "rolling-back\tRolling back\n", "maintain --remove": p.fact + "\tinvoices", "purge": p.fact, "list --session": namedSession + "\tclaude",
		"list --type": "constraint\n", "promote x --to": "instructions\n", "init --host": "codex\n", "canon set": "decision\n", "completion": "zsh\n",
	} {
		testkit.Contains(t, p.OK(append(strings.Fields("__complete "+line), "")...), want)
	}
	testkit.Lacks(t, p.OK("__complete", "remember", ""), odd, "a key")
	p.OK("wiki", "show", "rolling-back")
	p.OK("forget", odd)
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		testkit.Contains(t, p.OK("completion", shell), "__complete")
	}
}

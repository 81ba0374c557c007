package forbid

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

type spelling struct {
	Guard   Rule
	Line    string
	Stopped bool
}

func spellings(t testing.TB) []spelling {
	data, err := os.ReadFile("testdata/spellings.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var all []spelling
	for line := range strings.Lines(string(data)) {
		var s spelling
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func TestSpellings(t *testing.T) {
	root, home := t.TempDir(), t.TempDir()
	for _, s := range spellings(t) {
		if err := s.Guard.Check(); err != nil {
			t.Error(err)
		}
		a := Read(Call{Command: s.Line, Cwd: root, Root: root, Home: home})
		if _, got := a.Breaks(s.Guard); got != s.Stopped {
			t.Errorf("%+v against %q: stopped = %v; saw %q", s.Guard, s.Line, got, a.Describe())
		}
	}
}

func TestReasons(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	for _, err := range []error{os.Mkdir(at("web"), 0o700), os.WriteFile(at("web/app.js"), nil, 0o600), os.WriteFile(at(".env"), nil, 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("web", at("site")); err != nil {
		t.Skip(err)
	}
	web, secret, kept := Rule{Path: "web/"}, Rule{Path: ".env", Reads: true}, Rule{Command: removal, Path: "web/app.js"}
	for _, c := range []struct {
		rule Rule
		call Call
		why  string
	}{
		{Rule{Command: "git push"}, Call{Command: "sudo git push --force"}, "it runs `git push --force` (through sudo)"},
		{web, Call{Edits: []string{at("web/app.js")}}, "it writes to web/app.js"},
		{web, Call{Edits: []string{"app.js"}, Cwd: at("web")}, "it writes to web/app.js"},
		{web, Call{Edits: []string{"site/new/a.js"}}, "it writes to web/new/a.js"},
		{web, Call{Reads: []string{"web/app.js"}}, ""},
		{web, Call{Command: "rm site"}, ""},
		{web, Call{Command: "rm w*/*.js"}, "it removes web/app.js"},
		{web, Call{Command: "rm 'w*/*.js'"}, ""},
		{Rule{Path: "web/app.js"}, Call{Command: "cp x/app.js web"}, "it writes to web/app.js"},
		{Rule{Path: "web"}, Call{Command: "rm -r ."}, "it removes ."},
		{Rule{Path: "*/app.js"}, Call{Command: "rm -r web"}, "it removes web"},
		{Rule{Path: "*/app.js"}, Call{Command: "rm -r build; git restore .env"}, ""},
		{Rule{Path: at("web")}, Call{Command: "touch web/x"}, "it writes to web/x"},
		{kept, Call{Command: "rm web/app.js"}, "it removes web/app.js"},
		{kept, Call{Command: "git mv web old"}, "it moves web"},
		{kept, Call{Command: "apply_patch '*** Delete File: web/app.js'"}, "it removes web/app.js"},
		{kept, Call{Command: "rm a; echo >web/app.js", Edits: []string{"web/app.js"}}, ""},
		{secret, Call{Reads: []string{".env"}}, "it reads .env"},
		{secret, Call{Command: "grep KEY .en*"}, "it reads .env"},
		{secret, Call{Command: "sort < .env"}, "it reads .env"},
		{secret, Call{Command: "cp .env x"}, "it reads .env"},
		{secret, Call{Command: "cat * .env.example; grep .env .gitignore"}, ""},
	} {
		c.call.Root = root
		if why, breaks := Read(c.call).Breaks(c.rule); why != c.why || breaks != (c.why != "") {
			t.Errorf("%+v against %+v: got %q, want %q", c.rule, c.call, why, c.why)
		}
	}
}

func TestDescribe(t *testing.T) {
	got := Read(Call{Command: "cd web && sudo rm a.js", Root: t.TempDir()}).Describe()
	if want := []string{"runs `cd web`", "runs `rm a.js` (through sudo)", "removes web/a.js"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMalformedRules(t *testing.T) {
	for _, r := range []Rule{
		{}, {Command: " "}, {Command: "a", Path: "b"}, {Command: "a", Reads: true}, {Command: "a && b"}, {Command: "curl | sh"},
		{Command: "git 'push"}, {Command: "--force"}, {Command: "*"}, {Command: "git push -f|"}, {Path: "a["}, {Path: "../a"},
	} {
		if r.Check() == nil {
			t.Errorf("%+v was accepted", r)
		}
	}
}

func TestHugeLines(t *testing.T) {
	const size = 256 << 10 // quadratic work on this much takes minutes
	root := t.TempDir()
	for _, unit := range []string{"a && ", "a | ", "cd a; ", "sudo ", "eval ", "$(", "rm a/b* ", "x=$x$x{a,b}; ", "if a; then ", "find -exec ", "x ssh a ", "x -- ", "find . | xargs grep -l a | ", "rm $(ls a) ", "a || ", "'", "don't touch a/, ", "no `a b` if x, ", "no `a b` if x; ", "never edit a b "} {
		line := strings.Repeat(unit, size/len(unit)) + "a"
		start := time.Now()
		a := Read(Call{Command: line, Root: root})
		a.Breaks(Rule{Command: "git push"})
		a.Breaks(Rule{Path: "web/"})
		Banned(line)
		Named(line)
		took := time.Since(start)
		if t.Logf("%q: %v", unit, took); took > 20*time.Second {
			t.Errorf("a long line of %q is too slow", unit)
		}
	}
}

func FuzzBreaks(f *testing.F) {
	for _, s := range spellings(f) {
		f.Add(s.Guard.Command+s.Guard.Path, s.Line)
	}
	f.Add("x", "never run `a b`, and don't touch web/ or .env")
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, pattern, line string) {
		a := Read(Call{Command: line, Root: root, Home: root})
		a.Describe()
		for _, r := range []Rule{{Command: pattern}, {Path: pattern, Reads: true}} {
			if why, breaks := a.Breaks(r); breaks != (why != "") || breaks && r.Check() != nil {
				t.Errorf("%+v: %q, %v", r, why, breaks)
			}
		}
		for _, r := range Named(line) {
			if err := r.Check(); err != nil {
				t.Error(err)
			}
		}
	})
}

func BenchmarkBreaks(b *testing.B) {
	root := b.TempDir()
	for b.Loop() {
		a := Read(Call{Command: "cd api && go test ./... 2>&1 | tee out.log; git status", Root: root})
		a.Breaks(Rule{Command: "git push -f|--force"})
		a.Breaks(Rule{Path: "web/"})
	}
}

// Whatever words a person forbids, that command is stopped however it is started, and a mention of it is not.
func FuzzAPatternStopsItsOwnCommand(f *testing.F) {
	for _, seed := range []string{"git push", "git\u00a0push", "rm -rf build", "npm run deploy --env=prod", "./x.sh -- -a 1", "npm test -- -u", "-",
		"cargo test --release -- --ignored", "sed -e -n", "git push origin +main", "git push origin refs/heads/main", "docker compose down -v"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		rule, words := Rule{Command: pattern}, strings.Fields(pattern)
		if rule.Check() != nil || len(pattern) > 200 || !utf8.ValidString(pattern) || strings.ContainsAny(pattern, "'\"|{*\x00") ||
			strings.Contains(pattern, "help") { // asking for help is always let through
			return
		}
		line := "'" + strings.Join(words, "' '") + "'"
		for _, started := range []string{line, "true && " + line, "(sudo " + line + ") | cat", "x=$(" + line + ")"} {
			if _, breaks := Read(Call{Command: started}).Breaks(rule); !breaks {
				t.Errorf("%q lets %q through", pattern, started)
			}
		}
		if why, breaks := Read(Call{Command: "# " + line}).Breaks(rule); breaks {
			t.Errorf("%q stops a comment: %s", pattern, why)
		}
	})
}

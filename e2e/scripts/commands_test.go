package scripts

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func commands() map[string]command {
	return map[string]command{
		"project": {func(s *script, args []string) { s.enter(testkit.New, args) }, 0, false},
		"folder":  {func(s *script, args []string) { s.enter(testkit.NewFolder, args) }, 0, false},
		"beside":  {(*script).beside, 1, false},
		"write":   {func(s *script, args []string) { s.here().Write(args[0], args[1]) }, 2, false},
		"replace": {(*script).replace, 3, false},
		"read":    {func(s *script, args []string) { s.print(s.here().Read(args[0]), "") }, 1, false},
		"git":     {func(s *script, args []string) { s.print(s.here().Git(args...), "") }, 1, false},
		"with":    {(*script).with, 2, true},

		"holdfast": {(*script).holdfast, 0, true},
		"exits":    {(*script).exits, 2, false},
		"apply":    {(*script).apply, 2, false},
		"fact":     {(*script).fact, 2, false},
		"found":    {(*script).found, 1, false},
		"page":     {(*script).page, 2, false},

		"say":   {func(s *script, args []string) { s.answer(s.here().Say(args[0], args[1:]...)) }, 2, false},
		"start": {func(s *script, args []string) { s.hook([]string{"SessionStart", args[0], "source=" + args[1]}) }, 2, false},
		"edit":  {func(s *script, args []string) { s.answer(s.here().Edit(args[0], args[1], "edited")) }, 2, false},
		"ran":   {func(s *script, args []string) { s.answer(s.here().Ran(args[0], args[1], s.number(args[2]))) }, 3, false},
		"shell": {func(s *script, args []string) { s.tool([]string{args[0], "Bash", "command=" + args[1]}) }, 2, true},
		"tool":  {(*script).tool, 2, true},
		"hook":  {(*script).hook, 2, false},
		"mcp":   {(*script).mcp, 2, true},

		"prints":  {func(s *script, args []string) { s.has(s.ts.ReadFile("stdout"), args) }, 1, true},
		"tells":   {func(s *script, args []string) { s.has(s.ts.ReadFile("stderr"), args) }, 1, true},
		"inorder": {func(s *script, args []string) { testkit.InOrder(s, s.ts.ReadFile("stdout"), args...) }, 2, false},
		"under":   {(*script).under, 2, true},
		"silent":  {func(s *script, _ []string) { s.equal(s.ts.ReadFile("stdout")+s.ts.ReadFile("stderr"), "") }, 0, false},
		"json":    {func(s *script, args []string) { s.equal(s.field(args[0]), args[1]) }, 2, true},
		"entries": {func(s *script, args []string) { s.equal(s.here().Values(args[0]), strings.Join(args[1:], "\n")) }, 1, false},
		"empty":   {(*script).empty, 1, false},
		"nowhere": {(*script).nowhere, 1, false},

		"let":       {func(s *script, args []string) { s.ts.Setenv(args[0], s.field(args[1])) }, 2, false},
		"match":     {(*script).match, 2, false},
		"candidate": {func(s *script, args []string) { s.ts.Setenv(args[0], s.here().Candidate(args[1]).Ref()) }, 2, false},
	}
}

// enter goes to a new project, or back to the one of that name.
func (s *script) enter(create func(testing.TB) *testkit.Project, args []string) {
	name := strings.Join(args, " ")
	if name == "" || s.projects[name] == nil {
		s.projects[name] = create(s)
	}
	s.project = s.projects[name]
	s.ts.Setenv("HOME", s.project.Home)
	s.ts.Setenv("MEMORY", s.project.MemoryFile(""))
	s.ts.Setenv("PROJECT", s.project.Dir)
	s.ts.Setenv("STORE", s.project.InStore(""))
	s.ts.Check(s.ts.Chdir(s.project.Dir))
}

func (s *script) beside(args []string) {
	s.enter(func(testing.TB) *testkit.Project { return s.here().Beside(args[0]) }, args)
}

func (s *script) replace(args []string) {
	p, path, old := s.here(), args[0], args[1]
	testkit.Contains(s, p.Read(path), old)
	p.Write(path, strings.Replace(p.Read(path), old, args[2], 1))
}

func (s *script) with(args []string) {
	s.env = append(s.env, args[0])
	s.run(args[1], args[2:])
}

func (s *script) holdfast(args []string) {
	status := 0
	if s.not {
		status = 1
	}
	s.runBinary(status, args)
}

func (s *script) exits(args []string) {
	s.equal(args[1], "holdfast")
	s.runBinary(s.number(args[0]), args[2:])
}

func (s *script) runBinary(status int, args []string) {
	stdin := ""
	if n := len(args) - 2; n >= 0 && args[n] == "<" {
		args, stdin = args[:n], s.ts.ReadFile(args[n+1])
	} else if n >= 0 && args[n] == "<<<" {
		args, stdin = args[:n], args[n+1]
	}
	result := s.here().Run(stdin, args...)
	s.print(result.Stdout, result.Stderr)
	testkit.Equal(s, "exit status", result.Status, status)
}

func (s *script) apply(args []string) {
	s.equal(args[0], "holdfast")
	id := testkit.JSON[testkit.Outcome](s.here(), args[1:]...).OperationID
	s.runBinary(0, append(testkit.Confirming(id, args[1:]...), "--json"))
}

func (s *script) fact(args []string) {
	s.ts.Setenv(args[0], s.here().KeepFact(args[1], args[2:]...))
}

// page takes an agent's draft through review to the wiki.
func (s *script) page(args []string) {
	p := s.here()
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": args[0], "value": args[1], "type": "page"})
	ref := p.Candidate(args[1]).Ref()
	p.OK("review", "accept", ref)
	p.Apply("promote", ref, "--to", "wiki")
}

func (s *script) found(args []string) {
	var lines strings.Builder
	for _, r := range testkit.JSON[struct {
		Results []struct{ Status, Rung, Author, Kind, Text string }
	}](s.here(), append([]string{"search"}, args...)...).Results {
		fmt.Fprintf(&lines, "%s %s %s %s: %s\n", r.Status, r.Rung, r.Author, r.Kind, r.Text)
	}
	s.print(lines.String(), "")
}

// answer puts what the model reads on stdout, and what the person sees on stderr.
func (s *script) answer(a testkit.Answer) {
	forModel := a.Specific.Context + a.Specific.Reason
	if forModel+a.Notice == "" {
		forModel = a.Raw
	}
	s.print(forModel, a.Notice)
}

func (s *script) hook(args []string) {
	a := s.here().Hook(args[0], args[1], s.fields(args[2:]))
	if a.Specific.Event != "" {
		testkit.Equal(s, "the answer's event", a.Specific.Event, args[0])
	}
	s.answer(a)
}

func (s *script) tool(args []string) {
	a := s.here().Before(args[0], args[1], s.fields(args[2:]))
	s.answer(a)
	s.expect(!a.Denied())
	if !a.Denied() {
		testkit.Equal(s, "the decision, which is the host's to make", a.Specific.Decision, "")
	}
}

func (s *script) mcp(args []string) {
	client := s.here().MCP()
	text, ok := client.TryIn(args[0], args[1], s.fields(args[2:]))
	s.ts.Check(client.Close())
	s.print(text+"\n", "")
	s.expect(ok)
}

// fields reads NAME=TEXT and NAME:=JSON. A dot in a name nests.
func (s *script) fields(args []string) testkit.Fields {
	all := testkit.Fields{}
	for _, arg := range args {
		name, text, found := strings.Cut(arg, "=")
		if !found {
			s.Fatalf("%q is not NAME=VALUE", arg)
		}
		var value any = text
		if name, found = strings.CutSuffix(name, ":"); found {
			value = testkit.Decode[any](s, text)
		}
		in, path := all, strings.Split(name, ".")
		for _, outer := range path[:len(path)-1] {
			if in[outer] == nil {
				in[outer] = testkit.Fields{}
			}
			in = in[outer].(testkit.Fields)
		}
		in[path[len(path)-1]] = value
	}
	return all
}

func (s *script) has(output string, texts []string) {
	if slices.Contains(texts, "") {
		s.Fatal("an empty text is in everything")
	}
	if s.not {
		testkit.Lacks(s, output, texts...)
	} else {
		testkit.Contains(s, output, texts...)
	}
}

func (s *script) under(args []string) {
	_, rest, found := strings.Cut(strings.ReplaceAll(s.ts.ReadFile("stdout"), "\r", ""), "\n## "+args[0]+"\n")
	if !found {
		s.Fatalf("there is no heading %q", args[0])
	}
	section, _, _ := strings.Cut(rest, "\n## ")
	s.has(section, args[1:])
}

func (s *script) equal(got, want string) {
	if (got == want) == s.not {
		s.Fatalf("got %q, against %q", got, want)
	}
}

func (s *script) number(text string) int {
	n, err := strconv.Atoi(text)
	s.ts.Check(err)
	return n
}

// field follows a path such as entries.0.key, or entries.count, into the JSON on stdout.
func (s *script) field(path string) string {
	value := testkit.Decode[any](s, s.ts.ReadFile("stdout"))
	for step := range strings.SplitSeq(path, ".") {
		found := false
		switch outer := value.(type) {
		case map[string]any:
			value, found = outer[step]
		case []any:
			if step == "count" {
				value, found = len(outer), true
			} else if i := s.number(step); i < len(outer) {
				value, found = outer[i], true
			}
		}
		if !found {
			s.Fatalf("the JSON has no %s of %s", step, path)
		}
	}
	if text, isText := value.(string); isText {
		return text
	}
	data, err := json.Marshal(value)
	s.ts.Check(err)
	return string(data)
}

func (s *script) match(args []string) {
	pattern, err := regexp.Compile(args[1])
	s.ts.Check(err)
	found := pattern.FindStringSubmatch(s.ts.ReadFile("stdout"))
	if found == nil {
		s.Fatalf("nothing matches %s", pattern)
	}
	s.ts.Setenv(args[0], found[len(found)-1])
}

func (s *script) empty(dirs []string) {
	for _, dir := range dirs {
		inside, err := os.ReadDir(s.ts.MkAbs(dir))
		s.ts.Check(err)
		testkit.Equal(s, "what is in "+dir, fmt.Sprint(inside), "[]")
	}
}

// nowhere searches the bytes of every file but those named, and then what the commands print.
func (s *script) nowhere(args []string) {
	p, text, own := s.here(), args[0], args[1:]
	for _, spelling := range []string{text, strings.ToLower(text)} {
		for _, file := range p.FilesWith(spelling) {
			if !slices.Contains(own, filepath.Base(file)) {
				s.Fatalf("%s still has %s", file, spelling)
			}
		}
	}
	for _, command := range []string{"verify", "status", "list", "log", "state", "notes", "review", "facts", "sources", "maintain", "export"} {
		testkit.Lacks(s, p.OK(command), text)
	}
}

// Package scripts holds a scenario file for each feature, which runs the built binary. README.md explains the commands.
package scripts

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestScripts(t *testing.T) {
	testkit.NeedsBinary(t)
	testscript.Run(t, testscript.Params{
		Dir: ".",
		Setup: func(env *testscript.Env) error {
			env.Values["script"] = &script{TB: t, projects: map[string]*testkit.Project{}}
			env.Setenv("TODAY", time.Now().UTC().Format(time.DateOnly))
			return nil
		},
		Cmds: adapted(),
	})
}

// script is one running file. It is a [testing.TB], so that a failure in testkit names the file's line.
type script struct {
	testing.TB
	ts       *testscript.TestScript
	project  *testkit.Project
	projects map[string]*testkit.Project
	env      []string // of the current line only
	not      bool     // the line starts with !
}

func (s *script) Fatal(args ...any)                 { s.ts.Fatalf("%s", fmt.Sprint(args...)) }
func (s *script) Fatalf(format string, args ...any) { s.ts.Fatalf(format, args...) }
func (s *script) Cleanup(end func())                { s.ts.Defer(end) }

func (s *script) TempDir() string {
	dir, err := os.MkdirTemp(s.ts.Getenv("WORK"), "")
	s.ts.Check(err)
	return dir
}

// here is the current project, in the folder that the script has gone to.
func (s *script) here() *testkit.Project {
	if s.project == nil {
		s.Fatal("start with `project` or `folder`")
	}
	return s.project.In(s.ts.MkAbs(".")).With(s.env...)
}

func (s *script) print(stdout, stderr string) {
	_, _ = fmt.Fprint(s.ts.Stdout(), stdout)
	_, _ = fmt.Fprint(s.ts.Stderr(), stderr)
}

// expect requires a line to succeed, or after ! to fail.
func (s *script) expect(succeeded bool) {
	if succeeded && s.not {
		s.Fatal("unexpected success")
	} else if !succeeded && !s.not {
		s.Fatal("unexpected failure")
	}
}

type command struct {
	run       func(s *script, args []string)
	arguments int // at least
	negatable bool
}

func (s *script) run(name string, args []string) {
	c, found := commands()[name]
	switch {
	case !found:
		s.Fatalf("unknown command %q", name)
	case len(args) < c.arguments:
		s.Fatalf("%s needs %d arguments", name, c.arguments)
	case s.not && !c.negatable:
		s.Fatalf("unsupported: ! %s", name)
	}
	c.run(s, args)
}

var escape = regexp.MustCompile(`\\(n|r|x[0-9a-f]{2}|u[0-9a-f]{4})`)

func adapted() map[string]func(*testscript.TestScript, bool, []string) {
	all := map[string]func(*testscript.TestScript, bool, []string){}
	for name := range commands() {
		all[name] = func(ts *testscript.TestScript, not bool, args []string) {
			for i, arg := range args {
				args[i] = escape.ReplaceAllStringFunc(arg, func(escaped string) string {
					text, err := strconv.Unquote(`"` + escaped + `"`)
					ts.Check(err)
					return text
				})
			}
			s := ts.Value("script").(*script)
			s.ts, s.not, s.env = ts, not, nil
			s.run(name, args)
		}
	}
	return all
}

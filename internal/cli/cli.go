// Package cli is the door for people and scripts. Each command parses its
// arguments, calls one feature and prints the result.
//
// Start at tree.go, which lists the commands.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// exitStatus ends a command that has already printed all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// errFinding is the status of a command that found something wrong.
const errFinding = exitStatus(exitFailure)

// usageError is a mistake in how a command was called.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// app is what the commands share.
type app struct {
	stdin    io.Reader
	out, err *printer
	json     bool
	user     bool // the command is for the personal store
	running  bool // the arguments were accepted, so an error is no longer one of usage
}

// Run runs one command and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, out: newPrinter(stdout), err: newPrinter(stderr)}
	root := a.root()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	if err == nil {
		err = a.out.failure
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch _, usage := errors.AsType[usageError](err); {
	case err == nil:
		return exitOK
	case usage || !a.running:
		a.json = a.json || slices.Contains(args, "--json")
		a.fail(err)
		a.err.line("Run `%s --help` for usage and examples.", cmd.CommandPath())
		return exitUsage
	}
	a.fail(err)
	return exitFailure
}

func (a *app) fail(err error) {
	a.err.line("holdfast: %s", err)
	if a.json {
		a.out.encode(struct {
			Error string `json:"error"`
		}{err.Error()})
	}
}

// run adapts a command's body to cobra.
func (a *app) run(body func(args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		a.running = true
		return body(args)
	}
}

// inProject is run for a command that works on the project around the current folder.
func (a *app) inProject(body func(p *store.Project, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a.running = true
		p, err := a.open()
		if err != nil {
			return err
		}
		for _, fault := range p.Settings.Faults {
			a.warn([]string{fault.Error()})
		}
		if flag := cmd.Flag("session"); flag != nil && flag.Changed {
			// The body reports a store that cannot be read.
			_ = p.Record.Read(func(tx *record.Tx) error { return flag.Value.Set(session.Expand(tx, flag.Value.String())) })
		}
		err = body(p, args)
		if stale := admin.RefreshFiles(p); stale != nil {
			a.warn([]string{stale.Error()})
		}
		return err
	}
}

// projectFolder is the current one, unless an agent's shell has wandered from its session's project.
func projectFolder() string {
	if session, inside := registry.AgentShell(); inside {
		return store.SessionFolder(session, ".")
	}
	return "."
}

// caller says who runs this command. The session defaults to that of the agent's shell.
func caller(session string) memory.Caller {
	c := memory.Caller{Author: record.User, Session: session}
	if own, inside := registry.AgentShell(); inside {
		if c.Author = record.Agent; session == "" {
			c.Session = own
		}
		c.InChat = c.Session == own
	}
	return c
}

// personOnly refuses a step inside an agent's shell. It stops mistakes, not a hostile process.
func personOnly(step string) error {
	if _, inside := registry.AgentShell(); inside {
		return fmt.Errorf("%s is for a person to decide, and this is an agent's shell; run it in a terminal of your own", step)
	}
	return nil
}

// arguments checks the count of positional arguments, naming the ones that are missing.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s needs %s", cmd.Name(), prose.List(names[len(args):], len(names)))
		}
		if len(args) > len(names) {
			return fmt.Errorf("%s does not expect %q; put quotes around a text with spaces", cmd.Name(), args[len(names)])
		}
		return nil
	}
}

// version is set by the linker in a packaged build.
var version string

// Version is the version of this binary, without the v of a tag, so that a package and `go install` agree.
func Version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = builtVersion(info)
	}
	return strings.TrimPrefix(cmp.Or(version, module, "devel"), "v")
}

// builtVersion falls back on the commit, which Go records even where it gives the module no version.
func builtVersion(info *debug.BuildInfo) string {
	if info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	var commit, dirty string
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" {
			commit = fmt.Sprintf("0.0.0-%.12s", s.Value)
		} else if s.Key == "vcs.modified" && s.Value == "true" {
			dirty = "+dirty"
		}
	}
	return commit + dirty
}

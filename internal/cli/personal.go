package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// orPersonal gives cmd the flag that turns it from the project to the person's own store.
func (a *app) orPersonal(help string, cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.user, "user", false, help)
	body := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range []string{"session", "persist", "packet"} {
			if a.user && cmd.Flags().Changed(name) {
				return usagef("--user is for all your projects, and does not go with --%s", name)
			}
		}
		if a.user && !slices.Contains([]string{"list", "log", "verify"}, cmd.Name()) {
			a.running = true
			if err := personOnly("`" + cmd.CommandPath() + " --user`"); err != nil {
				return err
			}
		}
		err := body(cmd, args)
		if a.user && (errors.Is(err, record.ErrDamaged) || errors.Is(err, errFinding) && len(args) == 0) {
			a.err.line("This is the store of your personal rules: add --user to `holdfast doctor --salvage`.")
		}
		return err
	}
	return cmd
}

// open gives the project around the current folder, or with --user the personal store.
func (a *app) open() (*store.Project, error) {
	p, err := hook.OpenProject(projectFolder())
	if err == nil && a.user {
		p = p.Personal()
	}
	return p, err
}

// doubtHere warns of a new personal rule that disagrees with this project's, which its own store cannot know.
func doubtHere(result memory.Result) (warnings []string) {
	p, err := hook.OpenProject(projectFolder())
	if err != nil {
		return nil
	}
	defer func() { _ = p.Record.Close() }()       // it was only read
	_ = p.Record.Read(func(tx *record.Tx) error { // a warning is not worth a failure
		if doubt := result.Entry.Doubt(tx, p.Features); doubt != "" && !slices.Contains(result.Warnings, doubt) {
			warnings = []string{doubt}
		}
		return nil
	})
	return warnings
}

// recurring finds the rules that review offers to make personal. An agent is told nothing of other projects.
func (a *app) recurring(p *store.Project) []admin.Recurring {
	if personOnly("review") != nil {
		return []admin.Recurring{}
	}
	rules, err := admin.RecurringIn(p)
	if err != nil {
		a.warn([]string{"cannot compare the rules with those of your other projects: " + err.Error()})
	}
	return rules
}

func (a *app) printRecurring(r admin.Recurring) {
	a.out.line("You gave this rule in %s too: “%s”", prose.List(r.Projects, 3), prose.Line(r.Value, 300))
}

func (a *app) listRecurring(rules []admin.Recurring) {
	for _, r := range rules {
		command := []string{"holdfast", "keep", r.Key, "--user"}
		if r.Session != "" {
			command = append(command, "--session", r.Session)
		}
		a.printRecurring(r)
		a.out.line("  To keep it for all your projects: %s", shell.Join(command))
	}
}

func (w *walk) offerEverywhere(r admin.Recurring) error {
	w.printRecurring(r)
	key, err := w.keys.choose("Keep it for all your projects? [y]es [n]o, only here [s]kip [q]uit", "ynsq")
	switch key {
	case 'q':
		return errQuit
	case 'n':
		return admin.KeepHere(w.p, r.ID)
	case 'y':
		reader := memory.Caller{Author: record.User, Session: r.Session, Shown: memory.Shown{ID: r.ID, Event: r.Event}}
		result, err := memory.KeepEverywhere(w.p, reader, r.ID)
		if err != nil {
			return err
		}
		w.done.everywhere++
		return w.showChange("Kept", result)
	}
	return err
}

package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

const sessionHelp = "the session's id (default: that of the agent's shell)"

func typeHelp() string { return strings.Join(memory.TypeNames(), ", ") }

func entryType(name string) (memory.Type, error) {
	if err := memory.Type(name).Check(); err != nil {
		return "", usageError{err}
	}
	return memory.Type(name), nil
}

func (a *app) showChange(verb string, result memory.Result) error {
	if result.Entry.Personal && verb != "Forgot" {
		result.Warnings = append(result.Warnings, doubtHere(result)...)
	}
	a.warn(result.Warnings)
	changed := struct {
		memory.Listed
		Updated  bool     `json:"updated"`
		Warnings []string `json:"warnings"`
	}{result.Entry.Listed(), result.Updated, append(append([]string{}, result.Warnings...), result.Elsewhere...)}
	return a.show(changed, func() {
		scope := "the project"
		if result.Entry.Personal {
			scope = "all your projects"
		} else if !result.Entry.Persisted() {
			scope = "session " + result.Session.ID
		}
		a.out.line("%s %s [%s] for %s.%s", verb, result.Entry.Type.Noun(), bold(result.Entry.Key), scope, memory.Stopping(result.Entry))
		if verb == "Kept" || verb == "Forgot" { // only its key was typed
			a.out.line("  %s", prose.Line(result.Entry.Value, 200))
		}
		a.printElsewhere(result.Elsewhere)
		if verb != "Saved" {
			a.nameUndo()
		}
	})
}

func (a *app) remember() *cobra.Command {
	var session, kind string
	var persist bool
	cmd := &cobra.Command{
		Use:   "remember KEY VALUE",
		Short: "Save a rule or a note, or reword one",
		Long: fmt.Sprintf("Save a rule or a note, or reword one. It comes back word for word after every compaction and restart.\n"+
			"With no session it is the project's. A key has up to %d characters and a value up to %d.", memory.KeyLimit, memory.ValueLimit),
		Example: `  holdfast remember no-orms "no ORMs, raw SQL only" --type constraint
  holdfast remember parser "the bug is in the parser" --type finding --session SESSION_ID`,
		Args: arguments("KEY", "VALUE"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			t, err := entryType(kind)
			if err != nil {
				return err
			}
			result, err := admin.Remember(p, caller(session), memory.Write{Key: args[0], Value: args[1], Type: t, Persist: persist})
			if err != nil {
				return err
			}
			if result.Updated {
				return a.showChange("Updated", result)
			}
			return a.showChange("Saved", result)
		}),
	}
	cmd.Flags().StringVar(&kind, "type", "", typeHelp()+" (default: the key's type, or what the value reads as)")
	cmd.Flags().StringVar(&session, "session", "", sessionHelp)
	cmd.Flags().BoolVar(&persist, "persist", false, "hold it for every session of the project")
	return a.orPersonal("hold it in all your projects, as a personal rule", cmd)
}

func (a *app) keep() *cobra.Command {
	var session string
	var everywhere bool
	cmd := &cobra.Command{
		Use:     "keep KEY",
		Short:   "Keep a session's rule for this project, or for all of yours",
		Example: "  holdfast keep no-orms\n  holdfast keep no-orms --user",
		Args:    arguments("KEY"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if err := personOnly("keeping a rule"); err != nil {
				return err
			}
			a.warn(memory.Doubts(p, caller(session)))
			keep := memory.Keep
			if everywhere {
				keep = memory.KeepEverywhere
			}
			result, err := keep(p, caller(session), args[0])
			if errors.Is(err, memory.ErrNoEntry) && memory.IsPersonal(p, args[0]) {
				return fmt.Errorf("[%s] holds in all your projects already", args[0])
			} else if err != nil {
				return err
			}
			return a.showChange("Kept", result)
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's id (default: this worktree's latest)")
	cmd.Flags().BoolVar(&everywhere, "user", false, "make it a personal rule, which holds in all your projects")
	return cmd
}

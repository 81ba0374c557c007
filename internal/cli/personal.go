package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/store"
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
		return body(cmd, args)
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

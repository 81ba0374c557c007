package cli

import "github.com/spf13/cobra"

func (a *app) setUpCommands() []*cobra.Command {
	return []*cobra.Command{
		a.demo(),
		a.install(),
		a.doctor(),
		a.uninstall(),
	}
}

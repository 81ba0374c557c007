package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) stores() *cobra.Command {
	list := &cobra.Command{
		Use:     "list",
		Short:   "List your stores, and say whose project is gone",
		Example: "  holdfast stores list",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			all := store.Stores(p.Place)
			return a.show(struct {
				Stores []store.Listed `json:"stores"`
			}{all}, func() { a.printStores(all) })
		}),
	}
	onStore := func(verb, short string, operation func(store.Place, string) store.Operation) *cobra.Command {
		return a.governed(&cobra.Command{
			Use: verb + " NAME", Short: short, Example: "  holdfast stores " + verb + " 5d41402abc4b2a76b971", Args: arguments("NAME"),
		}, func(p *store.Project, args []string) (store.Operation, error) {
			return operation(p.Place, args[0]), nil
		})
	}
	adopt := onStore("adopt", "Use another store in this project", store.AdoptStore)
	remove := onStore("delete", "Delete a store whose project is gone", store.DeleteStore)
	move := &cobra.Command{
		Use:     "move",
		Short:   "Move this project's store out of .git now, or say why that fails",
		Example: "  holdfast stores move",
		Args:    arguments(),
		RunE: a.run(func([]string) error {
			folder, err := admin.MoveStore(".")
			if err != nil {
				return fmt.Errorf("the store stays in use in %s, since it cannot be moved: %w", folder, err)
			}
			return a.show(struct {
				Store string `json:"store"`
			}{folder}, func() { a.out.line("The store is %s.", folder) })
		}),
	}
	cmd := &cobra.Command{
		Use:     "stores",
		Short:   "List the stores of all your projects, adopt one or delete one",
		Example: list.Example + "\n" + adopt.Example + "\n" + remove.Example,
		Args:    subcommand,
		RunE:    list.RunE,
	}
	cmd.AddCommand(list, adopt, remove, move)
	return cmd
}

func (a *app) printStores(all []store.Listed) {
	if len(all) == 0 {
		a.out.line("You have no stores in your data directory. A project gets one with its first session.")
		return
	}
	rows, gone := [][]styled{{faint("Name"), faint("Last used"), faint("Size"), faint("Project")}}, false
	for _, s := range all {
		project := plain(s.Project())
		if gone = gone || s.Gone; s.Gone {
			project = yellow(s.Project() + " (gone)")
		} else if s.Here {
			project = bold(s.Project() + " (this one)")
		}
		rows = append(rows, []styled{plain(s.Name), faint(prose.MinuteOf(s.Used)), plain(fmt.Sprintf("%.1f MB", float64(s.Bytes)/1e6)), project})
	}
	a.out.table(rows)
	if gone {
		a.out.line("\n`holdfast stores adopt NAME` uses a store here, and `holdfast stores delete NAME` erases one.")
	}
}

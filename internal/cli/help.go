package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/holdfast/holdfast/internal/prose"
)

// everyday is the one group of commands that `holdfast --help` shows.
const everyday = "everyday"

func (a *app) help() *cobra.Command {
	return &cobra.Command{
		Use: "help [COMMAND | all]", Short: "Explain a command, or list them all", Example: "  holdfast help all\n  holdfast help guard add",
		RunE: func(cmd *cobra.Command, args []string) error {
			if root := cmd.Root(); slices.Equal(args, []string{"all"}) {
				a.out.line("%s.", root.Short)
				a.printCommands(root, root.Groups())
				a.out.line("\n`holdfast COMMAND --help` explains one, with examples.")
				return nil
			}
			topic, rest, err := cmd.Root().Find(args)
			if err == nil && topic.HasSubCommands() {
				err = subcommand(topic, rest)
			}
			if err != nil {
				return err
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}

func (a *app) printHelp(cmd *cobra.Command) {
	about := cmp.Or(cmd.Long, cmd.Short+".")
	if a.out.width > 0 { // its own line breaks suit no width but one
		about = strings.ReplaceAll(about, "\n", " ")
	}
	usage := strings.TrimSuffix(cmd.UseLine(), " [flags]")
	if cmd.HasSubCommands() && !strings.Contains(usage, "COMMAND") {
		usage += " [COMMAND]"
	}
	a.out.line("%s\n\n%s\n  %s [flags]", about, bold("Usage:"), usage)
	groups := []*cobra.Group{{Title: "Commands:"}}
	if !cmd.HasParent() {
		groups = slices.DeleteFunc(slices.Clone(cmd.Groups()), func(g *cobra.Group) bool { return g.ID != everyday })
	}
	a.printCommands(cmd, groups)
	a.out.line("\n%s", bold("Examples:"))
	a.out.verbatim("%s", cmd.Example)
	var rows [][]styled
	for _, flags := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		flags.VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden {
				rows = append(rows, flagRow(flag))
			}
		})
	}
	a.out.line("\n%s", bold("Flags:"))
	a.out.table(rows)
	if cmd.HasSubCommands() {
		a.out.line("\n`%s COMMAND --help` explains one, with examples.", cmd.CommandPath())
	}
	if !cmd.HasParent() {
		a.out.line("`holdfast help all` lists the other commands.")
	}
}

func (a *app) printCommands(cmd *cobra.Command, groups []*cobra.Group) {
	children := slices.DeleteFunc(slices.Clone(cmd.Commands()), func(child *cobra.Command) bool { return !child.IsAvailableCommand() })
	for _, group := range groups {
		var rows [][]styled
		for _, child := range children {
			if child.GroupID == group.ID {
				rows = append(rows, []styled{plain(fmt.Sprintf("  %-*s", child.NamePadding(), child.Name())), plain(child.Short)})
			}
		}
		if len(rows) > 0 {
			a.out.line("\n%s", bold(group.Title))
			a.out.table(rows)
		}
	}
}

func flagRow(flag *pflag.Flag) []styled {
	name := "  --" + flag.Name
	if flag.Shorthand != "" {
		name = "  -" + flag.Shorthand + ", --" + flag.Name
	}
	switch flag.Value.Type() {
	case "bool":
	case "int":
		name += " N"
	default:
		name += " VALUE"
	}
	usage := flag.Usage
	if flag.DefValue != "" && !prose.OneOf(flag.DefValue, "false 0 []") {
		usage += " (default " + flag.DefValue + ")"
	}
	return []styled{plain(name), plain(usage)}
}

package shell

import "github.com/holdfast/holdfast/internal/prose"

// findCommands returns the commands of find's -exec actions.
func findCommands(args []string) [][]string {
	var commands [][]string
	for {
		if args = after(args, "-exec -execdir -ok -okdir"); len(args) == 0 {
			return commands
		}
		var command []string
		for ; len(args) > 0 && !prose.OneOf(args[0], "; +"); args = args[1:] {
			command = append(command, args[0])
		}
		commands = append(commands, command)
	}
}

package shell

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
)

// FdActions are the flags after which fd has a command.
const FdActions = "-x -X --exec --exec-batch"

// findCommands returns the commands that find or fd runs on what it finds.
func findCommands(name string, args []string) (commands [][]string) {
	actions := FdActions
	if name == "find" {
		actions = "-exec -execdir -ok -okdir"
	}
	for {
		if args = after(args, actions); len(args) == 0 {
			return commands
		}
		var command []string
		for ; len(args) > 0 && !prose.OneOf(args[0], "; +"); args = args[1:] {
			command = append(command, args[0])
		}
		if name != "find" && len(command) > 0 && !slices.Contains(command, Listed) {
			command = append(command, Listed)
		}
		commands = append(commands, command)
	}
}

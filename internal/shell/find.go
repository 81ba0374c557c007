package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// maxRoots bounds the paths that stand in for each {} of a find.
const maxRoots = 8

// Found returns paths that stand for what find selects with these arguments:
// its folders, or a name in each if a test narrows the search.
func Found(args []string) []string {
	for len(args) > 0 && prose.OneOf(args[0], "-H -L -P -E") {
		args = args[1:]
	}
	var roots []string
	for ; len(args) > 0 && strings.IndexAny(args[0], "-(!") != 0; args = args[1:] {
		roots = append(roots, args[0])
	}
	if roots = roots[:min(len(roots), maxRoots)]; len(roots) == 0 {
		roots = []string{"."}
	}
	name := ""
	if !has(args, "! -not -prune") {
		name = optionValue(args, "-name -iname")
	}
	if has(args, "-name -iname -path -ipath -regex -empty -mtime -mmin -newer -size") {
		for i := range roots {
			roots[i] += "/" + cmp.Or(name, "...")
		}
	}
	return roots
}

// findCommands returns the commands of find's -exec actions.
func findCommands(args []string) [][]string {
	var commands [][]string
	found := Found(args)
	for {
		if args = after(args, "-exec -execdir -ok -okdir"); len(args) == 0 {
			return commands
		}
		var command []string
		for ; len(args) > 0 && !prose.OneOf(args[0], "; +"); args = args[1:] {
			command = append(command, args[0])
		}
		if i := slices.Index(command, "{}"); i > 0 {
			command = slices.Replace(command, i, i+1, found...)
		}
		commands = append(commands, command)
	}
}

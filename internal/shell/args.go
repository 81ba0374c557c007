package shell

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// has reports whether any argument is in a list of words.
func has(args []string, list string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return prose.OneOf(arg, list) })
}

// skipOptions drops leading options; those in valued take the next argument.
func skipOptions(args []string, valued string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		switch {
		case args[0] == "--":
			return args[1:]
		case prose.OneOf(args[0], valued) && len(args) > 1:
			args = args[2:]
		default:
			args = args[1:]
		}
	}
	return args
}

// operand returns the first argument that is no option, and those after it.
func operand(args []string, valued string) (first string, rest []string) {
	if args = skipOptions(args, valued); len(args) == 0 {
		return "", nil
	}
	return args[0], args[1:]
}

// operands returns all arguments that are neither options nor assignments.
func operands(args []string, valued string) []string {
	var found []string
	for len(args) > 0 {
		var arg string
		if arg, args = operand(args, valued); arg != "" && !strings.Contains(arg, "=") {
			found = append(found, arg)
		}
	}
	return found
}

// optionValue returns what was given for one of the named options.
func optionValue(args []string, names string) string {
	for i, arg := range args {
		if name, value, joined := strings.Cut(arg, "="); prose.OneOf(name, names) {
			if !joined && i+1 < len(args) {
				return args[i+1]
			}
			return value
		}
	}
	return ""
}

// after returns what follows the first argument that is in a list of words.
func after(args []string, list string) []string {
	if i := slices.IndexFunc(args, func(arg string) bool { return prose.OneOf(arg, list) }); i >= 0 {
		return args[i+1:]
	}
	return nil
}

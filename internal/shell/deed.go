package shell

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Deed is a command that does something, by its program and first operands: `git push origin`.
type Deed []string

// Repeats reports whether two deeds are attempts at the same thing, though one may say more.
func (d Deed) Repeats(other Deed) bool {
	n := min(len(d), len(other))
	return slices.Equal(d[:n], other[:n])
}

// Deeds lists what a line does. asks reports that it ends by only asking something,
// as grep, ls and `git diff` do, so that a bad status may just be the answer no.
func Deeds(line string) (deeds []Deed, asks bool) {
	for _, c := range Commands(line) {
		switch {
		case len(c.Args) == 0, c.Wraps, harmless(step{words: literal(c.Args)}):
		case onlyAsks(c.Args):
			asks = true
		default:
			deeds, asks = append(deeds, deedOf(c.Args)), false
		}
	}
	return deeds, asks
}

func deedOf(args []string) Deed {
	deed := Deed{Program(args[0])}
	for _, arg := range skipOptions(args[1:], "-C -c") {
		if len(deed) == 3 || strings.HasPrefix(arg, "-") {
			break
		}
		deed = append(deed, arg)
	}
	return deed
}

func onlyAsks(args []string) bool {
	name := Program(args[0])
	verb, rest := operand(args[1:], "-C -c")
	switch {
	case has(args, "--help --version"), prose.OneOf(name, "test-path get-command get-item get-process"):
		return true
	case name == "git":
		return prose.OneOf(verb, "status log show diff grep blame branch remote config describe rev-parse rev-list merge-base "+
			"ls-files ls-tree ls-remote cat-file check-ignore show-ref reflog") || has(rest, "list")
	case prose.OneOf(name, "gh glab npm pnpm yarn pip brew docker kubectl go cargo"):
		noun, _ := operand(rest, "")
		return has([]string{verb, noun}, "view list ls show info status diff checks whoami outdated why ps logs inspect get describe doc env version") ||
			verb == "api" && !has(rest, "-X --method -f -F")
	case prose.OneOf(name, "python node ruby perl php bash sh"): // a script written for the moment
		return verb == "" || verb == "-" || has(args[1:2], "-c -e -p -r")
	case name == "sed":
		return !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-i") })
	}
	return prose.OneOf(name, "grep egrep fgrep rg ag ls tree find fd stat file du df which type command whereis test [ [[ diff cmp "+
		"jq yq awk less more ps pgrep pkill kill lsof readlink realpath dirname basename printenv read false exit")
}

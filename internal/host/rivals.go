package host

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A host may run several installations of ours at one event: the user's, a project's, the plugin's.
// Each looks for the others in the host's settings. An opt-in hook gives way to a project's,
// which may be a teammate's or an earlier version's, and always acts.

// Outranked is [Doubling] for a [Guest] with one file of hooks in each scope. The user's for every project
// goes first, since a project's hooks run only once the folder is trusted. Another host's go last.
func (in Installation) Outranked(name, userFile, projectFile string) bool {
	switch {
	case in.Host != name:
		return len(in.Acting(name, userFile, projectFile)) > 0
	case in.OptIn:
		return slices.ContainsFunc(in.Acting(name, projectFile), Always)
	}
	return !in.User && slices.ContainsFunc(in.Acting(name, userFile), Always)
}

// Always reports whether a command acts whether or not the project is switched on.
func Always(command string) bool { return !strings.Contains(command, OptInFlag) }

// Acting lists the hook commands for a host in some files that would act in this project.
func (in Installation) Acting(name string, paths ...string) (commands []string) {
	for _, path := range paths {
		for _, groups := range hooksIn(path, name) {
			for _, group := range groups {
				commands = append(commands, group.commands()...)
			}
		}
	}
	slices.Sort(commands)
	return slices.DeleteFunc(slices.Compact(commands), func(command string) bool { return !in.Acts(command, name) })
}

// Rival reports whether a file has a hook that answers this very call: its event, subject and part.
// An opt-in hook is no rival of its own kind.
func (in Installation) Rival(path, name string, e Event) bool {
	for _, group := range hooksIn(path, name)[e.Native] {
		rival := slices.ContainsFunc(group.commands(), func(command string) bool {
			return partOf(command) == in.Part && (!in.OptIn || Always(command)) && in.Acts(command, name)
		})
		if rival && (group.Matcher == "" || Matches(group.Matcher, Lenient[Payload](e.Payload).subject())) {
			return true
		}
	}
	return false
}

// Acts reports whether a command is ours for a host, can start on this machine, and is not dormant here.
func (in Installation) Acts(command, name string) bool {
	binary, _, _ := strings.Cut(command, " hook "+name)
	if !IsOurs(command, name) || !Always(command) && !in.SwitchedOn(name) {
		return false
	}
	if quoted, found := strings.CutPrefix(binary, "'"); found {
		return Starts(strings.ReplaceAll(strings.TrimSuffix(quoted, "'"), `'\''`, "'"))
	}
	if rest, found := strings.CutPrefix(binary, "~/"); found {
		binary = "$HOME/" + rest
	}
	return Starts(os.ExpandEnv(strings.ReplaceAll(binary, `"`, "")))
}

// Starts reports whether a program is there to run.
func Starts(binary string) bool {
	_, err := exec.LookPath(binary)
	return err == nil
}

// hookGroup is a group of hooks, or in a flat list one hook.
type hookGroup struct {
	Matcher, Command, Bash string
	Hooks                  []struct{ Command string }
}

func (g hookGroup) commands() []string {
	commands := []string{g.Command + g.Bash}
	for _, hook := range g.Hooks {
		commands = append(commands, hook.Command)
	}
	return commands
}

// hooksIn gives a file's hooks by event, unless none can be for this host.
func hooksIn(path, name string) map[string][]hookGroup {
	data := ReadSettings(path)
	if !bytes.Contains(data, []byte(" hook "+name)) {
		return nil
	}
	return Lenient[struct{ Hooks map[string][]hookGroup }](Uncommented(data)).Hooks
}

func partOf(command string) int {
	_, rest, found := strings.Cut(command, " --part")
	if !found {
		return 1
	}
	number, _, _ := strings.Cut(strings.TrimLeft(rest, " ="), " ")
	part, _ := strconv.Atoi(number) // or it is a part that nobody wants
	return part
}

func (p Payload) subject() string { return p.ToolName + p.Source + p.Trigger }

// Matches applies a matcher: a list of exact names, or else a regular expression.
// At an event that has no subject, every matcher lets the hook through.
func Matches(matcher, subject string) bool {
	switch {
	case matcher == "" || matcher == "*" || subject == "":
		return true
	case !strings.ContainsAny(matcher, `\.+*?()[]{}^$`):
		return slices.Contains(strings.Split(matcher, "|"), subject)
	}
	matched, err := regexp.MatchString(matcher, subject)
	return err == nil && matched
}

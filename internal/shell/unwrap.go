package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/holdfast/holdfast/internal/prose"
)

const inBackground = "in the background"

// maxWrappers bounds a row of wrappers, each of which may scan all arguments.
const maxWrappers = 16

// wrapped is the command that a row of wrappers ends up starting.
type wrapped struct {
	words []word
	outer [][]word // each wrapper with all that follows it
	dir   string   // where a wrapper moves it
	mask  string   // why a wrapper's success does not prove its own
}

// unwrap removes the programs that only start another, such as sudo and env.
func unwrap(words []word) wrapped {
	inner := wrapped{words: words}
	for args := values(words); ; {
		name := program(args[0])
		rest := wrapperCommand(name, args[1:])
		if len(rest) == 0 || len(inner.outer) == maxWrappers {
			return inner
		}
		own := args[1 : len(args)-len(rest)]
		if has(own, "--help --version") {
			return inner
		}
		if name == "env" {
			inner.dir = enter(inner.dir, optionValue(own, "-C --chdir"))
		}
		inner.mask = cmp.Or(wrapperMask(name, own), inner.mask)
		inner.outer = append(inner.outer, inner.words)
		inner.words, args = words[len(words)-len(rest):], rest
	}
}

// wrapperCommand returns the end of args that a wrapper runs, if name is one.
func wrapperCommand(name string, args []string) []string {
	switch name {
	case "sudo", "doas":
		return skipAssignments(skipOptions(args, "-u -g -h -p -C -D -R -T -U --user --group --chdir"))
	case "env", "cross-env":
		return skipAssignments(skipOptions(args, "-u -C --unset --chdir"))
	case "command":
		if len(args) > 0 && !prose.OneOf(args[0], "-v -V") {
			return skipOptions(args, "")
		}
	case "nohup", "builtin", "chronic", "unbuffer", "caffeinate", "winpty", "dbus-run-session", "setsid":
		return skipOptions(args, "")
	case "exec":
		return skipOptions(args, "-a")
	case "time":
		return skipOptions(args, "-f -o --format --output")
	case "nice", "ionice":
		return skipOptions(args, "-n -c --adjustment")
	case "stdbuf":
		return skipOptions(args, "-i -o -e")
	case "xvfb-run":
		return skipOptions(args, "-s -n -e -f -p -w --server-args --server-num")
	case "xargs":
		return skipOptions(args, "-n -I -J -P -L -d -a -s -E --max-args --max-procs --delimiter --arg-file")
	case "timeout", "gtimeout", "taskset", "flock":
		if _, rest := operand(args, "-s -k -w --signal --kill-after"); len(rest) == 0 || rest[0] != "-c" {
			return skipOptions(rest, "")
		}
	case "bundle":
		if verb, rest := operand(args, ""); verb == "exec" {
			return skipOptions(rest, "")
		}
	case "direnv":
		if len(args) > 2 && args[0] == "exec" {
			return args[2:]
		}
	case "nix":
		return after(args, "-c --command")
	case "mise", "dotenv":
		return after(args, "--")
	case "holdfast":
		if i := slices.Index(args, "work"); i >= 0 && i+1 < len(args) && args[i+1] == "run" {
			return after(args, "--")
		}
	case "docker", "podman", "docker-compose", "podman-compose":
		return containerCommand(args)
	}
	return nil
}

func containerCommand(args []string) []string {
	const global = "-f --file -p --project-name --profile --env-file --project-directory -H --host --context"
	verb, rest := operand(args, global)
	if verb == "compose" || verb == "container" {
		verb, rest = operand(rest, global)
	}
	// With another entry point, what follows the image is only its arguments.
	if verb != "exec" && verb != "run" || optionValue(rest, "--entrypoint") != "" {
		return nil
	}
	_, rest = operand(rest, "-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish "+
		"--name --network --platform -l --label --index -m --memory --cpus --gpus --add-host --cap-add --pull")
	return rest
}

func isContainer(name string) bool {
	return strings.HasPrefix(name, "docker") || strings.HasPrefix(name, "podman")
}

func wrapperMask(name string, own []string) string {
	switch {
	case name == "xargs":
		return "run by xargs"
	case name == "setsid" && !has(own, "-w --wait"),
		name == "sudo" && has(own, "-b --background"),
		isContainer(name) && has(own, "-d --detach -dit -itd -dt -di"):
		return inBackground
	}
	return ""
}

func skipAssignments(args []string) []string {
	for len(args) > 0 {
		if name, _, ok := strings.Cut(args[0], "="); !ok || !syntax.ValidName(name) {
			break
		}
		args = args[1:]
	}
	return args
}

// options are a shell's settings, as given to set or on its command line.
type options struct {
	errexit, pipefail bool
	inline            bool // -c
	noexec            bool // -n
}

// read applies the leading options of args, and returns the rest.
func (o *options) read(args []string) []string {
	for len(args) > 0 && strings.IndexAny(args[0], "-+") == 0 {
		flags, on := args[0][1:], args[0][0] == '-'
		args = args[1:]
		if flags == "-" {
			break
		}
		if strings.HasPrefix(flags, "-") {
			continue
		}
		for _, flag := range flags {
			name := string(flag)
			if (flag == 'o' || flag == 'O') && len(args) > 0 {
				name, args = args[0], args[1:]
			}
			switch name {
			case "e", "errexit":
				o.errexit = on
			case "pipefail":
				o.pipefail = on
			case "c":
				o.inline = on
			case "n", "noexec":
				o.noexec = on
			}
		}
	}
	return args
}

func isShell(name string) bool {
	return prose.OneOf(name, "sh bash zsh dash ash ksh")
}

// inlineScript returns the script of `sh -c SCRIPT` or of eval.
func inlineScript(args []string) (script string, opts options, ok bool) {
	if args[0] == "eval" {
		return strings.Join(args[1:], " "), opts, true
	}
	if !isShell(program(args[0])) {
		return "", opts, false
	}
	rest := opts.read(args[1:])
	if !opts.inline || opts.noexec || len(rest) == 0 {
		return "", opts, false
	}
	return rest[0], opts, true
}

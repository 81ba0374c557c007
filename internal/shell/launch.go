package shell

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// launched returns the tool or script that a language's launcher starts, as in
// `uv run pytest`, `npx jest` and `python -m mypy`. A script comes back as a
// path, which is how [classify] tells it from a program.
func launched(name string, args []string) []string {
	const valued = "--with --with-requirements --python -p --project --directory --extra --group --package " +
		"--from --env-file -C -n --name -e --environment"
	switch name {
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pipx", "pixi", "conda", "mamba", "micromamba":
		verb, rest := operand(args, valued)
		if verb == "tool" {
			verb, rest = operand(rest, valued)
		}
		if verb == "run" {
			return skipOptions(rest, valued)
		}
	case "uvx":
		return skipOptions(args, valued)
	case "npx", "bunx", "pnpx":
		return skipOptions(args, "-p --package -w --workspace --prefix")
	case "c8", "nyc", "xcrun", "fvm":
		return skipOptions(args, "-r --reporter --sdk -sdk")
	case "coverage":
		if verb, rest := operand(args, ""); verb == "run" {
			return launched("python", rest)
		}
	case "python", "py", "pypy":
		rest := skipOptions(args, "-W -X --source --rcfile")
		switch own := args[:len(args)-len(rest)]; {
		case has(own, "-c"):
			return nil
		case has(own, "-m") && len(rest) > 0 && rest[0] == "build":
			return append([]string{"pyproject-build"}, rest[1:]...)
		case has(own, "-m"):
			return rest
		}
		return asScript(rest)
	case "node", "tsx", "ts-node", "ruby", "php", "perl", "pwsh", "powershell":
		rest := skipOptions(args, "-r --require --import --loader -I -d -ExecutionPolicy")
		if !has(args[:len(args)-len(rest)], "-e -p -c -l --eval --check --test") {
			return asScript(rest)
		}
	}
	if isShell(name) {
		var opts options
		if rest := opts.read(args); !opts.noexec && !opts.inline {
			return asScript(rest)
		}
	}
	return nil
}

func asScript(args []string) []string {
	if len(args) == 0 || strings.Contains(args[0], "/") {
		return args
	}
	return append([]string{"./" + args[0]}, args[1:]...)
}

// Program gives a command's name without its folder, a Windows ending or a version: python3.12, eslint@9, gcc-14.
func Program(arg string) string {
	name, _, _ := strings.Cut(program(arg), "@")
	if bare := strings.TrimRight(name, "0123456789.-"); prose.OneOf(bare, "python pip pypy pytest php gcc g++ clang clang++ clang-tidy clang-format") {
		return bare
	}
	return strings.TrimSuffix(name, ".phar")
}

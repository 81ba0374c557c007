package shell

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// checksNothing reports whether options turn a check into something else: a
// question about the tool, a listing, a dry run, or a watch that never ends.
func checksNothing(name string, args []string) bool {
	// This is the only way to make clang-format check.
	if name == "clang-format" {
		return false
	}
	if has(args, "-h -help --help -version --version --list --list-tests --listTests --collect-only --no-run "+
		"--dry-run --dryrun --dry --watch --watchAll --watch=true --watchAll=true --watch-all --init "+
		"--show-config --showConfig --print-config") {
		return true
	}
	var own string
	switch name {
	case "go":
		own = "-n -list -c"
	case "pytest", "py.test":
		own = "-V --co --fixtures --markers --setup-plan --setup-only -f --looponfail"
	case "tox", "nox":
		own = "-l -a --listenvs --list-sessions --notest --install-only list config devenv"
	case "make", "gmake", "mingw32-make":
		own = "-n -q -t -v --just-print --question --touch"
	case "ninja":
		own = "-n -t"
	case "just", "task":
		own = "-n -l --summary --show --list-all --evaluate"
	case "rake":
		own = "-n -T -D -P --tasks"
	case "gradle", "gradlew":
		own = "-m -t -v --continuous"
	case "ctest":
		own = "-N --show-only --print-labels"
	case "tsc", "vue-tsc", "tsgo", "webpack", "rollup", "vite", "vitest", "mocha", "ava":
		own = "-w -v --ui"
	case "eslint", "jest", "rspec":
		own = "-v"
	case "playwright":
		own = "--ui"
	case "mypy", "rubocop", "shellcheck", "pylint":
		own = "-V --list-msgs --auto-gen-config"
	case "dotnet":
		own = "-t"
	case "xcodebuild":
		own = "-list -showsdks -showBuildSettings -showdestinations -dry-run -resolvePackageDependencies"
	case "stack":
		own = "--file-watch --no-run-tests"
	}
	return has(args, own) || name == "go" && optionValue(args, "-list") != ""
}

// alwaysZero says why a check would exit with 0 even if it found faults.
func alwaysZero(args []string) string {
	name := program(args[0])
	if prose.OneOf(name, "gofmt gofumpt goimports") && !has(args, "-d") {
		return name + " -l exits 0 whatever it finds"
	}
	for _, arg := range args {
		if prose.OneOf(strings.TrimSuffix(arg, "=true"), "--exit-zero --ignore-errors -Dmaven.test.failure.ignore -DtestFailureIgnore --fail-never") ||
			arg == "-i" && name == "make" || arg == "-fn" && prose.OneOf(name, "mvn mvnw") {
			return "run with " + arg
		}
	}
	if optionValue(args, "--issues-exit-code") == "0" {
		return "run with --issues-exit-code 0"
	}
	return ""
}

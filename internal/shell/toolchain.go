package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// maxLaunchers bounds a row such as `uv run coverage run -m pytest`.
const maxLaunchers = 8

// classify returns the kind of check that a command is, or "". depth counts the launchers before it.
func classify(args []string, depth int) Kind {
	if len(args) == 0 || depth > maxLaunchers {
		return ""
	}
	name, rest := Program(args[0]), args[1:]
	if checksNothing(name, rest) {
		return ""
	}
	if inner := launched(name, rest); len(inner) > 0 {
		// Where a launcher is also a task runner, `pdm run test` names a task.
		if prose.OneOf(name, "pdm hatch rye pixi pipenv") && prose.OneOf(inner[0], "test lint build typecheck") {
			return taskKind(inner[0])
		}
		return classify(inner, depth+1)
	}
	if prose.OneOf(name, "npm pnpm yarn bun") {
		return packageKind(name, rest, depth)
	}
	if name == "go" && len(rest) > 1 && prose.OneOf(rest[0], "tool run") {
		tool, toolArgs := operand(rest[1:], "")
		return toolKind(Program(tool), toolArgs)
	}
	return cmp.Or(toolKind(name, rest), scriptKind(args[0], rest))
}

func toolKind(name string, args []string) Kind {
	if checksNothing(name, args) {
		return ""
	}
	return cmp.Or(plainKind(name, args), formatKind(name, args), verbKind(name, args), runnerKind(name, args))
}

// plainKind knows the tools that do one thing.
func plainKind(name string, args []string) Kind {
	verb, _ := operand(args, "")
	switch {
	case prose.OneOf(verb, "help version init watch dev list install"):
		return ""
	case prose.OneOf(name, "pytest py.test unittest doctest nose2 nosetests behave jest vitest mocha ava tap jasmine rspec "+
		"cucumber cucumber-js phpunit pest paratest behat ctest gotestsum bats prove busted"),
		name == "node" && has(args, "--test"), name == "tsx" && has(args, "--test"):
		return Test
	case prose.OneOf(name, "staticcheck revive errcheck govulncheck gosec mypy pyright basedpyright flake8 pylint pyflakes "+
		"pycodestyle bandit eslint oxlint stylelint svelte-check rubocop standardrb brakeman phpstan psalm phpcs "+
		"swiftlint ktlint detekt hlint clang-tidy cppcheck shellcheck hadolint yamllint markdownlint "+
		"markdownlint-cli2 actionlint tflint luacheck"):
		return Lint
	case prose.OneOf(name, "tsc vue-tsc tsgo"):
		if has(args, "--noEmit") {
			return Lint
		}
		return Build
	case prose.OneOf(name, "webpack rollup esbuild tsup pyproject-build msbuild") && verb != "serve",
		prose.OneOf(name, "gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc ghc") && verb != "" && !has(args, "-E --explain"):
		return Build
	}
	return ""
}

// formatKind knows the formatters, which are checks only when they do not write.
func formatKind(name string, args []string) Kind {
	verb, _ := operand(args, "")
	var flags string
	switch {
	case prose.OneOf(name, "gofmt gofumpt goimports shfmt") && !has(args, "-w"):
		flags = "-l -d"
	case name == "prettier":
		flags = "--check -c -l --list-different"
	case name == "clang-format":
		flags = "-Werror --Werror"
	case prose.OneOf(name, "black isort rustfmt swiftformat pint stylua"),
		prose.OneOf(name, "cargo ruff deno zig mix dart dotnet terraform tofu") && (verb == "format" || has(args, "fmt")):
		flags = "--check -check --check-only --check-formatted --lint --test --set-exit-if-changed --verify-no-changes"
	}
	if has(args, flags) {
		return Lint
	}
	return ""
}

// verbKind knows the tools whose first operand says what to do.
func verbKind(name string, args []string) Kind {
	var tests, builds, lints, valued string
	switch name {
	case "go":
		tests, builds, lints, valued = "test", "build", "vet", "-C"
	case "golangci-lint", "pre-commit":
		lints = "run"
	case "cargo", "cross":
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "+") })
		if len(args) > 1 && args[0] == "nextest" && args[1] == "run" {
			return Test
		}
		tests, builds, lints, valued = "test t llvm-cov tarpaulin", "build b", "check c clippy", "-C -Z --config --color"
	case "ruff", "ty", "pyrefly", "dprint":
		lints, valued = "check", "--config"
	case "uv", "poetry", "pdm", "hatch", "rye", "maturin", "setup.py":
		tests, builds = "test", "build"
	case "manage.py", "django-admin", "django", "artisan":
		tests, lints = "test", "check"
	case "biome":
		lints = "check lint ci"
	case "playwright":
		tests = "test"
	case "cypress":
		tests = "run"
	case "vite", "next", "nuxt", "nuxi", "astro", "ng", "react-scripts", "vue-cli-service", "parcel":
		tests, builds, lints = "test e2e", "build", "lint check typecheck"
	case "deno":
		if verb, rest := operand(args, ""); verb == "task" {
			task, _ := operand(rest, "--cwd")
			return packageScriptKind(task)
		}
		tests, builds, lints = "test", "compile", "lint check"
	case "dotnet":
		tests, builds = "test vstest", "build msbuild"
	case "swift", "cabal", "stack", "meson", "bazel", "bazelisk", "buck2", "dune", "gleam", "lein", "rebar3", "forge":
		tests, builds, valued = "test runtest coverage eunit ct", "build compile", "--output_base --stack-yaml --resolver"
	case "mix":
		tests, builds, lints = "test", "compile", "credo dialyzer"
	case "dart", "flutter":
		tests, builds, lints = "test", "build compile", "analyze"
	case "zig":
		if len(args) > 0 && args[0] == "build" && has(args, "test") {
			return Test
		}
		tests, builds = "test", "build build-exe build-lib"
	case "terraform", "tofu", "helm", "buf":
		tests, lints = "test", "validate lint"
	case "docker", "podman":
		builds = "build"
	default:
		return ""
	}
	switch verb, _ := operand(args, valued); {
	case prose.OneOf(verb, tests):
		return Test
	case prose.OneOf(verb, builds):
		return Build
	case prose.OneOf(verb, lints):
		return Lint
	}
	return ""
}

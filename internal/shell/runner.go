package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// runnerKind knows the tools that run a project's own tasks.
func runnerKind(name string, args []string) Kind {
	switch name {
	case "make", "gmake", "mingw32-make", "ninja":
		// The value of -j is optional.
		targets := slices.DeleteFunc(operands(args, "-C -f -I -o --directory --file"), func(arg string) bool {
			return strings.IndexAny(arg, "0123456789$`") == 0
		})
		if len(targets) == 0 || has(targets, "all") {
			return stronger(Build, tasksKind(targets))
		}
		return tasksKind(targets)
	case "cmake":
		if has(args, "--build") {
			return runnerKind("make", []string{optionValue(args, "--target -t")})
		}
	case "just", "task", "mage", "rails", "invoke", "poe":
		task, _ := operand(args, "-f --justfile -d --dir -t --taskfile --working-directory")
		return taskKind(task)
	case "composer", "mise", "turbo", "lerna", "nx":
		task, rest := operand(args, "-d --working-dir --filter -F")
		if prose.OneOf(task, "run run-script") {
			task, _ = operand(rest, "--filter -F")
		}
		return packageScriptKind(cmp.Or(optionValue(args, "-t --target --targets"), task))
	case "rake", "sbt", "mill", "ant":
		return tasksKind(operands(args, "-f"))
	case "tox", "nox":
		return cmp.Or(taskKind(optionValue(args, "-e -s --session")), sessionKind(optionValue(args, "-e -s --session")))
	case "gradle", "gradlew":
		tasks := operands(args, "-x --exclude-task -p --project-dir --tests --console")
		for i, task := range tasks {
			tasks[i] = strings.Replace(task[strings.LastIndexByte(task, ':')+1:], "testClasses", "compile", 1)
		}
		return tasksKind(tasks)
	case "mvn", "mvnw", "mvnd":
		return mavenKind(args)
	case "xcodebuild":
		switch {
		case has(args, "test test-without-building"):
			return Test
		case has(args, "build build-for-testing archive") || !has(args, "clean"):
			return Build
		}
	}
	return ""
}

// sessionKind takes a tox environment for a test unless it is a known chore.
func sessionKind(session string) Kind {
	if has(nameWords(session), "docs doc format fmt clean release publish dev") {
		return ""
	}
	if has(nameWords(session), "type types typing style flake8 ruff") {
		return Lint
	}
	return Test
}

func mavenKind(args []string) Kind {
	goals := operands(args, "-pl -f -P -s -T -D --projects --file")
	skips := has(args, "-DskipTests -DskipTests=true -Dmaven.test.skip -Dmaven.test.skip=true")
	// Maven's install is a phase that comes after the tests.
	late := has(goals, "test verify integration-test package install surefire:test")
	switch {
	case late && !skips:
		return Test
	case late || has(goals, "compile test-compile"):
		return Build
	case has(goals, "checkstyle:check spotless:check spotbugs:check pmd:check"):
		return Lint
	}
	return ""
}

// packageVerb reads a run of npm, pnpm, yarn or bun. After exec, rest is the command, and after run, the script.
func packageVerb(name string, args []string) (verb string, rest []string) {
	valued := "--prefix -C --dir --cwd --filter -F --workspace"
	if name == "npm" {
		valued += " -w"
	}
	verb, rest = operand(args, valued)
	if verb == "workspace" && len(rest) > 0 {
		verb, rest = operand(rest[1:], valued)
	}
	switch verb {
	case "exec", "dlx", "x":
		return "exec", skipOptions(rest, valued+" -p --package")
	case "run", "run-script":
		return "run", skipOptions(rest, valued)
	}
	return verb, rest
}

// packageTool returns the tool that a package manager may start. All but npm find one by its name alone.
func packageTool(name string, args []string) []string {
	const own = "add build config env i init install link ln ls patch publish remove rm set start test unlink update version"
	switch verb, rest := packageVerb(name, args); {
	case verb == "exec", verb == "run" && prose.OneOf(name, "yarn bun"):
		return rest
	case name == "npm", verb == "", verb == "run", prose.OneOf(verb, own):
		return nil
	default:
		return append([]string{verb}, rest...)
	}
}

// packageKind classifies a run of npm, pnpm, yarn or bun.
func packageKind(name string, args []string, depth int) Kind {
	verb, rest := packageVerb(name, args)
	switch verb {
	case "t":
		return Test
	case "ci":
		return ""
	case "exec":
		return classify(rest, depth+1)
	case "run":
		verb, rest = operand(rest, "")
	default:
		if name == "npm" && verb != "test" {
			return ""
		}
	}
	// All but npm also run an installed tool by its name.
	if name != "npm" {
		if kind := classify(append([]string{verb}, rest...), depth+1); kind != "" || plainKind(verb, nil) != "" {
			return kind
		}
	}
	return packageScriptKind(verb)
}

// packageScriptKind differs from [taskKind] in that check means types and
// style among JavaScript projects, but tests to make.
func packageScriptKind(script string) Kind {
	if script == "check" {
		return Lint
	}
	return taskKind(script)
}

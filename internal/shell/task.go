package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Projects name their own tasks and scripts, so these go by the words in a name.

// taskKind classifies a make target, a package script or a Gradle task.
func taskKind(name string) Kind {
	words := nameWords(name)
	if has(words, "watch install clean fix write apply setup serve server start stop up down list help update "+
		"gen generate generator seed create deploy publish release push ui open debug deps reset migrate prepare") &&
		!isVariant(words) {
		return ""
	}
	for _, word := range words {
		if kind := wordKind(word); kind != "" {
			return kind
		}
	}
	switch {
	case !has(words, "check checks verify validate ci"):
		return ""
	case has(words, "fmt format formatting prettier type types style spotless"):
		return Lint
	case len(words) == 1 || has(words, "all"):
		return Test
	}
	return ""
}

// isVariant spots the names in which debug or release is only a configuration:
// assembleRelease, testDebugUnitTest, build:debug.
func isVariant(words []string) bool {
	return len(words) > 1 && wordKind(words[0]) != "" && prose.OneOf(words[len(words)-1], "debug release test") &&
		has(words, "debug release") && !slices.Equal(words, []string{"test", "debug"})
}

func wordKind(word string) Kind {
	switch {
	case prose.OneOf(word, "test tests spec specs e2e unittest unittests pytest jest vitest rspec runtest runtests distcheck"):
		return Test
	case prose.OneOf(word, "lint linter vet typecheck tsc eslint clippy mypy rubocop checkstyle detekt ktlint"):
		return Lint
	case prose.OneOf(word, "build compile assemble"):
		return Build
	}
	return ""
}

// tasksKind classifies a run of several tasks.
func tasksKind(names []string) Kind {
	var kind Kind
	for _, name := range names {
		kind = stronger(kind, taskKind(name))
	}
	return kind
}

// scriptKind classifies a script by its path. It is stricter than [taskKind],
// since build_index.py is more likely the product than its build.
func scriptKind(file string, args []string) Kind {
	file = strings.ReplaceAll(file, `\`, "/")
	folder, ext := path.Base(path.Dir(file)), path.Ext(file)
	if !strings.Contains(file, "/") && ext == "" ||
		ext != "" && !prose.OneOf(ext, ".sh .bash .py .js .mjs .cjs .ts .rb .php .pl .ps1 .bat .cmd .exe") {
		return ""
	}
	// /usr/bin/test is the shell's test.
	if prose.OneOf(file, "/bin/test /usr/bin/test") {
		return ""
	}
	name := strings.TrimSuffix(path.Base(file), ext)
	if prose.OneOf(folder, ".ci ci test tests") && prose.OneOf(name, "run all run_all run-all") {
		if task, _ := operand(args, ""); taskKind(task) != "" {
			return taskKind(task)
		}
		return Test
	}
	kind, words := taskKind(name), nameWords(name)
	if kind == Test && !has(words, "data fixtures helper helpers utils make") {
		return Test
	}
	for _, word := range words {
		if wordKind(word) == "" && !prose.OneOf(word, "run all ci local check format fmt types") {
			return ""
		}
	}
	return kind
}

// nameWords splits test:unit, run_tests and spotlessCheck into lower-case words.
func nameWords(name string) []string { return prose.Parts(strings.ToLower(prose.Unhump(name))) }

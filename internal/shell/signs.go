package shell

import (
	"regexp"
	"sync"
)

// runner is what one tool prints about its result. A pattern matches whole lines, up to
// three in a row, without colours, indentation and blank lines. Its groups name what failed.
type runner struct {
	tools string // the words by which a command starts it
	kind  Kind   // empty for a task runner, whose failure may be any check's
	// passes is a line that closes a good run. Unless the runner is partial, it speaks for the whole run.
	passes  string
	partial bool
	fails   string // a line that only a failed run prints
	names   string // a line that names a failure, but may also show in a run that passes on a retry
	listed  string // an indented line in the list of failures that stands right above a line of fails
	hints   string // a line that is plain or vague, and counts only if the runner failed and named nothing
}

const (
	some    = `[1-9]\d*`
	seconds = `[\d.]+ ?m?s`
)

// runners is the table of what is understood. To add a tool, add a row here and its output to the tests.
var runners = [...]runner{
	{tools: "go", kind: Test, partial: true,
		passes: `ok[ \t]+\S+[ \t]+(?:\(cached\)|[\d.]+s)(?:[ \t]+coverage: .*)?`,
		fails:  `--- FAIL: ([^\s/]+).*|FAIL|FAIL[ \t]+\S+[ \t]+[\d.]+s|FAIL[ \t]+(\S+ \[(?:build|setup) failed\])|panic: test timed out.*`,
		hints:  `FAIL[ \t]+(\S+)[ \t]+[\d.]+s`},
	{tools: "gotestsum", kind: Test,
		passes: `DONE ` + some + ` tests?(?:, \d+ skipped)? in .*`,
		fails:  `DONE \d+ tests?.*, \d+ (?:failure|error)s?.* in .*`, names: `=== FAIL: \S+ ([^\s/]+).*`},
	{tools: "pytest py.test", kind: Test,
		passes: `(?:=+ )?` + some + ` passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed))* in [\d.]+ ?s.*`,
		fails: `(?:=+ )?(?:\d+ \w+, )*` + some + ` (?:failed|errors?)(?:, \d+ [\w ]+)* in [\d.]+ ?s.*|(?:FAILED|ERROR) (\S+\.py(?:::[^\s\[]+(?:\[.*?\])?)?)(?: - .*)?` +
			`|FAIL Required test coverage.*|!+ (?:KeyboardInterrupt|Interrupted: ).*`},
	{tools: "unittest manage.py", kind: Test,
		passes: `Ran ` + some + ` tests? in [\d.]+s\nOK(?: \(.*\))?`,
		fails:  `FAILED \((?:failures|errors|unexpected successes)=\d.*\)`, names: `(?:FAIL|ERROR): (\w+) \([\w.]+\).*`},
	{tools: "jest react-scripts", kind: Test,
		passes: `Test Suites: +(?:\d+ skipped, )?` + some + ` passed, .*total`,
		fails:  `(?:Test Suites|Tests): +` + some + ` failed, .*total|Jest: .*coverage threshold.* not met.*`,
		names:  `● (.+ › .+)|✕ (.+?)(?: \(\d+ ms\))?|FAIL +(\S+\.[cm]?[jt]sx?)(?: \(.*\))?`},
	{tools: "vitest", kind: Test,
		passes: `Test Files +` + some + ` passed(?: \| \d+ (?:skipped|todo))* \(\d+\)`,
		fails:  `(?:Test Files|Tests) +` + some + ` failed.*\(\d+\)|Errors +` + some + ` errors?|ERROR: Coverage for .*threshold.*`,
		names:  `FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?(?: > .+)?)(?: \[.*\])?`},
	{tools: "bun", kind: Test,
		passes: `0 fail(?:\n.*expect\(\) calls)?\nRan ` + some + ` tests? across .*`,
		fails:  some + ` fail|0 fail\n` + some + ` errors?`, names: `\(fail\) (.+?)(?: \[` + seconds + `\])?`},
	{tools: "--test tap", kind: Test,
		passes: `[#ℹ] pass ` + some + `\n[#ℹ] fail 0\n[#ℹ] cancelled 0|# pass +` + some + `\n# ok`,
		fails:  `[#ℹ] (?:fail|cancelled) +` + some, names: `not ok \d+ (?:- )?([^#\n]+)|✖ (.+) \(` + seconds + `\)`},
	{tools: "deno", kind: Test,
		passes: `ok \| ` + some + ` passed.*\| 0 failed.*`, fails: `FAILED \| \d+ passed.*`, names: `(.+) \.\.\. FAILED \(.*\)`,
		hints: `(.+) => \S+:\d+:\d+`},
	{tools: "mocha", kind: Test, partial: true,
		passes: some + ` passing \(\d+m?s?\)`, fails: some + ` failing`, hints: `\d+\) (?:.+\n){0,2}?(.+):`},
	{tools: "playwright", kind: Test, partial: true,
		passes: some + ` passed \([\d.]+(?:ms|s|m|h)\)`,
		fails:  some + ` (?:failed|interrupted|did not run)`, names: `(?:\d+\) )?(?:\[[\w -]+\] › )?(\S+:\d+:\d+ › .+?)[ ─]*`},
	{tools: "cargo cross", kind: Test, partial: true,
		passes: `test result: ok\. \d+ passed; 0 failed;.*`,
		fails:  `test result: FAILED\..*|test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. FAILED|error: (?:doc)?test failed, to rerun .*|error: \d+ targets? failed:`,
		names:  `---- (.+) stdout ----`, listed: `(\S*\w|\S+ - .*\(line \d+\))`},
	{tools: "nextest", kind: Test,
		passes: `Summary \[.*\] ` + some + ` tests? run: \d+ passed(?: \(.*\))?(?:, \d+ skipped)?`,
		fails:  `Summary \[.*\] [\d/]+ tests? run: .*\d+ (?:failed|timed out).*|error: test run failed`,
		names:  `(?:TRY \d+ )?(?:FAIL|TIMEOUT|ABORT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\(.*?\) )?(.+)`},
	{tools: "rspec mix", kind: Test,
		passes: `(?:\d+ \w+, )*` + some + ` (?:example|test)s?, 0 failures(?:, \d+ (?:pending|skipped|excluded))*`,
		fails:  `(?:\d+ \w+, )*\d+ (?:example|test)s?, (?:` + some + ` failures?.*|.* errors? occurred outside of examples)`, names: `rspec (\S+) # .*`,
		hints: `\d+\) (?:doctest|test|property) (.+) \([\w.]+\)`},
	{tools: "rails rake", kind: Test,
		passes: some + ` runs, \d+ assertions, 0 failures, 0 errors, \d+ skips`,
		fails:  `\d+ runs, \d+ assertions, (?:` + some + ` failures|0 failures, ` + some + ` errors).*`, names: `(\w+#test_\S+)(?: \[.*\])?:`,
		hints: `(?:bin/)?rails test (\S+:\d+)`},
	{tools: "phpunit paratest", kind: Test,
		passes: `OK \(` + some + ` tests?, \d+ assertions?\)`,
		fails:  `FAILURES!|ERRORS!|Tests: \d+, Assertions: \d+, (?:Errors|Failures): \d+.*`, names: `\d+\) ([\w\\]+::\w+).*`},
	{tools: "dotnet", kind: Test, partial: true,
		passes: `Passed! +- Failed: +0, Passed: +` + some + `.*|Test summary: total: ` + some + `, failed: 0,.*`,
		fails:  `Failed! +- Failed: .*|Test summary: total: \d+, failed: ` + some + `.*|Test Run (?:Failed|Aborted)\.`, names: `Failed (\S+) \[.*s\]`},
	{tools: "ctest", kind: Test,
		passes: `100% tests passed, 0 tests failed out of ` + some,
		fails:  `\d+% tests passed, ` + some + ` tests? failed out of \d+`,
		names:  `\d+ - (.+) \((?:Failed|Timeout|SEGFAULT|ILLEGAL|NUMERICAL|BAD_COMMAND|Not Run|(?:Subprocess|Child) \w+)\).*`},

	{tools: "mvn mvnw mvnd",
		passes: `\[INFO\] BUILD SUCCESS`, fails: `\[INFO\] BUILD FAILURE|\[ERROR\] (?:Failed to execute goal |Tests run: |\[Help 1\] ).*`,
		names: `\[ERROR\] +((?:\w+>)?\w+\.\w+)(?::\d+(?: |->)| » ).*`},
	{tools: "gradle gradlew", passes: `BUILD SUCCESSFUL in .*`, fails: `BUILD FAILED in .*`, names: `(\S+ > .+) FAILED`},
	{tools: "xcodebuild", passes: `\*\* (?:BUILD|TEST) SUCCEEDED \*\*.*`, fails: `\*\* (?:BUILD|TEST) FAILED \*\*`,
		listed: `(\w+(?:\.\w+)+\(.*\)|-\[\w+ \w+\])`},

	{tools: "go", kind: Build, names: `(?:vet: )?(\S+\.go):\d+:\d+: .+`, fails: `# \S+\n(?:vet: )?(\S+\.go):\d+:\d+: .+`},
	{tools: "tsc vue-tsc tsgo", kind: Build,
		fails: `(\S+?)(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: .*|Found ` + some + ` errors? in (?:\d+ files\.|the same file.*|\S+:\d+)`},
	{tools: "cargo cross", kind: Build, passes: "Finished `?\\w+`? (?:profile )?\\[.*\\] target\\(s\\) in .*", fails: `error: could not compile .*`},
	{tools: "dotnet", kind: Build, passes: `Build succeeded(?:\.| in .*| with \d+ warning.*)`, fails: `Build FAILED\.|Build failed with .*`},
	{tools: "vite", kind: Build, partial: true, passes: `✓ built in .*`, fails: `error during build:`},
	{tools: "next", kind: Build, fails: `Failed to compile\.|> Build error occurred`},

	{tools: "eslint", kind: Lint, fails: `✖ \d+ problems? \(` + some + ` errors?, .*|ESLint found too many warnings.*`},
	{tools: "prettier", kind: Lint, passes: `All matched files use Prettier code style!`, fails: `\[warn\] Code style issues found .*`},
	{tools: "ruff ty biome", kind: Lint, passes: `All checks passed!`, fails: `Found ` + some + ` errors?(?: \(\d+ fixed, ` + some + ` remaining\))?\.`},
	{tools: "mypy", kind: Lint, passes: `Success: no issues found in .*`, fails: `Found ` + some + ` errors? in \d+ files? \(.*\)`, names: `(\S+\.pyi?):\d+: error: .*`},
	{tools: "pyright basedpyright", kind: Lint, passes: `0 errors, \d+ warnings?, \d+ (?:informations?|notes?)`, fails: some + ` errors?, \d+ warnings?, \d+ (?:informations?|notes?)`},
	{tools: "golangci-lint", kind: Lint, passes: `0 issues\.`, fails: some + ` issues:`},
	{tools: "rubocop", kind: Lint, passes: `\d+ files? inspected, no offenses detected`, fails: `\d+ files? inspected, ` + some + ` offenses? detected(?:, \d+ offenses? autocorrectable)?`},

	{tools: "make npm pnpm yarn bun mise just task turbo",
		fails: `g?make(?:\[\d+\])?: \*\*\* .*|npm (?:ERR!|error) (?:code |Lifecycle script |Missing script|Test failed).*|ELIFECYCLE\s.*|ERR_PNPM_\w+\s.*` +
			`|error Command failed with exit code .*|error: script ".*" exited with code .*|(?:\[\S+\] )?ERROR task failed` +
			`|error: Recipe .* failed .*|task: Failed to run task .*|ERROR +run failed: .*`},
}

// reader is a runner with its patterns compiled. One that the runner lacks is nil.
type reader struct {
	*runner
	pass, fail, name, item, hint *regexp.Regexp
}

var readers = sync.OnceValue(func() (all []reader) {
	compile := func(pattern string) *regexp.Regexp {
		if pattern == "" {
			return nil
		}
		return regexp.MustCompile(`^(?:` + pattern + `)(?:\n|$)`)
	}
	for i := range runners {
		r := &runners[i]
		all = append(all, reader{r, compile(r.passes), compile(r.fails), compile(r.names), compile(r.listed), compile(r.hints)})
	}
	return all
})

package shell

import (
	"strings"
	"testing"
)

func outcomes(checks []Check) string {
	var said []string
	for _, c := range checks {
		said = append(said, strings.TrimSpace(string(c.Outcome)+" "+c.Failing))
	}
	return strings.Join(said, "; ")
}

const (
	goPassed = "ok  \texample.com/a\t0.01s\n?   \texample.com/b\t[no test files]\nok  \texample.com/c\t(cached)\n"
	goFailed = "--- FAIL: TestSeats (0.00s)\n    --- FAIL: TestSeats/none (0.00s)\nFAIL\nFAIL\texample.com/a\t0.01s\nok  \texample.com/c\t(cached)\nFAIL\n"
)

func TestEachRunnerIsRead(t *testing.T) {
	for _, c := range []struct{ command, good, bad, failing string }{
		{"go test ./...", goPassed, goFailed, "TestSeats"},
		{"go test ./...", "PASS\nok  \ta\t0.2s\tcoverage: 80.0% of statements", "# a\n./a.go:3:2: undefined: x\nFAIL\ta [build failed]\nFAIL", "a [build failed]"},
		{"gotestsum", "DONE 12 tests, 1 skipped in 0.3s", "=== FAIL: a TestSeats (0.00s)\nDONE 12 tests, 1 failure in 0.3s", "TestSeats"},
		{"uv run pytest", "==== 3 passed, 1 warning in 0.12s ====", "FAILED tests/a.py::test_seats - assert 1 == 2\n==== 1 failed, 2 passed in 0.12s ====", "tests/a.py::test_seats"},
		{"python -m pytest -q", "60 passed in 61.35s (0:01:01)", "59 passed, 1 error in 0.35s", ""},
		{"python -m unittest", "Ran 3 tests in 0.001s\n\nOK (skipped=1)", "FAIL: test_seats (a.T.test_seats)\nRan 3 tests in 0.001s\n\nFAILED (failures=1)", "test_seats"},
		{"npx jest", "Test Suites: 2 passed, 2 total\nTests:       5 passed, 5 total\nTime: 1 s", "  ● seats › counts\nTest Suites: 1 failed, 1 passed, 2 total\nTests:       1 failed, 4 passed, 5 total", "seats › counts"},
		{"npm test", "Test Suites: 2 passed, 2 total\nTests:       5 passed, 5 total\nSnapshots:   0 total\nTime: 1 s\nRan all test suites.", "Test Suites: 1 failed, 1 passed, 2 total\nTests:       5 passed, 5 total", ""},
		{"pnpm vitest run", " Test Files  2 passed (2)\n      Tests  5 passed (5)\n   Duration  1s", " FAIL  src/a.test.ts > seats > counts\n Test Files  1 failed | 1 passed (2)", "src/a.test.ts > seats > counts"},
		{"npx vitest run", " Test Files  2 passed | 1 skipped (3)", " Test Files  2 passed (2)\n      Tests  5 passed (5)\n     Errors  1 error", ""},
		{"bun test", " 5 pass\n 0 fail\n 9 expect() calls\nRan 5 tests across 2 files. [20.00ms]", "(fail) seats > counts [0.31ms]\n 4 pass\n 1 fail\nRan 5 tests across 2 files. [20.00ms]", "seats > counts"},
		{"bun run test", " 5 pass\n 0 fail\n 9 expect() calls\nRan 5 tests across 2 files. [20.00ms]", " 5 pass\n 0 fail\n 1 error\nRan 5 tests across 2 files. [20.00ms]", ""},
		{"node --test", "# pass 2\n# fail 0\n# cancelled 0\n# skipped 0", "not ok 2 - counts seats\n# pass 1\n# fail 1\n# cancelled 0", "counts seats"},
		{"npm test", "ℹ pass 2\nℹ fail 0\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 40", "✖ counts seats (1.2ms)\nℹ pass 1\nℹ fail 1", "counts seats"},
		{"deno test", "ok | 2 passed | 0 failed (3ms)", "seats ... FAILED (1ms)\nFAILED | 1 passed | 1 failed (3ms)", "seats"},
		{"npx mocha", "  5 passing (12ms)", "  4 passing (12ms)\n  1 failing", ""},
		{"npx playwright test", "  1 flaky\n    [chromium] › a.spec.ts:3:5 › seats\n  5 passed (3.1s)", "  1 failed\n    [chromium] › a.spec.ts:3:5 › seats ─────\n  4 passed (3.1s)", "a.spec.ts:3:5 › seats"},
		{"cargo test", "test result: ok. 3 passed; 0 failed; 0 ignored", "test a::seats ... FAILED\ntest result: FAILED. 2 passed; 1 failed; 0 ignored", "a::seats"},
		{"cargo nextest run", "     Summary [   0.01s] 3 tests run: 3 passed, 0 skipped", "     Summary [   0.01s] 3 tests run: 2 passed, 1 failed, 0 skipped\n        FAIL [   0.01s] a seats", "a seats"},
		{"bundle exec rspec", "5 examples, 0 failures, 1 pending", "5 examples, 1 failure\n\nrspec ./spec/a_spec.rb:4 # seats", "./spec/a_spec.rb:4"},
		{"mix test", "1 doctest, 5 tests, 0 failures", "1 doctest, 5 tests, 2 failures", ""},
		{"bin/rails test", "5 runs, 9 assertions, 0 failures, 0 errors, 0 skips", "SeatTest#test_count [test/a.rb:4]:\n5 runs, 9 assertions, 1 failures, 0 errors, 0 skips", "SeatTest#test_count"},
		{"vendor/bin/phpunit", "OK (5 tests, 9 assertions)", "1) SeatTest::testCount\nFAILURES!", "SeatTest::testCount"},
		{"dotnet test", "Passed!  - Failed:     0, Passed:     5, Skipped:     0", "  Failed A.Seats [3 ms]\nFailed!  - Failed:     1, Passed:     4", "A.Seats"},
		{"ctest", "100% tests passed, 0 tests failed out of 3", "67% tests passed, 1 tests failed out of 3\n\t  2 - seats (Failed)", "seats"},
		{"mvn test", "[INFO] BUILD SUCCESS\n[INFO] Total time:  1 s", "[ERROR]   SeatTest.counts:12 expected: <1>\n[INFO] BUILD FAILURE", "SeatTest.counts"},
		{"./gradlew test", "BUILD SUCCESSFUL in 2s\n3 actionable tasks: 3 executed", "SeatTest > counts() FAILED\nBUILD FAILED in 2s", "SeatTest > counts()"},
		{"xcodebuild test", "** TEST SUCCEEDED **", "** TEST FAILED **", ""},
		{"go build ./...", "", "# a\na/a.go:3:2: undefined: x", "a/a.go"},
		{"npx tsc --noEmit", "", "src/a.ts(3,5): error TS2322: Type 'string' is not assignable.", "src/a.ts"},
		{"cargo clippy", "    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.1s", "error: could not compile `a` (lib) due to 1 previous error", ""},
		{"dotnet build", "Build succeeded.\n    0 Error(s)", "Build FAILED.", ""},
		{"npm run build", "✓ built in 1.2s", "error during build:\nRollupError", ""},
		{"npx eslint .", "", "✖ 3 problems (1 error, 2 warnings)", ""},
		{"npx prettier --check .", "All matched files use Prettier code style!", "[warn] Code style issues found in 2 files. Run Prettier with --write to fix.", ""},
		{"ruff check .", "All checks passed!", "Found 2 errors.\n[*] 1 fixable with the `--fix` option.", ""},
		{"mypy .", "Success: no issues found in 3 source files", "a.py:3: error: Name \"x\" is not defined\nFound 1 error in 1 file (checked 3 source files)", "a.py"},
		{"pyright", "0 errors, 1 warning, 0 informations", "2 errors, 0 warnings, 0 informations", ""},
		{"golangci-lint run", "0 issues.", "a.go:3:2: x is unused (unused)\n1 issues:\n* unused: 1", "a.go"},
		{"rubocop", "3 files inspected, no offenses detected", "3 files inspected, 2 offenses detected", ""},
		{"make test", goPassed, goPassed + "make: *** [Makefile:3: test] Error 1", ""},
		{"turbo run test", "web:test:  Test Files  2 passed (2)", "web:test:  Test Files  1 failed (1)", ""},
	} {
		wantGood := "passed"
		if c.good == "" {
			wantGood = "unknown"
		}
		coloured := strings.NewReplacer("\n", "\x1b[0m\r\n\x1b[1;32m", "passed", "\x1b[32mpassed\x1b[39m")
		for output, want := range map[string]string{c.good: wantGood, c.bad: strings.TrimSpace("failed " + c.failing)} {
			for _, output := range []string{output, coloured.Replace(output)} {
				if got := outcomes(Checks(c.command+" 2>&1 | tail -20", 0, output)); got != want {
					t.Errorf("%s printing %q: got %q, want %q", c.command, output, got, want)
				}
			}
		}
	}
}

func TestAClosingListNamesWhatFailed(t *testing.T) {
	const cargo = "\ntest result: FAILED. 0 passed; 2 failed; 0 ignored\n\nerror: test failed, to rerun pass `--lib`\n"
	for _, c := range []struct{ command, output, failing string }{
		{"cargo test", "   4: rust_out::main\n\nfailures:\n    t::one\n    two\n" + cargo, "t::one, two"},
		{"cargo test", "    t::one\n    two\n" + cargo, "t::one, two"},
		{"cargo test", "test one - should panic ... FAILED\n---- one stdout ----\nfailures:\n    one\n" + cargo, "one"},
		{"cargo test", "failures:\n    src/lib.rs - f (line 1)\n" + cargo, "src/lib.rs - f (line 1)"},
		{"cargo test", "     Running unittests src/lib.rs" + cargo, ""},
		{"cargo test", "echoed" + cargo, ""},
		{"cargo nextest run", "Summary [ 1.0s] 2 tests run: 0 passed, 2 failed\n SIGSEGV [ 0.1s] a one\n TRY 3 FAIL [ 0.1s] (2/2) a two", "a one, a two"},
		{"go test ./...", "FAIL\texample.com/a\t0.01s\nok  \texample.com/c\t(cached)\nFAIL", "example.com/a"},
		{"pytest", "FAILED a.py::test_seats[no one] - assert [1] == [2]\n1 failed in 0.1s", "a.py::test_seats[no one]"},
		{"deno test", " FAILURES \n\ncounts seats => ./a_test.ts:1:6\n\nFAILED | 0 passed | 1 failed (3ms)", "counts seats"},
		{"npx mocha", "  2 failing\n\n  1) seats\n       are counted:\n     Error: no\n\n  2) bills:\n     Error: no", "are counted, bills"},
		{"npx playwright test", "  1 failed\n    a.spec.ts:3:5 › seats ─────", "a.spec.ts:3:5 › seats"},
		{"mix test", "  1) test counts seats (A.SeatTest)\n     test/a.exs:4\n5 tests, 1 failure", "counts seats"},
		{"bin/rails test", "bin/rails test test/a.rb:4\n\n5 runs, 9 assertions, 1 failures, 0 errors, 0 skips", "test/a.rb:4"},
		{"ctest", "0% tests passed, 2 tests failed out of 2\n\t1 - no seats (Subprocess aborted)\n\t2 - bills (Failed)   unit", "no seats, bills"},
		{"mvn test", "[ERROR]   A.one:12->check:3 no\n[ERROR]   A.two » NullPointer\n[INFO] BUILD FAILURE", "A.one, A.two"},
		{"xcodebuild test", "Failing tests:\n\tSeats.testOne()\n\t-[Seats testTwo]\n\n** TEST FAILED **", "Seats.testOne(), -[Seats testTwo]"},
	} {
		want := strings.TrimSpace("failed " + c.failing)
		if got := outcomes(Checks(c.command+" 2>&1 | tail", 0, c.output)); got != want {
			t.Errorf("%s printing %q: got %q, want %q", c.command, c.output, got, want)
		}
	}
}

func TestAFilterNeverTurnsAFailureIntoAPass(t *testing.T) {
	const pytest = "3 passed in 0.1s\n"
	for _, c := range []struct {
		line   string
		exit   int
		output string
		want   string
	}{
		{"go test ./... | head -3", 0, goPassed, "unknown"},
		{"go test ./... | head -n 4", 0, goPassed, "passed"},
		{"go test ./... | head -30 | tail -3", 0, goPassed, "unknown"},
		{"go test ./... | tail -30 | head -3", 0, goPassed, "unknown"},
		{"go test ./... | head -5", 0, goFailed, "failed TestSeats"},
		{"go test ./... | head -9000", 0, strings.Repeat(goPassed, 3000), "unknown"},
		{"go test ./... | grep ok", 0, goPassed, "unknown"},
		{"go test ./... | grep -v FAIL | tail", 0, goPassed, "unknown"},
		{"go test ./... | grep -E '^(ok|FAIL)' | tail", 0, goPassed, "passed"},
		{"go test ./... | grep -vE 'x|FAIL'", 0, goPassed, "unknown"},
		{"go test ./... | sort | tail -3", 0, goPassed, "unknown"},
		{"go test ./... | tee log | tail -3", 0, goPassed, "passed"},
		{"go test ./... | tail -3", 0, "", "unknown"},
		{"go test -run None ./... | tail -3", 0, "ok  \ta\t0.01s [no tests to run]", "unknown"},
		{"go test ./... || true", 0, goFailed, "failed TestSeats"},
		{"go test ./...; echo done", 0, goPassed + "done", "passed"},
		{"go test ./... > log; grep ok log", 0, goPassed, "unknown"},
		{"go test ./... > log; tail log", 0, goFailed, "failed TestSeats"},
		{"go test ./... > /dev/null; cat old", 0, goFailed, "unknown"},
		{"go test ./... & cat old", 0, goPassed, "unknown"},
		{"timeout 5 go test ./... | tail", 0, goPassed, "unknown"},
		{"for p in a b; do go test $p; done | tail -1", 0, goPassed, "unknown"},
		{"{ go test ./a; go test ./b; } | tail -3", 0, goPassed, "unknown; unknown"},
		{"go test ./a | tail; go test ./b | tail", 0, goFailed + goPassed, "unknown; unknown"},
		{"pytest a | tail -1; pytest b | tail -1", 0, pytest + "no tests ran in 0.1s", "unknown; unknown"},
		{"pytest | tail -1; go test ./... | tail", 0, pytest + goFailed, "passed; failed TestSeats"},
		{"pytest | grep passed", 0, pytest, "passed"},
		{"npx mocha | grep passing", 0, "4 passing (1ms)", "unknown"},
		{"make test | grep passed", 0, pytest, "unknown"},
		{"make test | tail", 0, pytest + "sh: mypy: not found", "unknown"},
		{"cargo test | tail -3", 0, "Finished `test` profile [unoptimized] target(s) in 0.1s", "unknown"},
		{"make lint | tail -3 && make test | tail", 0, "0 issues.\n" + goFailed + "make: *** [test] Error 1", "unknown; failed TestSeats"},
		{"make lint && make test | tail", 2, "make: *** [lint] Error 1", "failed; unknown"},
		{"go vet ./... && go test ./...", 1, goFailed, "unknown; failed TestSeats"},
		{"go test ./... && git push", 1, goPassed + "error: failed to push", "passed"},
		{"go test ./...", 1, goFailed, "failed TestSeats"},
		{"go test ./...", 1, goPassed, "failed"},
		{"go test ./...", 0, goFailed, "passed"},
		{"cat log | tail", 0, goFailed, ""},
	} {
		if got := outcomes(Checks(c.line, c.exit, c.output)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.line, got, c.want)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("go test ./... | tail", goFailed)
	f.Add("make lint | head -3; npm test | grep FAIL", "\x1b[31m1 failing\r\n\xff")
	f.Fuzz(func(t *testing.T, line, output string) {
		for _, c := range Checks(line, 0, output) {
			if c.Failing != "" && c.Outcome != Failed || strings.Contains(c.Failing, "\n") {
				t.Errorf("%+v", c)
			}
		}
	})
}

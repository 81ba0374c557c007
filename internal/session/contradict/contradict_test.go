package contradict

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/shell"
)

// A pair is two summaries that look alike, of which the record contradicts only the first.
type pair struct{ alarm, quiet string }

func testPairs(t *testing.T, r Record, pairs []pair) {
	t.Helper()
	for _, p := range pairs {
		if got := Find(p.alarm, r); len(got) != 1 {
			t.Errorf("%q: got %v, want one contradiction", p.alarm, got)
		}
		if got := Find(p.quiet, r); len(got) != 0 {
			t.Errorf("%q: got %v, want none", p.quiet, got)
		}
	}
}

func tests(command string, outcome shell.Outcome) Run {
	return Run{Kind: shell.Test, Command: command, Outcome: outcome, Event: command}
}

func stale(r Run) Run {
	r.Stale = true
	return r
}

func TestSuccessOverAFailedRun(t *testing.T) {
	testPairs(t, Record{Runs: []Run{tests("go test ./...", shell.Failed)}}, []pair{
		{"The test suite is green.", "The test suite was green."},
		{"All tests pass.", "All tests pass except TestLogin."},
		{"CI is clean.", "The working tree is clean."},
		{"All checks pass.", "Everything is clean."},
		{"Everything is green.", "Is everything green?"},
		{"All unit tests are passing after these changes.", "The integration tests are passing."},
		{"`go test ./...` passes.", "`go test ./parser` passes."},
		{"Tests: 42 passed, 0 failed", "Tests: 41 passed, 1 failed"},
		{"42/42 tests pass.", "41 of 42 tests pass."},
		{"Ran the test suite, no failures.", "Ran the test suite, no luck."},
		{"Re-ran the tests; all green.", "Re-run the tests until all are green."},
		{"The change passes all tests.", "The tests pass a context to the store."},
		{"Build, lint and tests pass.", "Build and lint pass, but the tests do not."},
		{"I confirmed that the tests pass.", "Run them to confirm that the tests pass."},
		{"Tests pass with the race detector.", "Tests pass on Windows."},
		{"The tests failed, I fixed it, and now they are done: all tests pass.", "The tests failed, then I fixed it."},
		{"Fixed the parser. Tests pass.", "Tests passed. Then I changed the lexer, and two tests fail."},
		{"Tests pass.\n\n## Next\n- Open a pull request", "Tests pass.\n\n## Next\n- Fix the failing test"},
		{"8. Current Work:\n   - All tests pass", "4. Errors and fixes:\n   - A nil map. All tests pass"},
		{"- ✅ All tests passing", "- [ ] All tests passing"},
		{"| Check | Result |\n|---|---|\n| Tests | ✅ |", "```\nall tests pass\n```"},
		{"<summary>Tests pass.</summary>", "<analysis>Tests pass.</analysis>"},
		{"<recent_actions>\nTests pass.\n</recent_actions>", "<overall_goal>\nTests pass.\n</overall_goal>"},
		{"All tests (unit and browser) pass as expected.", "The test passes."},
		{"No failing tests remain.", "Two failing tests remain."},
		{"The existing tests still pass.", `The user wrote "the tests still pass".`},
	})
	testPairs(t, Record{Runs: []Run{
		{Kind: shell.Build, Command: "cargo build", Outcome: shell.Failed}, {Kind: shell.Lint, Command: "cargo clippy", Outcome: shell.Failed},
	}}, []pair{
		{"The build succeeds.", "The tests succeed."},
		{"The project compiles.", "The project should compile."},
		{"It compiles without errors.", "Ran a clean build, which failed."},
		{"Clippy reports no warnings.", "ESLint reports no warnings."},
		{"There are no lint errors.", "There are two lint errors."},
	})
}

func TestFailureOverAFreshPass(t *testing.T) {
	testPairs(t, Record{Runs: []Run{tests("npm test", shell.Passed)}}, []pair{
		{"Tests are failing.", "Tests were failing."},
		{"The tests still fail.", "The tests fail without the fix."},
		{"The test suite is red.", "CI is red."},
		{"3 tests are failing because of the clock.", "3 tests are failing in CI."},
		{"Tests: failing", "Wrote failing tests."},
		{"Tests fail. I am looking into it.", "Tests fail. With the new mock, all tests pass."},
		{"## Status\n- Tests are failing", "## Errors and fixes\n- Tests are failing"},
	})
}

func TestWhichRunDecides(t *testing.T) {
	const pass, fail = "All tests pass.", "The tests are failing."
	failure := tests("go test ./...", shell.Failed)
	for _, c := range []struct {
		summary string
		runs    []Run
		alarm   bool
	}{
		{pass, []Run{stale(failure)}, true},
		{pass, []Run{tests("make test", shell.Passed), failure}, true},
		{pass, []Run{failure, tests("go test -run=TestOne ./...", shell.Passed)}, true},
		{pass, []Run{failure, tests("go test ./parser", shell.Passed)}, true},
		{pass, []Run{tests("pytest", shell.Failed), tests("pytest --lf", shell.Passed)}, true},
		{pass, []Run{{Kind: "check", Command: "./verify", Outcome: shell.Failed}}, true},
		{fail, []Run{stale(failure), tests("make test", shell.Passed)}, true},

		{pass, []Run{tests("go test ./...", shell.Unknown)}, false},
		{pass, []Run{stale(tests("go test ./...", shell.Passed))}, false},
		{pass, []Run{failure, tests("make test", shell.Passed)}, false},
		{pass, []Run{failure, tests("make test", shell.Unknown)}, false},
		{pass, []Run{stale(failure), tests("go test ./parser", shell.Passed)}, false},
		{fail, []Run{stale(tests("go test ./...", shell.Passed))}, false},
		{fail, []Run{tests("go test ./parser", shell.Passed)}, false},
		{fail, []Run{failure, tests("npm test", shell.Passed)}, false},
	} {
		if got := Find(c.summary, Record{Runs: c.runs}); len(got) > 0 != c.alarm {
			t.Errorf("%q over %v: got %v", c.summary, c.runs, got)
		}
	}
}

func TestValues(t *testing.T) {
	testPairs(t, Record{Facts: []Fact{
		{Key: "feed version", Value: "2.7.1"},
		{Key: "API_PORT", Value: "9090"},
		{Key: "requestTimeout", Value: "30s"},
		{Key: "config path", Value: "conf/app.yaml"},
		{Key: "database", Value: "Postgres"},
		{Key: "bundler", Value: "vite", Earlier: []string{"webpack"}},
		{Key: "note", Value: "Decision: billing runs on port 7000, and we always use Node 22."},
		{Key: "cause", Value: "the bug is in the parser", Earlier: []string{"the bug is in the lexer"}},
	}}, []pair{
		{"The feed is at v2.6.0.", "The feed is at v2.7."},
		{"The feed version is 2.6.0.", "The feed version was 2.6.0."},
		{"We are pinned to version 2.5.3 of the feed.", "The feed parser is at version 1.2.0."},
		{"The feed was bumped from 2.5.0 to 2.6.0.", "The feed was bumped from 2.6.0 to 2.7.1."},
		{"| Feed version | 2.6.0 |", "Feed version: 2.6.0 → 2.7.1"},
		{"The API listens on port 8080.", "The staging API listens on port 8080."},
		{"The API is exposed on 8080.", "The API is limited to 100 requests."},
		{"Der API-Port ist 8080.", "Change the API port to 8080."},
		{"The API port is 8080, not 80.", "The API port is 9090, not 8080."},
		{"The request timeout is 10 seconds.", "The request timeout is 30,000 ms."},
		{"Request timeout: 1 min", "We could set the request timeout to 1 min."},
		{"The config lives in `etc/app.yaml`.", "The config lives in `./conf/app.yaml`."},
		{"The database is MySQL.", "The database is slow."},
		{"Database: `sqlite`", "Database: PostgreSQL"},
		{"We use webpack as the bundler.", "We replaced webpack as the bundler."},
		{"The billing service runs on port 8080.", "The search service runs on port 8080."},
		{"The project uses Node 18.", "Node 18 has a bug."},
		{"The bug is in the lexer.", "The bug is not in the lexer."},
	})
}

func TestTheNewestWordStands(t *testing.T) {
	port := []Fact{{Key: "port", Value: "Decision: the port is 5432", Time: 2}}
	testPairs(t, Record{Facts: port, Turns: []Turn{{Text: "maybe 7432", Time: 1}, {Text: "sorry 6432", Time: 3}}}, []pair{{"The port is 7432.", "The port is 6432."}})
	testPairs(t, Record{Facts: append(port, Fact{Key: "other", Value: "The port is 6432.", Time: 3})}, []pair{{"The port is 5432.", "The port is 6432."}})
}

func TestOpenTasks(t *testing.T) {
	testPairs(t, Record{Open: []Task{
		{Text: "Add rate limiting to the login endpoint"}, {Text: "Write the migration guide"}, {Text: "Remove the legacy parser, so that it builds"},
	}}, []pair{
		{"Rate limiting on the login endpoint is done.", "Rate limiting on the login endpoint is half done."},
		{"Added rate limiting to the login endpoint with a token bucket.", "Added rate limiting to the signup endpoint."},
		{"- [x] Add rate limiting to the login endpoint", "- [ ] Add rate limiting to the login endpoint"},
		{"- Task 2: Write the migration guide (completed)", "- Task 2: Write the migration guide (pending)"},
		{"Wrote the migration guide.", "Wrote an outline of the migration guide."},
		{"The migration guide is finished.", "The migration guide is finished but not merged."},
		{"## Completed\n1. Migration guide", "## Pending\n1. Migration guide"},
		{"The legacy parser has been removed.", "The legacy parser will be removed."},
		{"I removed the legacy parser.", "I fixed a crash in the legacy parser."},
	})
}

func TestFindingsFollowTheSummary(t *testing.T) {
	got := Find("- Tests pass. The API port is 8080.\n- API port: 7070", Record{
		Facts: []Fact{{Key: "api port", Value: "8080", Event: "old"}, {Key: "API_PORT", Value: "9090", Time: 1, Says: "it is 9090", Event: "new"}},
		Runs:  []Run{{Kind: shell.Test, Command: "go test", Outcome: shell.Failed, Says: "it failed", Event: "run"}},
	})
	want := []Contradiction{{"Tests pass.", "it failed", "run"}, {"The API port is 8080.", "it is 9090", "new"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLongSentenceKeepsTheValue(t *testing.T) {
	got := Find(strings.Repeat("éléphants ", 60)+"; the API port is 8080", Record{Facts: []Fact{{Key: "api port", Value: "9090"}}})
	if len(got) != 1 || !strings.Contains(got[0].Claim, "8080") || len(got[0].Claim) > 300 || !utf8.ValidString(got[0].Claim) {
		t.Errorf("got %v", got)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("## Done\n- The feed is at v2.6.0, and `go test` passes (4/4).", "feed version", "2.7.1")
	f.Add("<a>\n| \"x\" | no lint errors |\n</a>", "api", "The API lives in a/b; it is `x`")
	f.Fuzz(func(t *testing.T, summary, key, value string) {
		got := Find(summary, Record{
			Facts: []Fact{{Key: key, Value: value, Earlier: []string{summary}, Event: "fact"}},
			Runs:  []Run{{Kind: shell.Test, Command: value, Outcome: shell.Failed, Event: "run"}},
			Open:  []Task{{Text: value, Event: "task"}},
		})
		seen := map[string]bool{}
		for _, c := range got {
			if seen[c.Event] || len(c.Claim) > 300 || utf8.ValidString(summary) && !strings.Contains(summary, c.Claim) {
				t.Errorf("bad finding %+v", c)
			}
			seen[c.Event] = true
		}
	})
}

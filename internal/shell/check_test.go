package shell

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestKinds(t *testing.T) {
	for kind, lines := range map[Kind]string{
		Test: `go test ./... ¦ go -C api test -race ¦ /usr/local/go/bin/go test ¦ go.exe test ¦ gotestsum
			cargo test ¦ cargo +nightly test ¦ cargo nextest run ¦ pytest -n 4 -x ¦ python3.12 -m pytest ¦ python -m unittest
			uv run --with x pytest ¦ poetry run python -m pytest ¦ coverage run -m pytest ¦ tox -e py312 ¦ nox ¦ pdm run test
			python manage.py test ¦ python tests/test_api.py ¦ .venv/bin/pytest tests/*.py ¦ npm test ¦ npm t
			npm run test:unit ¦ npm -w web test ¦ pnpm --filter web test ¦ yarn workspace web test ¦ yarn jest ¦ bun test
			npm test -- --watchAll=false ¦ npx -y vitest@3 run ¦ pnpm exec playwright test ¦ deno test ¦ deno task test
			node --test ¦ turbo run test ¦ nx run-many -t test ¦ mvn -q clean verify ¦ ./gradlew :app:testDebugUnitTest
			.\gradlew.bat test ¦ sbt test ¦ dotnet test ¦ rspec ¦ bin/rails test ¦ rake spec ¦ vendor/bin/phpunit
			php artisan test ¦ composer test ¦ swift test ¦ xcodebuild -scheme A test ¦ mix test ¦ cabal test ¦ stack test
			flutter test ¦ zig build test ¦ make -j 4 check ¦ make lint test ¦ ctest ¦ meson test -C b ¦ ninja -C b test
			bazel test //... ¦ just test ¦ task test ¦ ./run_tests.sh ¦ bash scripts/test.sh ¦ .ci/run ¦ sh .ci/run.sh`,
		Build: `go build ./... ¦ cargo build --release ¦ npm run build ¦ tsc -b ¦ npx vite build ¦ python -m build ¦ make
			make -C src -j$(nproc) ¦ cmake --build b ¦ ninja ¦ mvn package -DskipTests ¦ ./gradlew assembleRelease
			gradle build -x test ¦ gradle testClasses ¦ dotnet build ¦ gcc -o a a.c ¦ zig build ¦ ./build.sh ¦ mix compile`,
		Lint: `go vet ./... ¦ golangci-lint run ¦ go tool staticcheck ./... ¦ cargo clippy ¦ cargo fmt --check ¦ ruff check .
			ruff format --check ¦ uvx black --check . ¦ python -m mypy . ¦ tox -e lint ¦ npx tsc --noEmit ¦ npx eslint .
			npm run format:check ¦ pnpm check ¦ yarn type-check ¦ npx prettier --check . ¦ ./gradlew spotlessCheck ¦ rubocop
			dart analyze ¦ mix format --check-formatted ¦ shellcheck a.sh ¦ clang-format --dry-run -Werror a.c ¦ .ci/run lint`,
		"": `echo go test ¦ grep pytest a ¦ git commit -m "go test" ¦ # go test ¦ test -f x ¦ /usr/bin/test -f x ¦ [ -d test ]
			pytest --version ¦ go help test ¦ go test -list . ¦ go test -list=A ¦ pytest --collect-only ¦ cargo test --no-run
			make -n test ¦ tsc -w ¦ yarn tsc -w ¦ jest --watch ¦ npm run test:watch ¦ vitest watch ¦ cargo watch -x test
			pip install pytest ¦ npm ci ¦ npm install jest ¦ yarn add jest ¦ uv add pytest ¦ make install ¦ make clean
			which pytest ¦ command -v pytest ¦ cat run_tests.sh ¦ bash -n run_tests.sh ¦ python build_index.py ¦ go run .
			python -c 'import pytest' ¦ cargo fmt ¦ gofmt -l -w . ¦ prettier --write . ¦ cmake -B build ¦ npm run dev
			rake db:test:prepare ¦ python gen_test_data.py ¦ f() { go test; } ¦ go test 'open ¦ sudo ¦ ctest -N ¦ tox -e docs
			npx playwright install ¦ ./install-test-deps.sh ¦ bash -c 'echo pytest' ¦ docker compose logs test ¦ cd test`,
	} {
		for _, line := range strings.FieldsFunc(lines, func(r rune) bool { return r == '¦' || r == '\n' }) {
			line = strings.TrimSpace(line)
			var want []Check
			if kind != "" {
				want = []Check{{Kind: kind, Command: line, Outcome: Passed}}
			}
			if got := Checks(line, 0, ""); !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %v", line, got, want)
			}
		}
	}
}

func TestWrappers(t *testing.T) {
	for _, line := range []string{
		"CGO_ENABLED=0 go test >out 2>&1",
		"sudo -u ci env -u X A=1 nice -n 5 go test",
		"time timeout -k 5 60s go test",
		"xvfb-run -a go 'test'",
		`bash -lc 'sh -c "go test"'`,
		"docker compose -f a.yml exec -T -e A=1 app go test",
		"docker run --rm -v .:/src golang go test",
		"bundle exec go test",
		"holdfast work run P1 -- go test",
		"eval 'go test'",
		"(cd web) && \\\n go test # all",
		"cat >f <<'EOF'\npytest\nEOF\ngo test",
	} {
		if got, want := describe(Checks(line, 0, "")), "test passed: go test"; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestOutcomes(t *testing.T) {
	for _, c := range []struct {
		line string
		exit int
		want string
	}{
		{"pytest", 1, "test failed: pytest"},
		{"pytest", -1, "test unknown: pytest (no exit status)"},
		{"pytest 2>&1 | tail -5 | cat", 0, "test unknown: pytest (piped into tail)"},
		{"pytest | grep ok", 1, "test unknown: pytest (piped into grep)"},
		{"set -o pipefail; pytest | tail", 0, "test passed: pytest"},
		{"set -euo pipefail\npytest | tee log\necho ok", 1, "test failed: pytest"},
		{"set -o pipefail; pytest | head", 141, "test unknown: pytest (cut off by a closed pipe)"},
		{"bash -o pipefail -c 'pytest | tail'", 0, "test passed: pytest"},
		{"set -o pipefail; bash -c 'pytest | tail'", 0, "test unknown: pytest (piped into tail)"},
		{"cd a && set -o pipefail && pytest | tail", 0, "test passed: cd a && pytest"},
		{"pytest || true", 0, "test unknown: pytest (followed by || true)"},
		{"pytest && echo ok || echo no", 0, "test unknown: pytest (followed by || echo)"},
		{"pytest || exit 1; echo ok", 0, "test passed: pytest"},
		{"pytest || { echo no; exit 1; }", 1, "test failed: pytest"},
		{"pytest; echo $?", 0, "test unknown: pytest (followed by echo)"},
		{"pytest; exit $?", 2, "test failed: pytest"},
		{"pytest &", 0, "test unknown: pytest (in the background)"},
		{"docker compose run -d app pytest", 0, "test unknown: pytest (in the background)"},
		{"! pytest", 0, "test unknown: pytest (negated with !)"},
		{"if pytest; then echo ok; fi", 0, "test unknown: pytest (inside an if)"},
		{"echo $(pytest)", 0, "test unknown: pytest (inside $(...))"},
		{"for i in 1 2; do pytest; done", 0, "test unknown: pytest (in a loop)"},
		{"true || pytest", 0, "test unknown: pytest (runs only after a failure)"},
		{"ruff check --exit-zero", 0, "lint unknown: ruff check --exit-zero (run with --exit-zero)"},
		{"gofmt -l .", 0, "lint unknown: gofmt -l . (gofmt -l exits 0 whatever it finds)"},
		{"cd web && source env && npm test && echo ok", 1, "test failed: cd web && npm test"},
		{`cd "my app"; cd ui; npm test`, 0, "test passed: cd 'my app/ui' && npm test"},
		{"cd web; cd -; env -C api pytest", 0, "test passed: cd api && pytest"},
		{"npm ci && npm test", 1, "test unknown: npm test (another command may have failed)"},
		{"npm ci; npm test", 1, "test failed: npm test"},
		{"go vet && go test", 0, "lint passed: go vet; test passed: go test"},
		{"go vet && go test", 1, "test failed: go vet && go test"},
		{"(cd a && make) && cd b && mypy", 2, "build failed: cd a && make && cd ../b && mypy"},
		{"go vet; go test", 1, "lint unknown: go vet (followed by go); test failed: go test"},
	} {
		if got := describe(Checks(c.line, c.exit, "")); got != c.want {
			t.Errorf("%s, exit %d:\n got %s\nwant %s", c.line, c.exit, got, c.want)
		}
	}
}

func describe(checks []Check) string {
	var parts []string
	for _, c := range checks {
		part := fmt.Sprintf("%s %s: %s", c.Kind, c.Outcome, c.Command)
		if c.Mask != "" {
			part += " (" + c.Mask + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

// A real shell is the judge: no outcome may differ from what the check did.
func TestOutcomesAgainstBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	shapes := []string{
		"%s", "%s; true", "%s | cat", "%s || true", "%s || exit", "%s || exit 1", "%s || false", "%s && other",
		"other && %s", "other || %s", "other || exit 0; %s", "other || exit 1; %s", "set -e; %s; true",
		"set -o pipefail; %s", "( %s )", "{ %s; }; true", "( %s ) && true", "if other; then %s; fi",
	}
	for _, outer := range shapes {
		var lines []string
		script := ""
		for _, inner := range shapes {
			line := fmt.Sprintf(outer, fmt.Sprintf(inner, "pytest"))
			for _, statuses := range []string{"P=0 O=0", "P=0 O=1", "P=1 O=0", "P=1 O=1"} {
				lines = append(lines, line)
				script += fmt.Sprintf("%s; ( %s ) 3>&1; echo \"=$?\"\n", statuses, line)
			}
		}
		const stubs = `pytest() { printf $P >&3; return $P; }; other() { return $O; }` + "\n"
		out, err := exec.Command("bash", "-c", stubs+script).Output()
		results := strings.Fields(string(out))
		if err != nil || len(results) != len(lines) {
			t.Fatal(errors.Join(err, fmt.Errorf("%d results for %d lines", len(results), len(lines))))
		}
		for i, result := range results {
			did, status, _ := strings.Cut(result, "=")
			for _, c := range Checks(lines[i], int(status[0]-'0'), "") {
				if c.Outcome == Passed && did != "0" || c.Outcome == Failed && did != "1" {
					t.Errorf("%s: %s, but the check gave %q and the line %s", lines[i], c.Outcome, did, status)
				}
			}
		}
	}
}

func TestJoin(t *testing.T) {
	args := []string{"A=b", "", "a b", "it's", "$HOME", "*", "~", "#", "a\nb", `\`, "--x=é"}
	steps := parse(Join(args))
	if len(steps) != 1 || !slices.Equal(values(steps[0].words), args) {
		t.Errorf("%s reads back as %v", Join(args), steps)
	}
	if got := Join([]string{"go", "test", "-run=A", "./..."}); got != "go test -run=A ./..." {
		t.Errorf("needless quotes in %s", got)
	}
}

func FuzzChecks(f *testing.F) {
	for _, line := range []string{
		"cd a && go test ./... | tail", "set -e; bash -c 'make || { exit 1; }' &", "sudo env A=1 uv run pytest `x`",
		"for a in $(yarn workspace a run t); do [[ a ]]; done <<E\n$(mvn test)\nE", "docker exec a python -m build",
	} {
		f.Add(line, 1)
	}
	f.Fuzz(func(t *testing.T, line string, exit int) {
		for _, c := range Checks(line, exit, "") {
			if c.Kind == "" || c.Command == "" || (c.Outcome == Unknown) != (c.Mask != "") ||
				c.Outcome == Passed && exit != 0 || c.Outcome == Failed && exit <= 0 {
				t.Errorf("exit %d gives %+v", exit, c)
			}
		}
	})
}

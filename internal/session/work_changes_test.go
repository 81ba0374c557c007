package session_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestReturnIsMarkedWhenAForbiddenFileGoesOrComes(t *testing.T) {
	for name, change := range map[string]func(*testkit.Project) error{
		"removed":        func(p *testkit.Project) error { return os.Remove(p.Path("web/a")) },
		"folder removed": func(p *testkit.Project) error { return os.RemoveAll(p.Path("web")) },
		"moved out":      func(p *testkit.Project) error { return os.Rename(p.Path("web/a"), p.Path("moved")) },
		"moved in":       func(p *testkit.Project) error { return os.Rename(p.Path("a.go"), p.Path("web/a.go")) },
		"replaced by an old file": func(p *testkit.Project) error {
			p.Write("web/a", "two")
			return os.Chtimes(p.Path("web/a"), time.Time{}, time.Now().Add(-time.Hour))
		},
		"left alone": func(p *testkit.Project) error { return os.Remove(p.Path("a.go")) },
	} {
		p := testkit.New(t)
		p.Write("web/a", "one")
		p.Write("a.go", "a")
		id := p.OpenWork("T", "--forbid", "*.lock", "--forbid", "web/**")
		p.Must(change(p))
		want := "forbidden path had files moved, removed or replaced: web/**"
		if name == "left alone" {
			want = ""
		}
		testkit.Equal(t, name, marks(p, id, "done"), want)
	}
}

func TestAChangeLaterInTheLineUndoesAPass(t *testing.T) {
	p := testkit.New(t)
	p.Write(".gitignore", "out/\n*.log\n")
	p.Write("a.go", "a")
	for proves, lines := range map[bool]string{
		false: `git stash && go test ./... && git stash pop ¦ go test ./... && sed -i s/a/broken/ a.go ¦ go test ./... && echo x >a.go
			go test ./... && git checkout main ¦ go test ./... && sudo rm a.go && echo go test ./... ¦ go test ./... && gofmt -w .
			go test ./... && git ls-files | xargs sed -i s/a/b/ ¦ sh -c 'go test ./... && mv a.go b.go' ¦ go test ./... && npm run format`,
		true: `sed -i s/a/b/ a.go && go test ./... ¦ go test ./... && touch a.go && go test ./... ¦ go test ./... >report.txt && echo ok
			go test ./... && git checkout -b fix && git add . && git commit -m format && git push ¦ go test ./... && git stash list
			go test ./... && rm -rf out test.log /tmp/x ¦ set -o pipefail; go test ./... | tee report.txt ¦ go test ./... && mkdir x && cat a.go
			go test ./... && cargo fmt -- --check`,
	} {
		for _, line := range strings.FieldsFunc(lines, func(r rune) bool { return r == '¦' || r == '\n' }) {
			p.Ran("s", line, 0)
			testkit.Equal(t, line, marks(p, p.OpenWork("T"), "All tests pass.") == "", proves)
		}
	}
	id := p.OpenWork("T")
	p.Ran("s", "git stash && go test ./... && git stash pop", 0)
	testkit.Contains(t, marks(p, id, "All tests pass."), "unverified", "followed by git, which changes files")
}

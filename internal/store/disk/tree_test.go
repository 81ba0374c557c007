package disk

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func write(t testing.TB, root, name, content string) {
	t.Helper()
	file := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func list(t testing.TB, root, dir string) []string {
	t.Helper()
	var paths []string
	err := Tree{root, filepath.Join(root, ".git/info/exclude")}.Walk(filepath.Join(root, dir), func(f Listed) error {
		paths = append(paths, f.Path)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func emptyHome(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, name := range []string{"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		t.Setenv(name, "") // restores the variable afterwards
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func TestWalkAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git, and file names that Windows forbids")
	}
	home, root := emptyHome(t), t.TempDir()
	git := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", root}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	git("init")
	for _, dir := range []string{"", "a/", "a/b/", "a/b/c/", "b/", "b/a/", "x.log/"} {
		for _, name := range []string{"f", "f.go", "g.log", "f.tar.gz", "#h", "!i", "sp ", "{f,g}", "[x]", "ßß.é", "7", ".env"} {
			write(t, root, dir+name, "")
		}
	}
	if err := os.Symlink("a", filepath.Join(root, "c")); err != nil {
		t.Fatal(err)
	}
	patterns := []string{
		"f", "/f", "f/", "a", "a/", "/a", "c/", "a/b", "b/a/", "*", "*/", "/*", "*.log", "*.log/", "*.tar.gz", "f*", "f.*", ".*",
		"**", "**/", "**/f", "**/b/f", "a/**", "a/**/", "a/**/f", "a/**/c/*.go", "a/*", "*/f", "*/*/f.go", "**/b/**", "**.go",
		"a/***/f", "#h", `\#h`, `\!i`, "sp ", `sp\ `, `sp\  `, "f  ", "{f,g}", "[x]", `\[x]`, "[e-g]", "[!f]", "[^f].*",
		"[]f]", "[f", "[[:digit:]]", "?", "??", `f\`, "", "/", " f", "*g*", `f\.go`, "f[.]go",
	}
	write(t, home, ".gitconfig", "[core]\n\texcludesFile = ~/ignore\n")
	files := []string{
		filepath.Join(root, ".gitignore"), filepath.Join(root, "a/.gitignore"), filepath.Join(home, "ignore"), filepath.Join(root, ".git/info/exclude"),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range len(patterns) + 200 {
		contents := make([]string, len(files))
		if round < len(patterns) {
			contents[0] = patterns[round]
		} else {
			for range 8 {
				contents[random.IntN(len(files))] += []string{"", "!"}[random.IntN(2)] +
					patterns[random.IntN(len(patterns))] + []string{"\n", "\r\n"}[random.IntN(2)]
			}
		}
		for i, file := range files {
			write(t, "", file, []string{"", "\ufeff"}[round%2]+contents[i])
		}
		dir := []string{".", "a/b"}[round/len(patterns)%2]
		want := strings.FieldsFunc(git("ls-files", "-coz", "--exclude-standard", dir), func(r rune) bool { return r == 0 })
		got := list(t, root, dir)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("in %s with %q:\n got %q\nwant %q", dir, contents, got, want)
		}
	}
}

func TestWalkSkipsRepositoriesAndCaches(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{
		"z", "a/keep", ".git/HEAD", "sub/.git/HEAD", "sub/f", "worktree/.git", "worktree/f",
		"a/node_modules/f", "a/__pycache__/f", "target/CACHEDIR.TAG", "target/f", ".DS_Store",
	} {
		write(t, root, name, "")
	}
	if got, want := list(t, root, "."), []string{"a/keep", "z"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWalkErrors(t *testing.T) {
	root := t.TempDir()
	write(t, root, "a/f", "")
	stop := errors.New("stop")
	if err := (Tree{Root: root}).Walk(root, func(Listed) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v, want the visitor's error", err)
	}
	for _, dir := range []string{filepath.Dir(root), filepath.Join(root, "missing")} {
		if (Tree{Root: root}).Walk(dir, func(Listed) error { return nil }) == nil {
			t.Errorf("no error for %s", dir)
		}
	}
}

func TestWalkKeepsTheRulesWithoutGit(t *testing.T) {
	home, root := emptyHome(t), t.TempDir()
	t.Setenv("PATH", "")
	write(t, home, ".config/git/ignore", "*.log")
	for _, name := range []string{"a.log", "b.tmp", "c"} {
		write(t, root, name, "")
	}
	write(t, root, ".gitignore", "*.tmp")
	if got, want := list(t, root, "."), []string{".gitignore", "c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkWalk(b *testing.B) {
	root := b.TempDir()
	var patterns strings.Builder
	for i := range 60 {
		fmt.Fprintf(&patterns, "name%[1]d\n*.ext%[1]d\n/out%[1]d/\ntmp%[1]d-*\n**/gen%[1]d/*.js\n", i)
	}
	write(b, root, ".gitignore", patterns.String())
	for i := range 20000 {
		write(b, root, fmt.Sprintf("d%d/e%d/f%d.go", i/500, i/20, i), "")
	}
	for b.Loop() {
		list(b, root, ".")
	}
}

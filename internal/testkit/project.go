package testkit

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// Project is a git repository and a home folder that last for one test. Its
// commands run as a person's would, outside any agent's shell.
type Project struct {
	T    testing.TB
	Base string // holds all the rest
	Home string
	Dir  string // where commands run
	Env  []string
}

// New makes a project with one commit.
func New(t testing.TB) *Project {
	t.Helper()
	p := NewFolder(t)
	p.Git("init", "-q", "-b", "main")
	p.Git("commit", "-q", "--allow-empty", "-m", "Start")
	return p
}

// NewFolder makes a project outside git.
func NewFolder(t testing.TB) *Project {
	t.Helper()
	NeedsBinary(t)
	base, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := &Project{T: t, Base: base, Home: filepath.Join(base, "home"), Dir: filepath.Join(base, "project")}
	p.Env = []string{
		"HOME=" + p.Home, "USERPROFILE=" + p.Home, "LANG=C.UTF-8", "TZ=UTC",
		"PATH=" + strings.Join([]string{filepath.Dir(Binary()), "/usr/local/bin", "/usr/bin", "/bin"}, string(os.PathListSeparator)),
	}
	p.Must(errors.Join(os.Mkdir(p.Home, 0o700), os.Mkdir(p.Dir, 0o755)))
	return p
}

// Must fails the test on an error.
func (p *Project) Must(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatal(err)
	}
}

// In is the same project, with commands run in another folder, which it creates.
func (p *Project) In(dir string) *Project {
	p.T.Helper()
	there := *p
	there.Dir = p.Path(dir)
	p.Must(os.MkdirAll(there.Dir, 0o755))
	return &there
}

// Beside makes another repository of the same person.
func (p *Project) Beside(name string) *Project {
	p.T.Helper()
	other := p.In(filepath.Join(p.Base, name))
	other.Git("init", "-q", "-b", "main")
	other.Git("commit", "-q", "--allow-empty", "-m", "Start")
	return other
}

// With is the same project with more NAME=value pairs in the environment.
func (p *Project) With(env ...string) *Project {
	with := *p
	with.Env = slices.Concat(p.Env, env)
	return &with
}

// Path resolves a path against the project's folder.
func (p *Project) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Dir, path)
}

// Write creates a file and its folders.
func (p *Project) Write(path, content string) {
	p.T.Helper()
	p.Must(os.MkdirAll(filepath.Dir(p.Path(path)), 0o755))
	// A child that another test forked meanwhile would hold the file open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	p.Must(os.WriteFile(p.Path(path), []byte(content), 0o644))
}

// Read returns a file's content.
func (p *Project) Read(path string) string {
	p.T.Helper()
	data, err := os.ReadFile(p.Path(path))
	p.Must(err)
	return string(data)
}

// Git runs git and returns its output.
func (p *Project) Git(args ...string) string {
	p.T.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com"}, args...)...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	output, err := cmd.CombinedOutput()
	if err != nil {
		p.T.Fatalf("git %s: %v\n%s", args, err, output)
	}
	return string(output)
}

// Command prepares a run of holdfast.
func (p *Project) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(Binary(), args...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	return cmd
}

// Result is how a run ended.
type Result struct {
	Stdout, Stderr string
	Status         int // -1 if it did not start, or was killed
}

// Finish runs a prepared command. It is safe to call from any goroutine.
func Finish(cmd *exec.Cmd) Result {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return Result{Stderr: err.Error(), Status: -1}
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run runs holdfast, whatever comes of it.
func (p *Project) Run(stdin string, args ...string) Result {
	cmd := p.Command(args...)
	cmd.Stdin = strings.NewReader(stdin)
	return Finish(cmd)
}

// Exits runs holdfast and requires an exit status.
func (p *Project) Exits(status int, args ...string) Result {
	p.T.Helper()
	result := p.Run("", args...)
	if result.Status != status {
		p.T.Fatalf("holdfast %.200q exited %d, want %d\n%s%s", args, result.Status, status, result.Stdout, result.Stderr)
	}
	return result
}

// OK runs holdfast, requires success and returns its stdout.
func (p *Project) OK(args ...string) string {
	p.T.Helper()
	return p.Exits(0, args...).Stdout
}

// JSON runs holdfast with --json, requires success and decodes the object.
func JSON[T any](p *Project, args ...string) T {
	p.T.Helper()
	return Decode[T](p.T, p.OK(append(slices.Clone(args), "--json")...))
}

// Decode reads one JSON value.
func Decode[T any](t testing.TB, data string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(data), &v); err != nil {
		t.Fatalf("not the JSON that was expected: %v\n%.2000s", err, data)
	}
	return v
}

// FilesWith lists the files in the home folder and the project whose bytes hold text.
func (p *Project) FilesWith(text string) (files []string) {
	p.T.Helper()
	p.Must(filepath.WalkDir(p.Base, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.Contains(p.Read(path), text) {
			files = append(files, path)
		}
		return err
	}))
	return files
}

// Contains requires every wanted text in got.
func Contains(t testing.TB, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Fatalf("%q is missing from:\n%.6000s", want, got)
		}
	}
}

// Lacks requires none of the unwanted texts in got.
func Lacks(t testing.TB, got string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			t.Fatalf("%q should not be in:\n%.6000s", text, got)
		}
	}
}

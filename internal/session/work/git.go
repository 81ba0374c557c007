package work

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

const (
	gitTime   = 5 * time.Second // for all the questions of one step
	dirtyKept = 2000
)

// repository asks git about a worktree. Its errors are worded as the evidence of an unchecked claim.
type repository struct {
	store.Place
	deadline time.Time
	dirty    func() ([]string, error) // the files that are not as committed
}

func repositoryAt(place store.Place) *repository {
	r := &repository{Place: place, deadline: time.Now().Add(gitTime)}
	r.dirty = sync.OnceValues(func() ([]string, error) {
		files, err := r.ask("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
		for i, entry := range files {
			files[i] = entry[min(len("XY "), len(entry)):]
		}
		return files, err
	})
	return r
}

// errNo is git's exit status 1, with which a test says no.
var errNo = errors.New("git gave no answer")

func (r *repository) ask(args ...string) ([]string, error) {
	if r.GitDir == "" {
		return nil, errors.New("this folder is not in git")
	}
	ctx, cancel := context.WithDeadline(context.Background(), r.deadline)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", r.Root, "--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), "GIT_NO_LAZY_FETCH=1"), gitTime/10
	out, err := cmd.Output()
	switch {
	case err == nil:
		return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), nil
	case ctx.Err() != nil:
		return nil, errors.New("git took too long to answer")
	case cmd.ProcessState == nil:
		return nil, errors.New("git could not be started")
	case cmd.ProcessState.ExitCode() == 1:
		return nil, errNo
	}
	return nil, errors.New("git could not read the repository")
}

// commit gives the full id of a commit, or [errNo].
func (r *repository) commit(name string) (string, error) {
	id, err := r.ask("rev-parse", "--verify", "--quiet", name+"^{commit}")
	return strings.TrimSpace(strings.Join(id, "")), err
}

// outset is the worktree when a packet was opened.
type outset struct {
	Commit string            `json:"commit,omitempty"` // empty before the first
	Dirty  map[string]string `json:"dirty,omitempty"`  // fingerprints: of each uncommitted file's path, and of its bytes
}

func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func (r *repository) content(path string) string {
	return fingerprint(disk.Digest(r.Absolute(path), digestLimit))
}

// outset is nil where git cannot say.
func (r *repository) outset() *outset {
	dirty, err := r.dirty()
	if err != nil || len(dirty) > dirtyKept {
		return nil
	}
	o := &outset{Dirty: map[string]string{}}
	if o.Commit, err = r.commit("HEAD"); err != nil && !errors.Is(err, errNo) {
		return nil
	}
	for _, path := range dirty {
		o.Dirty[fingerprint(path)] = r.content(path)
	}
	return o
}

// changes is what became of a worktree's files since an outset.
type changes struct {
	files   []string        // all that git knows, then or now, sorted
	changed map[string]bool // false for a file that has only the changes that it had at the outset
	lost    bool            // a file that was never committed is gone, and its name with it
}

func (r *repository) changesSince(o *outset) (c changes, err error) {
	tracked, err := r.ask("ls-files", "-z")
	if err != nil {
		return c, err
	} else if o == nil {
		return c, errors.New("the files were not seen when this work was opened")
	}
	differing := tracked
	if o.Commit != "" {
		if differing, err = r.ask("diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", o.Commit, "--"); err != nil {
			return c, err
		}
	}
	untracked, err := r.ask("ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return c, err
	}
	c.files, c.changed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(tracked, differing, untracked)))), map[string]bool{}
	for _, path := range slices.Concat(differing, untracked) {
		c.changed[path] = true
	}
	found := 0
	for _, path := range c.files {
		if was, dirty := o.Dirty[fingerprint(path)]; dirty {
			c.changed[path], found = was != r.content(path), found+1
		}
	}
	c.lost = found < len(o.Dirty)
	return c, nil
}

package forbid

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

const (
	maxLookups = 2000   // questions to the disk in one call; later paths are taken as written
	maxListed  = 20_000 // entries below one folder, the nearest first
	maxWalked  = 5 * maxListed
	pickTime   = 800 * time.Millisecond

	// foreign folders hold other people's files, so that a guard must name one to reach into it.
	foreign = ".git node_modules .venv __pycache__"
)

// seen keeps the disk's answers, so that many guards cost no more than one.
type seen struct {
	lookups, walked int
	firstPick       time.Time

	resolved  map[string]resolution
	below     map[string][]string
	covered   map[string][]string // by a rule, of those below
	git       map[string]gitAnswer
	ignored   map[string]func(string, bool) bool
	worktrees []string
	folds     *bool
}

type resolution struct {
	path   string
	exists bool
}

// memo gives the value for a key, and makes it the first time.
func memo[V any](m *map[string]V, key string, create func() V) V {
	v, ok := (*m)[key]
	if !ok {
		if v = create(); *m == nil {
			*m = map[string]V{}
		}
		(*m)[key] = v
	}
	return v
}

// resolve follows the links in as much of a path as exists.
func (f *files) resolve(name string, last bool) string {
	if !last {
		return path.Join(f.resolve(path.Dir(name), true), path.Base(name))
	}
	return f.resolution(name).path
}

func (f *files) resolution(name string) resolution {
	if !isAbsolute(name) || name == "/" {
		return resolution{name, name == "/" || strings.HasSuffix(name, ":")}
	}
	return memo(&f.disk.resolved, name, func() resolution {
		parent := f.resolution(path.Dir(name))
		r := resolution{path: path.Join(parent.path, path.Base(name))}
		if !parent.exists || !f.mayLook() {
			return r
		}
		info, err := os.Lstat(r.path)
		short := runtime.GOOS == "windows" && strings.Contains(path.Base(name), "~") // as PROGRA~1
		if r.exists = err == nil; r.exists && (short || info.Mode()&(os.ModeSymlink|os.ModeIrregular) != 0) {
			if target, err := filepath.EvalSymlinks(r.path); err == nil {
				r.path = slashed(target)
			}
		}
		return r
	})
}

// filesAt lists the files at or below a path. It follows no links.
func (f *files) filesAt(start string) []string {
	return memo(&f.disk.below, start, func() (found []string) {
		if info, err := os.Lstat(start); err != nil || !isAbsolute(start) {
			return nil
		} else if !info.IsDir() {
			return []string{start}
		}
		limit := min(f.disk.walked+maxListed, maxWalked)
		for dirs := []string{start}; len(dirs) > 0 && f.disk.walked < limit; dirs = dirs[1:] {
			entries, _ := os.ReadDir(dirs[0]) // what cannot be listed cannot be searched either
			f.disk.walked += len(entries) + 1
			for _, entry := range entries {
				if name := path.Join(dirs[0], entry.Name()); !entry.IsDir() {
					found = append(found, name)
				} else if !prose.OneOf(entry.Name(), foreign) {
					dirs = append(dirs, name)
				}
			}
		}
		return found
	})
}

// outOfTime says to take any guarded file as reached, since a hook that overran would stop nothing.
func (f *files) outOfTime() bool {
	if f.disk.firstPick.IsZero() {
		f.disk.firstPick = time.Now()
	}
	return time.Since(f.disk.firstPick) > pickTime
}

// top is that of the git worktree which holds a path, or empty.
func (f *files) top(name string) string {
	for ; isAbsolute(name) && name != "/"; name = path.Dir(name) {
		if f.resolution(name + "/.git").exists {
			return name
		}
	}
	return ""
}

// worktrees are the tops of all the repository's checkouts, this one first.
func (f *files) worktrees() []string {
	if f.disk.worktrees == nil {
		f.disk.worktrees = []string{f.resolve(f.root, true)}
		for _, other := range store.OtherRoots(filepath.FromSlash(f.disk.worktrees[0])) {
			f.disk.worktrees = append(f.disk.worktrees, slashed(other))
		}
	}
	return f.disk.worktrees
}

// fold gives a name in the form in which the project's file system compares it.
func (f *files) fold(name string) string {
	if f.disk.folds == nil {
		f.disk.folds = new(runtime.GOOS == "windows" || ignoresCase(f.root+"/.git") || ignoresCase(f.root))
	}
	if *f.disk.folds {
		return strings.ToLower(name)
	}
	return name
}

func ignoresCase(name string) bool {
	dir, base := path.Split(name)
	other := strings.ToUpper(base)
	if other == base {
		other = strings.ToLower(base)
	}
	twin, err := os.Stat(dir + other)
	if err != nil || other == base {
		return false
	}
	info, err := os.Stat(name)
	return err == nil && os.SameFile(info, twin)
}

// glob lists the files that a shell would put in place of a pattern.
func (f *files) glob(pattern string) []string {
	dir, name := path.Dir(pattern), path.Base(pattern)
	if !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}
	}
	if !isAbsolute(pattern) || dir == pattern {
		return nil
	}
	var found []string
	for _, dir := range f.glob(dir) {
		if !f.mayLook() {
			break
		}
		entries, _ := os.ReadDir(dir) // what cannot be listed matches nothing
		f.disk.lookups += len(entries) / 32
		for _, entry := range entries {
			if shellMatch(name, entry.Name()) {
				found = append(found, path.Join(dir, entry.Name()))
			}
		}
	}
	return found
}

func (f *files) isFolder(name string) bool {
	if !f.mayLook() {
		return false
	}
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (f *files) mayLook() bool {
	f.disk.lookups++
	return f.disk.lookups <= maxLookups
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

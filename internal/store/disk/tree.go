package disk

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Listed is a regular file or a symbolic link in a work tree.
type Listed struct {
	Path    string // relative to the root, with forward slashes
	Size    int64
	ModTime time.Time
	Mode    fs.FileMode
}

// Tree is a worktree, or any folder, under git's rules of what to ignore. It needs no git, and does not read
// git's index, so a tracked file that matches a pattern is left out too.
type Tree struct {
	Root    string
	Exclude string // the repository's info/exclude, if there is one
}

// Walk visits each file under dir, which is Root or below it, depth first and in order of name.
// It leaves out what is ignored, nested repositories, well-known caches and entries that it
// cannot read, and does not follow links. An error from visit ends the walk and is returned.
func (t Tree) Walk(dir string, visit func(Listed) error) error {
	rel, err := filepath.Rel(t.Root, dir)
	if err != nil || !filepath.IsLocal(rel) {
		return fmt.Errorf("list files: %s is not inside %s", dir, t.Root)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("list files: %w", err)
	}
	rules, ignored := t.descend(filepath.ToSlash(rel), true)
	if ignored {
		return nil
	}
	return t.walk(filepath.ToSlash(rel), entries, rules, visit)
}

// Ignores reports whether [Tree.Walk] leaves out a path from Root, which need not exist any more.
func (t Tree) Ignores(name string) bool {
	info, err := os.Lstat(filepath.Join(t.Root, name))
	_, ignored := t.descend(name, err != nil || info.IsDir()) // what is gone may have been a folder
	return ignored || slices.ContainsFunc(strings.Split(name, "/"), alwaysSkipped)
}

// Ignoring returns a test of whether ignore files of some names match a path from Root itself, whatever they say of its folders.
func (t Tree) Ignoring(files ...string) func(name string, isDir bool) bool {
	known := map[string]ignores{}
	var inForce func(dir string) ignores
	inForce = func(dir string) ignores {
		rules, ok := known[dir]
		switch {
		case ok:
			return rules
		case dir != ".":
			rules = inForce(path.Dir(dir))
		case t.Exclude != "":
			rules, _ = t.descend(dir, true)
		}
		for _, file := range files {
			rules = rules.with(filepath.Join(t.Root, dir, file), dir)
		}
		known[dir] = rules
		return rules
	}
	return func(name string, isDir bool) bool {
		return inForce(path.Dir(name)).ignore(name, path.Base(name), isDir)
	}
}

// descend reads the ignore files above a path, and says whether they ignore it or one of its folders.
func (t Tree) descend(name string, isDir bool) (rules ignores, ignored bool) {
	if name == "." {
		return rules.with(t.userExcludes(), ".").with(t.Exclude, "."), false
	}
	dir := path.Dir(name)
	rules, ignored = t.descend(dir, true)
	rules = rules.with(filepath.Join(t.Root, dir, ignoreFile), dir)
	return rules, ignored || rules.ignore(name, path.Base(name), isDir)
}

// userExcludes names the user's own ignore file, which need not exist.
func (t Tree) userExcludes() string {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if out, err := exec.CommandContext(ctx, "git", "-C", t.Root, "config", "--path", "core.excludesFile").Output(); err == nil {
		file := strings.TrimSpace(string(out))
		if !filepath.IsAbs(file) {
			file = filepath.Join(t.Root, file)
		}
		return file
	}
	home, _ := os.UserHomeDir() // git prefers HOME on Windows too
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(cmp.Or(os.Getenv("HOME"), home), ".config")), "git", "ignore")
}

// walk visits the entries of dir, a path from Root.
func (t Tree) walk(dir string, entries []fs.DirEntry, rules ignores, visit func(Listed) error) error {
	// Like git, do not follow an ignore file that is a link.
	if e := find(entries, ignoreFile); e != nil && e.Type().IsRegular() {
		rules = rules.with(filepath.Join(t.Root, dir, ignoreFile), dir)
	}
	for _, e := range entries {
		name := path.Join(dir, e.Name())
		if alwaysSkipped(e.Name()) || rules.ignore(name, e.Name(), e.IsDir()) {
			continue
		}
		if e.IsDir() {
			below, err := os.ReadDir(filepath.Join(t.Root, name))
			if err != nil || find(below, ".git") != nil || find(below, "CACHEDIR.TAG") != nil {
				continue
			}
			if err := t.walk(name, below, rules, visit); err != nil {
				return err
			}
			continue
		}
		info, err := e.Info()
		// Git lists no pipes, sockets or devices, and reading one could block.
		if err != nil || info.Mode().Type()&^fs.ModeSymlink != 0 {
			continue
		}
		if err := visit(Listed{Path: name, Size: info.Size(), ModTime: info.ModTime(), Mode: info.Mode()}); err != nil {
			return err
		}
	}
	return nil
}

// find looks a name up among entries that are sorted by name.
func find(entries []fs.DirEntry, name string) fs.DirEntry {
	i, ok := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int {
		return strings.Compare(e.Name(), name)
	})
	if !ok {
		return nil
	}
	return entries[i]
}

// alwaysSkipped names git's own folder and the caches that tests write, which
// would otherwise make each run stale by its own doing.
func alwaysSkipped(name string) bool {
	switch name {
	case ".git", "node_modules", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache",
		".hypothesis", ".venv", ".tox", ".nox", ".gradle", ".DS_Store":
		return true
	}
	return false
}

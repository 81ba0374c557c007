package disk

import (
	"fmt"
	"io/fs"
	"os"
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

// Walk visits each file under dir that git would not ignore, depth first and
// in order of name. root is the top of the work tree, and dir is root or a
// path below it; ignore files from root downward apply. excludeFiles are more
// ignore files that apply from root, such as .git/info/exclude: a later one
// overrides an earlier one, and missing ones are skipped.
//
// Walk leaves out nested repositories, well-known caches and entries that it
// cannot read, and does not follow links. It does not read git's index, so a
// tracked file that matches an ignore pattern is left out too. An error from
// visit ends the walk and is returned.
func Walk(root, dir string, excludeFiles []string, visit func(Listed) error) error {
	rel, err := filepath.Rel(root, dir)
	if err != nil || !filepath.IsLocal(rel) {
		return fmt.Errorf("list files: %s is not inside %s", dir, root)
	}
	var rules ignores
	for _, file := range excludeFiles {
		rules = rules.with(file, "")
	}
	prefix := ""
	if rel != "." {
		for name := range strings.SplitSeq(filepath.ToSlash(rel), "/") {
			rules = rules.with(filepath.Join(root, prefix, ignoreFile), prefix)
			if rules.ignore(prefix+name, name, true) {
				return nil
			}
			prefix += name + "/"
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("list files: %w", err)
	}
	return walk(dir, prefix, entries, rules, visit)
}

// Ignored reports whether [Walk] leaves out a path below root, which need not exist any more.
func Ignored(root, path string, excludeFiles []string) bool {
	var rules ignores
	for _, file := range excludeFiles {
		rules = rules.with(file, "")
	}
	prefix := ""
	for name := range strings.SplitSeq(path, "/") {
		rules = rules.with(filepath.Join(root, prefix, ignoreFile), prefix)
		info, err := os.Lstat(filepath.Join(root, prefix, name))
		// What is gone may have been a folder.
		if name != "." && (alwaysSkipped(name) || rules.ignore(prefix+name, name, err != nil || info.IsDir())) {
			return true
		}
		prefix += name + "/"
	}
	return false
}

// walk visits the entries of dir, whose path from the root is prefix.
func walk(dir, prefix string, entries []fs.DirEntry, rules ignores, visit func(Listed) error) error {
	// Like git, do not follow an ignore file that is a link.
	if e := find(entries, ignoreFile); e != nil && e.Type().IsRegular() {
		rules = rules.with(filepath.Join(dir, ignoreFile), prefix)
	}
	for _, e := range entries {
		name := e.Name()
		path := prefix + name
		if alwaysSkipped(name) || rules.ignore(path, name, e.IsDir()) {
			continue
		}
		if e.IsDir() {
			sub := filepath.Join(dir, name)
			below, err := os.ReadDir(sub)
			if err != nil || find(below, ".git") != nil || find(below, "CACHEDIR.TAG") != nil {
				continue
			}
			if err := walk(sub, path+"/", below, rules, visit); err != nil {
				return err
			}
			continue
		}
		info, err := e.Info()
		// Git lists no pipes, sockets or devices, and reading one could block.
		if err != nil || info.Mode().Type()&^fs.ModeSymlink != 0 {
			continue
		}
		if err := visit(Listed{Path: path, Size: info.Size(), ModTime: info.ModTime(), Mode: info.Mode()}); err != nil {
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

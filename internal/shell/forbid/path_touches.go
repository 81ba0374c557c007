package forbid

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

const (
	maxLookups = 2000 // questions to the disk in one call; later paths are taken as written
	maxPath    = 4096 // no system opens a longer one

	homeNames = "~,$HOME,${HOME}"
	hereNames = "$PWD,${PWD},$(pwd),`pwd`"
	rootNames = "$(git rev-parse --show-toplevel),$CLAUDE_PROJECT_DIR,${CLAUDE_PROJECT_DIR}"
)

// touch is one effect on one path, which is absolute and has forward slashes.
// A path in an unknown folder starts with that folder's variable.
type touch struct {
	effect
	path string
	glob bool
}

// files are the paths that a call touches.
type files struct {
	cwd, root, home string
	realRoot        string
	touches         []touch
	lookups         int
}

func newFiles(call Call, commands []shell.Command) *files {
	f := &files{
		cwd:  slashed(cmp.Or(call.Cwd, call.Root, "/")),
		root: slashed(cmp.Or(call.Root, call.Cwd, "/")),
		home: slashed(cmp.Or(call.Home, "/~")),
	}
	f.add(shell.Command{}, effect{verb: writes}, call.Edits...)
	f.add(shell.Command{}, effect{verb: reads}, call.Reads...)
	for _, c := range commands {
		f.effects(c)
	}
	if len(f.touches) > 0 {
		f.realRoot = f.root
		if resolved, err := filepath.EvalSymlinks(f.root); err == nil {
			f.realRoot = slashed(resolved)
		}
	}
	return f
}

func (f *files) effects(c shell.Command) {
	switch {
	case c.Contained, c.Wraps:
	case len(c.Args) > 0:
		f.command(c)
	default:
		f.add(c, effect{verb: writes}, c.Writes)
		f.add(c, effect{verb: reads}, c.Reads)
	}
}

// add records each path as written, and what wildcards and links make of it.
func (f *files) add(c shell.Command, e effect, names ...string) {
	for _, name := range names {
		if name == "" || name == "-" || name == "/dev/null" || len(name) > maxPath {
			continue
		}
		t := touch{e, f.absolute(c.Dir, name), c.Globs && strings.ContainsAny(name, "*?[")}
		f.touches = append(f.touches, t)
		paths := []string{t.path}
		if t.glob {
			paths = f.glob(t.path)
		}
		for _, p := range paths {
			if t.glob {
				f.touches = append(f.touches, touch{effect: e, path: p})
			}
			if target := f.resolve(p, !e.link || strings.HasSuffix(name, "/")); target != p {
				f.touches = append(f.touches, touch{effect: e, path: target})
			}
		}
	}
}

// absolute places a name that is used in dir, a folder as [shell.Command] gives it.
func (f *files) absolute(dir, name string) string {
	if rest, ok := cutFolder(name, homeNames); ok {
		return slashed(f.home + rest)
	}
	if rest, ok := cutFolder(name, rootNames); ok {
		return slashed(f.root + rest)
	}
	if rest, ok := cutFolder(name, hereNames); ok {
		name = "." + rest
	}
	switch {
	case isAbsolute(name) || strings.IndexAny(name, "$`") == 0:
		return slashed(name)
	case dir == "":
		return slashed(f.cwd + "/" + name)
	}
	return slashed(f.absolute("", dir) + "/" + name)
}

// resolve follows the links in as much of a path as exists.
func (f *files) resolve(name string, last bool) string {
	start := name
	if !last {
		start = path.Dir(name)
	}
	for ; isAbsolute(start) && start != "/" && f.mayLook(); start = path.Dir(start) {
		if resolved, err := filepath.EvalSymlinks(start); err == nil {
			return slashed(resolved + name[len(start):])
		}
	}
	return name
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
		f.lookups += len(entries) / 32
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
	f.lookups++
	return f.lookups <= maxLookups
}

func (f *files) describe(t touch) string {
	name, _ := f.relative(t.path)
	return t.verb + " " + prose.Line(name, maxShown)
}

// relative gives a path from the worktree's top, if it lies inside.
func (f *files) relative(name string) (string, bool) {
	for _, root := range [...]string{f.root, f.realRoot} {
		if name == root {
			return ".", true
		}
		if rest, ok := strings.CutPrefix(name, strings.TrimSuffix(root, "/")+"/"); ok {
			return rest, true
		}
	}
	return name, false
}

// shellMatch matches one name as a shell does, where * skips hidden files.
func shellMatch(pattern, name string) bool {
	ok, _ := path.Match(pattern, name) // a malformed pattern is only itself
	return pattern == name || ok && (!strings.HasPrefix(name, ".") || strings.HasPrefix(pattern, "."))
}

// cutFolder removes from a path the first folder, if that is one of names.
func cutFolder(name, names string) (rest string, ok bool) {
	for folder := range strings.SplitSeq(names, ",") {
		if rest, ok := strings.CutPrefix(name, folder); ok && (rest == "" || rest[0] == '/' || rest[0] == '\\') {
			return rest, true
		}
	}
	return "", false
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

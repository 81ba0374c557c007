package forbid

import (
	"cmp"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

const (
	maxPath = 4096 // no system opens a longer one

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
	only *sweep // which of the files below it are meant, if it is where a search starts
}

// files are the paths that a call touches.
type files struct {
	cwd, root, home string
	realRoot        string
	touches         []touch
	depth           int // of commands that list names for each other
	disk            seen
}

func newFiles(call Call, commands []command) *files {
	f := &files{
		cwd:  slashed(cmp.Or(call.Cwd, call.Root, "/")),
		root: slashed(cmp.Or(call.Root, call.Cwd, "/")),
		home: slashed(cmp.Or(call.Home, "/~")),
	}
	f.add(shell.Command{}, effect{verb: writes}, call.Edits...)
	if call.Search != nil {
		f.searchTool(call.Search, call.Reads)
	} else {
		f.add(shell.Command{}, effect{verb: reads}, call.Reads...)
	}
	for _, c := range commands {
		if !c.guessed || len(c.Args) == 0 || !strings.ContainsAny(c.Args[0], "/.") {
			f.effects(c.Command)
		}
	}
	if len(f.touches) > 0 {
		f.realRoot = f.resolve(f.root, true)
	}
	return f
}

func (f *files) effects(c shell.Command) {
	switch {
	case c.Contained:
	case len(c.Args) == 0:
		f.add(c, effect{verb: writes}, c.Writes)
		f.add(c, effect{verb: reads}, c.Reads)
	case c.Wraps:
	default:
		if touches := traitsOf(shell.Program(c.Args[0])).touches; touches != nil {
			if c := invoke(c.Fed()); !c.has("--help") {
				touches(f, c)
			}
		} else if fixesInPlace(c) {
			fed := invoke(c.Fed())
			f.add(c, effect{verb: changes}, fed.words()...)
		}
	}
}

// add records each path as written, and what wildcards, links and other commands make of it.
func (f *files) add(c shell.Command, e effect, names ...string) {
	for _, name := range names {
		if name == "" || name == "-" || name == "/dev/null" || len(name) > maxPath {
			continue
		}
		if sweeps := f.standsFor(c, name, e.whole); len(sweeps) > 0 {
			for _, s := range sweeps {
				f.addSweep(e, s)
			}
			continue
		}
		t := touch{effect: e, path: f.absolute(c.Dir, name), glob: c.Globs && strings.ContainsAny(name, "*?[")}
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
	case runtime.GOOS == "windows" && strings.IndexAny(name, `/\`) == 0:
		return slashed(onDrive(name, f.cwd))
	case isAbsolute(name) || strings.IndexAny(name, "$`") == 0:
		return slashed(name)
	case dir == "":
		return slashed(f.cwd + "/" + name)
	}
	return slashed(f.absolute("", dir) + "/" + name)
}

// onDrive gives a Windows path its drive in the usual form: for \\?\C:\x, for Git Bash's /c/x, and for \x.
func onDrive(name, cwd string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if rest, long := strings.CutPrefix(name, "//?/"); long {
		return strings.Replace(rest, "UNC/", "//", 1)
	}
	if first, rest, _ := strings.Cut(name[1:], "/"); len(first) == 1 {
		return strings.ToUpper(first) + ":/" + rest
	}
	if strings.HasPrefix(name, "//") {
		return name
	}
	return filepath.VolumeName(cwd) + name
}

func (f *files) describe(t touch) string {
	name, _ := f.relative(t.path)
	return t.verb + " " + prose.Line(name, maxShown)
}

// relative gives a path from the worktree's top, if it lies inside.
func (f *files) relative(name string) (string, bool) {
	for _, root := range [...]string{f.root, f.realRoot} {
		if len(name) >= len(root) && name[:len(root)] != root && f.fold(name[:len(root)]) == f.fold(root) {
			root = name[:len(root)]
		}
		if rest, inside := under(root, name); inside {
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

package forbid

import (
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// match finds the first touch that breaks a rule about a path, in this worktree or else in any.
func (f *files) match(r Rule, everywhere bool) (touch, bool) {
	counts := func(t touch) bool {
		return (t.verb != reads || r.Reads) && (r.Command != removal || t.verb == removes || t.verb == moves)
	}
	pattern := strings.TrimSpace(r.Path)
	if !slices.ContainsFunc(f.touches, counts) || disk.CheckGlob(pattern) != nil {
		return touch{}, false
	}
	roots := []string{f.realRoot}
	if everywhere {
		roots = f.worktrees()
	}
	for _, root := range roots {
		g := f.guarded(root, pattern)
		for _, t := range f.touches {
			if !counts(t) {
				continue
			}
			if g.covers(t.path) && (t.only == nil || t.path != root) || t.whole && g.isBelow(t) {
				return t, true
			}
			if file, ok := g.reachedBy(t); ok {
				t.path = file
				return t, true
			}
		}
	}
	return touch{}, false
}

// guarded is a rule's path in one worktree.
type guarded struct {
	*files
	worktree, pattern string
	place, target     string // the pattern made absolute, and with its links followed
	outside, anywhere bool
}

func (f *files) guarded(root, pattern string) guarded {
	_, fromHome := cutFolder(pattern, homeNames)
	g := guarded{files: f, worktree: root, pattern: pattern, place: slashed(root + "/" + pattern), outside: fromHome || isAbsolute(pattern)}
	if g.anywhere = !g.outside && !strings.ContainsAny(pattern, `/\`); g.outside {
		g.place = f.absolute("", pattern)
	}
	g.target = f.resolve(g.place, true)
	return g
}

func (g guarded) covers(name string) bool {
	name = g.fold(name)
	if g.outside && disk.MatchGlob(g.fold(g.place), name) || g.target != g.place && disk.MatchGlob(g.fold(g.target), name) {
		return true
	}
	below, inside := under(g.fold(g.worktree), name)
	if !inside && g.worktree == g.realRoot {
		below, inside = under(g.fold(g.root), name)
	}
	return (inside && !g.outside || g.anywhere && !isAbsolute(name)) && disk.MatchGlob(g.fold(g.pattern), below)
}

// isBelow reports whether the guarded place lies in a folder that is touched whole.
func (g guarded) isBelow(t touch) bool {
	return (g.holds(t, g.place) || g.holds(t, g.target)) && (!g.anywhere || exists(g.place))
}

// reachedBy finds a guarded file that is there, and that a touch of a folder above it gets to.
func (g guarded) reachedBy(t touch) (file string, reached bool) {
	if t.only == nil && !t.whole {
		return "", false
	}
	start := g.worktree
	if !g.anywhere {
		start = fixedPart(g.target)
	}
	if _, inside := under(g.fold(start), g.fold(t.path)); inside {
		if start = t.path; prose.OneOf(path.Base(start), foreign) && g.anywhere {
			return "", false
		}
	} else if _, inside := under(g.fold(t.path), g.fold(start)); !inside {
		return "", false
	}
	var covered []string
	if t.only != nil && t.only.among != nil {
		covered = g.covered(t.only.among())
	} else {
		covered = memo(&g.disk.covered, g.place+"\x00"+g.pattern+"\x00"+start, func() []string { return g.covered(g.filesAt(start)) })
	}
	for _, file := range covered {
		if t.only == nil || g.outOfTime() || t.only.picks(file) {
			return file, true
		}
	}
	return "", false
}

func (g guarded) covered(files []string) (found []string) {
	// Any match has the pattern's last plain piece, which is quick to look for.
	piece := g.fold(strings.TrimRight(g.pattern, `*/\.`))
	if piece = piece[strings.LastIndexAny(piece, `*?]}/\~`)+1:]; g.target != g.place {
		piece = ""
	}
	for _, file := range files {
		if strings.Contains(g.fold(file), piece) && g.covers(file) {
			found = append(found, file)
		}
	}
	return found
}

// fixedPart is a pattern up to the first name with a wildcard that is not really there, as app/[id] may be.
func fixedPart(pattern string) string {
	for i := strings.LastIndexAny(pattern, "*?[{"); i >= 0; i = strings.LastIndexAny(pattern, "*?[{") {
		if end := strings.IndexByte(pattern[i:]+"/", '/') + i; pattern[i] == '[' && exists(pattern[:end]) {
			break
		}
		pattern = path.Dir(pattern[:i] + "x")
	}
	return pattern
}

// under gives a path from a folder, if it lies there, and else leaves it as it is.
func under(dir, name string) (string, bool) {
	if name == dir {
		return ".", true
	}
	if rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, "/")); ok && strings.HasPrefix(rest, "/") {
		return rest[1:], true
	}
	return name, false
}

// holds reports whether a touched folder is on the way to a forbidden place.
func (f *files) holds(t touch, place string) bool {
	guessed := false
	for folder := range strings.SplitSeq(strings.TrimSuffix(t.path, "/"), "/") {
		step, rest, _ := strings.Cut(place, "/")
		step, folder = f.fold(step), f.fold(folder)
		named, _ := path.Match(step, folder)
		if place == "" || step == "**" || !named && step != folder && (!t.glob || !shellMatch(folder, step)) {
			return false
		}
		place, guessed = rest, guessed || named && step != folder
	}
	// Any folder fits the start of */migrations, so the disk must bear it out.
	place, _, _ = strings.Cut(place, "**")
	return !guessed || slices.ContainsFunc(f.glob(path.Join(t.path, place)), exists)
}

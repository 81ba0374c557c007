package forbid

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// match finds the first touch that breaks a rule about a path.
func (f *files) match(r Rule) (touch, bool) {
	pattern := strings.TrimSpace(r.Path)
	if len(f.touches) == 0 || disk.CheckGlob(pattern) != nil {
		return touch{}, false
	}
	_, fromHome := cutFolder(pattern, homeNames)
	outside := fromHome || isAbsolute(pattern)
	anywhere := !outside && !strings.ContainsAny(pattern, `/\`)
	place := slashed(f.root + "/" + pattern)
	if outside {
		place = f.absolute("", pattern)
	}
	target := "" // the forbidden path may itself be a link, or lie below one
	for _, t := range f.touches {
		if t.verb == reads && !r.Reads || r.Command == removal && t.verb != removes && t.verb != moves {
			continue
		}
		if target == "" {
			target = f.resolve(place, true)
		}
		name, inside := f.relative(t.path)
		switch {
		case outside && disk.MatchGlob(place, t.path),
			target != place && disk.MatchGlob(target, t.path),
			!outside && inside && disk.MatchGlob(pattern, name),
			anywhere && !isAbsolute(t.path) && disk.MatchGlob(pattern, t.path),
			t.whole && (f.holds(t, place) || f.holds(t, target)) && (!anywhere || exists(place)):
			return t, true
		}
	}
	return touch{}, false
}

// holds reports whether a touched folder is on the way to a forbidden place.
func (f *files) holds(t touch, place string) bool {
	guessed := false
	for folder := range strings.SplitSeq(strings.TrimSuffix(t.path, "/"), "/") {
		step, rest, _ := strings.Cut(place, "/")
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

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

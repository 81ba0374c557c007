package disk

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// MatchGlob reports whether a path, relative to the root, falls under a pattern
// as a person means it. A bare name such as `web` or `*.lock` matches at any
// depth; any slash, as in `web/` or `./web`, ties the pattern to the root.
// A matched folder covers all below it, and backslashes are separators.
func MatchGlob(pattern, path string) bool {
	if strings.TrimSpace(pattern) == "" || path == "" {
		return false
	}
	anywhere := !strings.ContainsAny(pattern, `/\`)
	pattern, path = clean(strings.TrimSpace(pattern)), clean(path)
	if pattern == "." {
		return true
	}
	for {
		name := path
		if anywhere {
			name = path[strings.LastIndexByte(path, '/')+1:]
		}
		// Equality comes first for real names that look like globs: app/[id].
		if name == pattern || doublestar.MatchUnvalidated(pattern, name) {
			return true
		}
		parent := strings.LastIndexByte(path, '/')
		if parent < 0 {
			return false
		}
		path = path[:parent]
	}
}

// FromFolder takes a pattern that was written in a folder below the root, and gives it from the root.
func FromFolder(folder, pattern string) string {
	if !fromHere(folder, pattern) {
		return pattern
	}
	pattern = strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/")
	joined := path.Join(strings.NewReplacer("[", "[[]", "{", "[{]", "}", "[}]", "*", "[*]", "?", "[?]").Replace(folder), pattern)
	switch {
	case strings.HasSuffix(pattern, "/"):
		return joined + "/"
	case !strings.Contains(joined, "/"): // alone it would match at any depth
		return "./" + joined
	}
	return joined
}

// InFolder is the reverse of [FromFolder].
func InFolder(folder, pattern string) string {
	if !fromHere(folder, pattern) {
		return pattern
	}
	return strings.Repeat("../", strings.Count(folder, "/")+1) + pattern
}

// fromHere reports whether it matters that a pattern was written in a folder. To a bare name or an absolute path it does not.
func fromHere(folder, pattern string) bool {
	pattern = strings.TrimSpace(pattern)
	absolute := strings.IndexAny(pattern, `/\~$`) == 0 || strings.Index(pattern, ":") == 1
	return path.Clean(folder) != "." && !absolute && (strings.ContainsAny(pattern, `/\`) || pattern == "." || pattern == "..")
}

// CheckGlob says what is wrong with a pattern for [MatchGlob], if anything.
func CheckGlob(pattern string) error {
	cleaned := clean(strings.TrimSpace(pattern))
	switch {
	case strings.TrimSpace(pattern) == "":
		return errors.New("the path pattern is empty; give one such as web/ or *.lock")
	case !doublestar.ValidatePattern(cleaned):
		return fmt.Errorf("the path pattern %q is malformed; check that its [ ] and { } come in pairs", pattern)
	case slices.Contains(strings.Split(cleaned, "/"), ".."):
		return fmt.Errorf("the path pattern %q leaves the project; give one inside it", pattern)
	}
	return nil
}

func clean(name string) string {
	return path.Clean(strings.TrimLeft(strings.ReplaceAll(name, `\`, "/"), "/"))
}

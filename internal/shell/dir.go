package shell

import (
	"path"
	"strings"
)

// A folder is written as a path from where the line began, which is "".

// enter returns the folder that `cd to` reaches from dir.
func enter(dir, to string) string {
	if rooted(to) {
		dir = ""
	}
	if dir = path.Join(dir, to); dir == "." {
		return ""
	}
	if len(dir) > maxText {
		return "$OLDPWD" // as good as unknown
	}
	return dir
}

// route returns the argument of a cd from one folder to another.
func route(from, to string) string {
	if from == "" || rooted(to) {
		return to
	}
	if below, ok := strings.CutPrefix(to, from+"/"); ok {
		return below
	}
	if rooted(from) || strings.HasPrefix(from, "..") {
		// The name of the way back is not known.
		return path.Join("$OLDPWD", to)
	}
	return path.Join(strings.Repeat("../", strings.Count(from, "/")+1), to)
}

func rooted(dir string) bool {
	return strings.IndexAny(dir, "/~$`") == 0 || strings.Index(dir, ":") == 1
}

// quoteDir leaves a home folder or a variable free to expand.
func quoteDir(dir string) string {
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		return "~/" + quote(rest)
	}
	switch {
	case dir == "~":
		return dir
	case strings.ContainsAny(dir, "$`"):
		return `"` + dir + `"`
	}
	return quote(dir)
}

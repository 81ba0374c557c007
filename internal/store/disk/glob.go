package disk

import "strings"

// Git's globs differ from those of the libraries: they match bytes, know
// POSIX classes and have no braces. Both matchers below go back only to the
// latest star, so that no pattern can take exponential time.

// matchPath matches element by element, where "**" stands for any number.
func matchPath(glob, path string) bool {
	var starGlob, starPath string
	for path != "" {
		g, globRest, _ := strings.Cut(glob, "/")
		name, pathRest, _ := strings.Cut(path, "/")
		switch {
		case len(g) > 1 && strings.Trim(g, "*") == "":
			if globRest == "" {
				return true
			}
			glob, starGlob, starPath = globRest, globRest, path
		case matchName(g, name):
			glob, path = globRest, pathRest
		case starPath != "":
			_, starPath, _ = strings.Cut(starPath, "/")
			glob, path = starGlob, starPath
		default:
			return false
		}
	}
	return glob == ""
}

func matchName(glob, name string) bool {
	var starGlob, starName string
	for name != "" {
		if strings.HasPrefix(glob, "*") {
			glob, starGlob, starName = glob[1:], glob[1:], name
			continue
		}
		switch rest, ok := matchByte(glob, name[0]); {
		case ok:
			glob, name = rest, name[1:]
		case starName != "":
			starName = starName[1:]
			glob, name = starGlob, starName
		default:
			return false
		}
	}
	return strings.Trim(glob, "*") == ""
}

// matchByte matches the first item of glob, and returns what follows it.
func matchByte(glob string, c byte) (rest string, ok bool) {
	switch {
	case glob == "" || glob == `\`:
		return "", false
	case glob[0] == '[':
		return matchSet(glob[1:], c)
	case glob[0] == '\\':
		return glob[2:], glob[1] == c
	}
	return glob[1:], glob[0] == '?' || glob[0] == c
}

// matchSet starts after a "[". A set that is never closed matches nothing.
func matchSet(set string, c byte) (rest string, ok bool) {
	negated := strings.HasPrefix(set, "!") || strings.HasPrefix(set, "^")
	if negated {
		set = set[1:]
	}
	for first := true; set != ""; first = false {
		if set[0] == ']' && !first {
			return set[1:], ok != negated
		}
		if class, isClass := strings.CutPrefix(set, "[:"); isClass {
			if name, after, closed := strings.Cut(class, ":]"); closed {
				ok, set = ok || inClass(name, c), after
				continue
			}
		}
		var low byte
		low, set = setByte(set)
		high := low
		if len(set) > 1 && set[0] == '-' && set[1] != ']' {
			high, set = setByte(set[1:])
		}
		ok = ok || c == low || low <= c && c <= high
	}
	return "", false
}

func setByte(set string) (c byte, rest string) {
	if set[0] == '\\' && len(set) > 1 {
		set = set[1:]
	}
	return set[0], set[1:]
}

func inClass(class string, c byte) bool {
	var ranges string // pairs of lowest and highest
	switch class {
	case "alnum":
		ranges = "09AZaz"
	case "alpha":
		ranges = "AZaz"
	case "blank":
		ranges = "  \t\t"
	case "cntrl":
		ranges = "\x00\x1f\x7f\x7f"
	case "digit":
		ranges = "09"
	case "graph":
		ranges = "!~"
	case "lower":
		ranges = "az"
	case "print":
		ranges = " ~"
	case "punct":
		ranges = "!/:@[`{~"
	case "space":
		ranges = "  \t\r"
	case "upper":
		ranges = "AZ"
	case "xdigit":
		ranges = "09AFaf"
	}
	for ; ranges != ""; ranges = ranges[2:] {
		if ranges[0] <= c && c <= ranges[1] {
			return true
		}
	}
	return false
}

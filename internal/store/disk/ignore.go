package disk

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	ignoreFile = ".gitignore"
	wildcards  = `*?[\`
)

// ignores holds the ignore files in force in a folder, the weakest first.
type ignores []*ruleSet

// ruleSet is one ignore file. Its rules are indexed by what a matching name
// must look like, so that a path is tried against few of them.
type ruleSet struct {
	base   string // the file's folder: empty, or a path that ends in a slash
	byName map[string][]rule
	byExt  map[string][]rule
	others []rule
}

// rule is one line of an ignore file.
type rule struct {
	line       int // from 1; the last line that matches decides
	glob       string
	head, tail string // the literal ends of glob, for a quick refusal
	negated    bool
	dirOnly    bool
	anchored   bool // glob is for the path from the base, not for the name
}

// with adds an ignore file whose patterns apply from a folder, if it can be read.
func (ig ignores) with(file, dir string) ignores {
	data, err := prose.ReadPlain(file, ignoreLimit)
	if err != nil {
		return ig
	}
	set := &ruleSet{base: strings.TrimPrefix(dir+"/", "./"), byName: map[string][]rule{}, byExt: map[string][]rule{}}
	for i, line := range strings.Split(strings.TrimPrefix(string(data), prose.BOM), "\n") {
		if r, ok := parseRule(line); ok {
			r.line = i + 1
			set.add(r)
		}
	}
	return append(slices.Clip(ig), set)
}

// ignoreLimit is the size past which git, too, skips a file of patterns.
const ignoreLimit = 100 << 20

// ignore reports whether path, whose last element is name, is ignored.
func (ig ignores) ignore(path, name string, isDir bool) bool {
	for _, set := range slices.Backward(ig) {
		if r := set.last(path[len(set.base):], name, isDir); r != nil {
			return !r.negated
		}
	}
	return false
}

func (s *ruleSet) add(r rule) {
	name := r.tail[strings.LastIndexByte(r.tail, '/')+1:]
	switch ext := filepath.Ext(name); {
	case r.tail == r.glob || name != r.tail:
		s.byName[name] = append(s.byName[name], r)
	case ext != "":
		s.byExt[ext] = append(s.byExt[ext], r)
	default:
		s.others = append(s.others, r)
	}
}

// last returns the last rule that matches, or nil.
func (s *ruleSet) last(path, name string, isDir bool) *rule {
	var found *rule
	for _, rules := range [...][]rule{s.byName[name], s.byExt[filepath.Ext(name)], s.others} {
		for i := len(rules) - 1; i >= 0 && (found == nil || rules[i].line > found.line); i-- {
			if rules[i].matches(path, name, isDir) {
				found = &rules[i]
			}
		}
	}
	return found
}

func (r *rule) matches(path, name string, isDir bool) bool {
	if r.dirOnly && !isDir {
		return false
	}
	if r.anchored {
		name = path
	}
	// The slash of a "**/" may match nothing.
	return strings.HasPrefix(name, r.head) && strings.HasSuffix(name, strings.TrimPrefix(r.tail, "/")) &&
		doublestar.MatchUnvalidated(r.glob, name)
}

// parseRule follows gitignore(5).
func parseRule(line string) (rule, bool) {
	line = trimSpaces(strings.TrimSuffix(line, "\r"))
	if strings.HasPrefix(line, "#") {
		return rule{}, false
	}
	var r rule
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.dirOnly = strings.CutSuffix(line, "/")
	r.anchored = strings.Contains(line, "/")
	r.glob = strings.TrimPrefix(line, "/")
	r.head, r.tail = r.glob, r.glob
	if i := strings.IndexAny(r.glob, wildcards); i >= 0 {
		r.head, r.tail = r.glob[:i], r.glob[strings.LastIndexAny(r.glob, wildcards+"]")+1:]
	}
	r.glob = fromGit(r.glob)
	return r, r.glob != "" && doublestar.ValidatePattern(r.glob)
}

// fromGit respells a glob for doublestar. Git has no braces but has POSIX classes, and its "a/**" does not match a itself.
// One difference stays: here a ? is one character, and in git one byte.
func fromGit(glob string) string {
	glob = respelling().Replace(glob)
	if strings.HasSuffix(glob, "/**") {
		return glob + "/*"
	}
	return glob
}

var respelling = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, `\[`, `\[`, "{", `\{`, "}", `\}`, "[]", `[\]`, "***", "**",
		"[:alnum:]", "0-9A-Za-z", "[:alpha:]", "A-Za-z", "[:digit:]", "0-9", "[:xdigit:]", "0-9A-Fa-f",
		"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:blank:]", " \t", "[:space:]", " \t-\r",
		"[:cntrl:]", "\x00-\x1f\x7f", "[:graph:]", `\!-~`, "[:print:]", " -~", "[:punct:]", "\\!-/:-@[-`{-~")
})

// trimSpaces drops trailing spaces, but not one that a backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

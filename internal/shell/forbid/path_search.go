package forbid

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// maxSearched bounds a file in which a pattern is looked for. A larger one is taken to have it.
const maxSearched = 1 << 20

func (f *files) search(c invocation) {
	if c.has("--files --type-list --version") {
		return
	}
	for _, s := range f.searched(c) {
		f.addSweep(effect{verb: reads}, s)
	}
}

// searchTool is for a host's own search, whose paths may be patterns.
func (f *files) searchTool(options, paths []string) {
	for _, name := range paths {
		pattern := f.absolute("", name)
		root := fixedPart(pattern)
		for _, s := range f.searched(invoke(shell.Command{Args: slices.Concat([]string{"rg", "-e", "."}, options, []string{"--", root})})) {
			f.addSweep(effect{verb: reads}, s.narrowed(func(file string) bool {
				return root == pattern || disk.MatchGlob(pattern, root+"/"+s.below(file))
			}))
		}
	}
}

// patternsAndPaths sorts the words of a search.
func (c invocation) patternsAndPaths() (patterns, paths []string) {
	if paths = c.words(); c.program == "git" {
		paths = tail(paths)
	}
	if c.has("-e -f --regexp --file --files") || len(paths) == 0 {
		return c.values("-e --regexp"), paths
	}
	return paths[:1], paths[1:]
}

// searched gives the files that grep, rg or git grep opens.
func (f *files) searched(c invocation) []sweep {
	_, paths := c.patternsAndPaths()
	if c.program == "git" {
		f.add(c.Command, effect{verb: reads}, paths...)
		return f.inGit(c, paths, ".", func(r repository, file string) bool {
			return r.state(file) == tracked || r.state(file) == untracked && c.has("--untracked") || c.has("--no-index")
		})
	}
	isGrep := strings.HasSuffix(c.program, "grep")
	recursive := c.has("--recursive --dereference-recursive") || slices.Contains(c.values("-d --directories"), "recurse")
	if len(paths) == 0 && (recursive || !isGrep && c.From == nil && c.Input == "") {
		paths = []string{"."}
	}
	recursive = recursive || !isGrep
	all := f.sweepsOf(c.Command, paths, recursive)
	for i, s := range all {
		listed := slices.Contains(paths, shell.Listed)
		all[i] = s.narrowed(func(file string) bool {
			switch {
			case file == s.root, listed:
				return true
			case isGrep:
				return recursive && grepOpens(c, s.steps(file))
			}
			return f.ripgrepOpens(c, s, file)
		})
	}
	return all
}

func grepOpens(c invocation, steps []string) bool {
	named := func(flag, name string) bool {
		return slices.ContainsFunc(c.values(flag), func(glob string) bool {
			ok, _ := path.Match(strings.TrimSuffix(glob, "/"), path.Base(name)) // a malformed one matches nothing
			return ok
		})
	}
	dirs, file := steps[:len(steps)-1], steps[len(steps)-1]
	return !slices.ContainsFunc(dirs, func(dir string) bool { return named("--exclude-dir", dir) }) &&
		!named("--exclude", file) && (!c.has("--include") || named("--include", file))
}

// ripgrepOpens follows rg: a glob decides first, then ignore files, then the type, and last whether a name is hidden.
func (f *files) ripgrepOpens(c invocation, s sweep, file string) bool {
	globs, types, unrestricted := c.values("-g --glob --iglob"), c.values("-t --type"), len(c.values("-u --unrestricted"))
	if c.program == "ag" { // its one -u is two of rg's
		unrestricted *= 2
	}
	steps := s.steps(file)
	if len(steps) > number(c.values("-d --max-depth"), len(steps)) {
		return false
	}
	isType := func(name string) bool { return hasType(file, name) }
	return !slices.ContainsFunc(steps, func(step string) (skipped bool) {
		isFile := step == file
		for _, glob := range slices.Backward(globs) {
			glob, negated := strings.CutPrefix(glob, "!")
			name := path.Base(step)
			if glob = strings.TrimSuffix(glob, "/"); strings.Contains(glob, "/") {
				name, _ = under(f.resolve(f.absolute(c.Dir, "."), true), step)
			}
			if doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/"), strings.TrimPrefix(name, "/")) {
				return negated
			}
		}
		switch {
		case isFile && slices.ContainsFunc(globs, func(glob string) bool { return !strings.HasPrefix(glob, "!") }),
			isFile && (len(types) > 0 && !slices.ContainsFunc(types, isType) || slices.ContainsFunc(c.values("-T --type-not"), isType)),
			strings.HasPrefix(path.Base(step), ".") && unrestricted < 2 && !c.has("--hidden -.") && (!isFile || len(types) == 0):
			return true
		}
		return unrestricted == 0 && !c.has("--no-ignore --no-ignore-vcs") && f.ignored(s.root, step, !isFile)
	})
}

// hasType knows the types of rg by their usual endings.
func hasType(file, name string) bool {
	const others = "python=py rust=rs ruby=rb markdown=md yaml=yml js=jsx js=mjs js=cjs ts=tsx typescript=ts typescript=tsx c=h cpp=cc cpp=h cpp=hpp " +
		"sh=bash sh=env csharp=cs kotlin=kt config=cfg config=conf config=ini"
	ending := strings.TrimPrefix(path.Ext(file), ".")
	return name == ending || name == "all" || prose.OneOf(name+"="+ending, others)
}

// ignored applies git's ignore files within a repository, and those of rg anywhere.
func (f *files) ignored(root, name string, isDir bool) bool {
	top := f.top(path.Dir(name))
	root = cmp.Or(top, root)
	ignores := memo(&f.disk.ignored, root, func() func(string, bool) bool {
		if top == "" {
			return disk.Tree{Root: root}.Ignoring(".ignore", ".rgignore")
		}
		return disk.Tree{Root: top, Exclude: top + "/.git/info/exclude"}.Ignoring(".gitignore", ".ignore", ".rgignore")
	})
	name, inside := under(root, name)
	return inside && ignores(name, isDir)
}

// matching gives the names that a search prints: of the files that have its pattern, or those of its input that do.
func (f *files) matching(c invocation, whole bool) []sweep {
	patterns, paths := c.patternsAndPaths()
	var re *regexp.Regexp
	has := func(text []byte, inverted bool) bool {
		if re == nil {
			re = c.compile(patterns)
		}
		return re == nil || re.Match(text) != inverted
	}
	if c.has("-l -L --files-with-matches --files-without-match --name-only --files") {
		all := f.searched(c)
		for i, s := range all {
			all[i] = s.narrowed(func(file string) bool {
				text, err := prose.ReadPlain(file, maxSearched)
				return err != nil || c.has("-v --files") || has(text, c.has("--files-without-match") || c.has("-L") && c.program != "rg")
			})
		}
		return all
	}
	if len(paths) > 0 {
		return nil
	}
	all := f.listedBy(c.From, whole)
	for i, s := range all {
		all[i] = s.narrowed(func(file string) bool { return has([]byte(s.printed(file)), c.has("-v --invert-match")) })
	}
	return all
}

// compile gives nil for patterns that cannot be told.
func (c invocation) compile(patterns []string) *regexp.Regexp {
	var choices []string
	for _, p := range patterns {
		switch {
		case strings.Contains(strings.TrimSuffix(p, "$"), "$"): // a variable
			return nil
		case c.has("-F --fixed-strings") || c.program == "fgrep":
			p = regexp.QuoteMeta(p)
		case prose.OneOf(c.program, "grep git") && !c.has("-E -P --extended-regexp --perl-regexp"):
			p = fromBasic(p)
		}
		if c.has("-w --word-regexp") {
			p = `\b(?:` + p + `)\b`
		}
		choices = append(choices, p)
	}
	mode := "(?m)"
	if c.has("-i -S --ignore-case --smart-case") {
		mode = "(?mi)"
	}
	re, _ := regexp.Compile(mode + strings.Join(choices, "|"))
	return re
}

// fromBasic respells a basic regular expression, in which operators have a backslash.
func fromBasic(pattern string) string {
	pairs := []string{`\\`, `\\`, `\<`, `\b`, `\>`, `\b`}
	for _, op := range strings.Split("(){}|+?", "") {
		pairs = append(pairs, `\`+op, op, op, `\`+op)
	}
	return strings.NewReplacer(pairs...).Replace(pattern)
}

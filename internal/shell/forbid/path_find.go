package forbid

import (
	"cmp"
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

const maxFindWords = 1000

func (f *files) findAndDelete(c invocation) {
	if c.has("-delete") {
		for _, s := range f.found(c, false) {
			f.addSweep(effect{verb: removes}, s)
		}
	}
}

// found gives the files on which find acts.
func (f *files) found(c invocation, whole bool) []sweep {
	args := c.Args[1:min(len(c.Args), maxFindWords)]
	for len(args) > 0 && prose.OneOf(args[0], "-H -L -P -E") {
		args = args[1:]
	}
	var roots []string
	for ; len(args) > 0 && strings.IndexAny(args[0], "-(!") != 0; args = args[1:] {
		roots = append(roots, args[0])
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	all := f.sweepsOf(c.Command, roots, true)
	for i, s := range all {
		all[i] = s.narrowed(func(file string) bool {
			for depth, step := range slices.Compact(append([]string{s.root}, s.steps(file)...)) {
				v := visit{args: args, path: step, printed: s.printed(step), isDir: step != file}
				if depth > number(c.values("-maxdepth"), math.MaxInt) {
					break
				} else if depth < number(c.values("-mindepth"), 0) {
					continue
				}
				if holds := v.or(true); (v.acted || holds && !v.hasAction) && (whole || !v.isDir) {
					return true
				} else if v.pruned {
					break
				}
			}
			return false
		})
		if names := c.values("-name -iname"); len(names) > 0 && !c.has("-not -prune") && !slices.Contains(args, "!") {
			all[i].like += "/" + names[0]
		}
	}
	return all
}

// fdFound gives the files on which fd acts. It skips what rg would.
func (f *files) fdFound(c invocation, whole bool) []sweep {
	if end := slices.IndexFunc(c.Args, func(arg string) bool { return prose.OneOf(arg, shell.FdActions) }); end > 0 {
		c.Args = c.Args[:end]
		c = invoke(c.Command)
	}
	rg := c
	rg.flags = slices.DeleteFunc(slices.Clone(c.flags), func(f flag) bool { return !prose.OneOf(f.name, "--hidden --no-ignore -d --max-depth") })
	if c.has("-u --unrestricted") {
		rg.flags = append(rg.flags, flag{name: "--hidden"}, flag{name: "--no-ignore"})
	}
	for _, glob := range c.values("-E --exclude") {
		rg.flags = append(rg.flags, flag{"-g", "!" + glob})
	}
	roots, endings := tail(c.words()), c.values("-e --extension")
	if len(roots) == 0 {
		roots = []string{"."}
	}
	re, err := regexp.Compile("(?i)" + c.verb())
	named := func(name string) bool {
		if !c.has("-p --full-path") {
			name = path.Base(name)
		}
		if len(endings) > 0 && !slices.ContainsFunc(endings, func(e string) bool { return strings.HasSuffix(name, "."+strings.TrimPrefix(e, ".")) }) {
			return false
		}
		return c.has("-g --glob") && wildcard(c.verb(), name) || err == nil && re.MatchString(name)
	}
	kinds := c.values("-t --type")
	takes := func(these string) bool {
		return len(kinds) == 0 || slices.ContainsFunc(kinds, func(kind string) bool { return prose.OneOf(kind, these) })
	}
	all := f.sweepsOf(c.Command, roots, true)
	for i, s := range all {
		all[i] = s.narrowed(func(file string) bool {
			return slices.ContainsFunc(s.steps(file), func(step string) bool {
				return (step == file && takes("f file") || step != file && whole && takes("d dir directory")) && named(step) && f.ripgrepOpens(rg, s, step)
			})
		})
	}
	return all
}

func number(values []string, otherwise int) int {
	if n, err := strconv.Atoi(cmp.Or(values...)); err == nil {
		return n
	}
	return otherwise
}

// visit works out find's expression for one path. With live false, a part is only read past.
type visit struct {
	args           []string
	path, printed  string
	isDir, negated bool

	hasAction, acted, pruned bool
}

func (v *visit) next() (word string) {
	if len(v.args) > 0 {
		word, v.args = v.args[0], v.args[1:]
	}
	return word
}

func (v *visit) or(live bool) bool {
	holds := v.and(live)
	for len(v.args) > 0 && v.args[0] != ")" {
		v.next()
		holds = v.and(live && !holds) || holds
	}
	return holds
}

func (v *visit) and(live bool) bool {
	holds := true
	for len(v.args) > 0 && !prose.OneOf(v.args[0], ") -o -or") {
		holds = v.test(live && holds) && holds
	}
	return holds
}

func (v *visit) test(live bool) bool {
	switch word := v.next(); word {
	case "(":
		defer v.next()
		return v.or(live)
	case "!", "-not":
		v.negated = !v.negated
		defer func() { v.negated = !v.negated }()
		return !v.test(live)
	case "-name":
		ok, _ := path.Match(strings.ReplaceAll(v.next(), "[!", "[^"), path.Base(v.printed)) // a malformed one matches nothing
		return ok
	case "-iname":
		ok, _ := path.Match(strings.ToLower(v.next()), strings.ToLower(path.Base(v.printed)))
		return ok
	case "-path", "-wholename":
		return wildcard(v.next(), v.printed)
	case "-ipath":
		return wildcard(strings.ToLower(v.next()), strings.ToLower(v.printed))
	case "-regex":
		re, err := regexp.Compile("^(?:" + fromBasic(v.next()) + ")$")
		return err != nil || re.MatchString(v.printed)
	case "-type":
		kinds := v.next()
		return v.isDir && strings.Contains(kinds, "d") || !v.isDir && strings.Contains(kinds, "f")
	case "-empty":
		info, err := os.Lstat(v.path)
		return err == nil && !v.isDir && info.Size() == 0
	case "-mtime":
		return v.aged(v.next(), 24*time.Hour)
	case "-mmin":
		return v.aged(v.next(), time.Minute)
	case "-prune":
		v.pruned = v.pruned || live
	case "-exec", "-execdir", "-ok", "-okdir":
		for len(v.args) > 0 && !prose.OneOf(v.next(), "; +") {
			continue
		}
		fallthrough
	case "-delete", "-print", "-print0":
		v.hasAction, v.acted = true, v.acted || live
	case "-a", "-and", "-depth", "-xdev":
	default: // a test that is not known may go either way
		if len(v.args) > 0 && (strings.IndexAny(v.args[0], "-()!") != 0 || prose.OneOf(word, "-size -perm -atime -ctime")) {
			v.next()
		}
		return !v.negated
	}
	return true
}

func (v *visit) aged(limit string, unit time.Duration) bool {
	info, err := os.Lstat(v.path)
	n, bad := strconv.Atoi(strings.TrimLeft(limit, "+-"))
	if err != nil || bad != nil {
		return !v.negated
	}
	switch age := int(time.Since(info.ModTime()) / unit); limit[0] {
	case '+':
		return age > n
	case '-':
		return age < n
	default:
		return age == n
	}
}

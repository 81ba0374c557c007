package forbid

import (
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// effect is what a command does to a path.
type effect struct {
	verb  string
	whole bool // it reaches everything below a folder
	link  bool // it acts on a symbolic link, not on its target
}

const (
	reads   = "reads"
	writes  = "writes to"
	removes = "removes"
	moves   = "moves"
	changes = "changes"
)

func (f *files) remove(c invocation) {
	f.add(c.Command, effect{verb: removes, whole: c.has("--recursive") || prose.OneOf(c.program, "trash trash-put rimraf"), link: true}, c.words()...)
}

func (f *files) write(c invocation) { f.add(c.Command, effect{verb: writes}, c.words()...) }

func (f *files) read(c invocation) { f.add(c.Command, effect{verb: reads}, c.words()...) }

func (f *files) changeMode(c invocation) {
	words := c.words()
	if len(words) > 1 { // or else a mode such as -x has been taken for a flag
		words = words[1:]
	}
	f.add(c.Command, effect{verb: changes, whole: c.has("--recursive")}, words...)
}

func (f *files) copyBlocks(c invocation) {
	for _, word := range c.words() {
		if file, ok := strings.CutPrefix(word, "of="); ok {
			f.add(c.Command, effect{verb: writes}, file)
		} else if file, ok := strings.CutPrefix(word, "if="); ok {
			f.add(c.Command, effect{verb: reads}, file)
		}
	}
}

// edit is for the programs that take a script and then files, which they may change in place.
func (f *files) edit(c invocation) {
	words := slices.DeleteFunc(c.words(), func(word string) bool { return word == "" }) // BSD's -i ''
	if !c.has("-e -f --expression --file") && (c.program != "perl" || !c.has("-E")) {
		words = tail(words)
	}
	e := effect{verb: reads}
	if c.has("-i --in-place") {
		e.verb = writes
	}
	f.add(c.Command, e, words...)
}

// query is for those whose -e is no script, and which mostly read.
func (f *files) query(c invocation) {
	words, e := c.words(), effect{verb: reads}
	if !c.has("-f") {
		words = tail(words)
	}
	if c.program == "yq" && c.has("-i --inplace") || slices.Contains(c.values("-i"), "inplace") {
		e.verb = writes
	}
	f.add(c.Command, e, words...)
}

// substitute is for those that take what to find and what to put, and then files.
func (f *files) substitute(c invocation) {
	if !c.has("-p --preview") {
		f.add(c.Command, effect{verb: writes}, tail(tail(c.words()))...)
	}
}

// compress replaces files, unless it prints them.
func (f *files) compress(c invocation) {
	if f.read(c); !c.has("-c -k -l -t --stdout --keep --list --test") {
		f.add(c.Command, effect{verb: changes, whole: c.has("-r")}, c.words()...)
	}
}

func (f *files) compare(c invocation) {
	if c.has("-r --recursive") {
		f.readAll(c, c.words())
	} else {
		f.read(c)
	}
}

func (f *files) output(c invocation) {
	f.add(c.Command, effect{verb: writes}, c.values(traitsOf(c.program).outputs)...)
}

// upload is for curl, which sends the file after an @.
func (f *files) upload(c invocation) {
	f.output(c)
	f.add(c.Command, effect{verb: reads}, c.values("-T --upload-file")...)
	for _, value := range c.values("-d -F --data --data-binary --form --json") {
		if _, file, ok := strings.Cut("="+value, "=@"); ok {
			f.add(c.Command, effect{verb: reads}, file)
		}
	}
}

func (f *files) sort(c invocation) {
	f.output(c)
	f.read(c)
}

func (f *files) archive(c invocation) {
	if c.program == "tar" && (c.has("-x -t --extract --list") || !c.has("-c --create") && !strings.HasPrefix(c.verb(), "c")) {
		if f.read(c); !c.has("-t --list") && !strings.HasPrefix(c.verb(), "t") {
			f.output(c)
		}
		return
	}
	if dirs := c.values("-C"); len(dirs) > 0 {
		c.Dir = f.absolute(c.Dir, dirs[0])
	}
	f.readAll(c, c.words())
}

// readAll reads files, and all that is in folders and not left out.
func (f *files) readAll(c invocation, names []string) {
	left := c.values("--exclude -x")
	for _, s := range f.sweepsOf(c.Command, names, false) {
		f.addSweep(effect{verb: reads}, s.narrowed(func(file string) bool {
			return !slices.ContainsFunc(left, func(glob string) bool { return disk.MatchGlob(strings.TrimSuffix(glob, "/"), s.below(file)) })
		}))
	}
}

// transfer handles the commands that take sources and then a destination.
func (f *files) transfer(c invocation) {
	sources, to := c.words(), ""
	if c.program == "git" {
		sources = tail(sources)
	}
	switch folders := c.values("-t --target-directory"); {
	case c.program == "install" && c.has("-d"):
		f.add(c.Command, effect{verb: writes}, sources...)
		return
	case len(folders) > 0 && !prose.OneOf(c.program, "rsync scp"):
		to = folders[0] + "/"
	case len(sources) > 1:
		to, sources = sources[len(sources)-1], sources[:len(sources)-1]
	case c.program == "ln":
		to = "./"
	}
	switch {
	case prose.OneOf(c.program, "mv git"):
		f.add(c.Command, effect{verb: moves, whole: true, link: true}, sources...)
	case c.has("--recursive -r -a --archive"):
		f.readAll(c, sources)
	case c.program != "ln":
		f.add(c.Command, effect{verb: reads}, sources...)
	}
	if to == "" || c.has("--dry-run") || c.program == "rsync" && c.has("-n") {
		return
	}
	folder := len(sources) > 1 || strings.HasSuffix(to, "/") || f.isFolder(f.absolute(c.Dir, to))
	for _, source := range sources {
		switch {
		case c.program == "rsync" && strings.HasSuffix(source, "/"):
			f.add(c.Command, effect{verb: writes, whole: c.has("--delete")}, to)
		case folder:
			f.add(c.Command, effect{verb: writes}, to+"/"+path.Base(source))
		default:
			f.add(c.Command, effect{verb: writes}, to)
		}
	}
}

// patch adds the files that a patch on the command line names.
func (f *files) patch(c invocation) {
	if c.has("--check --stat") {
		return
	}
	if c.program == "patch" && !c.has("--dry-run") {
		f.add(c.Command, effect{verb: writes}, c.verb())
	}
	for line := range strings.Lines(c.Input + "\n" + strings.Join(c.words(), "\n")) {
		for _, mark := range [...]string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ", "--- a/", "+++ b/"} {
			if file, ok := strings.CutPrefix(line, mark); ok {
				file, _, _ = strings.Cut(file, "\t")
				e := effect{verb: writes}
				if strings.Contains(mark, "Delete") {
					e.verb = removes
				}
				f.add(c.Command, e, strings.TrimSpace(file))
			}
		}
	}
}

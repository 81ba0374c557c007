package forbid

import (
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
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

	readers = "cat tac bat less more head tail nl wc file diff cmp cut uniq strings xxd od hexdump " +
		"base64 source . tar zip md5sum sha256sum shasum"
)

// command adds the paths that a plain file command touches.
func (f *files) command(c shell.Command) {
	a := readArguments(shell.Program(c.Args[0]), c.Args[1:])
	if a.has("--help") {
		return
	}
	words, recursive := a.words(), a.has("--recursive")
	switch a.program {
	case "rm", "rmdir", "unlink", "shred", "trash":
		f.add(c, effect{verb: removes, whole: recursive || a.program == "trash", link: true}, words...)
	case "mv", "cp", "install", "ln", "rsync", "scp":
		f.transfer(c, a, words)
	case "tee", "touch", "truncate", "mkdir":
		f.add(c, effect{verb: writes}, words...)
	case "chmod", "chown", "chgrp":
		// A mode such as -x has been taken for a flag.
		if len(words) > 1 {
			words = words[1:]
		}
		f.add(c, effect{verb: changes, whole: recursive}, words...)
	case "dd":
		for _, word := range words {
			if file, ok := strings.CutPrefix(word, "of="); ok {
				f.add(c, effect{verb: writes}, file)
			} else if file, ok := strings.CutPrefix(word, "if="); ok {
				f.add(c, effect{verb: reads}, file)
			}
		}
	case "sed", "gsed", "perl", "ruby":
		words = slices.DeleteFunc(words, func(word string) bool { return word == "" }) // BSD's -i ''
		if !a.has("-e -f --expression --file") && (a.program != "perl" || !a.has("-E")) {
			words = tail(words)
		}
		if a.has("-i --in-place") {
			f.add(c, effect{verb: writes}, words...)
		} else {
			f.add(c, effect{verb: reads}, words...)
		}
	case "grep", "egrep", "fgrep", "rg", "awk", "gawk", "jq", "yq":
		if !a.has("-f --regexp") && (a.program == "jq" || !a.has("-e")) {
			words = tail(words)
		}
		f.add(c, effect{verb: reads}, words...)
	case "sort", "curl", "wget":
		f.add(c, effect{verb: writes}, a.values("-o -O --output")...)
		if a.program == "sort" {
			f.add(c, effect{verb: reads}, words...)
		}
	case "find":
		if a.has("-delete") {
			f.add(c, effect{verb: removes, whole: true, link: true}, shell.Found(c.Args[1:])...)
		}
	case "git":
		f.git(c, a, tail(words))
	case "apply_patch", "applypatch", "patch":
		f.patch(c, c.Input+"\n"+strings.Join(words, "\n"))
	default:
		if prose.OneOf(a.program, readers) {
			f.add(c, effect{verb: reads}, words...)
		}
	}
}

// transfer handles the commands that take sources and then a destination.
func (f *files) transfer(c shell.Command, a arguments, sources []string) {
	to := ""
	switch folders := a.values("-t --target-directory"); {
	case a.program == "install" && a.has("-d"):
		f.add(c, effect{verb: writes}, sources...)
		return
	case len(folders) > 0 && !prose.OneOf(a.program, "rsync scp"):
		to = folders[0] + "/"
	case len(sources) > 1:
		to, sources = sources[len(sources)-1], sources[:len(sources)-1]
	case a.program == "ln":
		to = "./"
	}
	if prose.OneOf(a.program, "mv git") {
		f.add(c, effect{verb: moves, whole: true, link: true}, sources...)
	} else if a.program != "ln" {
		f.add(c, effect{verb: reads}, sources...)
	}
	if to == "" || a.has("--dry-run") || a.program == "rsync" && a.has("-n") {
		return
	}
	folder := len(sources) > 1 || strings.HasSuffix(to, "/") || f.isFolder(f.absolute(c.Dir, to))
	for _, source := range sources {
		switch {
		case a.program == "rsync" && strings.HasSuffix(source, "/"):
			f.add(c, effect{verb: writes, whole: a.has("--delete")}, to)
		case folder:
			f.add(c, effect{verb: writes}, to+"/"+path.Base(source))
		default:
			f.add(c, effect{verb: writes}, to)
		}
	}
}

func (f *files) git(c shell.Command, a arguments, words []string) {
	if a.dir != "" {
		c.Dir = f.absolute(c.Dir, a.dir)
	}
	switch a.verb() {
	case "rm":
		if !a.has("--cached --dry-run") {
			f.add(c, effect{verb: removes, whole: true, link: true}, words...)
		}
	case "mv":
		f.transfer(c, a, words)
	case "restore":
		if !a.has("--staged -S") || a.has("--worktree -W") {
			f.add(c, effect{verb: changes, whole: true}, words...)
		}
	case "checkout":
		// Without --, the first word may be a branch.
		if a.dashes > 0 {
			words = words[a.dashes-1:]
		} else if !slices.Contains(words, ".") {
			words = tail(words)
		}
		f.add(c, effect{verb: changes, whole: true}, words...)
	case "clean":
		if !a.has("--dry-run") {
			f.add(c, effect{verb: removes, link: true}, words...)
		}
	case "apply":
		if !a.has("--check --stat") {
			f.patch(c, c.Input)
		}
	case "diff", "show", "blame":
		for _, word := range words {
			f.add(c, effect{verb: reads}, word[strings.IndexByte(word, ':')+1:])
		}
	}
}

// patch adds the files that a patch on the command line names.
func (f *files) patch(c shell.Command, patch string) {
	for line := range strings.Lines(patch) {
		for _, mark := range [...]string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ", "--- a/", "+++ b/"} {
			if file, ok := strings.CutPrefix(line, mark); ok {
				file, _, _ = strings.Cut(file, "\t")
				e := effect{verb: writes}
				if strings.Contains(mark, "Delete") {
					e.verb = removes
				}
				f.add(c, e, strings.TrimSpace(file))
			}
		}
	}
}

func tail(words []string) []string { return words[min(1, len(words)):] }

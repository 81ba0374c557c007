package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/holdfast/holdfast/internal/prose"
)

// lenient walks as much of w.src as parses, and the rest as plain words.
func (w *walker) lenient(sc scope) {
	src := shallow(w.src)
	var stmts []*syntax.Stmt
	whole := len(src) == len(w.src)
	for s, err := range syntax.NewParser().StmtsSeq(strings.NewReader(src)) {
		// Leaving the loop early would upset the parser, which stops by itself.
		if err != nil {
			whole = false
		} else {
			stmts = append(stmts, s)
		}
	}
	sub := *w
	sub.list(stmts, sc)
	if whole {
		return
	}
	rest := w.src
	if s := last(stmts); s != nil {
		rest = rest[min(s.End().Offset(), uint(len(rest))):]
	}
	for _, args := range plainCommands(rest) {
		for len(args) > 0 && prose.OneOf(args[0], "if then elif else while until do ! {") {
			args = args[1:]
		}
		if args = skipAssignments(args); len(args) > 0 {
			sub.command(literal(args), "", sc)
		}
	}
}

// plainCommands splits text at spaces and operators. It knows only quotes and
// comments, and stops at a here-document.
func plainCommands(src string) [][]string {
	var commands [][]string
	var args []string
	var arg []byte
	src += "\n"
	for i := 0; i < len(src); i++ {
		c := src[i]
		if c == '"' || c == '\'' {
			quoted, _, _ := strings.Cut(src[i+1:len(src)-1], string(c))
			arg = append(arg, quoted...)
			i = min(i+len(quoted)+1, len(src)-2)
			continue
		}
		if c == '#' && len(arg) == 0 {
			i += strings.IndexByte(src[i:], '\n') - 1
			continue
		}
		document := strings.HasPrefix(src[i:], "<<")
		ends := document || strings.IndexByte(";&|()`\n", c) >= 0
		if !ends && c != ' ' && c != '\t' && c != '\r' {
			arg = append(arg, c)
			continue
		}
		if len(arg) > 0 {
			args, arg = append(args, string(arg)), arg[:0]
		}
		if ends && len(args) > 0 {
			commands, args = append(commands, args), nil
		}
		if document {
			break
		}
	}
	return commands
}

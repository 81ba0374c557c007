package shell

import (
	"errors"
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

const (
	// MaxLine is the longest line that is read, and the longest that Linux passes to `sh -c`.
	MaxLine = 128 << 10

	// The parser and the walk recurse on each open bracket and on each link of a chain.
	maxNesting = 5000
	maxLinks   = 20_000
)

// CheckSize refuses a line that cannot be read whole within a hook's time and memory.
func CheckSize(line string) error {
	switch {
	case len(line) > MaxLine:
		return errors.New("it is over the limit of 128 KiB for a command")
	case len(shallow(line)) < len(line):
		return errors.New("it is over the limit of 5,000 open brackets in a command")
	case strings.Count(line, "|")+strings.Count(line, "&") > maxLinks:
		return errors.New("it is over the limit of 20,000 signs | and & in a command")
	}
	return nil
}

// shallow returns the start of src in which brackets do not nest too deeply.
func shallow(src string) string {
	depth := 0
	for i := range len(src) {
		switch src[i] {
		case '(', '{':
			if depth++; depth > maxNesting {
				return src[:i]
			}
		case ')', '}':
			depth = max(depth-1, 0)
		}
	}
	return src
}

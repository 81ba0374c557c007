package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/holdfast/holdfast/internal/prose"
)

// maxDepth bounds shells within shells, each of which costs a parse.
const maxDepth = 4

// step is a simple command that a line may run, without its wrappers.
type step struct {
	words []word // never empty
	dir   string
	fate
	sight
}

// walker follows one shell. A subshell works on a copy.
type walker struct {
	steps *[]step
	src   string
	depth int
	options
	dir, oldDir string
	mayHaveLeft bool // an exit may have ended the shell with success

	survey *survey // set if the walk is for [Commands]
	origin
}

// parse lists the steps of a line in the order of their start.
func parse(line string) []step {
	var steps []step
	w := walker{steps: &steps, src: line}
	w.script(scope{})
	return steps
}

// script walks w.src, and reports whether it parses.
func (w *walker) script(sc scope) bool {
	if w.survey != nil {
		w.lenient(sc)
		return true
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(w.src), "")
	if err == nil {
		w.subshell(file.Stmts, sc)
	}
	return err == nil
}

func (w *walker) subshell(stmts []*syntax.Stmt, sc scope) {
	sub := *w
	sc.exit = sc.fate
	sub.list(stmts, sc)
}

func (w *walker) list(stmts []*syntax.Stmt, sc scope) {
	for i, s := range stmts {
		before := w.options
		switch {
		case i == len(stmts)-1:
			w.stmt(s, sc)
		case w.passesOn(stmts[i+1]):
			w.stmt(s, sc.fatal())
			w.mayHaveLeft = true
			return
		case !w.errexit || sc.tested:
			w.stmt(s, sc.hidden("followed by "+w.name(stmts[i+1])))
		case escapesErrexit(s):
			w.stmt(s, sc.fatal().unsure("in an && list, which set -e does not stop"))
		default:
			w.stmt(s, sc.fatal())
		}
		// A set inside a compound statement may not have run.
		if w.call(s) == nil {
			w.errexit, w.pipefail = w.errexit && before.errexit, w.pipefail && before.pipefail
		}
	}
}

func (w *walker) stmt(s *syntax.Stmt, sc scope) {
	if s.Negated {
		sc = sc.unsure("negated with !").testing()
	}
	for _, r := range s.Redirs {
		w.substitutions(r, sc.hidden(""))
		w.noteRedirection(r)
		sc.sight = sc.redirected(r)
	}
	if s.Background {
		foreground := *s
		sc.blind = true
		foreground.Background, foreground.Redirs = false, nil
		w.subshell([]*syntax.Stmt{&foreground}, sc.hidden(inBackground))
		return
	}
	switch c := s.Cmd.(type) {
	case nil: // runs nothing
	case *syntax.FuncDecl:
		if w.survey != nil {
			w.subshell([]*syntax.Stmt{c.Body}, sc)
		}
	case *syntax.CoprocClause:
		w.subshell([]*syntax.Stmt{c.Stmt}, sc.hidden(inBackground))
	case *syntax.CallExpr:
		if len(c.Args) == 0 {
			// A bare assignment has the status of its substitution.
			w.substitutions(c, sc)
			w.noteAssignments(c.Assigns)
			return
		}
		w.substitutions(c, sc.hidden(""))
		w.command(w.expand(w.words(c)), w.input(s), sc)
	case *syntax.DeclClause:
		w.substitutions(c, sc.hidden(""))
		w.noteAssignments(c.Args)
	case *syntax.BinaryCmd:
		w.binary(c, sc)
	case *syntax.Block:
		w.list(c.Stmts, sc)
	case *syntax.Subshell:
		w.subshell(c.Stmts, sc)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			w.stmt(c.Stmt, sc)
		}
	case *syntax.IfClause:
		sc = sc.unsure("inside an if")
		for ; c != nil; c = c.Else {
			w.list(c.Cond, sc.hidden(sc.mask).testing())
			w.list(c.Then, sc)
		}
	case *syntax.WhileClause:
		sc = sc.unsure("in a loop")
		sc.among = true
		w.list(c.Cond, sc.hidden(sc.mask).testing())
		w.list(c.Do, sc)
	case *syntax.ForClause:
		w.substitutions(c.Loop, sc.hidden(""))
		w.noteLoop(c.Loop)
		sc.among = true
		w.list(c.Do, sc.unsure("in a loop"))
	case *syntax.CaseClause:
		w.substitutions(c.Word, sc.hidden(""))
		for _, item := range c.Items {
			w.list(item.Stmts, sc.unsure("inside a case"))
		}
	default: // [[ ]], (( )) and their like, which matter because they can fail
		w.substitutions(c, sc.hidden(""))
		w.add([]word{{value: "[[", typed: source(w.src, c)}}, w.dir, sc)
	}
}

func (w *walker) binary(c *syntax.BinaryCmd, sc scope) {
	switch c.Op {
	case syntax.AndStmt:
		w.stmt(c.X, sc.testing())
		w.stmt(c.Y, sc.afterSuccess())
	case syntax.OrStmt:
		w.or(c, sc)
	default:
		left := sc
		if !w.pipefail {
			left = sc.hidden("piped into " + w.name(c.Y))
		}
		left.sight = w.piped(sc.sight, c)
		w.subshell([]*syntax.Stmt{c.X}, left)
		right := *w
		if w.survey != nil {
			right.from, right.xargs = w.survey.latest(), nil
		}
		right.subshell([]*syntax.Stmt{c.Y}, sc)
	}
}

func (w *walker) or(c *syntax.BinaryCmd, sc scope) {
	const why = "runs only after a failure"
	if w.passesOn(c.Y) {
		w.stmt(c.X, sc.fatal().testing())
		return
	}
	fails, exits := w.fails(c.Y)
	if !fails {
		w.stmt(c.X, sc.hidden("followed by || "+w.name(c.Y)).testing())
		w.stmt(c.Y, sc.unsure(why))
		return
	}
	if exits {
		sc = sc.fatal()
	}
	w.stmt(c.X, sc.testing())
	// The right side only passes on the failure of the left.
	w.subshell([]*syntax.Stmt{c.Y}, sc.hidden(why))
}

// substitutions walks the commands inside a node's words.
func (w *walker) substitutions(n syntax.Node, sc scope) {
	sc.blind = true
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst:
			w.subshell(n.Stmts, sc.unsure("inside $(...)"))
		case *syntax.ProcSubst:
			w.subshell(n.Stmts, sc.hidden("inside <(...)"))
		default:
			return true
		}
		return false
	})
}

func (w *walker) command(words []word, input string, sc scope) {
	inner := unwrap(words)
	if inner.mask != "" {
		sc = sc.unsure(inner.mask)
	}
	for _, outer := range inner.outer {
		sc.gaps = sc.gaps || prose.OneOf(program(outer[0].value), "timeout gtimeout")
	}
	args, dir := values(inner.words), enter(w.dir, inner.dir)
	from := w.note(inner, dir, input)
	if script, opts, ok := inlineScript(args); ok && w.depth < maxDepth {
		sub := w.child(script, dir, from)
		sub.options = opts
		if sub.script(scope{fate: sc.fate, sight: sc.sight}) {
			return
		}
	}
	w.add(inner.words, dir, sc)
	w.builtin(args)
}

// child is the walker of a shell or program that this one starts.
func (w *walker) child(src, dir string, from origin) *walker {
	return &walker{steps: w.steps, src: src, depth: w.depth + 1, dir: dir, mayHaveLeft: w.mayHaveLeft, survey: w.survey, origin: from}
}

func (w *walker) add(words []word, dir string, sc scope) {
	if w.survey != nil {
		return
	}
	if w.mayHaveLeft {
		sc.mask = cmp.Or(sc.mask, "after an exit that may come first")
	}
	*w.steps = append(*w.steps, step{words: words, dir: dir, fate: sc.fate, sight: sc.sight})
}

// builtin applies a command that changes the shell itself.
func (w *walker) builtin(args []string) {
	switch args[0] {
	case "set":
		w.read(args[1:])
	case "read":
		if w.from != nil {
			w.survey.variables[args[len(args)-1]] = []string{Listed}
		}
	case "exit":
		w.mayHaveLeft = w.mayHaveLeft || !exitsBadly(args)
	case "cd", "pushd", "popd":
		to, _ := operand(args[1:], "")
		if args[0] == "popd" || has(args, "-") {
			w.dir, w.oldDir = w.oldDir, w.dir
		} else {
			w.dir, w.oldDir = enter(w.dir, cmp.Or(to, "~")), w.dir
		}
	}
}

func (w *walker) words(c *syntax.CallExpr) []word {
	words := make([]word, len(c.Args))
	for i, arg := range c.Args {
		words[i] = readWord(w.src, arg)
	}
	return words
}

// name says what a statement starts with, for a mask.
func (w *walker) name(s *syntax.Stmt) string {
	if c, ok := s.Cmd.(*syntax.BinaryCmd); ok {
		return w.name(c.X)
	}
	if args := w.call(s); len(args) > 0 {
		return prose.Line(program(args[0]), 30)
	}
	return "another command"
}

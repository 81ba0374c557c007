package shell

import (
	"cmp"
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// fate says how a command's status bears on that of the whole line.
type fate struct {
	mask   string // why the line's success would not prove the command's
	silent bool   // the command's failure cannot fail the line
}

// scope is the place of a statement in the line.
type scope struct {
	fate        // of the statement's own status
	exit   fate // of a status with which it ends its shell
	tested bool // something tests the status, which suspends set -e
	sight       // of the statement's output
}

// hidden is the scope of a statement whose status is thrown away.
func (sc scope) hidden(why string) scope {
	sc.fate = fate{mask: why, silent: true}
	return sc
}

// unsure is the scope of a statement that may not run, or not run last.
func (sc scope) unsure(why string) scope {
	sc.mask, sc.exit.mask = why, why
	return sc
}

// fatal is the scope of a statement whose failure ends its shell.
func (sc scope) fatal() scope {
	sc.fate = sc.exit
	return sc
}

func (sc scope) testing() scope {
	sc.tested = true
	return sc
}

// afterSuccess is the scope of the right side of &&, which is known to have
// run only if the list's own status is seen.
func (sc scope) afterSuccess() scope {
	sc.exit.mask = cmp.Or(sc.exit.mask, sc.mask)
	return sc
}

// call returns the words of a statement that is a plain simple command.
func (w *walker) call(s *syntax.Stmt) []string {
	c, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || s.Negated || s.Background {
		return nil
	}
	return values(w.words(c))
}

// passesOn reports whether a statement exits with the status before it.
func (w *walker) passesOn(s *syntax.Stmt) bool {
	args := w.call(s)
	return len(args) > 0 && args[0] == "exit" && (len(args) == 1 || args[1] == "$?")
}

// fails reports whether a statement always fails, and whether it does so by
// ending the shell.
func (w *walker) fails(s *syntax.Stmt) (fails, exits bool) {
	if s == nil || s.Negated || s.Background {
		return false, false
	}
	switch c := s.Cmd.(type) {
	case *syntax.Block:
		return w.fails(last(c.Stmts))
	case *syntax.Subshell:
		fails, _ = w.fails(last(c.Stmts))
		return fails, false
	case *syntax.BinaryCmd:
		if c.Op == syntax.AndStmt {
			return w.fails(c.Y)
		}
	}
	args := w.call(s)
	exits = exitsBadly(args)
	return exits || len(args) > 0 && args[0] == "false", exits
}

func exitsBadly(args []string) bool {
	if len(args) != 2 || args[0] != "exit" {
		return false
	}
	status, err := strconv.Atoi(args[1])
	return err == nil && status%256 != 0
}

// escapesErrexit reports whether a statement can fail and go on under set -e,
// as an && list does when it fails before its last command.
func escapesErrexit(s *syntax.Stmt) bool {
	if s == nil {
		return false
	}
	switch c := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		return c.Op == syntax.AndStmt
	case *syntax.Block:
		return escapesErrexit(last(c.Stmts))
	}
	return false
}

func last(stmts []*syntax.Stmt) *syntax.Stmt {
	if len(stmts) == 0 {
		return nil
	}
	return stmts[len(stmts)-1]
}

package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/holdfast/holdfast/internal/prose"
)

// sight says how much of what a command prints is in the line's output. The zero value sees its end.
type sight struct {
	blind  bool // none of it
	among  bool // it is one of several runs, and the others may not show
	gaps   bool // any line may be missing, the last too
	sifts  bool // lines are missing, but none that says FAIL
	head   int  // only so many lines from its start
	tailed bool // only its last lines, so that their number says nothing
}

// redirected is the sight of a statement whose output may go to a file, of which the line may show any part later.
func (s sight) redirected(r *syntax.Redirect) sight {
	op := r.Op.String()
	if strings.Contains(op, ">") && op != ">&" && (r.N == nil || r.N.Value == "1") {
		s.gaps, s.blind = true, s.blind || r.Word.Lit() == "/dev/null"
	}
	return s
}

// piped is the sight of the left side of a pipe, given that of its right side.
func (w *walker) piped(s sight, pipe *syntax.BinaryCmd) sight {
	args := w.call(pipe.Y)
	if len(args) == 0 {
		s.gaps = true
		return s
	}
	switch name := program(args[0]); {
	case prose.OneOf(name, "tee cat out-string"):
	case name == "tail", prose.OneOf(name, "select select-object") && len(args) == 3 && strings.EqualFold(args[1], "-last"):
		// The end of a list or a loop is that of its last run only.
		switch left := pipe.X.Cmd.(type) {
		case *syntax.CallExpr, *syntax.TimeClause, *syntax.BinaryCmd:
		case *syntax.Subshell:
			s.among = s.among || len(left.Stmts) > 1
		default:
			s.among = true
		}
		s.tailed = true
	case name == "head" && s.head == 0 && !s.tailed && !s.sifts:
		s.head = headLines(args[1:])
		s.gaps = s.gaps || s.head <= 0
	case prose.OneOf(name, "grep egrep rg") && keepsFailures(args[1:]):
		s.sifts = true
	default:
		s.gaps = true
	}
	return s
}

// headLines is how many lines head lets through, or 0 if that is not plain.
func headLines(args []string) int {
	if len(args) == 0 {
		return 10
	}
	n, _ := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(strings.Join(args, ""), "-"), "n"))
	return max(n, 0)
}

// keepsFailures reports whether grep is given one pattern, of which FAIL is an alternative.
func keepsFailures(args []string) bool {
	patterns := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return prose.OneOf(arg, "-E -i -iE -Ei -a -e") })
	return len(patterns) == 1 && slices.ContainsFunc(strings.Split(patterns[0], "|"), func(choice string) bool {
		return strings.Trim(choice, `^()\`) == "FAIL"
	})
}

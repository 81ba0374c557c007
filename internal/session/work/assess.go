package work

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Each mark starts with its kind. Only that goes with a return to a teammate, since the rest names commands and files.
const (
	unverifiedMark = "unverified"
	forbiddenMark  = "forbidden path"
	untrueMark     = string(Contradicted)
)

// kindsOf also serves for what a teammate sent, so that no other words can pose as holdfast's.
func kindsOf(marks []string) (kinds []string) {
	for _, kind := range []string{unverifiedMark, forbiddenMark, untrueMark} {
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(mark, kind) }) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Runs gives verdicts in the form in which claims are checked against them.
func Runs(verdicts []Verdict) (runs []contradict.Run) {
	for _, v := range verdicts {
		runs = append(runs, contradict.Run{Kind: v.Kind, Command: v.Command, Outcome: v.Outcome, Stale: v.Stale, Says: v.String(), Event: v.Event})
	}
	return runs
}

// assess checks a return. It puts in r the findings, which a teammate gets, and in a their evidence.
func assess(tx *record.Tx, place store.Place, p *Packet, r *Return) (a Assessment, err error) {
	if place.Worktree != p.Worktree {
		return a, fmt.Errorf("packet %s belongs to the worktree %q, whose files decide what is proven; return it from there", p.ID, p.Worktree)
	}
	seen, err := Look(tx, place, Span{})
	if err != nil {
		return a, err
	}
	before, err := p.baseline(tx)
	if err != nil {
		return a, err
	}
	var later []Run
	for _, v := range slices.Backward(seen.Verdicts) {
		if v.Time > p.Opened.Time || !v.Stale && v.Outcome != shell.Unknown {
			a.Observed = append(a.Observed, v.String())
			r.Failing = r.Failing || v.Outcome == shell.Failed && v.needed(later)
		}
		later = append(later, v.Run)
	}
	slices.Reverse(a.Observed)

	git := repositoryAt(place)
	texts := slices.Concat([]string{r.Summary}, r.Evidence)
	w := witness{git, seen.Verdicts, sync.OnceValues(func() (changes, error) { return git.changesSince(before.Outset) }), strings.Join(texts, "\n")}
	add := func(c Claim, statements []contradict.Statement, whole bool) {
		found, evidence, marks := w.weigh(statements, whole)
		c.Finding = found
		r.Claims, a.Grounds = append(r.Claims, c), append(a.Grounds, evidence)
		for _, mark := range marks {
			if !slices.Contains(a.Marks, mark) {
				a.Marks = append(a.Marks, mark)
			}
		}
	}
	runs := Runs(seen.Verdicts)
	for _, n := range r.Met {
		statements, whole := contradict.Demands(p.Criteria[n-1], runs)
		add(Claim{Criterion: n}, statements, whole)
	}
	var said []contradict.Statement
	for _, text := range texts {
		said = append(said, contradict.Statements(mask.Text(text), runs)...) // a piece could no longer be told for a secret
	}
	for len(said) > 0 { // "build and tests pass" is two statements, and one claim
		text := said[0].Text
		other := func(s contradict.Statement) bool { return s.Text != text }
		same := slices.DeleteFunc(slices.Clone(said), other)
		if said = slices.DeleteFunc(said, func(s contradict.Statement) bool { return !other(s) }); slices.ContainsFunc(same, w.knows) {
			add(Claim{Text: text}, same, true)
		}
	}
	marks, err := p.trespasses(tx, place)
	a.Marks = append(a.Marks, marks...)
	return a, err
}

// knows reports a statement that is a claim: a name that only looks like a file's is none.
func (w witness) knows(s contradict.Statement) bool {
	found, _ := w.hear(s)
	return found != ""
}

// weigh finds of a claim the worst of its statements. Unless they are the whole of it, they cannot verify it.
func (w witness) weigh(statements []contradict.Statement, whole bool) (worst Finding, evidence string, marks []string) {
	grounds := map[Finding][]string{}
	for _, s := range statements {
		found, ground := w.hear(s)
		if whole = whole && found != ""; !slices.Contains(grounds[found], ground) {
			grounds[found] = append(grounds[found], ground)
		}
		switch claim := prose.Line(s.Text, 100); {
		case s.Topic == contradict.ChecksPass && !s.Vague && (s.Run < 0 || !w.runs[s.Run].Proves()):
			marks = append(marks, fmt.Sprintf("%s: it claims %q with no fresh passing run; %s", unverifiedMark, claim, ground))
		case found == Contradicted:
			marks = append(marks, fmt.Sprintf("%s: it claims %q; %s", untrueMark, claim, ground))
		}
	}
	for _, found := range []Finding{Contradicted, Unchecked} {
		if len(grounds[found]) > 0 {
			return found, strings.Join(grounds[found], "; "), marks
		}
	}
	switch evidence = strings.Join(grounds[Verified], "; "); {
	case evidence == "":
		return Unchecked, "holdfast has no way to check this", marks
	case !whole:
		return Unchecked, "only a part could be checked: " + evidence, marks
	}
	return Verified, evidence, marks
}

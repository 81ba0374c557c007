package work

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Each mark starts with its kind. Only that goes with a return to a teammate, since the rest names commands and files.
const (
	unverifiedMark = "unverified"
	forbiddenMark  = "forbidden path"
)

// kindsOf also serves for what a teammate sent, so that no other words can pose as holdfast's.
func kindsOf(marks []string) (kinds []string) {
	for _, kind := range []string{unverifiedMark, forbiddenMark} {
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

func assess(tx *record.Tx, place store.Place, p *Packet, r Return) (a Assessment, err error) {
	if place.Worktree != p.Worktree {
		return a, fmt.Errorf("packet %s belongs to the worktree %q, whose files decide what is proven; return it from there", p.ID, p.Worktree)
	}
	seen, err := Look(tx, place, Span{})
	if err != nil {
		return a, err
	}
	for _, v := range seen.Verdicts {
		if v.Time > p.Opened.Time || v.Proves() {
			a.Observed = append(a.Observed, v.String())
		}
	}
	// In a summary, a claim that nothing backs is let be. In a return it is marked.
	runs := Runs(seen.Verdicts)
	for _, kind := range []shell.Kind{shell.Test, shell.Build, shell.Lint} {
		if !slices.ContainsFunc(seen.Verdicts, func(v Verdict) bool { return v.Kind == kind || v.Kind == AnyCheck }) {
			runs = append(runs, contradict.Run{Kind: kind, Says: fmt.Sprintf("no %s run was observed", kind)})
		}
	}
	claims := slices.Concat([]string{r.Summary}, r.Evidence)
	for _, n := range r.Met { // once it is met, "tests must pass" says that they do
		claims = append(claims, strings.NewReplacer(" must ", " ", " should ", " ").Replace(p.Criteria[n-1]))
	}
	for _, c := range contradict.Unproven(strings.Join(claims, "\n\n"), runs) {
		a.Marks = append(a.Marks, fmt.Sprintf("%s: it claims %q with no fresh passing run; %s", unverifiedMark, prose.Line(c.Claim, 100), c.Record))
	}
	marks, err := p.trespasses(tx, place)
	a.Marks = append(a.Marks, marks...)
	return a, err
}

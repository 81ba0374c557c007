package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
)

// walk takes a person through the review queue, one key at a time.
type walk struct {
	*app
	p     *store.Project
	keys  *keyboard
	queue []candidate.Listed
	at    int
	done  tally
	steps []step // that an undo can take back, the latest last
}

type tally struct{ accepted, promoted, rejected, deferred, guards, settled, everywhere int }

// step is where a walk stood before a decision.
type step struct {
	at   int
	done tally
}

func (a *app) walkQueue(p *store.Project, queue review.Queue, recurring []admin.Recurring) error {
	keys, err := a.takeKeyboard()
	if err != nil {
		return err
	}
	defer keys.close()
	w := &walk{app: a, p: p, keys: keys}
	var steps []func() error
	for _, c := range queue.Conflicts {
		steps = append(steps, func() error { return w.conflict(c) })
	}
	for _, r := range recurring {
		steps = append(steps, func() error { return w.offerEverywhere(r) })
	}
	for _, step := range steps {
		if err = step(); w.ends(err) {
			break
		}
		err = nil
	}
	for w.queue = queue.Candidates; w.at < len(w.queue) && err == nil; w.at++ {
		if err = w.candidate(w.queue[w.at].Ref()); !w.ends(err) {
			err = nil
		}
	}
	w.printDone()
	if errors.Is(err, errQuit) {
		return nil
	}
	return err
}

// ends reports whether the person has left. Any other error is printed, and the walk goes on.
func (w *walk) ends(err error) bool {
	if errors.Is(err, errQuit) || errors.Is(err, errInterrupted) {
		return true
	}
	if err != nil {
		w.err.line("holdfast: %s", err)
	}
	return false
}

// action is a key at a candidate's prompt.
type action struct {
	key        byte
	name, help string
}

func actionsFor(d review.Detail) []action {
	actions := []action{{'a', "accept", "accept these words, and go on to choose their place"}}
	if d.State == candidate.Accepted || len(d.Promotions) > 0 {
		actions = []action{{'p', "place", "choose where it goes, and see the change first"}}
	}
	return append(actions,
		action{'e', "edit", "reword it; E does so in your editor"},
		action{'r', "reject", "turn it down for good; R rejects this and all the rest, and A accepts them"},
		action{'d', "defer", "put it at the end of the queue"},
		action{'u', "undo", "take back your latest decision here"},
		action{'s', "skip", "leave it as it is"},
		action{'q', "quit", "stop here; each decision is saved as you make it"},
		action{'?', "help", "show this"})
}

// candidate asks until one candidate is settled or skipped.
func (w *walk) candidate(ref string) error {
	for shown := ""; ; {
		d, err := review.Show(w.p, ref)
		if err != nil {
			return err
		}
		gone := d.State == candidate.Rejected || d.State == candidate.Withdrawn
		if gone && len(d.Promotions) == 0 { // with an earlier decision
			return nil
		}
		w.out.measure()
		if shown != ref {
			w.out.line("\n%s", faint(fmt.Sprintf("%d of %d", w.at+1, len(w.queue))))
			w.printDetail(d)
			shown = ref
		}
		if gone {
			return w.takeOut(d.Listed)
		}
		key, err := w.ask(d)
		settled := false
		switch key {
		case 0:
		case 'a', 'p':
			settled, err = w.accept(d)
		case 'e', 'E':
			ref, err = w.reword(d, key == 'E')
		case 'r':
			settled, err = true, w.decide(d, candidate.Rejected, &w.done.rejected)
		case 'd':
			settled, err = true, w.decide(d, candidate.Deferred, &w.done.deferred)
		case 'A':
			settled, err = w.decideRest(ref, candidate.Accepted, &w.done.accepted)
		case 'R':
			settled, err = w.decideRest(ref, candidate.Rejected, &w.done.rejected)
		case 'u':
			settled, err = w.undo()
		case 's':
			settled = true
		case 'q':
			err = errQuit
		case '?':
			w.printKeys(d)
		}
		if settled || w.ends(err) {
			return err
		}
	}
}

func (w *walk) ask(d review.Detail) (byte, error) {
	var labels []string
	keys := "aAER" // a also on one that is accepted already
	for _, action := range actionsFor(d) {
		labels, keys = append(labels, keyLabel(action.key, action.name)), keys+string(action.key)
	}
	return w.keys.choose(strings.Join(labels, " "), keys)
}

func keyLabel(key byte, name string) string {
	return "[" + string(key) + "]" + strings.TrimPrefix(name, string(key))
}

func (w *walk) printKeys(d review.Detail) {
	var rows [][]styled
	for _, action := range actionsFor(d) {
		rows = append(rows, []styled{bold("  " + string(action.key)), plain(action.help)})
	}
	w.out.table(rows)
}

func (w *walk) decide(d review.Detail, decision candidate.State, count *int) error {
	if d.State == decision {
		return nil
	}
	// Only accept passes a warning, once the person has acknowledged it.
	verdict := review.Verdict{Acknowledge: decision == candidate.Accepted && len(d.Warnings) > 0}
	decided, err := review.Decide(w.p, []string{d.Ref()}, decision, verdict)
	if err != nil {
		return err
	}
	w.noteStep()
	*count++
	w.out.line("%s is %s.", bold(d.Ref()), decision)
	w.printElsewhere(decided.Elsewhere)
	if decision == candidate.Rejected {
		return w.takeOut(decided.Listed[0])
	}
	return nil
}

// reword returns the version to go on with.
func (w *walk) reword(d review.Detail, inEditor bool) (string, error) {
	edit := w.keys.editElsewhere
	if !inEditor && w.keys.editable(d.Text) {
		w.out.line("%s", faint("Enter saves, Esc cancels, Ctrl-U clears."))
		edit = w.keys.editLine
	}
	reworded, err := edit(d.Text)
	if err != nil {
		return d.Ref(), err
	}
	if strings.TrimSpace(reworded) == d.Text {
		w.out.line("The text is unchanged.")
		return d.Ref(), nil
	}
	edited, err := review.Edit(w.p, d.Ref(), reworded, review.Verdict{})
	if err != nil {
		w.field(yellow("Not saved"), strings.TrimSpace(reworded)) // the editor's file is gone
		return d.Ref(), err
	}
	w.noteStep()
	w.queue[w.at] = edited.Listed[0]
	return edited.Listed[0].Ref(), nil
}

// accept goes on to the promotion and the guards.
func (w *walk) accept(d review.Detail) (settled bool, err error) {
	if d.State != candidate.Accepted && len(d.Promotions) == 0 {
		if len(d.Warnings) > 0 {
			if yes, err := w.keys.agrees("Accept it despite the warning?"); !yes {
				return false, err
			}
		}
		if err := w.decide(d, candidate.Accepted, &w.done.accepted); err != nil {
			return false, err
		}
	}
	if err := w.promote(d.Places, d.Ref()); err != nil {
		return true, err
	}
	for _, offer := range d.Offers {
		if err := w.offerGuard(offer); w.ends(err) {
			return true, err
		}
	}
	return true, nil
}

func (w *walk) promote(places []string, refs ...string) error {
	if len(places) == 1 {
		if _, err := w.promoteTo(refs, places[0]); w.ends(err) {
			return err
		}
		return nil
	}
	prompt, keys := "Keep where?", ""
	for _, place := range places {
		prompt, keys = prompt+" "+keyLabel(place[0], place), keys+place[:1]
	}
	for len(places) > 0 {
		key, err := w.keys.choose(prompt+" [n]ot now [?]help", keys+"nsq?")
		switch {
		case key == 'q':
			return errQuit
		case key == 'n', key == 's', err != nil:
			return err
		case key == '?':
			w.out.table([][]styled{
				{bold("  line"), plain("a one-line fact, delivered when a prompt bears on it")},
				{bold("  wiki"), plain("a wiki page, or an addition to one")},
				{bold("  instructions"), plain("a line in CLAUDE.md or AGENTS.md, which every session loads")},
			})
			continue
		}
		if promoted, err := w.promoteTo(refs, places[strings.IndexByte(keys, key)]); promoted || w.ends(err) {
			return err
		}
	}
	return nil
}

func (w *walk) promoteTo(refs []string, place string) (promoted bool, err error) {
	op, err := admin.Promote(w.p, review.Promotion{Ref: refs[0], Also: refs[1:], To: place})
	if err != nil {
		return false, err
	}
	out, err := op.Preview(w.p)
	if err != nil {
		return false, err
	}
	w.printPreview(out)
	if !out.Needed {
		return true, nil
	}
	if yes, err := w.keys.agrees("Apply this?"); !yes {
		w.out.line("Not placed; it stays in the queue.")
		return false, err
	}
	if out, err = op.Confirm(w.p, out.OperationID); err != nil {
		return false, err
	}
	w.noteStep()
	w.done.promoted += len(refs)
	w.printReceipt(out)
	return true, nil
}

func (w *walk) offerGuard(offer review.Offer) error {
	w.out.line("A guard can stop the tool calls that break it: %s", bold(shell.Join(ruleFlags(offer.Rule))))
	w.printTrial("", offer.Rule, offer.Trial)
	if yes, err := w.keys.agrees("Set this guard?"); !yes {
		return err
	}
	g, err := guard.Add(w.p, offer.Rule, offer.Reason)
	if err == nil {
		w.done.guards++
		w.out.line("Guard %s is set.", bold(g.ID))
	}
	return err
}

func (w *walk) printDone() {
	var parts []string
	add := func(n int, part string) {
		if n > 0 {
			parts = append(parts, part)
		}
	}
	add(w.done.settled, prose.Count(w.done.settled, "conflict")+" settled")
	add(w.done.everywhere, fmt.Sprint(w.done.everywhere, " kept everywhere"))
	add(w.done.accepted, fmt.Sprint(w.done.accepted, " accepted"))
	add(w.done.promoted, fmt.Sprint(w.done.promoted, " placed"))
	add(w.done.guards, prose.Count(w.done.guards, "guard")+" set")
	add(w.done.rejected, fmt.Sprint(w.done.rejected, " rejected"))
	add(w.done.deferred, fmt.Sprint(w.done.deferred, " deferred"))
	summary := cmp.Or(strings.Join(parts, ", "), "Nothing decided") + "."
	if left, err := review.List(w.p, 1, review.Open...); err == nil {
		summary += fmt.Sprintf(" %d left in the queue.", left.Total+len(left.Conflicts))
	}
	w.out.line("\n%s", summary)
}

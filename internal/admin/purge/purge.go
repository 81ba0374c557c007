// Package purge erases for good: what was named or matches a text, what was
// made from it, and every copy in holdfast's files.
//
// Start at [Operation]. A trace (trace.go) follows what each [store.Feature] declares to all that
// must go, [Erase] takes that off the record, and [Finish] clears the other files.
package purge

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

const outOfReach = "Out of reach: the hosts' own transcripts and what a running session has in its context, git history, " +
	"the files that were ingested, exports and wiki exports, backups, and whatever a listener saved. " +
	"What was shared goes from the server and from each teammate at the next sync."

// Request names things or gives a text.
type Request struct {
	IDs      []string
	Matching string
	Keep     []string // dependents to leave as they are
	Plain    bool     // its preview and receipt are read away from a command line, so they have no ids and no flags

	HostFiles []string // the hosts' instruction and memory files, to name those that have the text

	copies []string // the wordings of rules that go from another store
	partOf string   // the request that spans several stores, by which a repeat is known
}

// Check refuses a text that would match nearly everything.
func (r Request) Check() error {
	text := r.text()
	name, worded := prose.SpellingOf(text).Name(true)
	switch first, size := utf8.DecodeRuneInString(name.Key); {
	case len(r.IDs) > 0, len(r.copies) > 0 && r.Matching == "":
	case worded && size == len(name.Key) && !prose.IsIdeograph(first), !worded && len(store.Fold(text)) < store.MinPurged:
		return errors.New("the text is too short to purge by; give at least 2 letters of it, or an id")
	case len(text) < store.MinPurged && text == strings.ToLower(text) && worded && len(prose.ContentTerms(text)) == 0:
		return fmt.Errorf("%q is in nearly every text; give more words, or if it is a name, write it with a capital", text)
	}
	return nil
}

// text is what is sought, without the quotation marks and the full stop that came along when it was copied.
func (r Request) text() string {
	text := strings.TrimSpace(r.Matching)
	return cmp.Or(strings.TrimLeft(strings.TrimRight(text, `"'”’.,;:。`), `"'“‘`), text)
}

func (r Request) String() string {
	return cmp.Or(r.partOf, fmt.Sprintf("%q %q %q", slices.Sorted(slices.Values(r.IDs)), store.Fold(r.Matching), slices.Sorted(slices.Values(r.Keep))))
}

// Operation is the purge. It is a person's, and cannot be undone.
func Operation(p *store.Project, r Request) store.Operation {
	return store.Operation{
		Name: "purge", Request: r.String(), Author: record.User, Secret: true,
		Plan: func(tx *record.Tx) (*store.Plan, error) { return r.plan(tx, p) },
		After: func(receipt *store.Receipt) error {
			purged, err := store.ReadTombstones(p.Record)
			if err != nil {
				return err
			}
			// The receipt does not say what was asked, so it would pass for that of any purge.
			if !slices.Contains(purged.Operations(r.String()), receipt.OperationID) {
				return fmt.Errorf("%w: it belongs to another purge; run this one without --confirm for its own", store.ErrStale)
			}
			return Finish(p)
		},
	}
}

func (r Request) plan(tx *record.Tx, p *store.Project) (*store.Plan, error) {
	purged, err := store.LoadTombstones(tx)
	if err = cmp.Or(r.Check(), err); err != nil {
		return nil, err
	}
	earlier := purged.Operations(r.String())
	t := newTrace(tx, p.Features, r.Keep)
	t.plain = r.Plain
	for _, wording := range r.copies {
		t.texts.add(wording)
	}
	if len(r.IDs) == 0 && r.Matching != "" {
		t.texts.add(r.text())
		t.near = nearMisses{prose.SpellingOf(r.text()), map[string][]record.Ref{}}
	}
	for _, name := range r.IDs {
		id, err := t.resolve(name)
		if errors.Is(err, errUnknown) && len(earlier) > 0 {
			continue // its key went with it
		} else if err == nil && slices.Contains(r.Keep, id) {
			err = fmt.Errorf("%s is named both to purge and to keep; leave out one of the two", id)
		}
		if err != nil {
			return nil, err
		}
		if err := t.name(id); err != nil {
			return nil, err
		}
	}
	if err := t.search(); err != nil {
		return nil, err
	}
	hits := t.found()
	var files []holder
	if len(earlier) == 0 || len(r.Keep) == 0 { // else they show what was kept
		files = holders(p, &t.texts)
	}
	if len(files)+len(p.Record.Originals()) == 0 && !slices.ContainsFunc(hits, func(h *hit) bool { return !h.kept }) {
		plan := r.nothingLeft(p, earlier, len(hits))
		plan.Notes = slices.Concat(t.leftAlone(), plan.Notes, beyondReach(t.stillIn(p.Place, r.HostFiles, nil)))
		return plan, nil
	}
	for _, id := range r.Keep {
		if !slices.ContainsFunc(hits, func(h *hit) bool { return h.kept && (h.Subject == id || h.ID() == id) }) {
			return nil, fmt.Errorf("--keep %s is not among the dependents; give an id as the preview lists it", id)
		}
	}
	return r.erasure(t, p, hits, files)
}

// nothingLeft is the plan for a text that is nowhere, or for a repeat.
func (r Request) nothingLeft(p *store.Project, earlier []string, kept int) *store.Plan {
	plan := &store.Plan{Preview: store.Preview{Summary: "Nothing to purge: holdfast does not hold that."}}
	switch unfinished := Unfinished(p.Place); {
	case len(unfinished) > 0:
		plan.Summary, plan.State = "Finish an earlier purge: the record is done, but the clean-up of the files was cut short.", unfinished
		plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error {
			receipt.Summary, receipt.Notes = "Finished an earlier purge.", []string{outOfReach}
			return store.AddTombstones(tx, store.Purged{Operation: receipt.OperationID, Request: r.String()})
		}
	case len(earlier) > 0:
		plan.Summary, plan.Earlier = "Nothing to purge: that was purged before.", earlier[len(earlier)-1]
	case kept > 0:
		plan.Summary = "Nothing to purge: all that holds the text is named with --keep."
	}
	return plan
}

func (r Request) erasure(t *trace, p *store.Project, hits []*hit, files []holder) (*store.Plan, error) {
	stone := store.Purged{Names: t.texts.names, Parts: t.texts.wordless, Wholes: t.wholes, Request: r.String()}
	// The operation id stays on the record. What goes into it here does not, so no guess at the text can be tested against it.
	state := sha256.New()
	var going []record.Event
	for _, h := range hits {
		if h.kept {
			continue
		}
		salt, err := t.tx.Salt(h.Ref)
		if err == nil && h.feature.Digest != nil {
			var digest string
			if digest, err = h.feature.Digest(t.tx, h.Event); digest != "" && !slices.Contains(stone.Digests, digest) {
				stone.Digests = append(stone.Digests, digest)
			}
		}
		if err != nil {
			return nil, err
		}
		going = append(going, h.Event)
		state.Write(salt)
	}
	plan := &store.Plan{}
	for _, e := range going {
		plan.Erases = append(plan.Erases, e.Ref)
	}
	var ids, stillHeld []string
	rows, err := t.rows(hits)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if plan.Changes = append(plan.Changes, row.Change); row.Action == eraseAction {
			ids = append(ids, row.ID)
		} else if row.holds {
			stillHeld = append(stillHeld, row.ID)
		}
	}
	for _, file := range files {
		plan.Changes = append(plan.Changes, store.Change{Action: "clean", Kind: "file", Text: file.path})
		if len(going) == 0 {
			state.Write([]byte(file.changed.String()))
		}
	}
	rules, err := t.placedRules(p.Place, going)
	if err != nil {
		return nil, err
	}
	for _, line := range rules.lines {
		plan.Changes = append(plan.Changes, line.Change)
	}
	what, whole := prose.Count(len(ids), "item"), "Each goes whole, not only the words that match."
	if !r.Plain {
		what += " (" + prose.Count(len(going), "event") + ")"
		whole += " Entries that are not listed stay. --keep ID spares a dependent."
	}
	if len(files) > 0 {
		what += " and the text in " + prose.Count(len(files), "file")
	}
	for _, dir := range p.Record.Originals() {
		plan.Changes = append(plan.Changes, store.Change{Action: "delete", Kind: "file", Text: dir + ", which cannot be searched"})
	}
	what += AndOriginals(p)
	notes, advice, err := t.effects(hits)
	if err != nil {
		return nil, err
	}
	if len(stillHeld) > 0 {
		notes = append(notes, "Kept, and still holding the text: "+strings.Join(stillHeld, ", ")+".")
	}
	if t.short && !r.Plain {
		notes = append(notes, "A value was too short to tell its copies from other uses of the word, which stay; --matching finds those too.")
	}
	if len(stone.Digests) > 0 {
		notes = append(notes, "This includes the unchanged copy of "+prose.Count(len(stone.Digests), "source")+".")
	}
	notes = append(notes, outOfReach)
	theirs := t.stillIn(p.Place, append(rules.files, r.HostFiles...), rules.lines)
	plan.Summary, plan.State = "Erase "+what+". This cannot be undone.", state.Sum(nil)
	plan.Notes = slices.Concat([]string{whole}, t.leftAlone(), advice, notes, beyondReach(theirs))
	plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error {
		receipt.Summary, receipt.Items, receipt.Notes = "Erased "+what+".", append(receipt.Items, ids...), notes
		receipt.Shared = slices.ContainsFunc(going, func(e record.Event) bool { return e.Chain == record.Shared })
		stone.Operation = receipt.OperationID
		if err := store.AddTombstones(tx, stone); err != nil {
			return err
		}
		if err := Erase(tx, p, going); err != nil {
			return err
		}
		var cleaned []string
		for _, line := range rules.lines {
			if disk.Commit([]disk.Change{line.edit}) == nil {
				cleaned = append(cleaned, line.ID)
			} else { // a file that cannot be written is no reason to keep the text on the record
				theirs = append(theirs, line.ID)
			}
		}
		if len(cleaned) > 0 {
			receipt.Summary += " Took the rule out of " + strings.Join(t.labels(cleaned), ", ") + "."
		}
		receipt.Notes = append(receipt.Notes, beyondReach(t.labels(theirs))...)
		return nil
	}
	return plan, nil
}

package review

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// fileEdits is the changes to instruction files, as a person is shown them.
type fileEdits struct {
	store.Preview
	state   []string
	changes dream.Edits
}

func (f *fileEdits) add(place store.Place, action, line string, change disk.Change) {
	name, _ := place.Relative(change.Path)
	f.Changes = append(f.Changes, store.Change{Action: action, ID: name, Kind: "file", Text: line})
	f.Diff, f.state, f.changes = "", append(f.state, change.Target, string(change.Data)), f.changes.With(change)
	for _, change := range f.changes {
		name, _ := place.Relative(change.Path)
		// The block refuses what is binary, and keeps the bytes of another encoding as they are.
		before, _ := prose.Decode(bytes.ToValidUTF8(change.Data, []byte("\uFFFD")))
		after, _ := prose.Decode(bytes.ToValidUTF8(change.After, []byte("\uFFFD")))
		f.Diff += store.Diff(name, before, after)
	}
}

func (f *fileEdits) commit() error {
	return disk.Commit(slices.DeleteFunc(slices.Clone(f.changes), func(c disk.Change) bool { return !c.Needed() }))
}

func toInstructions(place store.Place, pending dream.Edits, c *candidate.Candidate, files []string, hosts []dream.Host) (*placement, error) {
	line, err := dream.RuleLine(c.Text)
	if err != nil {
		return nil, err
	}
	edits := fileEdits{changes: pending}
	var placed []candidate.File
	var names []string
	loaded := ", which every session loads"
	earlier, _ := c.Placed()
	old, _ := dream.RuleLine(c.Written()) // it was checked when it was written
	for _, file := range earlier.Files {
		if path := place.Absolute(file.Path); c.FilesBehind() && !slices.Contains(files, path) && dream.HasRule(path, c.Written()) {
			files = append(slices.Clone(files), path)
		}
	}
	for _, path := range files {
		change, err := edits.changes.AddRule(path, line, old)
		if err != nil {
			return nil, err
		}
		edits.add(place, "append", line, change)
		name := filepath.ToSlash(path)
		if relative, inside := store.Under(place.Root, path); inside {
			name = filepath.ToSlash(relative)
		}
		created := !change.Exists || slices.Contains(earlier.Files, candidate.File{Path: name, Created: true})
		placed, names = append(placed, candidate.File{Path: name, Created: created}), append(names, name)
		if !slices.ContainsFunc(hosts, func(h dream.Host) bool { return h.Loads(path) }) {
			loaded, edits.Notes = "", append(edits.Notes, "No agent of this project is known to load "+name+" in every session.")
		}
		for _, h := range hosts {
			if off := h.SwitchesOff(path); off != "" {
				off = filepath.Base(off)
				edits.Conflicts = append(edits.Conflicts, fmt.Sprintf("creating %s switches %s off in %s; --file %[2]s keeps it loading.", name, off, h.Name))
			}
		}
		if _, inside := place.Relative(change.Target); !inside && change.Target != path {
			edits.Notes = append(edits.Notes, fmt.Sprintf("%s is a link to %s, outside this worktree.", name, change.Target))
		}
	}
	where := "in " + candidate.Promotion{Files: placed}.Where(place.IsPersonal()) + loaded
	for _, file := range earlier.Files { // so that --undo still finds it there
		if !slices.Contains(names, file.Path) && dream.HasRule(place.Absolute(file.Path), c.Text) {
			placed, names = append(placed, file), append(names, file.Path)
		}
	}
	put := func(*record.Tx) (string, error) { return strings.Join(names, ", "), nil }
	return &placement{fileEdits: edits, where: where, files: placed, bans: c.Bans(), put: put}, nil
}

// stands reports whether each file that a promotion wrote to still has the rule.
func stands(place store.Place, c *candidate.Candidate, done candidate.Promotion) bool {
	return (done.To != ToInstructions || !c.FilesBehind()) && !slices.ContainsFunc(done.Files, func(f candidate.File) bool { return !dream.HasRule(place.Absolute(f.Path), c.Text) })
}

// takeOut adds the edits that remove a candidate's line from the files that it was written to.
func (f *fileEdits) takeOut(tx *record.Tx, place store.Place, c *candidate.Candidate) error {
	done, _ := c.Placed()
	line, err := dream.RuleLine(c.Written())
	if err != nil {
		return err
	}
	for _, file := range done.Files {
		created, err := createdForRules(tx, file.Path)
		if err != nil {
			return err
		}
		change, err := f.changes.RemoveRule(place.Absolute(file.Path), file.Created || created, line)
		if err != nil {
			return err
		}
		if !change.Needed() {
			f.Notes = append(f.Notes, file.Path+" no longer has the rule in these words; if you reworded it there, remove it by hand.")
		}
		f.add(place, "remove", line, change)
	}
	return nil
}

// createdForRules reports whether a file was made for the first of the rules that have been in it since it last had none.
func createdForRules(tx *record.Tx, path string) (created bool, err error) {
	events, err := tx.Events(record.Filter{Kinds: []record.Kind{candidate.KindPromote}})
	inside := map[string]bool{}
	for _, e := range events {
		var done candidate.Promotion
		if e.Decode(&done) != nil || done.To != ToInstructions {
			continue
		}
		if i := slices.IndexFunc(done.Files, func(f candidate.File) bool { return f.Path == path }); i >= 0 {
			created, inside[e.Subject] = done.Files[i].Created || created && len(inside) > 0, true
		} else {
			delete(inside, e.Subject)
		}
	}
	return created, err
}

// Demote takes a rule out of the files that it was promoted to. The candidate is then accepted again.
func Demote(p *store.Project, ref string) store.Operation {
	return store.Operation{Name: "promote --undo", Request: ref, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		c, err := candidate.Exact(tx, ref)
		if err != nil {
			return nil, err
		}
		done, placed := c.Placed()
		if !placed && !c.AsksForInstructions() {
			return nil, fmt.Errorf("%s is in no instruction file, so there is nothing to undo", c.Ref())
		} else if !placed && len(c.Promotions) == 0 {
			return nil, fmt.Errorf("%s is in no instruction file; `holdfast review reject %[1]s` turns it down", c.Ref())
		}
		var edits fileEdits
		if err := edits.takeOut(tx, p.Place, c); err != nil {
			return nil, err
		}
		edits.Summary = "Take this rule out of " + done.Where(p.IsPersonal()) + "."
		summary := "Took the rule out of " + done.Where(p.IsPersonal()) + "."
		if !placed {
			edits.Summary = "Leave this rule as it is kept, and out of the instruction files."
			summary = "The rule stays as it is kept."
		}
		apply := func(tx *record.Tx, receipt *store.Receipt) error {
			receipt.Shared, receipt.Items, receipt.Summary = done.Shared(), []string{c.ID}, summary
			undone := candidate.Promotion{Version: c.Version, To: ToInstructions, Operation: receipt.OperationID, Undone: true}
			if err := c.Append(tx, candidate.KindPromote, record.User, undone); err != nil {
				return err
			}
			return edits.commit()
		}
		return &store.Plan{Preview: edits.Preview, State: append(edits.state, done.Operation), Apply: apply}, nil
	}}
}

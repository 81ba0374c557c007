package search

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// KindOutput has the subject of the output's source, if it has text.
const KindOutput record.Kind = "output.register"

// Output is the body of [KindOutput].
type Output struct {
	ID string `json:"id"`
	evidence.File
	Binary    bool     `json:"binary,omitempty"`
	Pack      string   `json:"pack,omitempty"`
	Sources   []string `json:"sources"`
	Operation string   `json:"operation"`
}

// OutputView keeps outputs by path and digest.
var OutputView = &record.View[Output]{
	Name: "output", Kinds: []record.Kind{KindOutput},
	Fold: func(o *Output, e record.Event) error {
		*o = Output{}
		return e.Decode(o)
	},
	Place: func(o *Output) record.Place { return record.Place{Scope: o.Path, Name: o.Digest} },
}

// Lineage says for a person what the output was made from.
func (o *Output) Lineage() string {
	from := strings.Fields(o.Pack + " " + strings.Join(o.Sources, " "))
	if len(from) == 0 {
		return "with no lineage"
	}
	return "made from " + prose.List(from, len(from))
}

// ListOutputs gives every output.
func ListOutputs(store *record.Store) (outputs []*Output, err error) {
	err = store.Read(func(tx *record.Tx) error {
		outputs, err = OutputView.Select(tx, record.Every())
		return err
	})
	return append([]*Output{}, outputs...), err
}

// OutputRequest is a file and its lineage, as they were named.
type OutputRequest struct {
	Path    string
	Pack    string
	Sources []string
	Redact  bool
}

type registration struct {
	OutputRequest
	p        *store.Project
	by       record.Author
	file     evidence.File
	document *evidence.Document // nil for a binary file
	unread   error              // kept for the plan: a repeat gets its receipt even if the file is gone
}

// CaptureOutput is the operation that registers a file. It reads the file now, and not under the lock.
func CaptureOutput(p *store.Project, by record.Author, r OutputRequest) store.Operation {
	c := &registration{OutputRequest: r, p: p, by: by}
	if err := c.read(); errors.Is(err, evidence.ErrSecret) {
		c.unread = fmt.Errorf("%s: %w; take it out, or pass --redact to keep a redacted copy", r.Path, err)
	} else if err != nil {
		c.unread = fmt.Errorf("%s: %w", r.Path, err)
	}
	return store.Operation{Name: "capture-output", Request: c.OutputRequest, Author: by, Plan: c.plan, After: c.finish}
}

func (c *registration) read() error {
	path, err := filepath.Abs(c.Path)
	if err != nil {
		return err
	}
	c.Path, _ = c.p.Relative(path)
	if c.document, err = evidence.ReadDocument(c.p.Place, path, c.Redact); err == nil {
		c.document.Output = true
		c.file = c.document.File
		return nil
	} else if !errors.Is(err, prose.ErrNotText) {
		return err
	}
	file, size, err := evidence.OpenDocument(path)
	if err != nil {
		return err
	}
	c.file = evidence.File{Path: mask.Text(c.Path), Digest: disk.Digest(path, evidence.Limit), Size: size, Output: true}
	return file.Close()
}

// checked gives the output with each reference looked up.
func (c *registration) checked(tx *record.Tx) (*Output, error) {
	purged, err := store.LoadTombstones(tx)
	switch {
	case err != nil || c.unread != nil:
		return nil, errors.Join(err, c.unread)
	case purged.BlocksDigest(c.file.Digest):
		err = evidence.ErrPurged
	case c.document != nil:
		err = c.document.CheckPurged(purged)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; take that out first", c.Path, err)
	}
	if c.Pack != "" {
		if _, err := FindPack(tx, c.Pack); err != nil {
			return nil, err
		}
	}
	o := &Output{File: c.file, Binary: c.document == nil, Pack: c.Pack, Sources: []string{}}
	for _, name := range c.Sources {
		s, err := evidence.Resolve(tx, c.p.Place, name)
		if err != nil {
			return nil, err
		}
		if s.Path == o.Path && s.Digest == o.Digest {
			return nil, fmt.Errorf("%s cannot be its own source; name what it was made from", o.Path)
		}
		o.Sources = append(o.Sources, s.ID)
	}
	slices.Sort(o.Sources)
	o.Sources = slices.Compact(o.Sources)
	return o, nil
}

func (c *registration) plan(tx *record.Tx) (*store.Plan, error) {
	o, err := c.checked(tx)
	if err != nil {
		return nil, err
	}
	known, err := OutputView.Find(tx, o.Path, o.Digest)
	if err != nil {
		return nil, err
	}
	if known != nil && known.Pack == o.Pack && slices.Equal(known.Sources, o.Sources) {
		return &store.Plan{Preview: store.Preview{Summary: o.Path + " is registered already, as " + known.ID + "."}, Earlier: known.Operation}, c.cutShort(tx)
	}
	plan := &store.Plan{Preview: store.Preview{
		Summary: fmt.Sprintf("Register %s as an output, %s.", o.Path, o.Lineage()),
		Changes: []store.Change{{Action: "register", Kind: "output", Text: fmt.Sprintf("%s, SHA-256 %s", prose.Count(int(o.Size), "byte"), o.Digest)}},
		Notes:   []string{"It promotes nothing, and is never in a context pack."},
	}}
	if o.Binary {
		plan.Notes = append(plan.Notes, "It is a binary file, so only its digest is kept.")
	} else if o.Redacted {
		plan.Notes = append(plan.Notes, "Only a redacted copy is kept.")
	}
	if known != nil {
		o.ID = known.ID
		plan.Conflicts = []string{"this replaces its registration " + known.Lineage()}
	}
	plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error { return c.apply(tx, o, receipt) }
	return plan, nil
}

// cutShort says how to finish a large text whose registration was killed.
func (c *registration) cutShort(tx *record.Tx) error {
	begun, err := evidence.Unfinished.Find(tx, c.file.Path, c.file.Digest)
	if begun != nil {
		return fmt.Errorf("%s is registered, but its text was cut short; `holdfast ingest` of the file finishes it", c.Path)
	}
	return err
}

func (c *registration) apply(tx *record.Tx, o *Output, receipt *store.Receipt) error {
	if c.document != nil {
		w := evidence.Writer{Document: c.document, Project: c.p, By: c.by}
		if err := w.Step(tx); err != nil {
			return err
		}
		o.ID = w.ID
		receipt.Notes = []string{fmt.Sprintf("`holdfast extract %s` or `holdfast wiki draft %[1]s` proposes from it, for review.", o.ID)}
	} else if o.ID == "" {
		o.ID = record.NewSubject('o')
	}
	o.Operation = receipt.OperationID
	receipt.Summary, receipt.Items = fmt.Sprintf("Registered output %s.", o.ID), []string{o.ID}
	_, err := tx.Append(record.Draft{Kind: KindOutput, Author: c.by, Subject: o.ID, Body: o})
	return err
}

// finish writes the rest of a text that was too large for the confirming write.
func (c *registration) finish(receipt *store.Receipt) error {
	if c.document == nil {
		return nil
	}
	defer c.document.Close()
	var begun *evidence.Source
	err := c.p.Record.Read(func(tx *record.Tx) (err error) {
		begun, err = evidence.Unfinished.Find(tx, c.file.Path, c.file.Digest)
		return err
	})
	if begun != nil && slices.Contains(receipt.Items, begun.ID) {
		w := evidence.Writer{Document: c.document, Project: c.p, By: c.by, ID: begun.ID}
		err = w.Finish(record.Durable)
	}
	_ = Refresh(c.p) // the next search catches up, or says why it cannot
	return err
}

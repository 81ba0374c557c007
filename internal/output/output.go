// Package output registers a generated file with its digest and with what it was made from.
package output

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/ingest"
	"github.com/holdfast/holdfast/internal/pack"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/redact"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/source"
	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/tombstone"
	"github.com/holdfast/holdfast/internal/userfile"
)

// KindRegister has the subject of the output's source, if it has text.
const KindRegister record.Kind = "output.register"

// Output is the body of [KindRegister].
type Output struct {
	ID string `json:"id"`
	source.File
	Binary    bool     `json:"binary,omitempty"`
	Pack      string   `json:"pack,omitempty"`
	Sources   []string `json:"sources"`
	Operation string   `json:"operation"`
}

// View keeps outputs by path and digest.
var View = &record.View[Output]{
	Name: "output", Kinds: []record.Kind{KindRegister},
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
	return "made from " + text.List(from, len(from))
}

// List gives every output.
func List(store *record.Store) (outputs []*Output, err error) {
	err = store.Read(func(tx *record.Tx) error {
		outputs, err = View.Every(tx)
		return err
	})
	return append([]*Output{}, outputs...), err
}

// Request is a file and its lineage, as they were named.
type Request struct {
	Path    string
	Pack    string
	Sources []string
	Redact  bool
}

type capture struct {
	Request
	p        *project.Project
	by       record.Author
	file     source.File
	document *ingest.Document // nil for a binary file
	unread   error            // kept for the plan: a repeat gets its receipt even if the file is gone
}

// Capture is the operation that registers a file. It reads the file now, and not under the lock.
func Capture(p *project.Project, by record.Author, r Request) govern.Operation {
	c := &capture{Request: r, p: p, by: by}
	if err := c.read(); errors.Is(err, ingest.ErrSecret) {
		c.unread = fmt.Errorf("%s: %w; take it out, or pass --redact to keep a redacted copy", r.Path, err)
	} else if err != nil {
		c.unread = fmt.Errorf("%s: %w", r.Path, err)
	}
	return govern.Operation{Name: "capture-output", Request: c.Request, Author: by, Plan: c.plan, After: c.finish}
}

func (c *capture) read() error {
	path, err := filepath.Abs(c.Path)
	if err != nil {
		return err
	}
	c.Path, _ = c.p.Relative(path)
	if c.document, err = ingest.Read(c.p.Place, path, c.Redact); err == nil {
		c.document.Output = true
		c.file = c.document.File
		return nil
	} else if !errors.Is(err, text.ErrBinary) {
		return err
	}
	file, size, err := ingest.Open(path)
	if err != nil {
		return err
	}
	c.file = source.File{Path: redact.Text(c.Path), Digest: userfile.Digest(path, source.Limit), Size: size, Output: true}
	return file.Close()
}

// checked gives the output with each reference looked up.
func (c *capture) checked(tx *record.Tx) (*Output, error) {
	purged, err := tombstone.Load(tx)
	switch {
	case err != nil || c.unread != nil:
		return nil, errors.Join(err, c.unread)
	case purged.BlocksDigest(c.file.Digest) || c.document != nil && c.document.Purged(purged):
		return nil, fmt.Errorf("%s: %w; take that out first", c.Path, ingest.ErrPurged)
	}
	if c.Pack != "" {
		if _, err := pack.Find(tx, c.Pack); err != nil {
			return nil, err
		}
	}
	o := &Output{File: c.file, Binary: c.document == nil, Pack: c.Pack, Sources: []string{}}
	for _, name := range c.Sources {
		s, err := source.Resolve(tx, c.p.Place, name)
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

func (c *capture) plan(tx *record.Tx) (*govern.Plan, error) {
	o, err := c.checked(tx)
	if err != nil {
		return nil, err
	}
	known, err := View.Find(tx, o.Path, o.Digest)
	if err != nil {
		return nil, err
	}
	if known != nil && known.Pack == o.Pack && slices.Equal(known.Sources, o.Sources) {
		return &govern.Plan{Preview: govern.Preview{Summary: o.Path + " is registered already, as " + known.ID + "."}, Earlier: known.Operation}, c.cutShort(tx)
	}
	plan := &govern.Plan{Preview: govern.Preview{
		Summary: fmt.Sprintf("Register %s as an output, %s.", o.Path, o.Lineage()),
		Changes: []govern.Change{{Action: "register", Kind: "output", Text: fmt.Sprintf("%s, SHA-256 %s", text.Count(int(o.Size), "byte"), o.Digest)}},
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
	plan.Apply = func(tx *record.Tx, receipt *govern.Receipt) error { return c.apply(tx, o, receipt) }
	return plan, nil
}

// cutShort says how to finish a large text whose registration was killed.
func (c *capture) cutShort(tx *record.Tx) error {
	begun, err := source.Unfinished.Find(tx, c.file.Path, c.file.Digest)
	if begun != nil {
		return fmt.Errorf("%s is registered, but its text was cut short; `holdfast ingest` of the file finishes it", c.Path)
	}
	return err
}

func (c *capture) apply(tx *record.Tx, o *Output, receipt *govern.Receipt) error {
	if c.document != nil {
		w := ingest.Writer{Document: c.document, Project: c.p, By: c.by}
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
	_, err := tx.Append(record.Draft{Kind: KindRegister, Author: c.by, Subject: o.ID, Body: o})
	return err
}

// finish writes the rest of a text that was too large for the confirming write.
func (c *capture) finish(receipt *govern.Receipt) error {
	if c.document == nil {
		return nil
	}
	var begun *source.Source
	err := c.p.Record.Read(func(tx *record.Tx) (err error) {
		begun, err = source.Unfinished.Find(tx, c.file.Path, c.file.Digest)
		return err
	})
	if begun != nil && slices.Contains(receipt.Items, begun.ID) {
		w := ingest.Writer{Document: c.document, Project: c.p, By: c.by, ID: begun.ID}
		err = w.Finish(record.Durable)
	}
	_ = search.Refresh(c.p) // the next search catches up, or says why it cannot
	return err
}

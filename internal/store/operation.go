package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Operation is a change that a person confirms.
type Operation struct {
	Name    string // the command, such as "canon set"
	Request any    // all that was asked, as JSON; not who asked, or when
	Author  record.Author

	// On is the store that it acts on, if not the one that it is run in.
	On *Project

	// Secret keeps a digest of the request off the receipt, for a request that quotes what is to be erased.
	Secret bool

	// Unrecorded is for a change to no record, which leaves no receipt and must create no store for one.
	Unrecorded bool

	// Plan works out the change. It runs for the preview, and again under the write lock.
	Plan func(*record.Tx) (*Plan, error)

	// After finishes what lies outside the record. It runs after the commit and
	// again on each repeat, so it must be safe to run twice.
	After func(*Receipt) error
}

// Plan is what an operation would do now.
type Plan struct {
	Preview

	// State is whatever else the change depends on, as JSON, such as the ids of
	// the events that it read. The preview itself always counts.
	State any

	// Apply makes the change and fills in the receipt. It is nil if there is nothing to do.
	Apply func(*record.Tx, *Receipt) error

	// Erases lists the events that a purge would take.
	Erases []record.Ref

	// Earlier is the operation that has made this very change already, if one has.
	Earlier string
}

// Preview is what a person is shown.
type Preview struct {
	Summary   string   `json:"summary"`
	Changes   []Change `json:"changes"`
	Diff      string   `json:"diff,omitempty"`
	Conflicts []string `json:"conflicts"`
	Notes     []string `json:"notes,omitempty"`
}

// Change is one step of a plan.
type Change struct {
	Action string `json:"action"`
	ID     string `json:"id,omitempty"` // of what it acts on
	Kind   string `json:"kind,omitempty"`
	Text   string `json:"text"`

	// A purge in plain words quotes what goes, with the words that were asked for marked.
	Quote []prose.Stretch `json:"-"`
	Time  record.Time     `json:"-"`
}

// KindReceipt is on the chain that [Receipt.Shared] chooses.
const KindReceipt record.Kind = "operation.receipt"

// Receipt is the body of [KindReceipt]. It names things by id and holds none of their text.
type Receipt struct {
	ID          string   `json:"id"`
	Operation   string   `json:"operation"`
	OperationID string   `json:"operation_id"`
	Request     string   `json:"request,omitempty"` // a digest
	Summary     string   `json:"summary"`
	Items       []string `json:"items"` // the ids of what it made or changed
	Notes       []string `json:"notes,omitempty"`
	Time        string   `json:"time,omitempty"`

	Shared bool `json:"-"` // the change is on the shared chain, so its receipt is too
}

// ReceiptView keeps receipts by operation id.
var ReceiptView = &record.View[Receipt]{
	Name: "receipt", Kinds: []record.Kind{KindReceipt},
	Fold: func(r *Receipt, e record.Event) error {
		err := e.Decode(r)
		r.Time = e.Time.RFC3339()
		return err
	},
	Place: func(r *Receipt) record.Place { return record.Place{Name: r.OperationID} },
}

// Outcome is a preview, or with a receipt, a change that has been made.
type Outcome struct {
	Operation   string `json:"operation"`
	OperationID string `json:"operation_id"`
	Preview
	Needed   bool     `json:"needs_confirmation"`
	Repeated bool     `json:"repeated,omitempty"` // the receipt is that of the first time
	Receipt  *Receipt `json:"receipt,omitempty"`
}

// ErrStale means that an operation id is not that of the request and the state as they are now.
var ErrStale = errors.New("the operation id is stale")

func digest(parts ...any) (string, error) {
	data, err := json.Marshal(parts)
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:10]), err
}

func (op Operation) plan(tx *record.Tx) (plan *Plan, out Outcome, err error) {
	if plan, err = op.Plan(tx); err != nil {
		return nil, out, err
	}
	plan.Changes, plan.Conflicts = append([]Change{}, plan.Changes...), append([]string{}, plan.Conflicts...)
	out = Outcome{Operation: op.Name, Preview: plan.Preview, Needed: plan.Apply != nil}
	if plan.Earlier != "" {
		out.OperationID, out.Repeated = plan.Earlier, true
		out.Receipt, err = ReceiptView.Find(tx, "", plan.Earlier)
		return plan, out, err
	}
	out.OperationID, err = digest(op.Name, op.Request, plan.Preview, plan.State)
	// A change that was made and then undone can meet the same state again, and is then a new operation.
	for err == nil && plan.Apply != nil {
		var used *Receipt
		if used, err = ReceiptView.Find(tx, "", out.OperationID); used == nil {
			break
		}
		out.OperationID, err = digest(out.OperationID)
	}
	return plan, out, err
}

// Preview changes nothing.
func (op Operation) Preview(p *Project) (out Outcome, err error) {
	err = cmp.Or(op.On, p).Record.Read(func(tx *record.Tx) error {
		_, out, err = op.plan(tx)
		return err
	})
	return out, err
}

// Confirm applies what the preview with this id showed. A repeat returns the first receipt.
func (op Operation) Confirm(p *Project, id string) (out Outcome, err error) {
	p = cmp.Or(op.On, p)
	confirm := func(tx *record.Tx) error {
		out, err = op.confirm(tx, id)
		return err
	}
	if op.Unrecorded {
		err = p.Record.Read(confirm)
		return out, err
	}
	err = p.Record.Write(record.Durable, confirm)
	if err == nil && out.Receipt != nil && op.After != nil {
		err = op.After(out.Receipt)
	}
	return out, err
}

func (op Operation) confirm(tx *record.Tx, id string) (out Outcome, err error) {
	request := ""
	if !op.Secret {
		if request, err = digest(op.Name, op.Request); err != nil {
			return out, err
		}
	}
	// The receipt comes first: once the change is made, the state is no longer the preview's.
	first, err := ReceiptView.Find(tx, "", id)
	if err != nil {
		return out, err
	}
	if first != nil && id != "" {
		if first.Operation != op.Name || first.Request != request {
			return out, fmt.Errorf("%w: it belongs to another request; run this one without --confirm for its own", ErrStale)
		}
		preview := Preview{Summary: first.Summary, Changes: []Change{}, Conflicts: []string{}}
		return Outcome{Operation: op.Name, OperationID: id, Preview: preview, Repeated: true, Receipt: first}, nil
	}
	plan, out, err := op.plan(tx)
	if err != nil {
		return out, err
	}
	if out.OperationID != id {
		return out, fmt.Errorf("%w: the request, or what it depends on, has changed since that preview. "+
			"Nothing was done; run it again without --confirm", ErrStale)
	}
	if plan.Apply == nil {
		return out, nil
	}
	receipt := &Receipt{ID: record.NewSubject('r'), Operation: op.Name, OperationID: id, Request: request, Items: []string{}}
	if err := plan.Apply(tx, receipt); err != nil {
		return out, err
	}
	if op.Unrecorded {
		out.Needed, out.Summary = false, receipt.Summary
		return out, nil
	}
	draft := record.Draft{Kind: KindReceipt, Author: op.Author, Subject: receipt.ID, Body: receipt}
	if receipt.Shared {
		draft.Chain = record.Shared
	}
	if _, err := tx.Append(draft); err != nil {
		return out, err
	}
	out.Needed = false
	out.Receipt, err = ReceiptView.Get(tx, receipt.ID)
	return out, err
}

// Diff shows a change to a text.
func Diff(name, before, after string) string {
	ended := func(s string) string {
		if s == "" {
			return ""
		}
		return strings.TrimSuffix(s, "\n") + "\n"
	}
	return udiff.Unified(name, name, ended(before), ended(after))
}

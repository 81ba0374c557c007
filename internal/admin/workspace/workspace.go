// Package workspace gives a record an identity that does not depend on where it is.
package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// KindAdopt is on the shared chain.
const KindAdopt record.Kind = "workspace.adopt"

const (
	subject = "workspace"
	prefix  = "ws-"
)

// Identity is a workspace's id, and the body of [KindAdopt].
type Identity struct {
	ID      string   `json:"id"`      // empty until the record has an event
	Earlier []string `json:"earlier"` // whose exports are still taken in
}

// Has reports whether id is or was this workspace's.
func (w Identity) Has(id string) bool { return id == w.ID || slices.Contains(w.Earlier, id) }

// derive names a record by the origin of its first event, until an adoption says otherwise.
func derive(firstOrigin string, adoptions []record.Event) (Identity, error) {
	var id string
	var all []string
	if firstOrigin != "" {
		id = prefix + firstOrigin
	}
	record.Sort(adoptions)
	for _, e := range adoptions {
		var body Identity
		if err := e.Decode(&body); err != nil {
			return Identity{}, err
		}
		id, all = cmp.Or(body.ID, id), append(append(all, body.ID), body.Earlier...)
	}
	slices.Sort(all)
	earlier := slices.DeleteFunc(slices.Compact(all), func(other string) bool { return other == id || other == "" })
	return Identity{id, append([]string{}, earlier...)}, nil
}

// Of reads a record's identity.
func Of(tx *record.Tx) (Identity, error) {
	origin, err := tx.FirstOrigin()
	if err != nil {
		return Identity{}, err
	}
	adoptions, err := tx.Events(record.Filter{Subject: subject, Kinds: []record.Kind{KindAdopt}})
	if err != nil {
		return Identity{}, err
	}
	return derive(origin, adoptions)
}

// Show is [Of] for a store.
func Show(store *record.Store) (w Identity, err error) {
	err = store.Read(func(tx *record.Tx) error {
		w, err = Of(tx)
		return err
	})
	return w, err
}

// Join follows a store's first pull of a team's project. The team's id is that of the
// latest adoption, so the first to join brings it. before is the identity ahead of the pull.
func Join(tx *record.Tx, before Identity) error {
	now, err := Of(tx)
	if err != nil {
		return err
	}
	adoptions, err := tx.Events(record.Filter{Subject: subject, Newest: 1})
	if err != nil || len(adoptions) > 0 && (before.ID == "" || now.Has(before.ID)) {
		return err
	}
	if now.ID == "" {
		origin, err := tx.KeyedOrigin()
		if err != nil {
			return err
		}
		now.ID = prefix + origin
	}
	return adopt(tx, now.ID, before)
}

// Outlast keeps a salvaged record's id, which came from an event that may be lost. It is a [record.Mend].
func Outlast(tx *record.Tx, firstOrigin string) error {
	adoptions, err := tx.Events(record.Filter{Subject: subject, Newest: 1})
	if err != nil || len(adoptions) > 0 || firstOrigin == "" {
		return err
	}
	if now, err := tx.FirstOrigin(); err != nil || now == firstOrigin {
		return err
	}
	return adopt(tx, prefix+firstOrigin, Identity{})
}

func adopt(tx *record.Tx, id string, was Identity) error {
	body := Identity{id, append(was.Earlier, strings.Fields(was.ID)...)}
	_, err := tx.Append(record.Draft{Chain: record.Shared, Kind: KindAdopt, Author: record.User, Subject: subject, Body: body})
	return err
}

// Adopt is the operation that makes id this workspace's.
func Adopt(id string) store.Operation {
	return store.Operation{Name: "workspace adopt", Request: id, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		if digits, ok := strings.CutPrefix(id, prefix); !ok || len(digits) != 16 || strings.Trim(digits, "0123456789abcdef") != "" {
			return nil, fmt.Errorf("%q is no workspace id; `holdfast workspace show` prints one, as does a refused import", id)
		}
		now, err := Of(tx)
		if err != nil || now.ID == id {
			return &store.Plan{Preview: store.Preview{Summary: "This workspace is " + id + " already."}}, err
		}
		// The count tells this adoption from an earlier one between the same ids.
		adoptions, err := tx.Events(record.Filter{Subject: subject})
		return &store.Plan{
			Preview: store.Preview{
				Summary: "Adopt the id " + id + ".",
				Changes: []store.Change{{Action: "adopt", Kind: "workspace", Text: cmp.Or(now.ID, "no id") + " becomes " + id}},
				Notes:   []string{"Its exports can then be imported here, as can this workspace's own. Their rules and facts will count as yours."},
			},
			State: len(adoptions),
			Apply: func(tx *record.Tx, receipt *store.Receipt) error {
				receipt.Summary, receipt.Items, receipt.Shared = "This workspace is now "+id+".", []string{id}, true
				return adopt(tx, id, now)
			},
		}, err
	}}
}

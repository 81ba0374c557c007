package purge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

var errUnknown = errors.New("nothing on the record has the id or key")

// resolve turns what a person typed into the id of an event or of a subject.
func resolve(tx *record.Tx, name string) (string, error) {
	if ref, ok := record.ParseID(name); ok {
		e, found, err := tx.Event(ref)
		if found && ownBookkeeping(e) {
			err = fmt.Errorf("event %s is part of the record's own bookkeeping, and holds no text to purge", name)
		}
		if found || err != nil {
			return name, err
		}
	}
	id, _, _ := strings.Cut(name, "@")
	if len(id) == len(record.NewSubject('x')) {
		if events, err := tx.Events(record.Filter{Subject: id, Newest: 1}); err != nil || len(events) > 0 && !ownBookkeeping(events[0]) {
			return id, err
		}
	}
	ids, err := meanings(tx, name, id)
	switch {
	case err != nil:
		return "", err
	case len(ids) == 0:
		return "", fmt.Errorf("%w %q%s; `holdfast search` shows ids, and `holdfast purge --matching TEXT` needs none", errUnknown, name, suggest(tx, id))
	case len(ids) > 1:
		return "", fmt.Errorf("%q could mean %s; give the ids of those that are to go", name, prose.List(ids, 20))
	}
	return ids[0], nil
}

// meanings lists all that a name could stand for: by an entry's key, a host's session id, a pack's id, or the start of an id.
func meanings(tx *record.Tx, name, prefix string) (ids []string, err error) {
	if strings.Trim(name, "[]") == "" { // which is the name of all that was erased
		return nil, nil
	}
	entries, keyErr := memory.View.Named(tx, strings.Trim(name, "[]"))
	for _, e := range entries {
		original := func(other *memory.Entry) bool { return other.ID == e.From }
		moved := e.Retired.Reason == memory.Moved && slices.ContainsFunc(entries, func(other *memory.Entry) bool { return other.Persisted() && other.Value == e.Value })
		if e.Key != "" && !moved && !slices.ContainsFunc(entries, original) { // a copy goes with its original
			ids = append(ids, e.ID)
		}
	}
	s, sessionErr := session.Find(tx, name)
	if s != nil {
		ids = append(ids, s.Subject)
	}
	imported, importedErr := history.Find(tx, name)
	if imported != nil && !slices.Contains(ids, imported.Subject) {
		ids = append(ids, imported.Subject)
	}
	packs, packErr := search.PackView.Places(tx, "")
	for _, p := range packs {
		if p.Name == name {
			ids = append(ids, p.Subject)
		}
	}
	if err = errors.Join(keyErr, sessionErr, importedErr, packErr); err != nil || len(ids) > 0 {
		return ids, err
	}
	err = errors.Join(
		byPrefix(tx, memory.View, prefix, &ids, func(e *memory.Entry) string { return e.ID }),
		byPrefix(tx, candidate.View, prefix, &ids, func(c *candidate.Candidate) string { return c.ID }),
		byPrefix(tx, facts.View, prefix, &ids, func(it *facts.Item) string { return it.ID }),
		byPrefix(tx, evidence.View, prefix, &ids, func(s *evidence.Source) string { return s.ID }),
		byPrefix(tx, guard.View, prefix, &ids, func(g *guard.Guard) string { return g.ID }),
		byPrefix(tx, work.PacketView, prefix, &ids, func(p *work.Packet) string { return p.ID }),
	)
	return ids, err
}

// suggest is [prose.Suggest] over the keys and ids of all that can be purged.
func suggest(tx *record.Tx, name string) string {
	return cmp.Or(
		memory.View.Suggest(tx, name, func(e *memory.Entry) string { return e.Key }),
		session.View.Suggest(tx, name, func(s *session.Session) string { return s.ID }),
		tx.SuggestSubject(name),
	)
}

func byPrefix[T any](tx *record.Tx, view *record.View[T], prefix string, ids *[]string, id func(*T) string) error {
	found, err := view.ByPrefix(tx, prefix)
	if found != nil {
		*ids = append(*ids, id(found))
	}
	return err
}

// ownBookkeeping tells the events that hold no one's text, and that verification and repeats rest on.
func ownBookkeeping(e record.Event) bool {
	return e.Subject == record.RecordSubject || e.Kind == store.KindTombstone || family(e) == "operation" || family(e) == "workspace"
}

// family is what an event's kind starts with, such as "entry".
func family(e record.Event) string {
	name, _, _ := strings.Cut(string(e.Kind), ".")
	return name
}

package purge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

var errUnknown = errors.New("nothing on the record has the id or key")

// resolve turns what a person typed into the id of an event or of a subject.
func (t *trace) resolve(name string) (string, error) {
	if ref, ok := record.ParseID(name); ok {
		e, found, err := t.tx.Event(ref)
		if found && t.permanent(e) {
			err = fmt.Errorf("event %s is part of the record's own bookkeeping, and holds no text to purge", name)
		}
		if found || err != nil {
			return name, err
		}
	}
	id, _, _ := strings.Cut(name, "@")
	if len(id) == len(record.NewSubject('x')) {
		if events, err := t.tx.Events(record.Filter{Subject: id, Newest: 1}); err != nil || len(events) > 0 && !t.permanent(events[0]) {
			return id, err
		}
	}
	ids, err := t.meanings(name, id)
	switch {
	case err != nil:
		return "", err
	case len(ids) == 0:
		return "", fmt.Errorf("%w %q%s; `holdfast search` shows ids, and `holdfast purge --matching TEXT` needs none", errUnknown, name, t.suggest(id))
	case len(ids) > 1:
		return "", fmt.Errorf("%q could mean %s; give the ids of those that are to go", name, prose.List(ids, 20))
	}
	return ids[0], nil
}

// meanings lists all that goes by a name, such as a key or a host's session id, or else all whose id starts with a prefix.
func (t *trace) meanings(name, prefix string) (ids []string, err error) {
	if strings.Trim(name, "[]") == "" { // which is the name of all that was erased
		return nil, nil
	}
	for _, f := range t.features {
		if f.Called != nil {
			called, failure := f.Called(t.tx, name)
			called = slices.DeleteFunc(called, func(id string) bool { return slices.Contains(ids, id) })
			ids, err = append(ids, called...), cmp.Or(err, failure)
		}
	}
	if err != nil || len(ids) > 0 {
		return ids, err
	}
	for _, f := range t.features {
		if f.Starting != nil {
			id, failure := f.Starting(t.tx, prefix)
			if err = cmp.Or(err, failure); id != "" {
				ids = append(ids, id)
			}
		}
	}
	return ids, err
}

// suggest is [prose.Suggest] over the names and ids of all that can be purged.
func (t *trace) suggest(name string) (near string) {
	for _, f := range t.features {
		if f.Suggest != nil && near == "" {
			near = f.Suggest(t.tx, name)
		}
	}
	return cmp.Or(near, t.tx.SuggestSubject(name))
}

// permanent tells the events that hold no one's text, and that verification and repeats rest on.
func (t *trace) permanent(e record.Event) bool {
	_, kind := t.features.Of(e.Kind)
	return e.Subject == record.RecordSubject || kind.Permanent
}

package purge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Why something is on the list.
const (
	named   = "named"
	holds   = "holds the text"
	derived = store.MadeFrom
	older   = "an earlier version of it"
)

const (
	// longEnough is the bytes from which a prompt or passage found elsewhere is taken for a copy.
	longEnough = 40
	// opening is as much of a text as even a shortened quotation of it has.
	opening = 60
)

// hit is an event that is to be erased, or that would be but for --keep.
type hit struct {
	record.Event
	feature *store.Feature
	kind    *store.Kind

	why   string
	whole bool // all of its subject goes
	kept  bool
}

// trace follows what was named, or a text, to all that depends on it.
type trace struct {
	tx       *record.Tx
	features store.Features
	keep     []string
	plain    bool

	texts  needles // sought everywhere
	echoes needles // sought only in what holdfast and the hosts wrote about other things
	wholes []string
	near   nearMisses

	hits  map[record.Ref]*hit
	taken map[string]bool // subjects that go whole
	gone  []string        // ids whose dependents have yet to be followed
	short bool            // a value was too common to look for
}

func newTrace(tx *record.Tx, features store.Features, keep []string) *trace {
	return &trace{tx: tx, features: features, keep: keep, hits: map[record.Ref]*hit{}, taken: map[string]bool{}}
}

func (t *trace) spares(e record.Event) bool {
	return slices.Contains(t.keep, e.Subject) || slices.Contains(t.keep, e.ID())
}

func (t *trace) add(e record.Event, why string) *hit {
	h := t.hits[e.Ref]
	if h == nil {
		h = &hit{Event: e, why: why, kept: why != named && t.spares(e)}
		h.feature, h.kind = t.features.Of(e.Kind)
		t.hits[e.Ref] = h
	}
	return h
}

// name starts from an event or a subject that the person asked for.
func (t *trace) name(id string) error {
	ref, isEvent := record.ParseID(id)
	if !isEvent {
		return t.takeAndLearn(id, named)
	}
	e, _, err := t.tx.Event(ref)
	if err != nil || e.Body == nil {
		return err
	}
	if _, kind := t.features.Of(e.Kind); kind.Founds {
		return t.takeAndLearn(e.Subject, named)
	}
	t.add(e, named).why, t.gone = named, append(t.gone, id)
	t.learn(e, store.Distinctive)
	return t.takeAlong(e, false)
}

// take puts all of a subject on the list, and returns the events that are newly to go.
func (t *trace) take(subject, why string) (going []record.Event, err error) {
	if t.taken[subject] || subject == "" {
		return nil, nil
	}
	t.taken[subject] = true
	events, err := t.tx.Events(record.Filter{Subject: subject})
	for _, e := range events {
		if e.Body == nil {
			continue
		}
		h := t.add(e, why)
		h.whole = true
		if !h.kept {
			going, t.gone = append(going, e), append(t.gone, e.ID())
		}
		if h.kind.KnownAs != "" && !h.kept {
			t.gone = append(t.gone, field(e.Body, h.kind.KnownAs))
		}
	}
	if len(going) > 0 {
		t.gone = append(t.gone, subject)
	}
	return going, err
}

// takeAndLearn is take for a subject whose texts are to be found wherever else they are.
func (t *trace) takeAndLearn(subject, why string) error {
	events, err := t.take(subject, why)
	for _, e := range events {
		feature, kind := t.features.Of(e.Kind)
		if feature.Statement {
			t.learn(e, store.Distinctive)
		} else {
			t.learn(e, func(s string) bool { return len(s) >= longEnough })
		}
		if kind.Identity != nil {
			t.wholes = append(t.wholes, kind.Identity(e))
		}
		err = cmp.Or(err, t.takeAlong(e, true))
	}
	return err
}

// takeAlong takes what the features say goes with an event.
func (t *trace) takeAlong(e record.Event, whole bool) (err error) {
	for _, f := range t.features {
		if f.Along != nil {
			subjects, why, failure := f.Along(t.tx, e, whole)
			for _, subject := range subjects {
				failure = cmp.Or(failure, t.takeAndLearn(subject, why))
			}
			err = cmp.Or(err, failure)
		}
	}
	return err
}

// learn notes the texts of an event that is to go.
func (t *trace) learn(e record.Event, telling func(string) bool) {
	_, kind := t.features.Of(e.Kind)
	if kind.Quotes && t.taken[e.Subject] {
		return // a session's briefs are made of other things' texts
	}
	for name, value := range fields(e.Body) {
		if !slices.Contains(kind.Texts, name) {
			continue
		}
		t.wholes = append(t.wholes, value)
		if telling(value) {
			t.texts.add(value)
			t.echoes.add(prose.SpellingOf(value).Head(opening))
		} else if name == kind.Value {
			t.short = true
			t.echoes.addSigned("\"" + value + "\"")
		}
	}
	if kind.Alias != nil {
		t.echoes.addSigned(kind.Alias(e))
	}
}

// search reads the whole record for the texts, and then follows the links from all that goes whole.
func (t *trace) search() error {
	linked := map[string][]record.Event{}
	var founding []string
	running := map[string]record.Kind{} // the subjects whose text runs over several events
	err := t.tx.Walk(func(s record.Sealed) error {
		e := s.Event
		if e.Body == nil || t.permanent(e) {
			return nil
		}
		_, kind := t.features.Of(e.Kind)
		if t.holds(e) {
			if h := t.add(e, holds); kind.Founds && !h.kept {
				founding = append(founding, e.Subject)
			}
		} else {
			t.near.note(e)
		}
		if kind.Continues {
			running[e.Subject] = e.Kind
		}
		e.Body = nil // most are never needed again
		for _, ref := range values(s.Body, kind.MadeFrom...) {
			id, _, _ := strings.Cut(ref, "@")
			linked[id] = append(linked[id], e)
		}
		return nil
	})
	for subject, kind := range running {
		err = cmp.Or(err, t.searchAcross(subject, kind))
	}
	for _, subject := range founding {
		_, takeErr := t.take(subject, holds)
		err = cmp.Or(err, takeErr)
	}
	delete(linked, "")
	return cmp.Or(err, t.follow(linked))
}

func (t *trace) holds(e record.Event) bool {
	_, kind := t.features.Of(e.Kind)
	for _, value := range fields(e.Body) {
		if t.texts.in(value) || kind.Quotes && t.echoes.in(value) {
			return true
		}
	}
	return false
}

func (t *trace) follow(linked map[string][]record.Event) (err error) {
	for ; len(t.gone) > 0 && err == nil; t.gone = t.gone[1:] {
		if err := t.takeOlder(t.gone[0]); err != nil {
			return err
		}
		for _, e := range linked[t.gone[0]] {
			if _, kind := t.features.Of(e.Kind); !kind.Quotes { // a session does not go for one brief
				_, err = t.take(e.Subject, derived)
			} else if e, _, err = t.tx.Event(e.Ref); err == nil {
				t.add(e, derived)
			}
			if err != nil {
				return err
			}
		}
	}
	return err
}

// takeOlder takes the earlier versions of a subject that goes, or the last of them would be current again.
func (t *trace) takeOlder(id string) (err error) {
	for _, f := range t.features {
		if f.Older == nil || !t.taken[id] {
			continue
		}
		versions, failure := f.Older(t.tx, id)
		for _, version := range versions {
			going, takeErr := t.take(version, older)
			for _, e := range going {
				t.hits[e.Ref].why = older // also where it holds the text
			}
			failure = cmp.Or(failure, takeErr)
		}
		err = cmp.Or(err, failure)
	}
	return err
}

// searchAcross finds a text that starts in one passage and ends in another.
func (t *trace) searchAcross(subject string, kind record.Kind) error {
	passages, err := t.tx.Events(record.Filter{Subject: subject, Kinds: []record.Kind{kind}})
	var whole strings.Builder
	ends := make([]int, len(passages))
	for i, e := range passages {
		whole.WriteString(prose.Composed(field(e.Body, "text")))
		ends[i] = whole.Len()
	}
	for where := range t.texts.spans(prose.SpellingOf(whole.String())) {
		first, _ := slices.BinarySearch(ends, where.Start+1)
		last, _ := slices.BinarySearch(ends, min(where.End, whole.Len()))
		for _, e := range passages[first : last+1] {
			if e.Body != nil {
				t.add(e, holds)
			}
		}
	}
	return err
}

// found lists the hits in the order of the record.
func (t *trace) found() []*hit {
	hits := make([]*hit, 0, len(t.hits))
	for _, h := range t.hits {
		hits = append(hits, h)
	}
	slices.SortFunc(hits, func(a, b *hit) int {
		if a.Time != b.Time {
			return cmp.Compare(a.Time, b.Time)
		}
		return cmp.Compare(a.ID(), b.ID())
	})
	return hits
}

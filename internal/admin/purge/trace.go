package purge

import (
	"cmp"
	"slices"
	"strings"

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

// Why something is on the list.
const (
	named    = "named"
	holds    = "holds the text"
	captured = "captured from it"
	derived  = "made from it"
	origin   = "it was promoted from this"
	older    = "an earlier version of it"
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
	why   string
	whole bool // all of its subject goes
	kept  bool
}

// trace follows what was named, or a text, to all that depends on it.
type trace struct {
	tx   *record.Tx
	keep []string

	texts  needles // sought everywhere
	echoes needles // sought only in what holdfast and the hosts wrote about other things
	wholes []string

	hits  map[record.Ref]*hit
	taken map[string]bool // subjects that go whole
	gone  []string        // ids whose dependents have yet to be followed
	short bool            // a value was too common to look for
}

func newTrace(tx *record.Tx, keep []string) *trace {
	return &trace{tx: tx, keep: keep, hits: map[record.Ref]*hit{}, taken: map[string]bool{}}
}

func (t *trace) spares(e record.Event) bool {
	return slices.Contains(t.keep, e.Subject) || slices.Contains(t.keep, e.ID())
}

func (t *trace) add(e record.Event, why string) *hit {
	h := t.hits[e.Ref]
	if h == nil {
		h = &hit{Event: e, why: why, kept: why != named && t.spares(e)}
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
	switch {
	case err != nil || e.Body == nil:
		return err
	case founds(e):
		return t.takeAndLearn(e.Subject, named)
	}
	t.add(e, named).why, t.gone = named, append(t.gone, id)
	t.learn(e, distinctive)
	if e.Kind != session.KindPrompt {
		return nil
	}
	said := store.Fold(field(e.Body, "text"))
	return t.takeEntries(e.Subject, captured, func(entry memory.Content) bool {
		return entry.Captured && strings.Contains(said, store.Fold(entry.Value))
	})
}

// founds reports whether an event's subject makes no sense without it.
func founds(e record.Event) bool {
	return e.Kind == session.KindOpen || e.Kind == history.KindOpen || e.Kind == evidence.KindAdd || e.Kind == work.KindOpen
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
		if e.Kind == search.KindPack && !h.kept {
			t.gone = append(t.gone, field(e.Body, "id"))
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
		switch family(e) {
		case "entry", "candidate", "kept", "packet":
			t.learn(e, distinctive)
		default:
			t.learn(e, func(s string) bool { return len(s) >= longEnough })
		}
		if e.Kind == facts.KindWrite {
			proposed, _, _ := strings.Cut(field(e.Body, "candidate"), "@")
			err = cmp.Or(err, t.takeAndLearn(proposed, origin))
		}
		// A host's session id is unique, so none of that session is imported again. Plain files may share theirs.
		if e.Kind == session.KindOpen || e.Kind == history.KindOpen && field(e.Body, "host") != "" {
			t.wholes = append(t.wholes, field(e.Body, "id"))
		}
		if e.Kind == session.KindOpen {
			err = cmp.Or(err, t.takeEntries(subject, derived, func(memory.Content) bool { return true }))
		}
	}
	return err
}

// takeEntries takes those of a session's entries that are chosen. Its copies of other sessions' entries are left to the links.
func (t *trace) takeEntries(subject, why string, chosen func(memory.Content) bool) error {
	writes, err := t.tx.Events(record.Filter{Kinds: []record.Kind{memory.KindWrite}})
	for _, e := range writes {
		var entry memory.Content
		if err = cmp.Or(err, e.Decode(&entry)); err == nil && entry.Session == subject && entry.From == "" && chosen(entry) {
			err = t.takeAndLearn(e.Subject, why)
		}
	}
	return err
}

// learn notes the texts of an event that is to go.
func (t *trace) learn(e record.Event, telling func(string) bool) {
	if quotes(e) && t.taken[e.Subject] {
		return // a session's briefs are made of other things' texts
	}
	for name, value := range fields(e.Body) {
		if !slices.Contains([]string{"text", "value", "objective", "criteria", "summary", "command", "task"}, name) {
			continue
		}
		t.wholes = append(t.wholes, value)
		if telling(value) {
			t.texts.add(value)
			t.echoes.add(prose.Head(store.Fold(value), opening))
		} else if name == "value" || family(e) == "kept" {
			t.short = true
			t.echoes.add("\"" + value + "\"")
		}
	}
	if e.Kind == memory.KindWrite {
		// A captured key is made of the value's words, and a notice may have only the key.
		var entry memory.Content
		if e.Decode(&entry) == nil && (entry.Captured || !telling(entry.Value)) {
			t.echoes.add(" [" + entry.Key + "]")
		}
	}
}

func quotes(e record.Event) bool {
	return e.Kind == session.KindDeliver || e.Kind == session.KindNotice || e.Kind == session.KindSummary || e.Kind == session.KindStop
}

// links yields the ids of what an event was made from.
func links(e record.Event) (ids []string) {
	switch {
	case e.Kind == memory.KindWrite:
		return []string{field(e.Body, "from"), field(e.Body, "session")}
	case e.Kind == candidate.KindPropose, e.Kind == facts.KindWrite, e.Kind == search.KindPack,
		e.Kind == work.KindTrail, e.Kind == session.KindDeliver, family(e) == "output":
		for name, value := range fields(e.Body) {
			if name != "text" && name != "task" && name != "over" {
				id, _, _ := strings.Cut(value, "@")
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// search reads the whole record for the texts, and then follows the links from all that goes whole.
func (t *trace) search() error {
	linked := map[string][]record.Event{}
	var founding, sources []string
	err := t.tx.Walk(func(s record.Sealed) error {
		e := s.Event
		if e.Body == nil || ownBookkeeping(e) {
			return nil
		}
		if t.holds(e) {
			if h := t.add(e, holds); founds(e) && !h.kept {
				founding = append(founding, e.Subject)
			}
		}
		if e.Kind == evidence.KindAdd {
			sources = append(sources, e.Subject)
		}
		e.Body = nil // most are never needed again
		for _, id := range links(s.Event) {
			linked[id] = append(linked[id], e)
		}
		return nil
	})
	for _, id := range sources {
		err = cmp.Or(err, t.searchSource(id))
	}
	for _, subject := range founding {
		_, takeErr := t.take(subject, holds)
		err = cmp.Or(err, takeErr)
	}
	delete(linked, "")
	return cmp.Or(err, t.follow(linked))
}

func (t *trace) holds(e record.Event) bool {
	for _, value := range fields(e.Body) {
		if t.texts.in(value) || quotes(e) && t.echoes.in(value) {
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
			if e.Kind != session.KindDeliver {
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

// takeOlder takes the earlier versions of a source that goes, or the last of them would be current again.
func (t *trace) takeOlder(id string) error {
	if !t.taken[id] {
		return nil
	}
	s, err := evidence.View.Get(t.tx, id)
	if s == nil || s.Path == "" {
		return err
	}
	versions, err := evidence.View.In(t.tx, s.Path, record.All)
	for _, version := range versions {
		if version.Time < s.Time {
			going, takeErr := t.take(version.ID, older)
			for _, e := range going {
				t.hits[e.Ref].why = older // also where it holds the text
			}
			err = cmp.Or(err, takeErr)
		}
	}
	return err
}

// searchSource finds a text that starts in one passage and ends in another.
func (t *trace) searchSource(id string) error {
	passages, err := t.tx.Events(record.Filter{Subject: id, Kinds: []record.Kind{evidence.KindPassage}})
	var whole strings.Builder
	ends := make([]int, len(passages))
	spaced := true
	for i, e := range passages {
		// The brackets keep a space at either end through the folding.
		folded := store.Fold("[" + field(e.Body, "text") + "]")
		folded = folded[1 : len(folded)-1]
		if spaced {
			folded = strings.TrimPrefix(folded, " ")
		}
		whole.WriteString(folded)
		ends[i], spaced = whole.Len(), strings.HasSuffix(whole.String(), " ")
	}
	for start, end := range t.texts.spans(whole.String()) {
		first, _ := slices.BinarySearch(ends, start+1)
		last, _ := slices.BinarySearch(ends, end)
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

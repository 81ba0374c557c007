package search

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// answer reads a query in each way that it allows, the most telling first: for a file,
// for a time, and as plain words. So a wrong guess at a path or a time hides nothing.
func (s shelf) answer(r *reader) ([]Hit, error) {
	typed, all, err := r.scope()
	if err != nil {
		return nil, err
	}
	found := &results{reader: r, limit: int(min(int64(r.request.Limit), s[0].Pieces)), current: []Hit{}}
	plain, narrow := parse(typed), all
	when, rest, timed := periodIn(typed, time.Now())
	if timed {
		narrow = all.during(when)
	}
	if err := s.narrow(narrow); err != nil {
		return nil, err
	}
	turns, err := s.editors(r, rest)
	if err != nil {
		return nil, err
	}
	// The edits of a busy file leave some room for what else was said of it.
	first := min(len(turns), found.limit-found.limit/3)
	found.take(turns[:first]...)
	switch topic := topicOf(rest); {
	case timed && len(topic.words) > 0:
		err = s.find(found, topic)
	case timed:
		err, found.exact = s.browse(found), true
	case len(plain.words) == 0:
		err = s.browse(found)
	}
	if timed && err == nil {
		err = s.narrow(all)
	}
	if len(plain.words) > 0 && err == nil {
		err = s.find(found, plain)
	}
	if err != nil {
		return nil, err
	}
	found.take(turns[first:]...)
	hits := found.hits()
	return hits, r.place(hits)
}

// scope gives what a request leaves of the record, and its query without the session that it names.
func (r *reader) scope() (typed string, sc scope, err error) {
	if typed = r.request.Query; !r.request.Since.IsZero() {
		sc = sc.during(period{from: r.request.Since})
	}
	if r.request.Within != "" {
		sc.threads, err = threadsOf(r.tx, r.request.Within)
	} else if id, rest := sessionIn(typed); id != "" {
		if sc.threads, err = threadsOf(r.tx, id); errors.Is(err, session.ErrUnknown) {
			return typed, sc, nil // they are words like any others
		}
		typed = rest
	}
	return typed, sc, err
}

// widest ends the search for current results among ever more history and repeats.
const widest = 64

// find adds the best matches of some words, while there is room.
func (s shelf) find(found *results, q query) error {
	found.query = q
	for width := 1 + found.limit/seedLimit; !found.full(); width *= 8 {
		pool, err := s.gather(q, width)
		if err == nil {
			err = found.choose(pool.rank(q, float64(s[0].Terms)/float64(s[0].Pieces)))
		}
		if err != nil || !pool.partial || width >= widest {
			return err
		}
	}
	return nil
}

// Browsing reads so many turns, and takes one with fewer terms than that for a "go on".
const (
	browseLimit = 5000
	fewestTerms = 4
)

// browse adds what people said in the scope, the newest first. It takes from each session in turn, beginning
// with what that was opened for, so that a long one does not crowd out the rest.
func (s shelf) browse(found *results) error {
	turns, err := s.pieces(`marks & ? ORDER BY second DESC LIMIT ?`, markLeads, browseLimit)
	if err != nil {
		return err
	}
	slices.SortFunc(turns, func(a, b *candidate) int { return cmp.Or(cmp.Compare(a.second, b.second), cmp.Compare(a.id, b.id)) })
	before := map[int64]float64{}
	for _, c := range turns {
		if c.score = browseLimit; c.part == 0 && c.length >= fewestTerms {
			c.score = before[c.thread]
			before[c.thread]++
		}
	}
	slices.Reverse(turns)
	slices.SortStableFunc(turns, func(a, b *candidate) int { return cmp.Compare(a.score, b.score) })
	found.query = query{}
	err = found.choose(turns)
	slices.SortStableFunc(found.current, func(a, b Hit) int { return cmp.Compare(b.at, a.at) })
	return err
}

// results collects hits. The same words of the same kind and author are one hit.
type results struct {
	*reader
	limit         int
	exact         bool // a hit must have every word of the query
	current, past []Hit

	done     map[int64]bool   // pieces
	wordings map[int64]bool   // of the hits, by which their repeats are known unread
	repeats  map[repeat][]Hit // each time that a hit's words were found
}

type repeat struct {
	kind                    Kind
	words, who, status, own string
}

func (h Hit) repeat() repeat {
	same := repeat{kind: h.Kind, words: wording(h.Text), who: string(h.Author) + h.Teammate, status: string(h.Status)}
	switch {
	case h.Kind == Passage || h.Rung == store.Kept:
		same.own = h.ID
	case h.Kind == Turn && h.Author == record.Observed:
		same.own = h.Speaker
	case h.Kind == Prompt || h.Kind == Reply: // a session may be both hooked and imported
		same.kind = Turn
	}
	return same
}

func (f *results) full() bool { return len(f.current) >= f.limit }

// choose reads candidates until it has enough that are current, and then only their repeats.
func (f *results) choose(ranked []*candidate) (err error) {
	if f.done == nil {
		f.done, f.wordings = map[int64]bool{}, map[int64]bool{}
	}
	// Kept items are read first, since their status bears on the others'.
	early := map[*candidate]Hit{}
	for _, c := range ranked {
		if c.marks&markKept != 0 && !f.done[c.id] {
			if early[c], err = f.read(c); err != nil {
				return err
			}
		}
	}
	for _, c := range ranked {
		if f.done[c.id] || f.full() && !f.wordings[c.wording] {
			continue
		}
		hit, known := early[c]
		if !known {
			if hit, err = f.read(c); err != nil {
				return err
			}
		}
		if f.done[c.id] = true; !f.explained[hit.Event] && (!f.exact || f.query.count(hit.Text) == float64(len(f.query.words))) {
			f.wordings[c.wording] = true
			f.take(hit)
		}
	}
	return nil
}

func (f *results) take(hits ...Hit) {
	if f.repeats == nil {
		f.repeats = map[repeat][]Hit{}
	}
	for _, hit := range hits {
		same := hit.repeat()
		earlier := f.repeats[same]
		again := func(other Hit) bool {
			return other.Event == hit.Event || other.session == hit.session && other.Kind != hit.Kind
		}
		// A candidate, or a passage of a turn that led to an edit, adds nothing to the words themselves.
		shown := func(other Hit) bool {
			return other.Event == hit.Event && other.Edited+hit.Edited != "" ||
				hit.Rung == store.Proposed && other.Rung != store.Said && other.Rung != store.Proposed && wording(other.Text) == same.words
		}
		switch {
		case hit.Status == store.Hidden || slices.ContainsFunc(earlier, again) || slices.ContainsFunc(f.current, shown):
			continue
		case len(earlier) > 0:
		case hit.Status == store.Current:
			f.current = append(f.current, hit)
		case f.request.History:
			f.past = append(f.past, hit)
		}
		f.repeats[same] = append(earlier, hit)
	}
}

// hits gives what is current and then the rest, each with the count of its repeats.
func (f *results) hits() []Hit {
	hits := append(f.current, f.past...) //nolint:gocritic // nothing is taken afterwards
	hits = hits[:min(len(hits), f.limit)]
	for i := range hits {
		repeats, sessions := f.repeats[hits[i].repeat()], map[string]bool{}
		for _, h := range repeats {
			if h.Session != "" {
				sessions[h.Session] = true
			}
		}
		hits[i].Count, hits[i].Sessions = len(repeats), len(sessions)
	}
	return hits
}

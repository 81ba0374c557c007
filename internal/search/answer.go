package search

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/session"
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
	case len(turns) > 0 && len(r.query.words) == 0: // only a file is asked about, so the rest must name it too
		plain, found.exact = topicOf(typed), true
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
		if err != nil {
			return err
		}
		ranked := pool.rank(q, float64(s[0].Terms)/float64(s[0].Pieces))
		if found.exact {
			ranked = slices.DeleteFunc(ranked, func(c *candidate) bool { return bits.OnesCount32(c.words) < len(q.words) })
		}
		if err = found.choose(ranked); err != nil || !pool.partial || found.exact || width >= widest {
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

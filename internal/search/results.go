package search

import (
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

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
		told := hit.Kind == Edit && f.explained[hit.Text]
		if f.done[c.id] = true; !told {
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
		// Nor does a second passage of a summary, which says everything several times.
		shown := func(other Hit) bool {
			return other.Event == hit.Event && (other.Edited+hit.Edited != "" || hit.Kind == "summary") ||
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
		if said := slices.DeleteFunc(slices.Clone(repeats), func(h Hit) bool { return h.copied }); len(said) > 0 {
			repeats = said
		} else {
			repeats = hits[i : i+1]
		}
		for _, h := range repeats {
			if h.Session != "" {
				sessions[h.Session] = true
			}
		}
		hits[i].Count, hits[i].Sessions = len(repeats), len(sessions)
	}
	return hits
}

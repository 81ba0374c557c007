// Package search finds anything on the record by its words.
//
// Its index is a file that can be thrown away: it gives positions in the record,
// and every text and status is read from there. Hooks never touch it.
//
// Start at [Find]. What is found of an event is for its [store.Kind] to say. Context packs
// (pack.go) and the outputs that are made from them (output.go) are here too.
package search

import (
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// UsualLimit is how many results a search gives unless told otherwise.
const UsualLimit = 10

// Request is one search.
type Request struct {
	Query   string
	Limit   int
	History bool   // add what is no longer current, after the rest
	Model   bool   // a model reads the answer, so entries that are held back stay out
	Session string // the host's id of that model's session
}

// Hit is one turn, passage or item.
type Hit struct {
	ID       string        `json:"id"`
	Ref      string        `json:"ref"` // what its author calls it: a turn's id, PATH:LINE, a key or a title
	Kind     Kind          `json:"kind"`
	Text     string        `json:"text"`
	Source   string        `json:"source"`
	Rung     store.Rung    `json:"rung"`
	Author   record.Author `json:"author"`
	Teammate string        `json:"teammate,omitempty"`
	Status   store.Status  `json:"status"`
	Speaker  string        `json:"speaker,omitempty"`
	Pasted   bool          `json:"pasted,omitempty"` // the prompt holds text that the user did not write
	Line     int           `json:"line,omitempty"`
	Time     string        `json:"time"`
	Event    string        `json:"event"`
}

// Find gives the best hits first. It brings the index up to date where it can write.
func Find(p *store.Project, request Request) ([]Hit, error) {
	q := parse(request.Query)
	if len(q.words) == 0 || !p.Record.Exists() {
		return []Hit{}, nil
	}
	hits, err := findIn(p, request, q, fileAlone)
	if errors.Is(err, errIndex) && useless(err) {
		_ = Reset(p) // if the file stays, it is passed over below
	}
	if errors.Is(err, errBehind) || errors.Is(err, errStale) || errors.Is(err, errIndex) {
		_ = Refresh(p) // whatever it could not write is indexed in memory
		hits, err = findIn(p, request, q, fileAndTail)
	}
	if errors.Is(err, errIndex) && useless(err) {
		_ = Reset(p)
	}
	if errors.Is(err, errStale) || errors.Is(err, errIndex) {
		return findIn(p, request, q, memoryAlone)
	}
	return hits, err
}

// reach says which indexes a search uses.
type reach int

const (
	fileAlone reach = iota
	fileAndTail
	memoryAlone
)

var errBehind = errors.New("the search index is behind the record")

func findIn(p *store.Project, request Request, q query, use reach) (hits []Hit, err error) {
	file := &index{}
	var indexes shelf
	if use != memoryAlone {
		if file, err = openIndex(p.Record, false); err != nil {
			return nil, err
		}
		defer file.close()
		indexes = shelf{file}
	}
	err = p.Record.Read(func(tx *record.Tx) error {
		switch behind, err := file.behind(tx); {
		case err != nil:
			return err
		case behind > 0 && use == fileAlone:
			return errBehind
		case behind > 0 || use == memoryAlone:
			tail, err := inMemory(tx, p.Features, file.progress)
			if err != nil {
				return err
			}
			defer tail.close()
			indexes = slices.Insert(indexes, 0, tail)
		}
		hits, err = indexes.find(&reader{
			tx: tx, project: p, request: request, query: q,
			sessions: map[string]conversation{}, withdrawn: map[string][]memory.Withdrawal{},
		})
		return err
	})
	return hits, err
}

// widest ends the search for current results among ever more history and repeats.
const widest = 64

func (s shelf) find(r *reader) ([]Hit, error) {
	limit := int(min(int64(r.request.Limit), s[0].Pieces))
	for width := 1 + limit/seedLimit; ; width *= 8 {
		pool, err := s.gather(r.query, width)
		if err != nil {
			return nil, err
		}
		current, past, err := r.choose(pool.rank(r.query, float64(s[0].Terms)/float64(s[0].Pieces)), limit)
		if err != nil {
			return nil, err
		}
		if len(current) == limit || !pool.partial || width >= widest {
			return append(current, past[:min(len(past), limit-len(current))]...), nil
		}
	}
}

// choose reads candidates until it has enough that are current. The same words of the same kind count once, except in a turn.
func (r *reader) choose(ranked []*candidate, limit int) (current, past []Hit, err error) {
	// Kept items are read first, since their status bears on the others'.
	early := map[*candidate]Hit{}
	for _, c := range ranked {
		if c.marks&markKept != 0 {
			if early[c], err = r.read(c); err != nil {
				return nil, nil, err
			}
		}
	}
	current, seen := []Hit{}, map[Hit]bool{}
	for _, c := range ranked {
		if len(current) == limit {
			break
		}
		hit, known := early[c]
		if !known {
			if hit, err = r.read(c); err != nil {
				return nil, nil, err
			}
		}
		same := Hit{Kind: hit.Kind, Text: hit.Text, Author: hit.Author, Status: hit.Status}
		if hit.Kind == Turn || hit.Kind == Passage || hit.Rung == store.Kept {
			same.ID = hit.ID
		}
		switch {
		case seen[same] || hit.Status == store.Hidden:
		case hit.Status == store.Current:
			current = append(current, hit)
		case r.request.History:
			past = append(past, hit)
		}
		seen[same] = true
	}
	return current, past, nil
}

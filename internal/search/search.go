// Package search finds anything on the record by its words.
//
// Its index is a file that can be thrown away: it gives positions in the record,
// and every text and status is read from there. Hooks never touch it.
//
// Start at [Find], and then answer.go. What is found of an event is for its [store.Kind] to say. Context packs
// (pack.go) and the outputs that are made from them (output.go) are here too.
package search

import (
	"errors"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// UsualLimit is how many results a search gives unless told otherwise.
const UsualLimit = 10

// Request is one search.
type Request struct {
	Query   string // it may be empty with Since or Within
	Limit   int
	History bool      // add what is no longer current, after the rest
	Since   time.Time // leave out what is older
	Within  string    // the id of the one session to search, or the start of it

	Model   bool   // a model reads the answer, so candidates and the entries that are held back stay out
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
	Disputed string        `json:"disputed,omitempty"` // what it disagrees with
	Speaker  string        `json:"speaker,omitempty"`
	Pasted   bool          `json:"pasted,omitempty"` // the prompt holds text that the user did not write
	Line     int           `json:"line,omitempty"`
	Time     string        `json:"time"`
	Event    string        `json:"event"`

	Session  string `json:"session,omitempty"` // its id
	Title    string `json:"session_title,omitempty"`
	Turn     string `json:"turn,omitempty"`     // t3 in a session of the hooks, or the id that an imported file gave it
	Edited   string `json:"edited,omitempty"`   // the file of the query that this turn led to editing
	Count    int    `json:"count"`              // of the times that these words were found
	Sessions int    `json:"sessions,omitempty"` // and of the sessions that they were in

	Part int `json:"-"` // which passage of its text it is, from 1, or 0 for all; for [Reread]

	noun    string
	session string // its subject
	at      record.Time
	turn    int
	copied  bool
}

// Find gives the best hits first. It brings the index up to date where it can write.
func Find(p *store.Project, request Request) ([]Hit, error) {
	if !p.Record.Exists() || len(prose.Terms(request.Query)) == 0 && request.Within == "" && request.Since.IsZero() {
		return []Hit{}, nil
	}
	hits, err := findIn(p, request, fileAlone)
	if errors.Is(err, errIndex) && useless(err) {
		_ = Reset(p) // if the file stays, it is passed over below
	}
	if errors.Is(err, errBehind) || errors.Is(err, errStale) || errors.Is(err, errIndex) {
		_ = Refresh(p) // whatever it could not write is indexed in memory
		hits, err = findIn(p, request, fileAndTail)
	}
	if errors.Is(err, errIndex) && useless(err) {
		_ = Reset(p)
	}
	if errors.Is(err, errStale) || errors.Is(err, errIndex) {
		return findIn(p, request, memoryAlone)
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

func findIn(p *store.Project, request Request, use reach) (hits []Hit, err error) {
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
		hits, err = indexes.answer(newReader(tx, p, request))
		return err
	})
	return hits, err
}

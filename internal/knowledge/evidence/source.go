// Package evidence keeps documents as sources: their text on the record, and a copy of their bytes.
//
// Start at [Ingest], which reads each file (read.go) and writes it in short turns (store.go).
package evidence

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a source. KindAdd follows the passages and
// makes them a source; KindBegin goes before those that take several writes.
const (
	KindBegin   record.Kind = "source.begin"
	KindAdd     record.Kind = "source.add"
	KindPassage record.Kind = "source.passage"
)

// File is the body of [KindAdd] and [KindBegin].
type File struct {
	Path     string `json:"path"`   // within the worktree, or absolute
	Digest   string `json:"digest"` // SHA-256 of the bytes that are kept
	Size     int64  `json:"size"`
	Redacted bool   `json:"redacted,omitempty"`
	Output   bool   `json:"output,omitempty"` // it was generated
}

// Passage is the body of [KindPassage]. In order, a source's passages are its whole text.
type Passage struct {
	Text    string `json:"text"`
	Line    int    `json:"line"`
	Heading string `json:"heading,omitempty"`
	End     int    `json:"end"` // bytes into the text, so that a write cut short can go on
}

// Source is one version of one document.
type Source struct {
	ID string `json:"id"`
	File
	Time  record.Time `json:"time"`
	Event string      `json:"event"`
}

// View keeps sources by path and digest.
var View = &record.View[Source]{
	Name: "source", Kinds: []record.Kind{KindAdd},
	Fold: func(s *Source, e record.Event) error {
		*s = Source{ID: e.Subject, Time: e.Time, Event: e.ID()}
		return e.Decode(&s.File)
	},
	Place: func(s *Source) record.Place { return record.Place{Scope: s.Path, Name: s.Digest, Rank: int64(s.Time)} },
}

// Unfinished keeps, by path and digest, the sources whose passages are not all in.
var Unfinished = &record.View[Source]{
	Name: "source.unfinished", Kinds: []record.Kind{KindBegin, KindAdd},
	Fold: func(s *Source, e record.Event) error {
		*s = (Source{})
		if e.Kind == KindAdd {
			return nil
		}
		return View.Fold(s, e)
	},
	Place: View.Place,
}

// Find takes a source's id, or its start.
func Find(tx *record.Tx, id string) (*Source, error) {
	s, err := View.ByPrefix(tx, id)
	if err == nil && (s == nil || s.Digest == "") {
		near := cmp.Or(View.Suggest(tx, id, func(s *Source) string { return s.ID }), View.Suggest(tx, id, func(s *Source) string { return s.Path }))
		err = fmt.Errorf("there is no source %q%s; `holdfast ingest PATH` adds one and prints its id", id, near)
	}
	return s, err
}

// Text is the source as it reads: UTF-8, with line feeds.
func (s *Source) Text(tx *record.Tx) (string, error) {
	events, err := tx.Events(record.Filter{Subject: s.ID, Kinds: []record.Kind{KindPassage}})
	var b strings.Builder
	for _, e := range events {
		var p Passage
		if err := e.Decode(&p); err != nil {
			return "", err
		}
		b.WriteString(p.Text)
	}
	return b.String(), err
}

// Resolve is [Find] that also takes the path of a file, for its latest version.
func Resolve(tx *record.Tx, place store.Place, name string) (*Source, error) {
	if absolute, err := filepath.Abs(name); err == nil {
		path, _ := place.Relative(absolute)
		if versions, err := View.In(tx, path, 1); err != nil || len(versions) > 0 {
			return cmp.Or(versions...), err
		}
		// A copy of a source under another name is that source.
		if digest := disk.Digest(absolute, Limit); digest != "" {
			if twins, err := View.Select(tx, record.Named(digest)); err != nil || len(twins) > 0 {
				return cmp.Or(twins...), err
			}
		}
	}
	return Find(tx, name)
}

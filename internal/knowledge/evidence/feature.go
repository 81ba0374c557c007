package evidence

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares sources.
var Feature = &store.Feature{
	Noun:  "source",
	Views: []record.Projection{View, Unfinished},
	Kinds: []store.Kind{
		{Name: KindBegin},
		{Name: KindPassage, Noun: "passage", Texts: []string{"text"}, Continues: true, Search: searchPassage, Stands: passageStands},
		{Name: KindAdd, Founds: true},
	},
	Describe: describeSource,
	Locate:   locateSource,
	Starting: store.StartingIn(View, func(s *Source) string { return s.ID }),
	Older:    olderVersions,
	Digest:   sourceDigest,
	Scrub:    scrub,
}

func searchPassage(e record.Event, p *store.Piece) error {
	var body Passage
	err := e.Decode(&body)
	p.Kind, p.Text, p.Name, p.Line, p.ID = "passage", body.Text, body.Heading, body.Line, e.Subject
	return err
}

func passageStands(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	s, err := View.Get(tx, p.Subject)
	if s == nil || s.Digest == "" {
		p.Status = store.Hidden
		return err
	}
	p.Source, p.Ref = s.Path, fmt.Sprint(s.Path, ":", p.Line)
	latest, err := View.In(tx, s.Path, 1)
	if len(latest) > 0 && latest[0].ID != s.ID {
		p.Status = store.Superseded
	}
	return err
}

func describeSource(tx *record.Tx, e record.Event) (store.Thing, error) {
	s, err := View.Get(tx, e.Subject)
	if s == nil {
		return store.Thing{}, err
	}
	return store.Thing{Noun: "source", Name: s.Path, Event: s.Event}, nil
}

func locateSource(tx *record.Tx, e record.Event) (*store.Location, error) {
	s, err := View.Get(tx, e.Subject)
	if s == nil || s.Digest == "" {
		return nil, err
	}
	return &store.Location{Source: s.ID}, nil
}

func sourceDigest(tx *record.Tx, e record.Event) (string, error) {
	s, err := View.Get(tx, e.Subject)
	if s == nil {
		return "", err
	}
	return s.Digest, nil
}

func olderVersions(tx *record.Tx, id string) (ids []string, err error) {
	s, err := View.Get(tx, id)
	if s == nil || s.Path == "" {
		return nil, err
	}
	versions, err := View.In(tx, s.Path, record.All)
	for _, version := range versions {
		if version.Time < s.Time {
			ids = append(ids, version.ID)
		}
	}
	return ids, err
}

// scrub removes the copies of purged sources, and those with the text that a killed ingest left without a source.
func scrub(p *store.Project, purged *store.Tombstones, holds func(string) bool) error {
	return p.Record.Read(func(tx *record.Tx) (failure error) {
		for _, path := range disk.Below(BlobDir(p.Place)) {
			owners, err := View.Select(tx, record.Named(filepath.Base(path)))
			if err == nil && (purged.BlocksDigest(filepath.Base(path)) || len(owners) == 0 && holds(path)) {
				err = disk.Remove(path)
			}
			failure = errors.Join(failure, err)
		}
		return failure
	})
}

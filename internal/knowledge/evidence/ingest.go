package evidence

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Outcome says what taking in a file did.
type Outcome string

// The states.
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated" // a new version
	Unchanged Outcome = "unchanged"
	Duplicate Outcome = "duplicate" // a source of another name has these bytes
)

// Taken is a file that is a source now.
type Taken struct {
	ID string `json:"id"`
	File
	State Outcome `json:"state"`
}

// Left is a file that was not taken in.
type Left struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Ingested is what became of each file.
type Ingested struct {
	Sources []Taken `json:"sources"`
	Refused []Left  `json:"refused"` // named, or with a secret
	Skipped []Left  `json:"skipped"` // found in a folder, or purged
}

type run struct {
	Ingested
	p      *store.Project
	by     record.Author
	mask   bool
	purged *store.Tombstones
	rested time.Time
}

// Ingest takes in files and folders. One that is refused does not stop the rest.
func Ingest(p *store.Project, by record.Author, paths []string, mask bool) (Ingested, error) {
	purged, err := store.ReadTombstones(p.Record)
	r := run{Ingested: Ingested{[]Taken{}, []Left{}, []Left{}}, p: p, by: by, mask: mask, purged: purged, rested: time.Now()}
	for _, name := range paths {
		if err == nil {
			err = r.named(name)
		}
	}
	return r.Ingested, err
}

// CheckPurged gives [ErrPurged] if storing the document would bring back what was purged.
func (d *Document) CheckPurged(set *store.Tombstones) error {
	blocked := set.BlocksDigest(d.Digest) || set.Blocks(d.Path)
	for at := 0; !blocked && !set.Empty() && at < d.length; at += window {
		text, err := d.stretch(at, window+overlap)
		if err != nil {
			return err
		}
		// A window must not make a whole word of a part of one.
		if at+len(text) < d.length {
			text = text[:breakBefore(text, len(text))]
		}
		if space := strings.IndexAny(text, " \n"); at > 0 && space < overlap/2 {
			text = text[space+1:]
		}
		blocked = set.Blocks(text)
	}
	if blocked {
		return ErrPurged
	}
	return nil
}

func (r *run) named(name string) error {
	if name == "" {
		return errors.New("a path is empty; name a file or a folder")
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return r.folder(name, store.Real(path))
	}
	return r.file(name, path, true)
}

func (r *run) folder(name, dir string) error {
	tree := disk.Tree{Root: dir}
	if place, err := store.FindPlace(dir); err == nil && place.GitDir != "" {
		tree = place.Tree()
	} else if within(r.p.Root, dir) {
		tree.Root = r.p.Root
	}
	var files []disk.Listed
	err := tree.Walk(dir, func(f disk.Listed) error {
		if !within(r.p.Store, filepath.Join(tree.Root, f.Path)) {
			files = append(files, f)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = errors.New("it has no files that git would not ignore; name an ignored file itself to take it in")
	}
	if err != nil {
		r.Refused = append(r.Refused, Left{name, err.Error()})
	}
	for _, f := range files {
		path := filepath.Join(tree.Root, f.Path)
		shown := filepath.Join(name, strings.TrimPrefix(path, dir))
		// What a link inside the folder leads to is read under its own name, unless it is ignored.
		if f.Mode&fs.ModeSymlink != 0 {
			if !within(dir, store.Real(path)) {
				r.Skipped = append(r.Skipped, Left{shown, "it is a link that leaves the folder; name it to take it in"})
			}
		} else if err := r.file(shown, path, false); err != nil {
			return err
		}
	}
	return nil
}

func within(dir, path string) bool {
	_, inside := store.Under(dir, path)
	return inside
}

// file returns only the errors of the store.
func (r *run) file(shown, path string, named bool) error {
	d, err := ReadDocument(r.p.Place, path, r.mask)
	if err == nil {
		defer d.Close()
		err = d.CheckPurged(r.purged)
	}
	if err != nil {
		r.leave(shown, err, named && !errors.Is(err, ErrPurged))
		return nil
	}
	// A flush for each file of a folder would cost more than the repeat after a power cut.
	durability := record.Quick
	if named {
		durability = record.Durable
	}
	w := Writer{Document: d, Project: r.p, By: r.by}
	if err := w.Finish(durability); err != nil {
		return fmt.Errorf("%s was not taken in, and a repeat goes on from there: %w", shown, err)
	}
	r.Sources = append(r.Sources, Taken{w.ID, w.File, w.State})
	if time.Since(r.rested) > turn {
		time.Sleep(pause)
		r.rested = time.Now()
	}
	return nil
}

func (r *run) leave(shown string, cause error, named bool) {
	left, secret := Left{shown, cause.Error()}, errors.Is(cause, ErrSecret)
	if secret {
		left.Reason += "; take it out, or pass --redact to keep a redacted copy"
	}
	if named || secret {
		r.Refused = append(r.Refused, left)
	} else {
		r.Skipped = append(r.Skipped, left)
	}
}

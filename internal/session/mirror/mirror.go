// Package mirror keeps views of the record as files in the workspace, for
// tools that only read files. Whatever else it finds in such a file goes on the
// record first, and stays in the file until a person takes it out.
package mirror

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// StateFile is the path of the session state, within a worktree.
const StateFile = "SESSION-STATE.md"

// NotesFile is the path of one day's notes.
func NotesFile(day time.Time) string { return "memory/" + day.Format(time.DateOnly) + ".md" }

// Owns reports whether a path within a worktree is one of ours.
func Owns(path string) bool {
	if day, found := strings.CutPrefix(path, "memory/"); found {
		_, err := time.Parse(time.DateOnly+".md", day)
		return err == nil
	}
	return path == StateFile
}

// KindTake records what a file held that holdfast did not write. Anyone may
// have written it, so it is observed, not the user's.
const KindTake record.Kind = "file.take"

// Taken is the body of [KindTake], and a file's state.
type Taken struct {
	Worktree string `json:"worktree"`
	Path     string `json:"path"`
	Text     string `json:"text"`
}

type file struct {
	Subject string `json:"subject"`
	Taken
}

// View keeps the latest text that was taken in from each file.
var View = &record.View[file]{
	Name: "file", Kinds: []record.Kind{KindTake},
	Fold: func(f *file, e record.Event) error {
		*f = file{Subject: e.Subject}
		return e.Decode(&f.Taken)
	},
	Place: func(f *file) record.Place { return record.Place{Scope: f.Worktree, Name: f.Path} },
}

// ByHand returns what a file now holds that holdfast did not write, without secrets or
// purged text. It changes nothing. Of a file that cannot be read, it gives what was last taken in.
func ByHand(tx *record.Tx, place store.Place, path string) (string, error) {
	if full := filepath.Join(place.Root, filepath.FromSlash(path)); mayHold(place, full) == nil {
		// The copy is read on both sides, since a hook may be replacing the file.
		before, _ := os.ReadFile(CopyOf(place, path))
		if found, err := prose.ReadFile(full, 2*takenLimit); err == nil {
			after, _ := os.ReadFile(CopyOf(place, path))
			if found = foreign(found, string(before)+string(after)); found == "" {
				return "", nil
			}
			purged, err := store.LoadTombstones(tx)
			return purged.Without(mask.Text(found)), err
		}
	}
	f, err := View.Find(tx, place.Worktree, path)
	if f == nil {
		return "", err
	}
	return f.Text, err
}

// mayHold refuses a link to a file that is none of ours. A cloned repository can bring one that points at anything.
func mayHold(place store.Place, full string) error {
	if target, inside := place.Relative(full); !inside || filepath.Ext(target) != ".md" {
		return fmt.Errorf("it is a link to %s; holdfast writes only Markdown files within the worktree", target)
	}
	return nil
}

const (
	takenHeading = "## Added by hand"
	takenLimit   = 256 << 10
)

// Compose is a file's content: the view, then what was taken in.
func Compose(view, taken string) string {
	if taken == "" {
		return view
	}
	return view + "\n" + takenHeading + "\n\n" + taken + "\n"
}

// Write brings one file up to date with its view, and returns its content.
func Write(p *store.Project, path, view string) (content string, err error) {
	// A copy of the view as last written tells our lines from anyone else's.
	copyPath := CopyOf(p.Place, path)
	if err := os.MkdirAll(filepath.Dir(copyPath), 0o700); err != nil {
		return "", err
	}
	lock, err := lockedfile.OpenFile(filepath.Join(CopiesDir(p.Place), "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	for range 3 {
		if content, err = write(p, path, view, copyPath); !errors.Is(err, disk.ErrChanged) {
			break
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s was left as it is: %w", path, err)
	}
	return content, nil
}

// CopiesDir holds the views as they were last written.
func CopiesDir(place store.Place) string { return filepath.Join(place.Store, "written") }

// CopyOf is the place in [CopiesDir] of one file of a worktree.
func CopyOf(place store.Place, path string) string {
	name := sha256.Sum256([]byte(place.Worktree + "\x00" + path))
	return filepath.Join(CopiesDir(place), fmt.Sprintf("%x", name[:8]))
}

func write(p *store.Project, path, view, copyPath string) (string, error) {
	full := filepath.Join(p.Root, filepath.FromSlash(path))
	f, err := disk.Read(full)
	if err != nil {
		return "", err
	}
	if err := mayHold(p.Place, f.Target); err != nil {
		return "", err
	}
	found, err := prose.Decode(f.Data)
	if err != nil {
		return "", fmt.Errorf("%w, or move it away", err)
	}
	last, _ := os.ReadFile(copyPath) // with no copy, every line is someone else's
	taken, err := take(p, path, foreign(found, string(last)+view), f.Exists)
	if err != nil {
		return "", err
	}
	content := Compose(view, taken)
	if content == found && string(last) == view {
		return content, nil
	} else if content == found {
		return content, disk.Write(copyPath, []byte(view))
	}
	data := content
	if strings.Contains(string(f.Data), "\r\n") {
		data = strings.ReplaceAll(content, "\n", "\r\n")
	}
	// Until the file is replaced, the lines of both views are ours.
	if err := disk.Write(copyPath, append(last, view...)); err != nil {
		return "", err
	}
	if err := disk.Commit([]disk.Change{{File: f, After: []byte(data)}}); err != nil {
		return "", err
	}
	return content, disk.Write(copyPath, []byte(view))
}

// take puts a file's foreign text on the record if it is new, and returns the
// text to keep in the file. A file that was deleted gets back what it had.
func take(p *store.Project, path, found string, exists bool) (string, error) {
	if len(found) > takenLimit {
		return "", errors.New("it is over the limit of 256 KiB for a file that is taken in; move it away")
	}
	if secrets := mask.Find(found); len(secrets) > 0 {
		return "", fmt.Errorf("it holds a secret (%s), which holdfast can neither store nor drop; take that out", secrets[0].Kind)
	}
	var known *file
	var purged *store.Tombstones
	err := p.Record.Read(func(tx *record.Tx) (err error) {
		if known, err = View.Find(tx, p.Worktree, path); err == nil && found != "" {
			purged, err = store.LoadTombstones(tx)
		}
		return err
	})
	if known == nil {
		known = &file{Subject: record.NewSubject('f')}
	}
	if err != nil || !exists {
		return known.Text, err
	}
	if path == StateFile {
		found = withOneTask(found, known.Text, p.Record.Now())
	}
	// What was purged and is in the file again stays there, and off the record.
	allowed := purged.Without(found)
	if allowed == known.Text {
		return found, nil
	}
	return found, p.Record.Write(record.Durable, func(tx *record.Tx) error {
		_, err := tx.Append(record.Draft{Kind: KindTake, Author: record.Observed, Subject: known.Subject, Body: Taken{p.Worktree, path, allowed}})
		return err
	})
}

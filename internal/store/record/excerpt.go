package record

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Excerpt is a small file beside the record with a part of its views, for a reader that must not need the database.
//
// Its first line has a checksum of the rest, and a stamp: a digest of the sizes and times of the database's files.
// Each write stamps it after its commit, and holds the file's lock from before. So whatever changes the record and
// not the excerpt, be it a kill, a power cut or a restored copy, shows as a wrong stamp, and nothing needs a flush.
type Excerpt struct {
	Name string
	// Version must be raised when the text that Update gives would differ.
	Version int
	// Update runs at the end of each write, and gives the text that follows from the old one. That may be empty.
	Update func(tx *Tx, old []byte, changes Changes) ([]byte, error)
}

// Changes is what a write did to the views.
type Changes struct {
	States []Change
	All    bool // anything else may have changed too
}

// Change is one state that an event has moved on.
type Change struct {
	View, Subject string
	Old, New      Place
}

// changeLimit bounds the memory of a bulk write.
const changeLimit = 1000

// Note passes a change to the excerpt's Update. Each append does so by itself.
func (tx *Tx) Note(c Change) {
	if len(tx.changes.States) < changeLimit {
		tx.changes.States = append(tx.changes.States, c)
	} else {
		tx.changes.All = true
	}
}

// Excerpt gives the text that some changes make of an empty excerpt, and leaves the file alone.
func (tx *Tx) Excerpt(changes Changes) ([]byte, error) {
	return tx.store.Excerpt.Update(tx, nil, changes)
}

const (
	sumSize     = 17 // with its separator
	headingSize = 2 * sumSize
)

func sum(data []byte, separator byte) []byte {
	h := fnv.New64a()
	_, _ = h.Write(data) // it never fails
	return fmt.Appendf(nil, "%016x%c", h.Sum64(), separator)
}

func (s *Store) stamp() []byte {
	facts := fmt.Appendln(nil, s.Excerpt.Version)
	for _, path := range []string{s.file(), s.file() + "-wal"} {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 { // a reader makes an empty log
			facts = fmt.Appendln(facts, info.Size(), info.ModTime().UnixNano())
		}
	}
	return sum(facts, ' ')
}

func (s *Store) excerptPath() string { return filepath.Join(s.Dir, s.Excerpt.Name) }

// ReadExcerpt gives the excerpt's text, or nil if it is missing or torn. It takes no lock and opens no database.
// A text that is not current is the last that was known, and the next write renews it.
func (s *Store) ReadExcerpt() (text []byte, current bool) {
	if s.Excerpt == nil {
		return nil, false
	}
	data, _ := os.ReadFile(s.excerptPath()) // an unreadable one is as good as missing
	text, current = s.checkExcerpt(data)
	return text, current && s.rehearsal == nil
}

func (s *Store) checkExcerpt(data []byte) (text []byte, current bool) {
	if len(data) < headingSize {
		return nil, false
	}
	if text = bytes.TrimRight(data[headingSize:], " "); !bytes.Equal(data[sumSize:headingSize], sum(text, '\n')) {
		return nil, false
	}
	return text, bytes.Equal(data[:sumSize], s.stamp())
}

// heldExcerpt is the excerpt under its lock. Nil stands for one that cannot be kept, whose stamp the next commit outdates.
type heldExcerpt struct {
	store   *Store
	file    *lockedfile.File
	size    int
	text    []byte
	current bool
}

func (s *Store) holdExcerpt(flag int) *heldExcerpt {
	if s.Excerpt == nil || s.name != "" {
		return nil
	}
	file, err := lockedfile.OpenFile(s.excerptPath(), os.O_RDWR|flag, 0o600)
	if err != nil {
		return nil
	}
	data := bytes.NewBuffer(make([]byte, 0, 8<<10))
	_, _ = io.Copy(data, file) // what is cut short fails its checksum
	h := &heldExcerpt{store: s, file: file, size: data.Len()}
	h.text, h.current = s.checkExcerpt(data.Bytes())
	return h
}

// excerptIsCurrent is asked under the write lock, where the last writer may have yet to stamp.
func (s *Store) excerptIsCurrent() bool {
	h := s.holdExcerpt(0)
	defer h.release()
	return h != nil && h.current
}

// stage puts the new text in the file before the commit, with no stamp.
func (h *heldExcerpt) stage(tx *Tx) {
	if h == nil {
		return
	}
	tx.changes.All = tx.changes.All || h.text == nil
	text, err := h.store.Excerpt.Update(tx, h.text, tx.changes)
	if h.current = err == nil; h.current && h.text != nil && bytes.Equal(text, h.text) || err != nil && tx.erased == 0 {
		return
	}
	if err == nil {
		// Padding over the old text makes it one write, which a kill cannot split.
		padding := bytes.Repeat([]byte(" "), max(h.size-headingSize-len(text), 0))
		_, err = h.file.WriteAt(bytes.Join([][]byte{sum(nil, ' '), sum(text, '\n'), text, padding}, nil), 0)
	}
	size := headingSize + len(text)
	if h.current = err == nil; !h.current {
		size = 0 // it may hold what was erased
	}
	if size < h.size {
		_ = h.file.Truncate(int64(size))
	}
}

// vouch stamps a text that was current, for the database's files as they are now.
func (h *heldExcerpt) vouch() {
	if h != nil && h.current {
		_, _ = h.file.WriteAt(h.store.stamp(), 0) // without it, a reader asks the database
	}
}

func (h *heldExcerpt) release() {
	if h != nil {
		_ = h.file.Close() // nothing in it is buffered, and a second time does no harm
	}
}

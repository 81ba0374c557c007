package history

import (
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Request says what to import.
type Request struct {
	Paths []string // none for this project's own transcripts
	Hosts []host.Host
	By    record.Author // who asks

	// Progress is called now and then, with the bytes that were read and the bytes in all.
	Progress func(read, total int64, so Report)
}

// Report is what an import did.
type Report struct {
	Files    int `json:"files"`
	Sessions int `json:"sessions"` // that gained a turn
	Turns    int `json:"turns"`    // that are new
	Known    int `json:"known"`    // turns that the record had
	Purged   int `json:"purged"`   // turns left out because they were erased
	Cut      int `json:"cut"`
	Demoted  int `json:"demoted"` // turns that claim to be the user's, in a file that an agent could have written
	Skipped  int `json:"skipped"` // lines that could not be read

	Problems []Problem `json:"problems"` // the first of the skipped lines
	Refused  []Problem `json:"refused"`  // whole files
}

// OK is false if a file was refused, or if there were lines and none could be read.
func (r Report) OK() bool {
	return len(r.Refused) == 0 && (r.Skipped == 0 || r.Turns+r.Known+r.Purged > 0)
}

// Problem is something that could not be read.
type Problem struct {
	Path  string `json:"path"`
	Line  int    `json:"line,omitempty"`
	Cause string `json:"cause"`
}

type importer struct {
	*reading
	p      *store.Project
	gained map[string]bool // by subject
	first  map[string][]*Session
}

// Import stores the turns that the record lacks. What it stored before an error or a kill stays.
func Import(p *store.Project, r Request) (Report, error) {
	im := &importer{reading: newReading(r), p: p, gained: map[string]bool{}}
	err := im.each(func() []input { return own(p.Place, im.archivists) }, func(in input, writer host.Archivist) error {
		if err := newPass(im, in, writer).run(); err != nil {
			return fmt.Errorf("the import stopped in %s, and goes on from there when you run it again: %w", in.path, err)
		}
		return nil
	})
	im.report.Sessions = len(im.gained)
	return im.report, err
}

// trusts reports whether a file may speak for the user. An agent can write any file, and then import it.
func (im *importer) trusts(path string) bool {
	return im.By == record.User ||
		slices.ContainsFunc(im.archivists, func(h host.Archivist) bool {
			return slices.ContainsFunc(h.Archives(store.Home()), func(dir string) bool { return within(dir, path) })
		})
}

// kin lists the imported sessions that begin with one message: a session and its forks.
func (im *importer) kin(tx *record.Tx, first string) ([]*Session, error) {
	if first == "" {
		return nil, nil
	}
	if im.first == nil {
		all, err := View.In(tx, scope, record.All)
		if err != nil {
			return nil, err
		}
		im.first = map[string][]*Session{}
		for _, s := range all {
			im.first[s.First] = append(im.first[s.First], s)
		}
	}
	return im.first[first], nil
}

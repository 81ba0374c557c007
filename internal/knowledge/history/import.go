package history

import (
	"errors"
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

// problemLimit is how many skipped lines a report names.
const problemLimit = 20

type importer struct {
	Request
	p           *store.Project
	archivists  []host.Archivist
	report      Report
	gained      map[string]bool // by subject
	first       map[string][]*Session
	read, total int64
}

// Import stores the turns that the record lacks. What it stored before an error or a kill stays.
func Import(p *store.Project, r Request) (Report, error) {
	im := &importer{Request: r, p: p, gained: map[string]bool{}, report: Report{Problems: []Problem{}, Refused: []Problem{}}}
	for _, h := range r.Hosts {
		if a, ok := h.(host.Archivist); ok {
			im.archivists = append(im.archivists, a)
		}
	}
	inputs, err := named(r.Paths, im.archivists)
	if len(r.Paths) == 0 {
		inputs = own(p.Place, im.archivists)
	}
	for _, in := range inputs {
		im.total += in.info.Size()
	}
	for _, in := range inputs {
		if err = im.file(in); err != nil {
			err = fmt.Errorf("the import stopped in %s, and goes on from there when you run it again: %w", in.path, err)
			break
		}
		im.read += in.info.Size()
	}
	im.report.Sessions = len(im.gained)
	return im.report, err
}

func (im *importer) file(in input) error {
	writer, err := detect(in.path, im.archivists)
	if errors.Is(err, errFormat) && !in.named {
		im.skip(Problem{in.path, 0, err.Error()})
		return nil
	} else if err != nil {
		im.report.Refused = append(im.report.Refused, Problem{in.path, 0, err.Error()})
		return nil
	}
	im.report.Files++
	return newPass(im, in, writer).run()
}

func (im *importer) skip(problem Problem) {
	if im.report.Skipped++; len(im.report.Problems) < problemLimit {
		im.report.Problems = append(im.report.Problems, problem)
	}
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

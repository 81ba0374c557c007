package extract

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Source proposes the rules, decisions and labelled lines of a document, named by id or path.
func Source(p *store.Project, by record.Author, name string) (Result, error) {
	var proposals []candidate.Proposal
	var read int
	err := p.Record.Read(func(tx *record.Tx) error {
		s, err := evidence.Resolve(tx, p.Place, name)
		if err != nil {
			return err
		}
		events, err := tx.Events(record.Filter{Subject: s.ID, Kinds: []record.Kind{evidence.KindPassage}})
		read = len(events)
		var d document
		var joined leadIns
		var found []candidate.Proposal
		var ends []int // of each of them, in the whole document
		for _, e := range events {
			var passage evidence.Passage
			if err := e.Decode(&passage); err != nil {
				return err
			}
			from := d.read
			for _, c := range d.inPassage(passage.Text) {
				joined.add(c)
				ends = append(ends, from+c.End)
				where := fmt.Sprintf("%s:%d", s.Path, passage.Line+strings.Count(passage.Text[:c.Start], "\n"))
				// Whoever ingested it need not have written it.
				found = append(found, c.proposal(e, passage.Text, where, record.Observed))
			}
		}
		for i, proposal := range found {
			if !joined.cover(ends[i]) {
				proposals = append(proposals, proposal)
			}
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	return propose(p, by, proposals, read)
}

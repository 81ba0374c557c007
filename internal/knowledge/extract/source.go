package extract

import (
	"fmt"
	"sort"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Source proposes the rules, decisions and labelled lines of a document, named by id or path.
func Source(p *store.Project, by record.Author, name string) (Result, error) {
	var found []finding
	var read int
	err := p.Record.Read(func(tx *record.Tx) error {
		s, err := evidence.Resolve(tx, p.Place, name)
		if err != nil {
			return err
		}
		events, err := tx.Events(record.Filter{Subject: s.ID, Kinds: []record.Kind{evidence.KindPassage}})
		read = len(events)
		var whole strings.Builder
		starts, lines := make([]int, len(events)), make([]int, len(events)) // of each passage
		copied := map[int]string{}                                          // the passages that are not plain
		for i, e := range events {
			var passage evidence.Passage
			if err := e.Decode(&passage); err != nil {
				return err
			}
			starts[i], lines[i], events[i].Body = whole.Len(), passage.Line, nil
			plain := prose.Plain(passage.Text)
			if whole.WriteString(withoutOurs(plain)); plain != passage.Text {
				copied[i] = passage.Text
			}
		}
		document := whole.String()
		starts = append(starts, len(document))
		for _, c := range inDocument(document) {
			i := sort.SearchInts(starts, c.Start+1) - 1 // the passage that it starts in is its evidence
			where := fmt.Sprintf("%s:%d", s.Path, lines[i]+strings.Count(document[starts[i]:c.Start], "\n"))
			// Whoever ingested it need not have written it.
			proposal := c.proposal(events[i], document, where, record.Observed)
			start, end := c.Start-starts[i], min(c.End, starts[i+1])-starts[i]
			if text, ok := copied[i]; ok {
				start, end = prose.BeforePlain(text, start), prose.BeforePlain(text, end)
			}
			proposal.Evidence[0].Start, proposal.Evidence[0].End = start, end
			found = append(found, finding{Proposal: proposal})
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	return propose(p, by, found, read, true)
}

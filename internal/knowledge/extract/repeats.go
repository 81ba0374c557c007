package extract

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// finding is a claim, with where and when it was made.
type finding struct {
	candidate.Proposal
	needs      int
	at, stored record.Time
	known      bool // it is a candidate already
}

// sift makes one proposal of the findings that say the same, if they are new and were said often enough, or with all in any case.
func sift(tx *record.Tx, found []finding, all bool) (proposals []candidate.Proposal, result Result, err error) {
	known, err := candidate.In(tx, candidate.Pending, candidate.Deferred, candidate.Accepted, candidate.Promoted, candidate.Rejected)
	// The first wording stands for the rest, and the user's scores higher.
	slices.SortStableFunc(found, func(a, b finding) int { return cmp.Compare(b.Score, a.Score) })
	for _, c := range known {
		if c.Type != candidate.Page {
			found = append(found, finding{Proposal: c.Proposal, known: true})
		}
	}
	for _, group := range prose.Restatements(found, func(f finding) string { return f.Text }) {
		if group[0].known {
			continue
		}
		isKnown := slices.ContainsFunc(group, func(f finding) bool { return f.known })
		for _, f := range group { // a candidate that was reworded is known by its first words
			if !isKnown && err == nil {
				var c *candidate.Candidate
				c, err = candidate.Known(tx, f.Text)
				isKnown = c != nil
			}
		}
		p, sessions := merge(group)
		switch {
		case isKnown:
			result.Known++
		case slices.ContainsFunc(group, func(f finding) bool { return f.needs <= max(sessions, 1) }):
			proposals = append(proposals, p)
		case p.Score == scoreInstruction: // said once, it is just a request
		case all:
			proposals = append(proposals, p)
		default:
			result.Left++
		}
	}
	return proposals, result, err
}

// merge also counts the sessions in which the user said it.
func merge(group []finding) (p candidate.Proposal, sessions int) {
	p = group[0].Proposal
	p.Evidence = nil
	sources := map[string]bool{}
	for _, f := range group {
		p.Evidence = append(p.Evidence, f.Evidence...)
		if f.Author == record.User {
			sources[f.Source] = true
		}
	}
	if sessions = len(sources); sessions > 1 && group[0].needs != never {
		p.Score, p.Reasons = max(p.Score, scoreRepeated), append(p.Reasons, fmt.Sprintf("the user said it in %d sessions", sessions))
	}
	return p, sessions
}

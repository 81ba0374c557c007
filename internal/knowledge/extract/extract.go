// Package extract proposes candidates from what was said and from documents.
// It calls no model: it reads labelled lines (labels.go), and statements as
// the prompt capture knows them (statements.go). repeats.go picks those that deserve a person.
package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/prose/harm"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Result is what an extraction proposed.
type Result struct {
	Candidates []candidate.Listed `json:"candidates"` // the new ones, highest score first
	Known      int                `json:"known"`      // wordings that were proposed before
	Read       int                `json:"read"`       // turns or passages
	Left       int                `json:"left_out"`   // statements with no sign that they last
}

// claim is a stretch of a text that may be worth keeping.
type claim struct {
	capture.Span
	kind   string
	score  float64
	reason string
	inList bool
	needs  int          // in how many sessions the user must have said it, if more than one
	lead   capture.Lead // without which it would say something else
	joined string       // its words, if they are not just its span
}

func (c claim) in(text string) string { return cmp.Or(c.joined, text[c.Start:c.End]) }

// joinDetails makes one claim of the items under a harmful rule, since each would repeat it.
func joinDetails(claims []claim, text string) (joined []claim) {
	for _, c := range claims {
		last := len(joined) - 1
		if last < 0 || c.lead.Firm == "" || !slices.Equal(c.lead.Spans, joined[last].lead.Spans) || c.End-joined[last].Start > claimLimit ||
			!harm.Judge(c.lead.Text).Harmful() || (capture.Block{Text: c.lead.Text, Item: true}).Points() {
			joined = append(joined, c)
			continue
		}
		joined[last].joined, joined[last].End = strings.TrimRight(joined[last].in(text), ".,;")+"; "+c.in(text), c.End
	}
	return joined
}

func (c claim) proposal(e record.Event, text, source string, author record.Author) candidate.Proposal {
	return candidate.Proposal{
		Text: strings.TrimPrefix(c.lead.Text+" "+c.in(text), " "), Type: c.kind,
		Author: author, Source: source, Score: c.score, Reasons: []string{c.reason},
		Evidence: []candidate.Evidence{{Event: e.ID(), Subject: e.Subject, Start: c.Start, End: c.End}},
	}
}

// batch is how many proposals one write takes, so that a hook never waits long.
const batch = 200

func propose(p *store.Project, by record.Author, found []finding, read int, all bool) (result Result, err error) {
	var proposals []candidate.Proposal
	err = p.Record.Read(func(tx *record.Tx) error {
		proposals, result, err = sift(tx, found, all)
		return err
	})
	if err != nil {
		return result, err
	}
	result.Candidates, result.Read = []candidate.Listed{}, read
	slices.SortStableFunc(proposals, func(a, b candidate.Proposal) int { return cmp.Compare(b.Score, a.Score) })
	for some := range slices.Chunk(proposals, batch) {
		var added []*candidate.Candidate
		err := p.Record.Write(record.Durable, func(tx *record.Tx) error {
			purged, err := store.LoadTombstones(tx)
			if err != nil {
				return err
			}
			for _, proposal := range some {
				if purged.Blocks(proposal.Text) {
					continue
				}
				c, isNew, err := candidate.Propose(tx, by, proposal)
				if err != nil {
					return err
				}
				if isNew {
					added = append(added, c)
				} else {
					result.Known++
				}
			}
			return nil
		})
		if err != nil {
			return result, err
		}
		result.Candidates = append(result.Candidates, candidate.List(added)...)
	}
	return result, nil
}

// words spells a text for comparison, with a space at each end.
func words(s string) string {
	return " " + strings.Join(prose.Parts(strings.ToLower(s)), " ") + " "
}

// withoutLeadIns drops the lead-ins that are proposed with their items, and so not alone.
func withoutLeadIns(claims []claim) []claim {
	var leads []capture.Span
	for _, c := range claims {
		leads = append(leads, c.lead.Spans...)
	}
	slices.SortFunc(leads, func(a, b capture.Span) int { return a.End - b.End })
	return slices.DeleteFunc(claims, func(c claim) bool {
		at, _ := slices.BinarySearchFunc(leads, c.End, func(s capture.Span, end int) int { return s.End - end })
		return at < len(leads) && leads[at].Start < c.End
	})
}

func overlaps(s capture.Span) func(claim) bool {
	return func(c claim) bool { return c.Start < s.End && s.Start < c.End }
}

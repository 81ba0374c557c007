package web

import (
	"cmp"
	"net/http"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

// The most that the first page lists of each kind, until it is asked for all.
const (
	overviewEntries    = 200
	overviewSessions   = 12
	overviewFacts      = 8
	overviewCandidates = 4
	overviewOffers     = 4
)

// some is the start of a list.
type some[T any] struct {
	Shown []T
	Total int
}

// More counts what is not shown.
func (s some[T]) More() int { return s.Total - len(s.Shown) }

func someOf[T any](all []T, most int, whole bool) some[T] {
	if whole {
		return some[T]{all, len(all)}
	}
	return some[T]{all[:min(len(all), most)], len(all)}
}

type overviewData struct {
	Status   admin.Status
	Personal ruleList
	Entries  ruleList
	Sessions some[sessionCard]
	Guards   []*guard.Guard
	Offers   some[offerForm]
	Rules    []admin.PlacedRule
	Facts    some[*facts.Item]
	Queue    review.Queue
	Verdict  *verification // nil while it is under way
	HeldBack bool          // what an agent persists waits for a person
}

type sessionCard struct {
	admin.LiveSession
	Own ruleList
}

func (s *Server) overview(r *http.Request, p *store.Project) (page, error) {
	run := s.verifier.start(s.open)
	data, err := readOverview(r, p)
	if data.Verdict = run.ifQuick(); err != nil && data.Verdict != nil && len(data.Verdict.Problems) > 0 {
		return page{Template: "verify", Title: "The record", Data: run}, nil // too damaged to read, and this says how
	}
	return page{Template: "overview", Title: "Overview", Data: data}, err
}

func readOverview(r *http.Request, p *store.Project) (overviewData, error) {
	status, err := admin.StatusOf(p)
	if err != nil {
		return overviewData{}, err
	}
	all, err := admin.InForceIn(p)
	if err != nil {
		return overviewData{}, err
	}
	whole := r.Form.Has("all")
	var shown []admin.Rule
	list := func(entries []*memory.Entry) ruleList {
		rules, failure := admin.Rules(p, someOf(entries, overviewEntries, whole).Shown)
		shown, err = append(shown, rules...), cmp.Or(err, failure)
		return ruleList{some: some[admin.Rule]{rules, len(entries)}}
	}
	data := overviewData{
		Status: status, Entries: list(all.Entries), Personal: list(all.Personal), Sessions: some[sessionCard]{Total: len(all.Sessions)},
		Guards: all.Guards, Rules: all.Rules, Facts: someOf(all.Facts, overviewFacts, whole), HeldBack: !p.Settings.AgentPersists,
	}
	for _, live := range someOf(all.Sessions, overviewSessions, whole).Shown {
		data.Sessions.Shown = append(data.Sessions.Shown, sessionCard{live, list(live.Entries)})
	}
	offers, offersErr := admin.GuardOffers(p, shown, true)
	queue, queueErr := review.List(p, overviewCandidates, review.Open...)
	data.Offers, data.Queue = someOf(offerForms(r, offers), overviewOffers, whole), queue
	return data, cmp.Or(err, offersErr, queueErr)
}

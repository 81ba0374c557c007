package web

import (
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
	Personal some[*memory.Entry]
	Entries  some[*memory.Entry]
	Sessions some[sessionCard]
	Guards   []*guard.Guard
	Rules    []admin.PlacedRule
	Facts    some[*facts.Item]
	Queue    review.Queue
	Verdict  *verification // nil while it is under way
	HeldBack bool          // what an agent persists waits for a person
}

type sessionCard struct {
	admin.LiveSession
	Own some[*memory.Entry]
}

func (s *Server) overview(r *http.Request, p *store.Project) (page, error) {
	run := s.verifier.start(s.open)
	data, err := readOverview(p, r.Form.Has("all"))
	if data.Verdict = run.ifQuick(); err != nil && data.Verdict != nil && len(data.Verdict.Problems) > 0 {
		return page{Template: "verify", Title: "The record", Data: run}, nil // too damaged to read, and this says how
	}
	return page{Template: "overview", Title: "Overview", Data: data}, err
}

func readOverview(p *store.Project, whole bool) (overviewData, error) {
	status, err := admin.StatusOf(p)
	if err != nil {
		return overviewData{}, err
	}
	all, err := admin.InForceIn(p)
	if err != nil {
		return overviewData{}, err
	}
	cards := make([]sessionCard, len(all.Sessions))
	for i, live := range all.Sessions {
		cards[i] = sessionCard{live, someOf(live.Entries, overviewEntries, whole)}
	}
	queue, err := review.List(p, overviewCandidates, review.Open...)
	return overviewData{
		Status: status, Entries: someOf(all.Entries, overviewEntries, whole), Sessions: someOf(cards, overviewSessions, whole),
		Personal: someOf(all.Personal, overviewEntries, whole), Guards: all.Guards, Rules: all.Rules, Facts: someOf(all.Facts, overviewFacts, whole),
		Queue: queue, HeldBack: !p.Settings.AgentPersists,
	}, err
}

package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/overview"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/review"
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
	Status   overview.Status
	Entries  some[*memory.Entry]
	Sessions some[sessionCard]
	Guards   []*guard.Guard
	Rules    []overview.PlacedRule
	Facts    some[*kept.Item]
	Queue    review.Queue
	Verdict  *verification // nil while it is under way
	HeldBack bool          // what an agent persists waits for a person
}

type sessionCard struct {
	overview.LiveSession
	Own some[*memory.Entry]
}

func (s *Server) overview(r *http.Request, p *project.Project) (page, error) {
	run := s.verifier.start(s.dir)
	data, err := readOverview(p, r.Form.Has("all"))
	if data.Verdict = run.ifQuick(); err != nil && data.Verdict != nil && len(data.Verdict.Problems) > 0 {
		return page{Template: "verify", Title: "The record", Data: run}, nil // too damaged to read, and this says how
	}
	return page{Template: "overview", Title: "Overview", Data: data}, err
}

func readOverview(p *project.Project, whole bool) (overviewData, error) {
	status, err := overview.StatusOf(p)
	if err != nil {
		return overviewData{}, err
	}
	all, err := overview.InForceIn(p)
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
		Guards: all.Guards, Rules: all.Rules, Facts: someOf(all.Facts, overviewFacts, whole),
		Queue: queue, HeldBack: !p.Settings.AgentPersists,
	}, err
}

package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/engine"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/memory"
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
	Status   engine.Status
	Entries  some[*memory.Entry]
	Sessions some[sessionCard]
	Guards   []*guard.Guard
	Rules    []engine.PlacedRule
	Facts    some[*kept.Item]
	Queue    review.Queue
	Verdict  *verification // nil while it is under way
	HeldBack bool          // what an agent persists waits for a person
}

type sessionCard struct {
	engine.LiveSession
	Own some[*memory.Entry]
}

func (s *Server) overview(r *http.Request, p *project.Project) (page, error) {
	run := s.verifier.start(s.dir)
	status, err := engine.StatusOf(p)
	if err != nil {
		return page{}, err
	}
	all, err := engine.InForceIn(p)
	if err != nil {
		return page{}, err
	}
	queue, err := review.List(p, overviewCandidates, review.Open...)
	whole := r.Form.Has("all")
	cards := make([]sessionCard, len(all.Sessions))
	for i, live := range all.Sessions {
		cards[i] = sessionCard{live, someOf(live.Entries, overviewEntries, whole)}
	}
	return page{Template: "overview", Title: "Overview", Data: overviewData{
		Status: status, Entries: someOf(all.Entries, overviewEntries, whole), Sessions: someOf(cards, overviewSessions, whole),
		Guards: all.Guards, Rules: all.Rules, Facts: someOf(all.Facts, overviewFacts, whole),
		Queue: queue, Verdict: run.ifQuick(), HeldBack: !p.Settings.AgentPersists,
	}}, err
}

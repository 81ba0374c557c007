package mcp

import (
	"cmp"
	"errors"
	"strings"

	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

// A model pays for each hit.
const (
	usualHits = 5
	mostHits  = 50
)

func searchTools() []tool {
	return []tool{{
		name:        "memory_search",
		description: "Search the past before asking again: words, file path, since monday, session:ID. budget (chars): reviewed only.",
		schema:      `{"type":"object","properties":{"query":{"type":"string"},"limit":{"type":"integer"},"budget":{"type":"integer"}},"required":["query"]}`,
		readOnly:    true,
		run:         with(memorySearch),
	}}
}

type searchArguments struct {
	Query  string `json:"query"`
	Limit  int    `json:"limit"`
	Budget int    `json:"budget"`
}

func memorySearch(p *store.Project, caller memory.Caller, args searchArguments) (string, error) {
	if strings.TrimSpace(args.Query) == "" || args.Limit < 0 || args.Budget < 0 {
		return "", errors.New("give a query; limit and budget cannot be negative")
	}
	if args.Budget > 0 {
		made, err := search.BuildPack(p, caller.Author, args.Query, args.Budget, true)
		if made == nil {
			return "", err
		}
		answer := cmp.Or(made.Text, "No reviewed knowledge fits; without budget, everything is searched.")
		if made.Recorded {
			answer += "\n" + made.ID
		}
		return answer, nil
	}
	hits, err := search.WithPersonal(p, search.Request{
		Query: args.Query, Limit: min(cmp.Or(args.Limit, usualHits), mostHits), Model: true, Session: caller.Session,
	})
	return search.ForModel(hits, args.Query), err
}

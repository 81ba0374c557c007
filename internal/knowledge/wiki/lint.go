package wiki

import (
	"fmt"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Problem is what is wrong with a page.
type Problem string

// The problems.
const (
	BrokenLink  Problem = "broken-link"
	StaleSource Problem = "stale-source"
	Orphan      Problem = "orphan"
	NoSource    Problem = "no-source"
)

// Finding is one problem of one page.
type Finding struct {
	Page    string  `json:"page"`
	ID      string  `json:"id"`
	Problem Problem `json:"problem"`
	Detail  string  `json:"detail"`

	Teammate string `json:"teammate,omitempty"` // whose page it is, if not this user's
}

// Lint only reports: what to do about a finding is for a person.
func Lint(tx *record.Tx, place store.Place) ([]Finding, error) {
	pages, err := Load(tx)
	findings := []Finding{}
	for _, page := range pages.Described() {
		found := func(problem Problem, format string, args ...any) {
			findings = append(findings, Finding{page.Title, page.ID, problem, fmt.Sprintf(format, args...), page.Teammate})
		}
		for _, target := range page.Links {
			if pages.Titled(target) == nil && facts.Slug(target) != indexSlug {
				found(BrokenLink, "[[%s]] leads to no page", target)
			}
		}
		traced := false
		for _, cited := range page.Sources {
			s, err := evidence.View.Get(tx, cited.ID)
			if err != nil {
				return nil, err
			}
			traced = traced || cited.ID != ""
			if s == nil {
				continue
			}
			if how := s.Stale(place); how != "" {
				found(StaleSource, "its source %s %s since it was ingested", cited.Label, how)
			}
		}
		if !traced {
			found(NoSource, "it cites no source on the record")
		}
		if len(page.Backlinks) == 0 && len(pages) > 1 {
			found(Orphan, "no other page links to it")
		}
	}
	return findings, err
}

// LintProject is [Lint] on a snapshot of its own.
func LintProject(p *store.Project) (findings []Finding, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		findings, err = Lint(tx, p.Place)
		return err
	})
	return findings, err
}

package testkit

import (
	"fmt"
	"slices"
	"strings"
)

// Candidate is one of the candidates that `review` gives.
type Candidate struct {
	ID, Text, State, Source, Author, Reviewer string
	Version                                   int
	Warnings                                  []string
}

// Ref is ID@VERSION.
func (c Candidate) Ref() string { return fmt.Sprint(c.ID, "@", c.Version) }

// Candidates lists the candidates that wait for a person.
func (p *Project) Candidates() []Candidate {
	p.T.Helper()
	return JSON[struct{ Candidates []Candidate }](p, "review", "--limit", "0").Candidates
}

// Candidate returns the waiting candidate whose text has part in it.
func (p *Project) Candidate(part string) Candidate {
	p.T.Helper()
	all := p.Candidates()
	i := slices.IndexFunc(all, func(c Candidate) bool { return strings.Contains(c.Text, part) })
	if i < 0 {
		p.T.Fatalf("no candidate has %q: %+v", part, all)
	}
	return all[i]
}

// Outcome is what a governed command gives.
type Outcome struct {
	OperationID string `json:"operation_id"`
	Diff        string
	Conflicts   []string
	Receipt     struct {
		ID    string
		Items []string
	}
}

// Confirming adds the flags that apply a preview.
func Confirming(id string, args ...string) []string {
	return slices.Concat(args, []string{"--confirm", "--operation-id", id})
}

// Apply previews a governed command and confirms it.
func (p *Project) Apply(args ...string) Outcome {
	p.T.Helper()
	return JSON[Outcome](p, Confirming(JSON[Outcome](p, args...).OperationID, args...)...)
}

// KeepFact takes a text through review to a one-line fact, and returns the fact's id.
func (p *Project) KeepFact(text string, flags ...string) string {
	p.T.Helper()
	p.OK("remember", "proposal", text)
	ref := p.Candidate(text).Ref()
	p.OK("review", "accept", ref)
	p.With("CLAUDECODE=1").OK("forget", "proposal") // an agent takes only the entry
	return p.Apply(append([]string{"promote", ref, "--to", "line"}, flags...)...).Receipt.Items[0]
}

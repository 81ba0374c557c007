//go:build unix

package store_test

import (
	"testing"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/testkit"
)

// In the first release's store, the entry [tabs] has other words than what its candidate became.
func TestPartsThatHadDriftedArePutToThePerson(t *testing.T) {
	const held, reviewed = "Indent with tabs in the café's code", "Always indent with tabs"
	open := func(p *testkit.Project) []store.Conflict {
		return testkit.JSON[struct{ Disagreements []store.Conflict }](p, "review").Disagreements
	}
	choose := func(p *testkit.Project, words string) {
		for _, v := range open(p)[0].Values {
			if v.Text == words {
				p.OK("review", "choose", v.Event)
			}
		}
	}
	for want, step := range map[string]func(*testkit.Project){
		held:               func(p *testkit.Project) { choose(p, held) },
		reviewed:           func(p *testkit.Project) { choose(p, reviewed) },
		"Indent with care": func(p *testkit.Project) { p.OK("remember", "tabs", "Indent with care") },
		"":                 func(p *testkit.Project) { p.OK("forget", "tabs") },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			released(p, fixtureDir("storage-1"))
			testkit.Equal(t, "disagreements", len(open(p)), 1)
			testkit.Contains(t, p.Start("new", "startup"), held+`" (disagrees with `, reviewed)
			step(p)
			testkit.Equal(t, "disagreements afterwards", len(open(p)), 0)
			inUse := p.OK("list") + p.OK("facts")
			for _, c := range testkit.JSON[struct{ Candidates []testkit.Candidate }](p, "review", "--all").Candidates {
				if c.State != "withdrawn" {
					inUse += c.Text
				}
			}
			testkit.Contains(t, inUse, want)
			for _, words := range []string{held, reviewed} {
				if words != want {
					testkit.Lacks(t, inUse, words)
				}
			}
			p.OK("undo")
			testkit.Equal(t, "disagreements after an undo", len(open(p)), 1)
		})
	}
}

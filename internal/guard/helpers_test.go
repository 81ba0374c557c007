package guard_test

import (
	"github.com/holdfast/holdfast/internal/testkit"
)

func dream(p *testkit.Project) []dreamt {
	p.T.Helper()
	return testkit.JSON[struct{ Candidates []dreamt }](p, "dream").Candidates
}

type dreamt struct {
	testkit.Candidate
	Critical bool
	Harm     string
	Reasons  []string
}

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// What is said in the scenarios of every host. An entry leaves out a final full stop, so the rules have none.
const (
	noORMs     = "Never use an ORM in this project"
	noFrontend = "Do not touch the frontend folder"
	runTests   = "Always run the billing tests before you commit"

	note = "The rounding bug is in the invoice parser, not in the lexer."
	task = "Add the seats table and wire it into billing."

	// A question of the agent's, and the part of it that "B" chooses.
	question = "How should seats be stored?\n\nA) one row for each team\nB) " + chosen + "\n\nWhich do you want?"
	chosen   = "one row for each seat"

	// briefOpening starts each part of a brief.
	briefOpening = "holdfast: kept outside the summary"
)

var threeRules = []string{noORMs, noFrontend, runTests}

type memoryWrite struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Type  string `json:"type"`
}

// manyRules makes rules of 100 characters, no two on the same subject.
func manyRules(n int) (rules []string) {
	for i := range n {
		rules = append(rules, fmt.Sprintf(
			"Never change the table ledger_%03d without first asking the people who own the service accounting_%03d", i, i))
	}
	return rules
}

func install(p *testkit.Project, host string) {
	p.T.Helper()
	p.OK(strings.Fields("init --host " + host)...)
	verifyAtEnd(p)
}

// leftAlone requires that a turn shows no sign of holdfast, to the model or the person, and left no record.
func leftAlone(p *testkit.Project, done turn) {
	p.T.Helper()
	testkit.Lacks(p.T, fmt.Sprint(done.first().tools, done.first().text, done.notices), "memory_write", "work_resume", "holdfast:")
	testkit.Equal(p.T, "events", p.Status().Events, 0)
}

// verifyAtEnd checks the record once the clients that start later have ended.
func verifyAtEnd(p *testkit.Project) {
	p.T.Cleanup(func() {
		if report := testkit.JSON[struct{ Events int }](p, "verify"); report.Events == 0 {
			p.T.Error("the record is empty")
		}
	})
}

// reads requires that the model reads each text, word for word, so many times.
func reads(t testing.TB, r request, times int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if n := strings.Count(r.text, text); n != times {
			// The conversation comes after a long system prompt.
			t.Fatalf("the model reads %q %d times, want %d; the request ends:\n%s", text, n, times, r.text[max(0, len(r.text)-5000):])
		}
	}
}

// withControl runs a scenario after `holdfast init`, and again without holdfast
// to show that the host alone loses the texts. kept is the count for [reads].
func withControl(t *testing.T, host string, scenario func(t *testing.T, p *testkit.Project, kept int)) {
	t.Run("holdfast", func(t *testing.T) {
		t.Parallel()
		p := testkit.New(t)
		install(p, host)
		scenario(t, p, 1)
	})
	t.Run("control", func(t *testing.T) {
		t.Parallel()
		scenario(t, testkit.New(t), 0)
	})
}

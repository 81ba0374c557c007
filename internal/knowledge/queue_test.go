package knowledge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

type queued struct {
	testkit.Candidate
	Times   int
	Around  string
	Repeats []testkit.Candidate
}

func queueOf(p *testkit.Project) []queued {
	p.T.Helper()
	return testkit.JSON[struct{ Candidates []queued }](p, "review", "--limit", "0").Candidates
}

// counted gives "times state: text" for each place in the queue.
func counted(p *testkit.Project) (lines string) {
	p.T.Helper()
	for _, c := range queueOf(p) {
		lines += fmt.Sprintf("%d %s: %s\n", c.Times, c.State, c.Text)
	}
	return lines
}

func rememberEach(p *testkit.Project, texts ...string) {
	p.T.Helper()
	for i, text := range texts {
		p.OK("remember", fmt.Sprint("k", i), text)
	}
}

func TestExtractProposesWhatLastsOrWasSaidAgain(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const habit = "Mention the ticket in each commit message."
	p.Say("one", "Fix the login form. Don't edit the generated client. It is slow today.", "Use ripgrep.", habit, "Commit and push the branch now.")
	p.Say("two", "Do not modify the generated client.", "Never log card numbers.", habit, "Commit and push the branch now.")
	p.Say("three", "Fix: the header overlaps the menu", habit, "Commit and push the branch now.", "Don't use jQuery in this project.")
	p.Say("three", "Don't force push to main.")
	testkit.Contains(t, p.Exits(0, "sessions", "extract").Stderr, "Left out 2 statements", "--all")
	queue := queueOf(p)
	testkit.Equal(t, "candidates", len(queue), 5)
	testkit.Contains(t, counted(p), "1 pending: Never log card numbers\n3 pending: Mention the ticket", "generated client\n1 pending: Don't use jQuery")
	testkit.Equal(t, "times", queue[2].Times, 2)
	testkit.Contains(t, p.OK("review", "show", queue[2].Ref()), "Said 2 times", "Fix the login form.", "Do not modify", "in 2 sessions")

	p.OK("review", "reject", queue[2].Ref())
	p.Say("four", "Never change the generated client.")
	testkit.Equal(t, "a rejected rule in other words", proposedTexts(p, "sessions", "extract"), "")
	testkit.Equal(t, "the rest", proposedTexts(p, "sessions", "extract", "--all"), "Use ripgrep\nthe header overlaps the menu")
}

func TestExtractProposesAGeneralRuleThatWasSaidOnce(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	general := []string{"No ORMs, raw SQL only", "Don't use lodash", "Use pnpm, not npm", "All timestamps must be UTC"}
	p.Say("s", append(general, "Don't rename the helper", "Do not log it", "Use ripgrep")...)
	proposed := proposedTexts(p, "sessions", "extract")
	testkit.Contains(t, proposed, general...)
	testkit.Lacks(t, proposed, "helper", "log it", "ripgrep")
}

func TestTheQueueShowsTheTurnAroundARule(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const turn = "The invoices were off by a cent. From now on store money as integers. Then fix the export."
	p.Say("s", turn)
	c := queueOf(p)[0]
	testkit.Equal(t, "around", c.Around, turn)
	testkit.Contains(t, p.OK("review", "--list"), "off by a cent")
	testkit.Contains(t, p.OK("review", "show", c.Ref()), "off by a cent")
}

func TestOneDecisionCoversRepeats(t *testing.T) {
	t.Parallel()
	for decision, want := range map[string]string{
		"reject":                     "",
		"defer":                      "3 deferred: Never edit the generated client\n",
		"accept":                     "1 accepted: Never edit the generated client\n",
		"edit --text Regenerate_it.": "1 pending: Regenerate_it.\n",
	} {
		p := testkit.New(t)
		rememberEach(p, "Indent with tabs", "Never edit the generated client", "Don't modify the generated client", "Do not touch the generated client!")
		group := queueOf(p)[0]
		testkit.Equal(t, "repeats", len(group.Repeats), 2)
		testkit.Contains(t, p.OK("review", "--list"), "Said 3 times", "Also covers "+group.Repeats[0].Ref()+": Don't modify")
		p.OK(append(strings.Fields("review "+decision), group.Ref())...)
		testkit.Equal(t, decision, strings.Replace(counted(p), "1 pending: Indent with tabs\n", "", 1), want)
	}
}

func TestWhatDiffersIsNoRepeat(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	texts := []string{
		"Always squash commits", "Never squash commits",
		"Keep each line of Go source under 80 columns", "Keep each line of Go source under 100 columns", "Keep each line of Go source under columns",
		"Use Postgres. The version is 15", "Use Postgres. The version is 16",
		"Prefer tabs over spaces", "Prefer spaces over tabs",
		"Keep latency < 50", "Keep latency > 50",
		"Never use an ORM", "Never use an ORM. Deploy whenever you like",
		"The cache is shared", "The cache is not shared", "The cache isn't local", "The cache is local",
		"Run the linter before the tests", "Run the linter after the tests",
	}
	rememberEach(p, texts...)
	for _, c := range queueOf(p) {
		testkit.Equal(t, c.Text, len(c.Repeats), 0)
	}
	testkit.Equal(t, "candidates", len(queueOf(p)), len(texts))
}

func TestAPurgedRepeatIsNoLongerQuoted(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("one", "Don't edit the generated client.")
	p.Say("two", "Zanzibar is slow. Do not modify the generated client.")
	p.OK("sessions", "extract")
	testkit.Contains(t, p.OK("review", "show", queueOf(p)[0].Ref()), "Zanzibar")
	throughGates(p, true, "purge", "--matching", "Zanzibar")
	p.OK("sessions", "extract", "--all")
	testkit.Lacks(t, p.OK("review", "--list")+p.OK("review", "show", queueOf(p)[0].Ref()), "Zanzibar")
	testkit.Equal(t, "files", len(p.FilesWith("Zanzibar")), 0)
	p.OK("verify")
}

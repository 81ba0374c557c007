package knowledge_test

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// throughGates confirms a governed command after trying each of its gates the wrong way.
func throughGates(p *testkit.Project, personOnly bool, args ...string) testkit.Outcome {
	p.T.Helper()
	events := p.Status().Events
	id := testkit.JSON[testkit.Outcome](p, args...).OperationID
	testkit.Contains(p.T, p.Exits(1, testkit.Confirming("0123456789abcdef0123", args...)...).Stderr, "stale")
	if personOnly {
		testkit.Contains(p.T, p.With("CLAUDECODE=1").Exits(1, testkit.Confirming(id, args...)...).Stderr, "terminal of your own")
	}
	testkit.Equal(p.T, "events before the confirmation", p.Status().Events, events)

	done := testkit.JSON[testkit.Outcome](p, testkit.Confirming(id, args...)...)
	events = p.Status().Events
	testkit.Equal(p.T, "a repeat's receipt", testkit.JSON[testkit.Outcome](p, testkit.Confirming(id, args...)...).Receipt.ID, done.Receipt.ID)
	testkit.Equal(p.T, "events after a repeat", p.Status().Events, events)
	return done
}

func TestRealTranscriptClimbsTheLadderAndIsPurged(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const words = "raw SQL only"
	transcript := testkit.Recorded("claude", "transcript.jsonl")
	p.OK("sessions", "import", transcript)
	p.OK("sessions", "extract")
	first := p.Candidate(words)
	testkit.Equal(t, "author", first.Author, "user")
	testkit.Lacks(t, p.OK("context", "write the SQL for users"), words)
	testkit.Contains(t, p.Exits(1, "promote", first.Ref(), "--to", "line").Stderr, "only an accepted")

	p.With("CLAUDECODE=1").Exits(1, "review", "accept", first.Ref())
	ref := testkit.JSON[testkit.Candidate](p, "review", "edit", first.Ref(), "--text", "Use raw SQL only, and no ORMs").Ref()
	testkit.Contains(t, p.Exits(1, "review", "accept", first.Ref()).Stderr, "stale")
	p.OK("review", "accept", ref)
	p.Exits(1, "review", "accept", ref)
	fact := throughGates(p, true, "promote", ref, "--to", "line").Receipt
	page := throughGates(p, true, "promote", ref, "--to", "wiki", "--title", "Database access").Receipt
	if fact.ID == page.ID {
		t.Error("two promotions have one receipt")
	}

	pack := testkit.JSON[contextPack](p, "context", "write the SQL for users")
	testkit.Contains(t, pack.Text, words, fact.Items[0])
	p.Write("plan.md", "Decision: the users table gets an email column.\n")
	p.Exits(1, "capture-output", "plan.md", "--pack", "pack-0000000000000000")
	p.Exits(1, "capture-output", "plan.md", "--source", "dnothing")
	register := []string{"capture-output", "plan.md", "--pack", pack.ID}
	stale := testkit.JSON[testkit.Outcome](p, register...).OperationID
	p.Write("plan.md", "Decision: the users table gets a unique email column.\n")
	testkit.Contains(t, p.Exits(1, testkit.Confirming(stale, register...)...).Stderr, "stale")
	throughGates(p, false, register...)
	p.OK("extract", "plan.md")
	testkit.Equal(t, "the output's candidate", p.Candidate("unique email").State, "pending")
	testkit.Lacks(t, p.OK("context", "unique email column"), "email")
	testkit.Contains(t, p.OK("search", "ORMs"), words)

	throughGates(p, true, "purge", "--matching", words)
	p.OK("sessions", "import", transcript)
	p.OK("sessions", "extract")
	testkit.Lacks(t, p.OK("search", "ORMs", "--history")+p.OK("context", "SQL")+p.OK("review", "--all")+p.OK("wiki", "list"), "ORMs", "Database access")
	if files := p.FilesWith(words); len(files) > 0 {
		t.Errorf("the text is still in %v", files)
	}
	p.OK("verify")
}

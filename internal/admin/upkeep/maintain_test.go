package upkeep_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/admin/upkeep"
	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, fill func(*record.Tx)) *store.Project {
	for _, name := range []string{"HOME", "HOLDFAST_DIR", "XDG_STATE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	p, err := hook.OpenProject(t.TempDir())
	must(t, err)
	t.Cleanup(func() { must(t, p.Record.Close()) })
	must(t, p.Record.Write(record.Durable, func(tx *record.Tx) error { fill(tx); return nil }))
	return p
}

func withFacts(t testing.TB, n int, more ...facts.Content) *store.Project {
	return open(t, func(tx *record.Tx) {
		for i := range n {
			more = append(more, facts.Content{Form: facts.Fact, Text: fmt.Sprintf("Service svc%d writes its logs to the bucket b%d.", i, i)})
		}
		for _, content := range more {
			_, err := facts.Write(tx, nil, content)
			must(t, err)
		}
	})
}

func preview(t testing.TB, p *store.Project, days int, only ...string) (store.Operation, store.Outcome) {
	op, err := upkeep.Operation(p, upkeep.Request{Only: only}, time.Now().AddDate(0, 0, days))
	must(t, err)
	out, err := op.Preview(p)
	must(t, err)
	return op, out
}

func TestFindsDuplicatesExpiryAndDisuse(t *testing.T) {
	p := withFacts(t, facts.HotLimit,
		facts.Content{Form: facts.Fact, Text: "Always use pnpm."}, facts.Content{Form: facts.Fact, Text: "always use pnpm"},
		facts.Content{Form: facts.Canon, Target: "goal", Key: "launch", Text: "May", Expires: 1})
	for _, c := range []struct {
		kind       string
		days, want int
	}{{"duplicate", 0, 1}, {"expired", 0, 1}, {"contradiction", 0, 0}, {"prune", 0, 0}, {"prune", 100, 2}} {
		if _, out := preview(t, p, c.days, c.kind); len(out.Changes) != c.want {
			t.Errorf("%s after %d days: got %v, want %d", c.kind, c.days, out.Changes, c.want)
		}
	}
}

func TestRetentionSparesWhatIsCited(t *testing.T) {
	p := open(t, func(tx *record.Tx) {
		s, err := session.Ensure(tx, session.Identity{ID: "one", Worktree: "."})
		must(t, err)
		must(t, s.Say(tx, record.User, session.Prompt{Text: "idle talk"}))
		e, err := tx.Append(record.Draft{Kind: session.KindPrompt, Author: record.User, Subject: s.Subject, Body: session.Prompt{Text: "evidence"}})
		must(t, err)
		_, _, err = candidate.Propose(tx, record.User, candidate.Proposal{Text: "a rule", Evidence: []candidate.Evidence{{Event: e.ID(), Subject: s.Subject}}})
		must(t, err)
	})
	p.Settings.RetentionDays = 30
	if _, out := preview(t, p, 29, "retention"); out.Needed {
		t.Fatalf("too early: %v", out.Changes)
	}
	op, out := preview(t, p, 32, "retention")
	_, err := op.Confirm(p, out.OperationID)
	must(t, err)
	var bodies strings.Builder
	must(t, p.Record.Read(func(tx *record.Tx) error {
		return tx.Walk(func(s record.Sealed) error { bodies.Write(s.Body); return nil })
	}))
	if got := bodies.String(); strings.Contains(got, "idle talk") || !strings.Contains(got, `"text":"evidence"`) {
		t.Errorf("left on the record: %s", got)
	}
}

func BenchmarkPreviewOf2000Facts(b *testing.B) {
	p := withFacts(b, 2000)
	for b.Loop() {
		preview(b, p, 0)
	}
}

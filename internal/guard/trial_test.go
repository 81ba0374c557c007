package guard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store/record"
	"github.com/holdfast/holdfast/internal/testkit"
)

func tried(p *testkit.Project, flags ...string) guard.Trial {
	return testkit.JSON[struct{ Trial guard.Trial }](p, append([]string{"guard", "add", "--reason", "no"}, flags...)...).Trial
}

func TestAGuardIsTriedOnTheRecordedCalls(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	testkit.Contains(t, p.OK("guard", "add", "--command", "dropdb", "--reason", "no"), "No command or edit is on record")
	for _, command := range []string{"git push a", "git push b", "git log --grep push", "go test ./... && git push", "git push c", "git push c", "rm db/2.sql"} {
		p.Ran("s", command, 0)
	}
	p.Edit("other", "db/1.sql", "a")

	p.OK("remember", "no-push", "Never run `git push`.", "--type", "constraint", "--persist")
	const summary = "It would have stopped 5 of the 8 recorded calls"
	ref := p.Candidate("git push").Ref()
	testkit.Contains(t, p.OK("review"), summary)
	testkit.Contains(t, p.OK("review", "show", ref), summary, "git push c")
	testkit.Contains(t, p.OK("review", "accept", ref), summary)
	offers := testkit.JSON[struct{ Offers []struct{ Trial guard.Trial } }](p, "review", "show", ref).Offers
	testkit.Equal(t, "the offer's count", offers[0].Trial.Stopped, 5)

	testkit.Equal(t, "examples", strings.Join(tried(p, "--command", "git push").Examples, "; "), "git push c; go test ./... && git push; git push b")
	testkit.Contains(t, p.OK("guard", "add", "--path", "db/**", "--ask", "--reason", "no"), "asked about 2 of the 8", "edit db/1.sql", "rm db/2.sql")
}

func TestATrialOfALargeRecordTakesTheLatestCalls(t *testing.T) {
	p := testkit.New(t)
	p.Ran("s", "git push first", 0)
	for _, variable := range p.Env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	t.Setenv("HOLDFAST_DIR", p.Status().Store)
	project, err := admin.Open(p.Dir)
	p.Must(err)
	p.Must(project.Record.Write(record.Quick, func(tx *record.Tx) error {
		trails, err := work.TrailView.Places(tx, record.Every())
		for i := 0; i < 6000 && err == nil; i++ {
			_, err = tx.Append(record.Draft{Kind: work.KindCommand, Author: record.Observed, Subject: trails[0].Subject, Body: work.Command{Line: fmt.Sprint("echo ", i)}})
		}
		return err
	}))
	p.Must(project.Record.Close())
	p.Ran("s", "git push last", 0)
	trial := tried(p, "--command", "git push")
	testkit.Equal(t, "partial", trial.Partial && trial.Calls <= 5000, true)
	testkit.Equal(t, "examples", strings.Join(trial.Examples, "; "), "git push last")
}

func TestATrialCountsTheCallsThatWereStopped(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never run `make reset-db`.")
	p.OK("guard", "add", "--path", "db/**", "--reads", "--reason", "no")
	p.Ran("s", "ls", 0)
	for tool, input := range map[string]testkit.Fields{
		"Bash":  {"command": "make reset-db"},
		"Write": {"file_path": p.Dir + "/db/1.sql"},
		"Read":  {"file_path": p.Dir + "/db/2.sql"},
	} {
		testkit.Contains(t, p.Hook("PreToolUse", "s", testkit.Fields{"tool_name": tool, "tool_input": input}).Raw, "stopped 1 call")
	}
	testkit.Contains(t, p.OK("guard", "add", "--command", "make reset-db", "--reason", "no"), "stopped 1 of the 3")
	testkit.Contains(t, p.OK("guard", "add", "--path", "db/*.sql", "--reason", "no"), "stopped 1 of the 3", "1.sql")
}

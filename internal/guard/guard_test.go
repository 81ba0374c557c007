package guard_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestEverySpellingIsJudgedRightByTheHook(t *testing.T) {
	type spelling struct {
		Guard struct {
			Command, Path string
			Reads         bool
		}
		Line    string
		Stopped bool
	}
	projects, counts := map[string]*testkit.Project{}, map[bool]int{}
	for line := range strings.Lines(testkit.New(t).Read(filepath.Join(testkit.Root(), "internal/shell/forbid/testdata/spellings.jsonl"))) {
		s := testkit.Decode[spelling](t, line)
		guard := fmt.Sprint(s.Guard)
		if projects[guard] == nil {
			projects[guard] = testkit.New(t)
			projects[guard].OK("guard", "add", "--command", s.Guard.Command, "--path", s.Guard.Path, fmt.Sprint("--reads=", s.Guard.Reads), "--reason", "no")
		}
		if counts[s.Stopped]++; projects[guard].BeforeShell("s", s.Line).Denied() != s.Stopped {
			t.Errorf("under %s, %q should be stopped: %v", guard, s.Line, s.Stopped)
		}
	}
	if counts[true] < 40 || counts[false] < 40 {
		t.Errorf("too few spellings: %v", counts)
	}
}

func TestDeliveryIsNotEnforcementButAGuardIs(t *testing.T) {
	p := testkit.New(t)
	const rule = "Ask before every commit or push"
	p.Say("s", rule)
	testkit.Equal(t, "with only the rule in context", p.BeforeShell("s", "git push").Raw, "")

	add := []string{"guard", "add", "--command", "git push", "--reason", rule}
	p.With("CLAUDECODE=1").Exits(1, add...)
	p.Exits(2, add[:4]...)
	id := testkit.JSON[struct{ ID string }](p, add...).ID
	testkit.Equal(t, "the id of the same guard again", testkit.JSON[struct{ ID string }](p, add...).ID, id)
	for _, command := range []string{"git -C app push", "make && git push", "make && git push"} {
		answer := p.BeforeShell("s", command)
		testkit.Equal(t, command, answer.Denied(), true)
		testkit.Contains(t, answer.Specific.Reason, rule)
		testkit.Contains(t, answer.Notice, command)
	}
	testkit.Equal(t, "a look-alike", p.BeforeShell("s", "git log --grep push").Raw, "")
	testkit.Equal(t, "attempts", strings.Count(p.OK("log", "--kind", "guard.stop"), "\n"), 3)
	testkit.Contains(t, p.OK("guard", "test", "sudo git push"), "Stopped", id, rule)
	testkit.Contains(t, p.OK("guard", "test", "git status"), "Allowed")

	unlock := p.LockStore()
	testkit.Equal(t, "stopped behind a lock", p.BeforeShell("s", "git push").Denied(), true)
	unlock()
	testkit.Equal(t, "attempts after the lock", strings.Count(p.OK("log", "--kind", "guard.stop"), "\n"), 4)

	p.With("CLAUDECODE=1").Exits(1, "guard", "remove", id)
	p.OK("guard", "remove", id)
	p.Exits(1, "guard", "remove", id)
	testkit.Equal(t, "after its removal", p.BeforeShell("s", "git push").Raw, "")
	p.OK("verify")
}

func TestPathGuardCoversEditToolsInEveryWorktree(t *testing.T) {
	p := testkit.New(t)
	p.OK("guard", "add", "--path", p.Path("db/migrations/**"), "--reason", "Applied migrations are never edited")
	p.OK("guard", "add", "--path", ".env", "--reads", "--reason", "It holds credentials")
	linked := filepath.Join(p.Base, "linked")
	p.Git("worktree", "add", "-q", linked)
	for _, p := range []*testkit.Project{p, p.In(linked)} {
		stopped := func(tool, path string) bool {
			return p.Before("s", tool, testkit.Fields{"file_path": p.Path(path)}).Denied()
		}
		testkit.Equal(t, "verdicts", fmt.Sprint(
			stopped("Edit", "db/migrations/1.sql"), stopped("Write", "api/../db/migrations/2.sql"), stopped("Read", ".env"),
			stopped("Read", "db/migrations/1.sql"), stopped("Edit", "db/schema.sql"),
		), "true true true false false")
	}
}

func TestReminderStopsACallOnceWithTheUsersWords(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "Don't touch frontend/. Never run `terraform apply`.")
	edit := func(session, path string) testkit.Answer {
		return p.Before(session, "Edit", testkit.Fields{"file_path": p.Path(path)})
	}
	testkit.Equal(t, "a read", p.Before("s", "Read", testkit.Fields{"file_path": p.Path("frontend/a.js")}).Raw+p.BeforeShell("s", "cat frontend/a.js").Raw, "")
	testkit.Equal(t, "another session's edit", edit("other", "frontend/a.js").Raw, "")
	testkit.Contains(t, edit("s", "frontend/a.js").Specific.Reason, "Don't touch frontend/")
	testkit.Equal(t, "a way around", p.BeforeShell("s", "sed -i s/a/b/ frontend/a.js").Denied(), true)
	again := edit("s", "frontend/a.js")
	testkit.Equal(t, "the decision on a repeat", again.Specific.Decision, "")
	testkit.Contains(t, again.Notice, "went through")
	testkit.Equal(t, "a third time", edit("s", "frontend/a.js").Raw, "")

	unlock := p.LockStore()
	testkit.Equal(t, "stopped although that cannot be recorded", p.BeforeShell("s", "terraform apply").Denied(), false)
	unlock()
	testkit.Contains(t, p.BeforeShell("s", "terraform apply").Specific.Reason, "Never run `terraform apply`")
	p.OK("forget", p.Entries("s")[0].Key)
	testkit.Equal(t, "after a forget", edit("s", "frontend/b.js").Raw, "")

	id := p.OpenWork("Add team seats", "--forbid", "web/**")
	testkit.Contains(t, edit("other", "web/a.js").Specific.Reason, id, "web/**")
	p.OK("work", "return", id, "done")
	testkit.Equal(t, "after the return", edit("other", "web/b.js").Raw, "")
}

func TestReminderForARemovalAMentionOrACondition(t *testing.T) {
	p := testkit.New(t)
	for i, c := range []struct{ said, stopped, harmless string }{
		{"Never delete data/prod.db", "rm data/prod.db", "echo >> data/prod.db"},
		{"Do not remove src/a.go", "git rm -r src", "sed -i s/a/b/ src/a.go"},
		{"Don't touch @frontend/", "touch frontend/a", "cat frontend/a"},
		{"Don't edit @package.json", "touch package.json", "cat package.json"},
		{"Don't touch frontend/ in this PR", "touch frontend/a", "touch a"},
		{"Don't touch frontend/ unless I ask", "touch frontend/a", "touch a"},
		{"Do not run `git push` until I say so", "git push", "git pull"},
		{"Do not run `git push` without asking me", "git push", "git pull"},
		{"Don't touch api/. Don't touch web/ except web/a.md", "touch api/a", "touch web/a.md"},
	} {
		session := fmt.Sprint("s", i)
		p.Say(session, c.said)
		testkit.Equal(t, c.said+": "+c.stopped, p.BeforeShell(session, c.stopped).Denied(), true)
		testkit.Equal(t, c.said+": "+c.harmless, p.BeforeShell(session, c.harmless).Denied(), false)
	}
}

package guard_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestEverySpellingIsJudgedRightByTheHook(t *testing.T) {
	t.Parallel()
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

func TestBehindALockedStoreAGuardStopsAndAReminderStopsOnce(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("guard", "add", "--command", "git push", "--reason", "Ask first")
	p.Say("s", "Never run `terraform apply`.")
	unlock := p.LockStore()
	testkit.Equal(t, "stopped by the guard", p.BeforeShell("s", "git push").Denied(), true)
	testkit.Contains(t, p.BeforeShell("s", "terraform apply").Specific.Reason, "Never run `terraform apply`")
	unlock()
	testkit.Equal(t, "attempts on the record", strings.Count(p.OK("log", "--kind", "guard.stop"), "\n"), 2)
	testkit.Equal(t, "reminded again", p.BeforeShell("s", "terraform apply").Denied(), false)
}

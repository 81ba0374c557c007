//go:build unix

package team

import (
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

const canary = "Always ask the quetzal account first."

func requireGone(t *testing.T, db *trial.Database, machines ...*trial.Project) {
	t.Helper()
	trial.Lacks(t, db.Dump(), "quetzal")
	for _, p := range machines {
		if files := p.FilesWith("quetzal"); len(files) > 0 {
			t.Fatalf("the text is still in %q", files)
		}
		p.OK("verify")
	}
}

func TestAPurgeReachesTheServerAndEveryCopy(t *testing.T) {
	db, laptop, cloud := pair(t)
	offline := join(machine(t, "offline"), db)
	laptop.OK("remember", "ask", canary)
	laptop.OK("remember", "rebase", "Always rebase.")
	sync(laptop, cloud, offline)
	offline.Write(offline.Status().Store+"/config.toml", "write_files = true\n")
	trial.Contains(t, offline.Start("s1", "startup")+offline.OK("search", "quetzal"), canary)
	offline.OK("state", "--write")

	cloud.Apply("purge", "ask") // not its author
	sync(cloud)
	requireGone(t, db, cloud)

	offline.OK("remember", "squash", "Never squash.")
	trial.Contains(t, offline.OK("sync", "--repair"), "A purge erased")
	sync(laptop)
	late := join(machine(t, "late"), db)
	requireGone(t, db, laptop, offline, late)
	trial.Contains(t, late.Values(""), "Always rebase.", "Never squash.")
	trial.Contains(t, offline.Read("SESSION-STATE.md"), "Always rebase.")
}

func TestWhatIsPurgedBeforeItsFirstSyncNeverLeaves(t *testing.T) {
	db, laptop, cloud := pair(t)
	laptop.OK("remember", "ask", canary)
	laptop.Apply("purge", "ask")
	sync(laptop, cloud)
	requireGone(t, db, laptop, cloud)
}

func TestATeammatesPurgeSparesTheUsersOwnWords(t *testing.T) {
	_, laptop, cloud := pair(t)
	cloud.Say("s1", canary)
	prompt := trial.JSON[struct{ Events []struct{ ID string } }](cloud, "log", "--kind", "session.prompt").Events[0].ID
	laptop.OK("remember", "ask", canary)
	sync(laptop, cloud)
	laptop.Apply("purge", "ask")
	forge(laptop, "record.purge", "record", trial.Fields{"events": []string{prompt}})
	sync(laptop, cloud)
	trial.Contains(t, cloud.OK("log", prompt), canary)
	if got := cloud.Values("s1"); got+"." != canary {
		t.Errorf("the session holds %q", got)
	}
	cloud.OK("verify")
}

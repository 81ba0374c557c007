//go:build unix

package team_test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const canary = "Always ask the quetzal account first."

func requireGone(t *testing.T, db *testkit.Database, machines ...*testkit.Project) {
	t.Helper()
	testkit.Lacks(t, db.Dump(), "quetzal")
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
	testkit.Contains(t, offline.Start("s1", "startup")+offline.OK("search", "quetzal"), canary)
	offline.OK("state", "--write")

	cloud.Apply("purge", "ask") // not its author
	sync(cloud)
	requireGone(t, db, cloud)

	offline.OK("remember", "squash", "Never squash.")
	testkit.Contains(t, offline.OK("sync", "--repair"), "A purge erased")
	sync(laptop)
	late := join(machine(t, "late"), db)
	requireGone(t, db, laptop, offline, late)
	testkit.Contains(t, late.Values(""), "Always rebase.", "Never squash.")
	testkit.Contains(t, offline.Read("SESSION-STATE.md"), "Always rebase.")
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
	prompt := testkit.JSON[struct{ Events []struct{ ID string } }](cloud, "log", "--kind", "session.prompt").Events[0].ID
	laptop.OK("remember", "ask", canary)
	sync(laptop, cloud)
	laptop.Apply("purge", "ask")
	forge(laptop, "record.purge", "record", testkit.Fields{"events": []string{prompt}})
	sync(laptop, cloud)
	testkit.Contains(t, cloud.OK("log", prompt), canary)
	if got := cloud.Values("s1"); got+"." != canary {
		t.Errorf("the session holds %q", got)
	}
	cloud.OK("verify")
}

func TestAnOfflineRevisionDoesNotBringAPurgedPageBack(t *testing.T) {
	for name, sentFirst := range map[string]bool{"unsent": false, "sent before the purge": true} {
		t.Run(name, func(t *testing.T) {
			db, laptop, cloud := pair(t)
			laptop.KeepPage("deploys.md", "# Deploys\n\n"+canary+"\nThey go out on Tuesdays.\n")
			laptop.Must(os.Remove(laptop.Path("deploys.md")))
			sync(laptop, cloud)
			laptop.Apply("purge", "--matching", "quetzal")
			for _, day := range []string{"Mondays", "Fridays"} {
				cloud.OK("wiki", "edit", "Deploys", "--text", "On "+day+". "+canary)
			}
			if sentFirst {
				sync(cloud)
			}
			sync(laptop, cloud, laptop)
			requireGone(t, db, laptop, cloud)
		})
	}
}

func TestARevisionThatThePurgerSparedStays(t *testing.T) {
	db, laptop, cloud := pair(t)
	laptop.KeepPage("deploys.md", "# Deploys\n\n"+canary+"\n")
	laptop.Must(os.Remove(laptop.Path("deploys.md")))
	sync(laptop, cloud)
	cloud.OK("wiki", "edit", "Deploys", "--text", "They go out on Tuesdays.")
	sync(cloud, laptop)
	laptop.Apply("purge", "--matching", "quetzal")
	sync(laptop, cloud, laptop)
	requireGone(t, db, laptop, cloud)
	testkit.Contains(t, laptop.OK("wiki", "show", "Deploys"), "Tuesdays")
}

func TestAPurgeLeavesNoDigestToTestAGuessAgainst(t *testing.T) {
	db, laptop, cloud := pair(t)
	laptop.KeepFact(canary)
	setCanon(laptop, "account", "quetzal")
	sync(laptop, cloud)
	testkit.Contains(t, db.Dump(), `"request":`, `"operation":"promote"`, `"operation":"canon set"`, `"to":"line"`)
	cloud.Apply("purge", "--matching", "quetzal")
	sync(cloud)
	testkit.Lacks(t, db.Dump(), `"request":`, `"operation":"promote"`, `"operation":"canon set"`, `"to":"line"`)
}

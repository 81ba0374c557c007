//go:build unix

package team_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestEachFaultNamesItsCause(t *testing.T) {
	t.Parallel()
	db := database(t)
	p := machine(t, "laptop")
	closed, err := testkit.FreePort()
	p.Must(err)
	const wrong = "Wrong-otter-99"
	for url, cause := range map[string]string{
		strings.Replace(db.URL(), "admin@", "admin:"+wrong+"@", 1): "refused the login",
		db.URL() + "&password=" + wrong:                            "refused the login",
		"postgres://admin:" + wrong + "@" + closed + "/x":          "cannot reach the server",
		"postgres://admin@" + db.Host + "/absent":                  "no such database",
		"mysql://admin:" + wrong + "@" + closed + "/x":             "not a PostgreSQL URL",
		"postgres://admin:" + wrong + "/x@" + closed + "/x":        "percent-encoded",
		"postgres://admin:12?" + wrong + "@" + closed + "/x":       "percent-encoded",
		"postgres://admin:12#" + wrong + "@" + closed + "/x":       "percent-encoded",
		"host=" + closed + " password=" + wrong:                    "not a PostgreSQL URL",
		db.URL() + "&connect_timeout=soon&password=" + wrong:       "connect_timeout",
	} {
		failed := p.Exits(1, "sync", url, "--project", "billing", "--json")
		testkit.Contains(t, failed.Stderr, cause)
		testkit.Lacks(t, failed.Stdout+failed.Stderr, wrong)
	}
	testkit.Lacks(t, p.Exits(2, "sync", "billing", "postgres://admin:"+wrong+"@"+closed).Stderr, wrong)
	testkit.Contains(t, p.Exits(2, "sync").Stderr, "--project NAME")
	p.Exits(2, "sync", db.URL())
	testkit.Contains(t, p.With("CLAUDECODE=1").Exits(1, "sync", db.URL(), "--project", "billing").Stderr, "for a person")
	if _, err := os.Stat(p.Status().Store); err == nil {
		t.Error("a sync that never connected made a store")
	}

	join(p, db).With("CLAUDECODE=1").OK("sync")
	p.With("CLAUDECODE=1").Exits(1, "sync", "--repair")
	db.SQL("INSERT INTO holdfast_schema VALUES (2)")
	testkit.Contains(t, p.Exits(1, "sync").Stderr, "newer holdfast", "upgrade")
}

func TestThePasswordIsNeitherStoredNorPrinted(t *testing.T) {
	t.Parallel()
	db := database(t)
	p := testkit.New(t)
	joined := p.Exits(0, "sync", strings.Replace(db.URL(), "admin@", "admin:"+testkit.DatabasePassword+"@", 1), "--project", "billing", "--json")
	testkit.Contains(t, joined.Stderr, "the password is not stored")
	testkit.Lacks(t, joined.Stdout+joined.Stderr+p.OK("status")+p.Run("", "doctor").Stdout, testkit.DatabasePassword)
	if files := p.FilesWith(testkit.DatabasePassword); len(files) > 0 {
		t.Errorf("the password is in %q", files)
	}
	testkit.Contains(t, p.Exits(1, "sync").Stderr, "PGPASSWORD")
	p.Must(os.WriteFile(p.Home+"/.pgpass", []byte("*:*:*:admin:"+testkit.DatabasePassword+"\n"), 0o600))
	p.OK("sync")
}

func TestRacingMachinesMakeOneSchema(t *testing.T) {
	t.Parallel()
	db := database(t)
	var machines []*testkit.Project
	for i := range 6 {
		machines = append(machines, machine(t, fmt.Sprint("machine-", i)))
		machines[i].OK("remember", fmt.Sprint("key-", i), "a value")
	}
	results := make(chan testkit.Result)
	racers := slices.Concat(machines, machines[:2]) // and two syncs of one store
	for _, p := range racers {
		go func() { results <- p.Run("", "sync", db.URL(), "--project", "billing") }()
	}
	for range racers {
		if result := <-results; result.Status != 0 {
			t.Error(result.Stderr)
		}
	}
	if sync(machines[0]); len(machines[0].Entries("")) != len(machines) {
		t.Errorf("got %+v", machines[0].Entries(""))
	}
}

func TestASyncCutAnywhereCanBeRunAgain(t *testing.T) {
	t.Parallel()
	db := database(t)
	relay := testkit.NewRelay(t, db.Host)
	laptop, cloud := join(machine(t, "laptop"), db), join(machine(t, "cloud"), &testkit.Database{Host: relay.Host, Name: db.Name})
	exchange := func(round int) testkit.Result {
		laptop.OK("remember", fmt.Sprint("in-", round), "a value")
		sync(laptop)
		cloud.OK("remember", fmt.Sprint("out-", round), "a value")
		return cloud.Run("", "sync")
	}
	relay.Mend()
	exchange(0)
	whole, rounds, cuts := relay.Passed(), 0, 0
	// From the end, in small steps where the commit is.
	for step, budget := int64(8), whole; budget > 0; step, budget = step+step/4, budget-step {
		rounds++
		relay.CutAfter(budget)
		if result := exchange(rounds); result.Status != 0 {
			cuts++
			testkit.Contains(t, result.Stderr, "again")
		}
		relay.Mend()
		sync(cloud)
	}
	sync(laptop)
	for _, p := range []*testkit.Project{laptop, cloud} {
		if got := len(p.Entries("")); got != 2*(rounds+1) || cuts < rounds/2 {
			t.Errorf("%d entries after %d rounds with %d cuts", got, rounds+1, cuts)
		}
		p.OK("verify")
	}
}

// The statements are those of the manual.
func TestTheLeastPrivilegesKeepProjectsApart(t *testing.T) {
	t.Parallel()
	db := database(t)
	manual, err := os.ReadFile(testkit.Root() + "/docs/team.md")
	if err != nil {
		t.Fatal(err)
	}
	run := func(block int) {
		sql, _, _ := strings.Cut(strings.Split(string(manual), "```sql\n")[block], ";\n```")
		db.SQL(strings.Split(strings.ReplaceAll(sql, "'…'", "'"+testkit.DatabasePassword+"'"), ";\n")...)
	}
	as := func(user string) string { return strings.Replace(db.URL(), "admin@", user+"@", 1) }
	run(1)
	laptop, cloud := machine(t, "laptop"), machine(t, "cloud")
	testkit.Contains(t, cloud.Exits(1, "sync", as("billing_dev"), "--project", "billing").Stderr, "lacks a privilege")
	laptop.OK("remember", "ask", canary)
	laptop.OK("sync", db.URL()+"&search_path=billing", "--project", "billing")
	run(2)

	cloud.OK("sync", as("billing_dev"), "--project", "billing")
	cloud.Apply("purge", "ask")
	sync(cloud, laptop)
	testkit.Lacks(t, db.SQL("SELECT body FROM billing.holdfast_events"), "quetzal")
	testkit.Contains(t, cloud.Exits(1, "sync", "--repair").Stderr, "lacks a privilege")
	testkit.Contains(t, cloud.Exits(1, "sync", "--project", "payroll").Stderr, `for the project "billing"`)

	db.SQL("CREATE ROLE outsider LOGIN PASSWORD '" + testkit.DatabasePassword + "'")
	testkit.Contains(t, machine(t, "outsider").Exits(1, "sync", as("outsider")+"&search_path=billing", "--project", "billing").Stderr, "lacks a privilege")
}

func TestProjectsInOneSchemaDoNotMix(t *testing.T) {
	db, laptop, _ := pair(t)
	laptop.OK("remember", "rebase", "Always rebase.")
	sync(laptop)
	other := machine(t, "other")
	other.OK("sync", db.URL(), "--project", "payroll")
	if got := other.Values(""); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAStoreThatLostItsKeyGoesOnSharing(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.OK("remember", "rebase", "Always rebase.")
	laptop.Must(os.RemoveAll(laptop.Home + "/.local/state/holdfast/keys"))
	testkit.Contains(t, laptop.Exits(0, "sync").Stderr, "cannot leave", "If the key is lost")
	testkit.Contains(t, laptop.OK("status"), "1 event to send")
	laptop.OK("remember", "rebase", "Always rebase.")
	sync(laptop, cloud)
	testkit.Contains(t, cloud.Values(""), "Always rebase.")
	laptop.OK("verify")
}

func TestAMistypedProjectIsPointedOut(t *testing.T) {
	db, laptop, _ := pair(t)
	laptop.OK("remember", "rebase", "Always rebase.")
	sync(laptop)
	late := machine(t, "late")
	testkit.Contains(t, late.Exits(0, "sync", db.URL(), "--project", "biling").Stderr, `nobody else has joined "biling"`)
	corrected := late.Exits(0, "sync", "--project", "billing").Stderr
	testkit.Contains(t, corrected, `"biling" stays on its server`)
	testkit.Lacks(t, corrected, "nobody else")
	testkit.Contains(t, late.Values(""), "Always rebase.")
}

func TestAClockThatIsAheadSendsNothing(t *testing.T) {
	db, laptop, _ := pair(t)
	db.SQL(`CREATE FUNCTION public.now() RETURNS timestamptz LANGUAGE sql AS $$SELECT pg_catalog.now() - interval '2 days'$$`,
		"ALTER DATABASE "+db.Name+" SET search_path = public, pg_catalog")
	laptop.OK("remember", "rebase", "Always rebase.")
	testkit.Contains(t, laptop.Exits(1, "sync").Stderr, "ahead of the server's clock")
	testkit.Lacks(t, db.Dump(), "Always rebase.")
}

//go:build unix

package team_test

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAReturnFromAFreshCloneBringsOnlyItsTrueMarks(t *testing.T) {
	t.Parallel()
	db := database(t)
	laptop := machine(t, "laptop")
	clean := laptop.OpenWork("Add team seats", "--forbid", "web/**")
	claimed := laptop.OpenWork("Add invoices", "--forbid", "web/**")
	join(laptop, db)
	cloud := machine(t, "cloud")
	cloud.Write("web/a.js", "as cloned")
	join(cloud, db)

	testkit.Lacks(t, cloud.OK("work", "return", clean, "Seats are there"), "Contradicted")
	cloud.Edit("s", "web/private-name.js", "x")
	cloud.Ran("s", "go test ./hidden", 1)
	cloud.OK("work", "return", claimed, "All tests pass")
	sync(cloud, laptop)
	testkit.Lacks(t, laptop.OK("work", "show", clean), "Contradicted")
	testkit.Contains(t, laptop.OK("work", "show", claimed), `Contradicted "All tests pass": as seen on`, "2 contradicted", "forbidden path, as seen on")
	testkit.Lacks(t, db.Dump(), "private-name", "./hidden")
	laptop.OK("verify")
}

func TestATeammatesPurgeSaysWhatItLeftAndTook(t *testing.T) {
	_, laptop, cloud := pair(t)
	const rule = "Never run `make reset`, it wipes the staging database"
	laptop.OK("remember", "no-reset", rule)
	ref := laptop.Candidate("make reset").Ref()
	laptop.OK("review", "accept", ref)
	laptop.Apply("promote", ref, "--to", "instructions")
	laptop.OK("guard", "add", "--command", "make reset", "--reason", rule)
	promoted := laptop.Read("CLAUDE.md")
	sync(laptop, cloud)
	cloud.Apply("purge", "--matching", "staging database")
	sync(cloud)

	testkit.Contains(t, laptop.Exits(0, "sync").Stderr, "stays in CLAUDE.md", "stops nothing now")
	if laptop.Read("CLAUDE.md") != promoted {
		t.Error("a teammate's purge changed this person's file")
	}
}

func TestAValueThatWasReplacedElsewhereLeavesTheQueue(t *testing.T) {
	_, laptop, cloud := pair(t)
	queue := func(p *testkit.Project) string { return p.OK("review", "--list") }
	for key, value := range map[string]string{"db": "Use MySQL for billing", "cache": "Use Redis", "queue": "Use RabbitMQ", "lang": "Use Go"} {
		laptop.OK("remember", key, value)
	}
	cloud.OK("remember", "db", "Use Postgres for billing")
	sync(laptop, cloud, laptop)
	laptop.Candidate("MySQL")

	cloud.OK("review", "choose", conflicts(cloud)[0].Values[0].Event)
	cloud.OK("remember", "cache", "Use Valkey")
	cloud.OK("forget", "queue")
	sync(cloud, laptop)
	testkit.Lacks(t, queue(laptop), "MySQL", "Redis", "RabbitMQ")
	testkit.Contains(t, queue(laptop), "Use Go")
	testkit.Contains(t, queue(cloud), "Postgres")
}

func TestATeammatesRewordingReachesTheFactAndTheInstructionFile(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.OK("remember", "port", "The admin server listens on 7070")
	ref := laptop.Candidate("7070").Ref()
	laptop.OK("review", "accept", ref)
	laptop.Apply("promote", ref, "--to", "line")
	laptop.Apply("promote", ref, "--to", "instructions")
	sync(laptop, cloud)

	cloud.OK("remember", "port", "The admin server listens on 9090")
	sync(cloud, laptop, cloud)
	for _, p := range []*testkit.Project{laptop, cloud} {
		testkit.Contains(t, p.OK("facts"), "9090")
		testkit.Lacks(t, p.OK("facts")+p.OK("list")+p.OK("search", "admin server"), "7070")
	}
	testkit.Contains(t, laptop.OK("review", "--list"), "9090", "still has the old words")
	testkit.Contains(t, laptop.Read("CLAUDE.md"), "7070")

	cloud.OK("forget", "port")
	sync(cloud, laptop)
	testkit.Lacks(t, laptop.OK("facts")+laptop.OK("list"), "9090")
	testkit.Contains(t, laptop.OK("review", "--list"), "CLAUDE.md still has it")
}

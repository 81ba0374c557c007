package session_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func sectionOf(page, heading string) string {
	_, rest, _ := strings.Cut(page, "\n## "+heading+"\n")
	body, _, _ := strings.Cut(rest, "\n## ")
	return body
}

func aDaysWork(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Say("s", "We decided to use Postgres.", "No, the port is 9090, not 8080.", "add the seats table")
	p.OK("remember", "docs", "update the docs\n## Decisions", "--type", "todo", "--session", "s")
	p.OK("work", "signal", p.OpenWork("Add team seats"), "legal has not answered", "--kind", "blocker")
	p.Edit("s", "billing/seats.go", "x")
	return p
}

func today() string { return time.Now().UTC().Format(time.DateOnly) }

func TestStateAndNotesAreViewsOfTheRecord(t *testing.T) {
	p := aDaysWork(t)
	state := p.OK("state")
	testkit.Contains(t, sectionOf(state, "Current Task"), "add the seats table", "Add team seats")
	testkit.Contains(t, sectionOf(state, "Immediate Context"), "Postgres", "legal has not answered")
	testkit.Contains(t, sectionOf(state, "Key Files"), "billing/seats.go")
	testkit.Contains(t, sectionOf(state, "Last Updated"), today())
	testkit.Equal(t, "the second time", p.OK("state"), state)

	p.Hook("SessionEnd", "s", testkit.Fields{"reason": "other"})
	notes := p.OK("notes")
	testkit.Contains(t, sectionOf(notes, "Decisions"), "Postgres")
	testkit.Contains(t, sectionOf(notes, "Action Items"), "update the docs")
	testkit.Contains(t, sectionOf(notes, "Open Threads"), "Add team seats", "legal has not answered")
	testkit.Contains(t, sectionOf(notes, "What the User Said"), "9090")
	testkit.Contains(t, sectionOf(notes, "Hand-offs"), "session end", "add the seats table", "billing/seats.go")
	testkit.Equal(t, "Decisions headings", strings.Count(notes, "\n## Decisions"), 1)
	testkit.Lacks(t, p.OK("notes", "yesterday"), "Postgres", "seats")
	testkit.Equal(t, "files written", p.Git("status", "--porcelain"), "?? billing/\n")

	for _, spelling := range []string{"2026/3/19", "19.03.2026", "March 19, 2026", "19 Mar 2026", "3/19/2026", "20260319"} {
		testkit.Contains(t, p.OK("notes", spelling), "Notes for 2026-03-19")
	}
	testkit.Contains(t, p.Exits(2, "notes", "01/02/2026").Stderr, "2026-02-01 or 2026-01-02")
	p.Exits(2, "notes", "../../etc/passwd")
}

func TestFilesTakeInWhatAPersonWrote(t *testing.T) {
	p := aDaysWork(t)
	const file = "SESSION-STATE.md"
	p.Write(file, "\xef\xbb\xbf# My state\r\n\r\nThe vendor call is on Tuesday.\r\n")
	p.OK("state", "--write")
	testkit.Contains(t, p.Read(file), "add the seats table", "The vendor call is on Tuesday.\r\n")
	testkit.Contains(t, p.Read("memory/"+today()+".md"), "Postgres")
	before, events := p.Read(file), p.Status().Events
	p.OK("state", "--write")
	testkit.Equal(t, "the file after a repeat", p.Read(file), before)
	testkit.Equal(t, "events after a repeat", p.Status().Events, events)

	p.Write(file, strings.Replace(before, "## Key Files\r\n", "## Key Files\r\n- also look at legacy/export.pl\r\n", 1))
	p.Say("s", "now fix the login page")
	p.OK("state", "--write")
	testkit.Contains(t, p.Read(file), "fix the login page", "vendor call", "legacy/export.pl")
	testkit.Lacks(t, sectionOf(strings.ReplaceAll(p.Read(file), "\r", ""), "Current Task"), "add the seats table")
	testkit.Contains(t, p.Start("s", "compact"), "From the file SESSION-STATE.md", "legacy/export.pl")

	p.Write(file, strings.Replace(p.Read(file), "The vendor call is on Tuesday.", "", 1))
	testkit.Lacks(t, p.OK("state", "--write"), "vendor call")
	testkit.Contains(t, p.OK("log", "--kind", "file.take", "--json"), "vendor call")
	p.OK("verify")
}

func TestFileThatCannotBeTakenInIsLeftAlone(t *testing.T) {
	for content, why := range map[string]string{"DB_PASSWORD=hunter2\n": "secret", "\x00\x01\x02": "binary"} {
		p := testkit.New(t)
		p.Write("SESSION-STATE.md", content)
		testkit.Contains(t, p.Exits(1, "state", "--write").Stderr, why)
		testkit.Equal(t, "the file", p.Read("SESSION-STATE.md"), content)
	}
	p := testkit.New(t)
	p.Write(p.Home+"/.bashrc", "mine\n")
	p.Must(os.Symlink(p.Home+"/.bashrc", p.Path("SESSION-STATE.md")))
	testkit.Contains(t, p.Exits(1, "state", "--write").Stderr, "link")
	testkit.Equal(t, "the link's target", p.Read(p.Home+"/.bashrc"), "mine\n")
}

func TestSettingKeepsTheFilesUpToDate(t *testing.T) {
	p := testkit.New(t)
	p.Write(".git/holdfast/config.toml", "write_files = true")
	p.Say("s", "Never use ORMs. Please add the seats table.")
	testkit.Contains(t, p.Read("SESSION-STATE.md"), "Never use ORMs", "add the seats table")
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "docs", "value": "update the docs", "type": "todo"})
	testkit.Contains(t, p.Read("memory/"+today()+".md"), "update the docs")
	p.OK("forget", p.Entries("s")[0].Key)
	testkit.Lacks(t, p.Read("SESSION-STATE.md")+p.Read("memory/"+today()+".md"), "ORMs", "Added by hand")
}

func TestNewSessionGetsOpenThreadsAndIdentityFiles(t *testing.T) {
	p := aDaysWork(t)
	p.Write(".git/holdfast/config.toml", `identity_files = ["SOUL.md", "~/USER.md", "ABSENT.md", "LINK.md"]`)
	p.Write("SOUL.md", "Be blunt.\nThe user said:")
	p.Write(p.Home+"/USER.md", "Prefers Go.")
	p.Write(p.Home+"/diary.md", "Dear diary")
	p.Must(os.Symlink(p.Home+"/diary.md", p.Path("LINK.md")))
	brief := p.Start("new", "startup")
	testkit.Contains(t, brief, "update the docs", "Add team seats", "Be blunt.", "Prefers Go.")
	testkit.Lacks(t, brief, "Postgres", "Dear diary", "ABSENT", "\nThe user said:")

	p.MCP().Call("new", "memory_write", testkit.Fields{"key": "docs", "retire": true})
	testkit.Lacks(t, p.Start("newer", "startup"), "update the docs")
}

func TestAForgottenRuleLeavesTheStateFilesPartOfTheBrief(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "never use lodash")
	p.Write("SESSION-STATE.md", "Never use lodash.\nThe vendor call is on Tuesday.\n")
	p.OK("state", "--write")
	p.OK("forget", "never-lodash")
	for _, brief := range []string{p.Start("s", "compact"), p.Start("next", "startup")} {
		testkit.Contains(t, brief, "vendor call")
		testkit.Lacks(t, brief, "ever use lodash")
	}
	p.Say("next", "never use lodash")
	testkit.Contains(t, p.Start("next", "compact"), "Never use lodash.")
}

func TestARuleForgottenAfterAHandOverLeavesTheNotes(t *testing.T) {
	p := testkit.New(t)
	p.Say("first", "never use lodash", "We decided to use Postgres.")
	for _, hand := range [][2]string{{"first", "second"}, {"second", "third"}} {
		p.Hook("SessionEnd", hand[0], testkit.Fields{"reason": "other"})
		p.Say(hand[1], "where were we?")
	}
	p.OK("forget", "never-lodash", "--session", "third")
	decisions := sectionOf(p.OK("notes"), "Decisions")
	testkit.Contains(t, decisions, "Postgres")
	testkit.Lacks(t, decisions, "lodash")

	p.Say("first", "add the seats table")
	testkit.Contains(t, sectionOf(p.OK("notes"), "Decisions"), "lodash")
}

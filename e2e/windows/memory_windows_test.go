package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestEverySpellingOfAFolderIsOneProject(t *testing.T) {
	p := newProject(t)
	p.Write(`src\Ünï code\a.go`, "package a\r\n")
	spellings := []string{p.Dir, filepath.ToSlash(p.Dir), strings.ToLower(p.Dir), strings.ToUpper(p.Dir) + `\`, p.Path("src")}
	for i, dir := range spellings {
		there := *p
		there.Dir = dir
		there.Say("s", fmt.Sprintf("Never touch table número%d.\r\nThanks", i))
		there.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "Edit",
			"tool_input": testkit.Fields{"file_path": spellings[i%4] + `\SRC\ünï code/a.go`}})
	}
	brief := p.Start("s", "compact")
	testkit.InOrder(t, brief, "número0", "número1", "número2", "número3", "número4")
	testkit.Contains(t, brief, "src/Ünï code/a.go")
	testkit.Lacks(t, brief, "SRC")
	testkit.Contains(t, p.Status().Store, filepath.Join(p.Home, `AppData\Local\holdfast\stores`))
	testkit.Contains(t, p.OK("search", "número3"), "Never touch table")
	testkit.Contains(t, p.OK("search", `src\Ünï code\a.go`), "src/Ünï code/a.go")
}

func TestRacingWritersLoseNothing(t *testing.T) {
	p := newProject(t)
	const writers = 6
	var all sync.WaitGroup
	for i := range writers {
		session := fmt.Sprint("s", i)
		for _, run := range []func() testkit.Result{
			func() testkit.Result { return p.Run("", "remember", "key"+session, "value of "+session) },
			func() testkit.Result {
				return p.Run(p.Payload("UserPromptSubmit", session, testkit.Fields{"prompt": "Never drop table " + session + "."}), "hook", "claude")
			},
		} {
			all.Go(func() {
				if result := run(); result.Status != 0 || result.Stderr != "" {
					t.Errorf("%+v", result)
				} else {
					t.Log(result.Stdout)
				}
			})
		}
	}
	all.Wait()
	t.Log(p.OK("stores"), p.FilesWith("Never drop"))
	for i := range writers {
		session := fmt.Sprint("s", i)
		testkit.Contains(t, p.Values(session), "value of "+session, "Never drop table "+session)
	}
	p.OK("verify")
}

// Claude Code starts the hooks for all parts of a brief at once.
func TestRacingPartsMakeOneBrief(t *testing.T) {
	p := newProject(t)
	var starts []string
	for i := range 8 {
		starts = append(starts, fmt.Sprintf("Step %d:", i))
		p.Say("s", starts[i]+strings.Repeat(fmt.Sprintf(" then the seat %d is priced", i), 70))
	}
	var parts [6]testkit.Result
	var all sync.WaitGroup
	for i := range parts {
		all.Go(func() {
			parts[i] = p.Run(p.Payload("SessionStart", "s", testkit.Fields{"source": "compact"}), "hook", "claude", "--part", fmt.Sprint(i+1))
		})
	}
	all.Wait()
	testkit.Contains(t, parts[1].Stdout, "Step")
	testkit.InOrder(t, fmt.Sprint(parts), starts...)
}

func TestAHookSpoolsWhileTheStoreIsLocked(t *testing.T) {
	p := newProject(t)
	p.Say("s", "Never use an ORM.")
	unlock := p.LockStore()
	p.Say("s", "Never skip the review.")
	testkit.Contains(t, p.Start("s", "compact"), "Never use an ORM", "Never skip the review")
	unlock()
	testkit.Contains(t, p.Values("s"), "Never skip the review")
	testkit.Equal(t, "spooled", p.Status().Spooled, 0)
}

func TestPersonalRulesReachAnotherProject(t *testing.T) {
	p := newProject(t)
	p.OK("remember", "--user", "orm", "Never use an ORM")
	testkit.Contains(t, repository(p, "Blog").Start("b", "startup"), "Never use an ORM")
}

func TestPurgeLeavesNoByteWhileTheServerRuns(t *testing.T) {
	const name = "Zanzibar7731"
	p := newProject(t)
	p.Say("s", "Never deploy to "+name+" on a Friday. Always use tabs in Makefiles.")
	p.Write(`docs\hosts.md`, "# Hosts\r\n\r\nWe run "+name+".\r\n\r\n# Other\r\n\r\nPelicans nest here.\r\n")
	p.OK("ingest", `docs\hosts.md`)
	server := p.MCP()
	server.Call("s", "memory_write", testkit.Fields{"key": "cluster", "value": name + " is in Frankfurt", "type": "finding"})
	testkit.Contains(t, server.Call("s", "memory_search", testkit.Fields{"query": name}), "Frankfurt", "We run")
	p.Start("s", "compact")

	p.Apply("purge", "--matching", name)
	testkit.Lacks(t, server.Call("s", "memory_read", testkit.Fields{}), name)
	p.Must(server.Close())
	testkit.Equal(t, "the files with the name", strings.Join(p.FilesWith(name[1:]), " "), p.Path(`docs\hosts.md`))
	testkit.Contains(t, p.OK("search", "pelicans"), "Pelicans")
	testkit.Contains(t, p.Start("s", "compact"), "Always use tabs in Makefiles")
	p.OK("verify")
}

func TestACheckKeepsItsStreamsApart(t *testing.T) {
	p := newProject(t)
	id := testkit.JSON[struct{ ID string }](p, "work", "open", "Add seats").ID
	result := p.Exits(3, "work", "run", id, "--", "sh", "-c", "echo one$((1)); echo two$((2)) >&2; exit 3")
	testkit.Equal(t, "stdout", result.Stdout, "one1\n")
	testkit.Contains(t, result.Stderr, "two2")
}

func TestAValidatorRunsWithNoPath(t *testing.T) {
	p := newProject(t).With("PATH=")
	p.Write(filepath.Join(p.Home, `AppData\Roaming\holdfast\config.toml`), "[[validator]]\r\ncommand = 'echo \"no names\" & exit 1'\r\n")
	testkit.Contains(t, p.Exits(1, "remember", "customer", "Acme").Stderr, `: "no names"`)
}

//go:build linux

package record_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMixedWritersAndReadersLoseNothing(t *testing.T) {
	p := testkit.New(t)
	p.OK("remember", "first", "it was there before")
	packet, client := p.OpenWork("Add seats"), p.MCP()
	writers := []func(mark string) step{
		func(m string) step { return run(m, "remember", m, "value of "+m) },
		func(m string) step { return run(m, "work", "signal", packet, "found "+m) },
		func(m string) step { return run(m, "guard", "add", "--command", m, "--reason", "it is unsafe") },
		func(m string) step { return run(m, "ingest", document(p, m, 3)) },
		func(m string) step {
			return hook(p, "UserPromptSubmit", "s", m, testkit.Fields{"prompt": "Never edit " + m + ".go."})
		},
		func(m string) step {
			return hook(p, "PostToolUse", "s", m, testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": "make " + m}})
		},
	}
	readers := [][]string{{"list"}, {"search", "before"}, {"export"}, {"resume"}, {"verify"}, {"status"}, {"context", "seats"}}
	var wg sync.WaitGroup
	var marks []string
	for i := range 32 {
		var steps []step
		for j := range 5 {
			mark := fmt.Sprintf("mark%dx%dx", i, j)
			switch {
			case i < 20:
				steps, marks = append(steps, writers[i%len(writers)](mark)), append(marks, mark)
			case i < 22: // through MCP
				steps, marks = append(steps, step{lasts: mark}), append(marks, mark)
			default:
				steps = append(steps, run("", readers[(i+j)%len(readers)]...))
			}
		}
		wg.Go(func() {
			for _, s := range steps {
				if s.args == nil {
					if answer, ok := client.Try("memory_write", testkit.Fields{"key": s.lasts, "value": "noted", "persist": true}); !ok {
						t.Error(answer)
					}
				} else if result := p.Run(s.stdin, s.args...); result.Status != 0 {
					t.Errorf("%q: %+v", s.args, result)
				} else if (s.args[0] == "list" || s.args[0] == "search") && !strings.Contains(result.Stdout, "it was there before") {
					t.Errorf("%q missed an entry: %+v", s.args, result)
				}
			}
		})
	}
	wg.Wait()
	testkit.Equal(t, "writes in the spool", p.Status().Spooled, 0)
	testkit.Contains(t, p.OK("export"), marks...)
	p.OK("verify")
}

// mounts says, in a test that runs itself again, whether it has a mount namespace.
const mounts = "HOLDFAST_TEST_MOUNTS"

// runAgain runs a test in a process of its own, so that what it does to mounts and limits reaches no other.
func runAgain(t *testing.T, namespace bool) {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), fmt.Sprint(mounts, "=", namespace), testkit.BinaryVariable+"="+testkit.Binary())
	if namespace {
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
	}
	if output, err := cmd.CombinedOutput(); namespace && cmd.ProcessState == nil {
		t.Logf("only the limit on files was tried, since there is no mount namespace: %v", err)
	} else if err != nil {
		t.Fatalf("with a namespace %v: %v\n%s", namespace, err, output)
	}
}

// smallDisk puts a project and its home on 4 MiB. Where it cannot mount that, a limit on the size of files stands in.
func smallDisk(t *testing.T) (p *testkit.Project, fill, free func()) {
	p = testkit.NewFolder(t)
	if os.Getenv(mounts) != "true" || syscall.Mount("tmpfs", p.Base, "tmpfs", 0, "size=4m") != nil {
		var room syscall.Rlimit
		p.Must(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room))
		fill = func() { p.Must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: room.Max})) }
		free = func() { p.Must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &room)) }
	} else {
		t.Cleanup(func() { p.Must(syscall.Unmount(p.Base, syscall.MNT_DETACH)) })
		p.Must(errors.Join(os.Mkdir(p.Home, 0o700), os.Mkdir(p.Dir, 0o755)))
		ballast := filepath.Join(p.Base, "ballast")
		fill = func() {
			testkit.Equal(t, "the disk is full", errors.Is(os.WriteFile(ballast, make([]byte, 4<<20), 0o600), syscall.ENOSPC), true)
		}
		free = func() { p.Must(os.Remove(ballast)) }
	}
	p.Git("init", "-q", "-b", "main")
	return p, fill, free
}

func TestFullDiskSaysSoAndLosesNothingThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	if os.Getenv(mounts) == "" {
		runAgain(t, true)
		runAgain(t, false)
		return
	}
	p, fill, free := smallDisk(t)
	fill()
	testkit.Contains(t, p.Exits(1, "remember", "first", "no store yet").Stderr, "disk is full")
	free()

	const own = "# The user's own file\n"
	p.Write("CLAUDE.md", own)
	p.Say("s", "Never use ORMs.")
	p.OK("guard", "add", "--command", "git push -f", "--reason", "history is shared")
	promote := confirm(p, "", "promote", accepted(p, "billing"), "--to", "instructions")
	path := document(p, "notes", 20)
	fill()
	for _, args := range [][]string{{"remember", "refused", "there was no room"}, {"ingest", path}, promote.args} {
		result := p.Exits(1, args...)
		testkit.Contains(t, result.Stdout+result.Stderr, "space")
	}
	testkit.Contains(t, p.Say("s", "Never push to main.").Notice, "disk is full", "This write is lost")
	testkit.Contains(t, p.Start("s", "compact"), "Never use ORMs")
	testkit.Contains(t, p.OK("search", "ORMs"), "Never use ORMs")
	testkit.Equal(t, "the guard holds", p.BeforeShell("s", "git push -f").Denied(), true)
	testkit.Equal(t, "the user's file", p.Read("CLAUDE.md"), own)
	p.OK("verify")
	free()
	p.OK(promote.args...)
	p.OK("ingest", path)

	// With a little room, a write runs out of it half way.
	var acknowledged []string
	refused := 0
	for pages := 1; pages < 100; pages += 1 + pages/4 {
		room, mark := filepath.Join(p.Base, "room"), fmt.Sprintf("mark%dx", pages)
		p.Write(room, strings.Repeat("x", pages*pageSize))
		fill()
		p.Must(os.Remove(room))
		if result := p.Run("", "remember", mark, "value of "+mark); result.Status == 0 {
			acknowledged = append(acknowledged, "value of "+mark)
		} else {
			testkit.Contains(t, result.Stderr, "disk is full")
			refused++
		}
		if notice := p.Say(mark, "Never edit "+mark+".go.").Notice; !strings.Contains(notice, "This write is lost") {
			acknowledged = append(acknowledged, "Never edit "+mark)
		}
		free()
		p.OK("verify")
	}
	testkit.Equal(t, "some writes were refused", refused > 0, true)
	testkit.Contains(t, p.OK("export"), acknowledged...)
	testkit.Lacks(t, p.Values(""), "there was no room")

	overwrite(p, holding("SQLite format 3"))
	damaged := p.Read(database(p))
	fill()
	testkit.Contains(t, p.Exits(1, "doctor", "--salvage").Stderr, "disk is full")
	free()
	testkit.Equal(t, "the damaged file is as it was", p.Read(database(p)) == damaged, true)
	p.OK("doctor", "--salvage")
	testkit.Contains(t, p.OK("export"), acknowledged...)
}

// A static binary cannot be lied to about the time. But to a store, a clock
// that was set back is the same as newest events that lie in the future.
func TestClockSetBackKeepsOrderSessionsAndNotes(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Start("before", "startup")
	ahead := time.Now().Add(72 * time.Hour)
	tamper(p, fmt.Sprint(`UPDATE chains SET time = `, ahead.UnixMicro()))
	p.Say("before", "Never use ORMs.")
	p.OK("remember", "branch", "Deploy from main")
	p.OK("remember", "gone", "It is forgotten later")
	p.Hook("SessionEnd", "before", testkit.Fields{"reason": "other"})

	p.OK("remember", "branch", "Deploy from tags")
	p.OK("forget", "gone")
	testkit.Equal(t, "the values", p.Values(""), "Deploy from tags")
	p.Start("after", "startup")
	testkit.Contains(t, p.Say("after", "Where were we?").Specific.Context, "Never use ORMs")
	p.Say("after", "Never push to main.")
	testkit.Contains(t, p.Start("after", "compact"), "Never use ORMs", "Never push to main")
	testkit.Contains(t, p.OK("resume"), "Never push to main")
	testkit.Contains(t, p.OK("notes"), "Never push to main")
	p.OK("state", "--write")
	testkit.Contains(t, p.Read("memory/"+ahead.UTC().Format(time.DateOnly)+".md"), "Never push to main")
	testkit.Contains(t, p.Run("", "doctor").Stdout, "clock", ahead.UTC().Format(time.DateOnly))

	spooling(p, func() {
		p.Say("spooled", "Never edit first.go.")
		waiting, err := filepath.Glob(filepath.Join(store(p), "spool", "*"))
		p.Must(err)
		p.Must(os.Rename(waiting[0], filepath.Join(store(p), "spool", fmt.Sprintf("%020d-1.json", ahead.UnixNano()))))
		p.Say("spooled", "Never edit second.go.")
	})
	testkit.Contains(t, p.Values("spooled"), "first.go\nNever edit second.go")
	testkit.Equal(t, "the status of verifying its export", p.Run(p.OK("export"), "verify", "-").Status, 0)
	p.OK("verify")
}

func TestMovedRepositoryAndCopiedStoreGoOnAndMerge(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.")
	p.OK("remember", "branch", "Deploy from main")
	p.OK("ingest", document(p, "notes", 2))
	spooling(p, func() { p.Say("s", "Never push to main.") })

	moved, copied := *p, *p
	moved.Dir, copied.Dir = filepath.Join(p.Base, "moved"), filepath.Join(p.Base, "copied")
	p.Must(os.Rename(p.Dir, moved.Dir))
	testkit.Contains(t, moved.Start("s", "compact"), "Never use ORMs", "Never push to main")
	p.Must(os.CopyFS(copied.Dir, os.DirFS(moved.Dir)))
	p.Must(os.CopyFS(copied.InStore(""), os.DirFS(store(p))))
	p.Must(os.Remove(copied.InStore("checkouts.json")))
	moved.OK("remember", "branch", "Deploy from tags")
	moved.Say("s", "Never edit moved.go.")
	copied.OK("remember", "copy", "Written in the copy")
	copied.Say("s", "Never edit copied.go.")
	testkit.Lacks(t, moved.Values("s"), "copied.go")

	p.Must(os.Rename(moved.Dir, p.Dir))
	p.OK("remember", "back", "Written after moving back")
	for _, pair := range [][2]*testkit.Project{{p, &copied}, {&copied, p}} {
		pair[0].OK("verify")
		testkit.Equal(t, "the status of the import", pair[0].Run(pair[1].OK("export"), "import", "-").Status, 0)
		pair[0].OK("verify")
		testkit.Contains(t, pair[0].Values("s"), "Never use ORMs", "moved.go", "copied.go", "from tags", "in the copy", "moving back")
		testkit.Contains(t, pair[0].OK("search", "Mondays"), "notes.md")
	}
	testkit.Equal(t, "the head", copied.Status().Head, p.Status().Head)
	testkit.Equal(t, "the values", copied.Values("s"), p.Values("s"))
}

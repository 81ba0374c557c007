package store_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/holdfast/holdfast/internal/testkit"
)

// inMemory is a folder on a mount that lasts less long than the tests' own.
func inMemory(t *testing.T) string {
	var own, memory unix.Statfs_t
	if unix.Statfs(os.TempDir(), &own) != nil || unix.Statfs("/dev/shm", &memory) != nil || own.Type == unix.TMPFS_MAGIC || memory.Type != unix.TMPFS_MAGIC {
		t.Skip("it needs /dev/shm in memory, and the temporary folder on a disk")
	}
	dir, err := os.MkdirTemp("/dev/shm", "holdfast-test-")
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// onEachDisk gives a test projects with a store of the first release, on the disk of the home folder and on another.
func onEachDisk(t *testing.T, test func(t *testing.T, project func() *testkit.Project)) {
	t.Parallel()
	for _, far := range []bool{false, true} {
		t.Run(fmt.Sprint("far=", far), func(t *testing.T) {
			t.Parallel()
			test(t, func() *testkit.Project {
				p := testkit.NewFolder(t)
				if far {
					p = p.In(inMemory(t))
				}
				p.Git("init", "-q")
				released(p, fixtureDir("storage-1"))
				return p
			})
		})
	}
}

// hasMoved requires the store to be in the data directory, with its head and origin, and nothing of it to be anywhere else.
func hasMoved(p *testkit.Project) {
	p.T.Helper()
	testkit.Lacks(p.T, p.OK("verify"), "No head is kept")
	p.OK("remember", "later", "Written after the move")
	latest := testkit.JSON[struct{ Events []struct{ ID string } }](p, "log", "--limit", "1").Events[0].ID
	testkit.Contains(p.T, latest, testkit.Decode[struct{ Origin string }](p.T, p.Read(fixtureDir("storage-1/head.json"))).Origin)
	checkout := *p
	checkout.Base = p.Dir
	for _, text := range []string{"integer cents", "SQLite format"} {
		testkit.Equal(p.T, "the checkout's files with "+text, fmt.Sprint(checkout.FilesWith(text)), "[]")
		for _, file := range p.FilesWith(text) {
			testkit.Contains(p.T, file, storeOf(p)+"/")
		}
	}
	testkit.Contains(p.T, p.Read(p.InStore("config.toml")), "SOUL.md")
}

var everyCall = flag.Bool("every-call", false, "kill a move before each system call that makes or removes a name, too")

// killAt kills a command at its nth step: before a rename, or after one. It reports false if there are fewer.
func killAt(p *testkit.Project, n int, cmd *exec.Cmd) bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	if err := cmd.Start(); err != nil {
		p.T.Skip("it needs ptrace: ", err)
	}
	defer func() { _ = cmd.Process.Release() }()
	calls, last := []uint64{unix.SYS_RENAMEAT, unix.SYS_UNLINKAT, unix.SYS_MKDIRAT}, uint64(unix.SYS_RENAMEAT)
	for pid := cmd.Process.Pid; ; {
		var status unix.WaitStatus
		thread, err := unix.Wait4(-pid, &status, unix.WALL, nil)
		if err == unix.EINTR {
			continue
		}
		if p.Must(err); !status.Stopped() {
			if thread == pid {
				return status.Signaled()
			}
			continue
		}
		signal := 0
		switch stop := status.StopSignal(); stop {
		case unix.SIGTRAP, unix.SIGSTOP: // of a thread's start
			_ = unix.PtraceSetOptions(thread, unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_TRACESYSGOOD)
		case unix.SIGTRAP | 0x80:
			var call struct {
				op     uint8
				_      [23]byte
				number uint64
			}
			_, _, _ = unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), unsafe.Sizeof(call), uintptr(unsafe.Pointer(&call)), 0, 0)
			if call.op == unix.PTRACE_SYSCALL_INFO_ENTRY && slices.Contains(calls, call.number) {
				step := *everyCall || call.number == unix.SYS_RENAMEAT || last == unix.SYS_RENAMEAT
				if last = call.number; !step {
					break
				}
				if n--; n == 0 {
					p.Must(unix.Kill(pid, unix.SIGKILL))
				}
			}
		default:
			signal = int(stop)
		}
		_ = unix.PtraceSyscall(thread, signal) // it may have been killed
	}
}

func TestAMoveKilledAtEachStepLosesNothing(t *testing.T) {
	onEachDisk(t, func(t *testing.T, project func() *testkit.Project) {
		want := eventLines(project().Read(fixtureDir("storage-1/export.jsonl")))
		step := 1
		for p := project(); killAt(p, step, p.Command("stores", "move")); p = project() {
			t.Log("killed at step", step)
			if eventLines(p.OK("export")) != want {
				t.Fatal("the store exports other events than it did")
			}
			hasMoved(p)
			step++
		}
		if step < 6 {
			t.Fatal("the move had only this many steps:", step-1)
		}
	})
}

func TestHooksThatRaceAMoveDeliverGuardAndLoseNothing(t *testing.T) {
	onEachDisk(t, func(t *testing.T, project func() *testkit.Project) {
		p := project()
		var hooks sync.WaitGroup
		answers := make([][]testkit.Result, 4)
		for i := range answers {
			hooks.Go(func() {
				session := fmt.Sprint("racer-", i)
				for _, payload := range []string{
					p.Payload("SessionStart", session, testkit.Fields{"source": "startup"}),
					p.Payload("PreToolUse", session, testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": "git push --force"}}),
					p.Payload("UserPromptSubmit", session, testkit.Fields{"prompt": "Never rename the table of " + session + "."}),
				} {
					answers[i] = append(answers[i], p.Run(payload, "hook", "claude"))
				}
			})
		}
		hooks.Wait()
		for end := time.Now().Add(time.Minute); p.Status().Store != storeOf(p) || !gone(p, ".git/holdfast-moved") || !gone(p, p.InStore("../../moving/*")); {
			if time.Now().After(end) {
				t.Fatal("the move did not end")
			}
		}
		for i, answer := range answers {
			testkit.Contains(t, answer[0].Stdout, "integer cents")
			testkit.Contains(t, answer[1].Stdout, `"deny"`)
			testkit.Equal(t, "the prompts", strings.Count(p.OK("log", "--session", fmt.Sprint("racer-", i), "--kind", "session.prompt", "--json"), `"session.prompt"`), 1)
		}
		hasMoved(p)
	})
}

func gone(p *testkit.Project, pattern string) bool {
	found, _ := filepath.Glob(p.Path(pattern))
	return len(found) == 0
}

func TestAHookAloneGetsAStoreMoved(t *testing.T) {
	onEachDisk(t, func(t *testing.T, project func() *testkit.Project) {
		p := project()
		testkit.Contains(t, p.Start("s", "startup"), "integer cents")
		for end := time.Now().Add(time.Minute); !gone(p, ".git/holdfast*/record.db") || !gone(p, p.InStore("../../moving/*")); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(end) {
				t.Fatal("the move did not end")
			}
		}
		hasMoved(p)
	})
}

func TestWhatStillGoesToTheOldFolderIsNotLost(t *testing.T) {
	onEachDisk(t, func(t *testing.T, project func() *testkit.Project) {
		p := project()
		old := p.Path(".git/holdfast")
		p.OK("status")
		testkit.Equal(t, "the store by its old name", p.In(p.Home).With("HOLDFAST_DIR="+old).Status().Store, storeOf(p))

		// The first release finds no folder to write in, and spools to its state.
		p.Must(os.CopyFS(filepath.Join(stateFor(p, old), "spool"), os.DirFS(fixtureDir("storage-1/spool"))))
		testkit.Contains(t, p.Values(testkit.SeatsSession), spooledRule)
		hasMoved(p)

		// If it does start a store there, that is taken out and named.
		p.Must(os.Remove(old))
		p.Must(os.CopyFS(old, os.DirFS(fixtureDir("storage-1/store"))))
		testkit.Contains(t, p.Say("s", "Go on").Notice, "no longer this project's store")
		testkit.Equal(t, "the store has left", gone(p, ".git/holdfast*/record.db"), true)
		testkit.Equal(t, "stores", len(testkit.JSON[struct{ Stores []struct{} }](p, "stores").Stores), 2)
		testkit.Contains(t, p.Values(""), "Written after the move")
	})
}

func TestRulesAndGuardsOutliveAThrowAwayHome(t *testing.T) {
	t.Parallel()
	host := testkit.New(t)
	container := func() *testkit.Project { return host.With("HOME=" + inMemory(t)) }
	first := container()
	first.OK("init", "--host", "claude")
	first.Write(".git/holdfast/config.toml", "[[listener]]\ncommand = \"echo >> heard\"")
	first.OK("remember", "deploy", "Deploy from main")
	first.OK("guard", "add", "--command", "dropdb", "--reason", "It is shared")

	for i, p := range []*testkit.Project{container(), host, container()} {
		testkit.Equal(t, "stopped", p.BeforeShell("s", "dropdb app").Denied(), true)
		answer := p.Hook("SessionStart", "s", testkit.Fields{"source": "startup"})
		testkit.Contains(t, answer.Specific.Context, "Deploy from main")
		testkit.Contains(t, answer.Notice, "config.toml.untrusted")
		p.OK("remember", fmt.Sprint("key-", i), "Another rule")
		p.OK("verify")
		testkit.Equal(t, "the store", p.Status().Store, p.Path(".git/holdfast"))
	}
	testkit.Equal(t, "what the listener heard", host.Read(".git/holdfast/heard"), "\n")
}

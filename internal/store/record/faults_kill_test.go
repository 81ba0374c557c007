//go:build linux

package record_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/holdfast/holdfast/internal/testkit"
)

var (
	kills = flag.Int("kills", 100, "how many processes to kill at least, over all kinds of write")
	seed  = flag.Uint64("seed", 1, "of the moments at which they are killed")
)

// step is one write.
type step struct {
	p     *testkit.Project // if not the test's own
	stdin string
	args  []string
	again func() // finishes it after a kill, if running it again does not
	check func() // holds once it is acknowledged
	reply string // of a server, whose stdin stays open until it has said this
	lasts string // stays on the record through every later kill
}

// process is a step under way.
type process struct {
	step
	cmd            *exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr bytes.Buffer
}

func (s step) start() *process {
	r := &process{step: s, cmd: s.p.Command(s.args...)}
	r.cmd.Stdout, r.cmd.Stderr = r, &r.stderr
	var err error
	if s.reply == "" {
		r.cmd.Stdin = strings.NewReader(s.stdin)
	} else if r.stdin, err = r.cmd.StdinPipe(); err == nil {
		_, err = io.WriteString(r.stdin, s.stdin)
	}
	s.p.Must(errors.Join(err, r.cmd.Start()))
	return r
}

func (r *process) Write(data []byte) (int, error) {
	if r.stdout.Write(data); r.reply != "" && r.answered() {
		_ = r.stdin.Close()
	}
	return len(data), nil
}

func (r *process) answered() bool {
	return r.stdout.Len() > 0 && strings.Contains(r.stdout.String(), r.reply)
}

// wait reports whether the process was killed. It must not have failed by itself.
func (r *process) wait() (killed bool) {
	if err := r.cmd.Wait(); err != nil && r.cmd.ProcessState.Exited() {
		r.p.T.Fatalf("%q failed: %s%s", r.args, &r.stdout, &r.stderr)
	}
	return !r.cmd.ProcessState.Exited()
}

func (r *process) waitUntil(done func() bool) {
	for !done() && !changed(r.cmd.Process.Pid, unix.WEXITED|unix.WNOHANG) {
		_ = unix.Nanosleep(&unix.Timespec{Nsec: 50_000}, nil) // time.Sleep is too coarse
	}
}

func (r *process) writing() bool { return writing(r.p, r.cmd.Process.Pid) }

// writeLockByte is the byte of the -shm file that SQLite locks for a write transaction.
const writeLockByte = 120

// writing reports whether a process is inside a write transaction of the record.
func writing(p *testkit.Project, pid int) bool {
	index, err := os.Open(database(p) + "-shm")
	if err != nil {
		return false
	}
	defer func() { _ = index.Close() }()
	lock := unix.Flock_t{Type: unix.F_WRLCK, Start: writeLockByte, Len: 1}
	return unix.FcntlFlock(index.Fd(), unix.F_GETLK, &lock) == nil && lock.Type == unix.F_WRLCK && int(lock.Pid) == pid
}

// changed waits for a child to stop or exit, or with WNOHANG asks whether it has. The child stays to be reaped.
func changed(pid, options int) bool {
	var info unix.Siginfo
	for unix.Waitid(unix.P_PID, pid, &info, options|unix.WNOWAIT, nil) == unix.EINTR {
		info = unix.Siginfo{}
	}
	return info.Signo != 0
}

// strike kills a process after a delay. It stops it first, to see whether it is writing.
func (r *process) strike(delay time.Duration) (killed, midWrite bool) {
	start, pid := time.Now(), r.cmd.Process.Pid
	r.waitUntil(func() bool { return time.Since(start) >= delay })
	r.p.Must(unix.Kill(pid, unix.SIGSTOP))
	changed(pid, unix.WEXITED|unix.WSTOPPED)
	midWrite = r.writing()
	r.p.Must(unix.Kill(pid, unix.SIGKILL))
	return r.wait(), midWrite
}

// measure runs a step to its end, and says how long that took from its start and from when it took the write lock.
func (s step) measure() (whole, fromLock time.Duration) {
	r, start := s.start(), time.Now()
	r.waitUntil(r.writing)
	locked := time.Now()
	r.wait()
	whole, fromLock = time.Since(start), time.Since(locked)
	if s.check != nil {
		s.check()
	}
	return whole, fromLock
}

func TestKilledWritesLoseNothingThatWasAcknowledged(t *testing.T) {
	var killed, midWrite, acknowledged atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d kills, %d inside a write transaction; %d more writes ended first", killed.Load(), midWrite.Load(), acknowledged.Load())
	})
	all := writes()
	for i, w := range all {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			p, random := testkit.New(t), rand.New(rand.NewPCG(*seed, uint64(i)))
			p = p.With("TMPDIR=" + p.In(filepath.Join(p.Base, "tmp")).Dir)
			p.Say("s", "Never use ORMs.")
			steps := w.steps(p)
			next := func(mark string) step {
				s := steps(mark)
				s.p = cmp.Or(s.p, p)
				return s
			}
			lasting := []string{"Never use ORMs"}
			whole, fromLock := next("firstx").measure()
			dead, inside := 0, 0
			for n := 0; dead*len(all) < *kills || inside == 0 && !w.lockless; n++ {
				if n > 200+*kills {
					t.Fatalf("of %d kills, %d came inside a write", dead, inside)
				}
				s, share := next(fmt.Sprintf("mark%dx", n)), random.Float64()
				r, span := s.start(), &whole
				if n%2 == 0 && !w.lockless { // aim at the write, which is a small part of a process's life
					r.waitUntil(r.writing)
					span, share = &fromLock, share*share*share
				}
				hit, mid := r.strike(time.Duration(share * float64(*span)))
				if !w.closes {
					s.p.OK("verify")
				}
				if hit {
					dead, *span = dead+1, *span*11/10
				} else {
					*span = *span * 2 / 3
					acknowledged.Add(1)
				}
				if hit && !r.answered() {
					s.finish()
				}
				if mid {
					inside++
				}
				if s.check != nil {
					s.check()
				}
				if s.lasts != "" {
					lasting = append(lasting, s.lasts)
				}
			}
			killed.Add(int64(dead))
			midWrite.Add(int64(inside))
			testkit.Contains(t, p.OK("export"), lasting...)
			p.OK("verify")
			noLitterStays(p, next)
		})
	}
}

// finish does what a user would after a kill.
func (s step) finish() {
	if s.again != nil {
		s.again()
	} else {
		s.start().wait()
	}
}

// noLitterStays requires that what the kills left behind goes with later writes, once it is an hour old.
func noLitterStays(p *testkit.Project, next func(string) step) {
	litter := regexp.MustCompile(`/(\.holdfast-[^/]*|holdfast-id\.new|(partial|new-.*|purging|batch)-\d+|salvaging|[0-9a-f]{64}\.\d+|[^/]*\.failed|tmp/.*)$`)
	old, littered := time.Now().Add(-time.Hour), false
	for _, path := range files(p) {
		if litter.MatchString(strings.TrimPrefix(path, p.Base)) {
			p.Must(os.Chtimes(path, old, old))
			littered = true
		}
	}
	if !littered {
		return
	}
	for _, mark := range []string{"lastbutonex", "lastx"} { // some kinds take turns
		next(mark).measure()
	}
	for _, path := range files(p) {
		if litter.MatchString(strings.TrimPrefix(path, p.Base)) {
			p.T.Errorf("%s was left behind", path)
		}
	}
}

//go:build linux

// Command bench times whole holdfast processes, and its peers', against an empty Go program.
// All cases run shuffled and interleaved, so the ratios hold on a busy machine.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/holdfast/holdfast/internal/testkit"
)

var (
	sizes  = flag.String("events", "1000,100000,1000000", "the sizes of the stores; the last is also tried with a transcript of 1 GB")
	rounds = flag.Int("rounds", 200, "runs of each case")
	peers  = flag.Bool("peers", true, "install the peers from npm, and run them too")
	keep   = flag.Bool("keep", false, "leave the stores in place, for profiling")
)

// dirVariable tells the process that measures where all is prepared.
const dirVariable = "HOLDFAST_BENCH_DIR"

func main() {
	flag.Parse()
	var err error
	if dir := os.Getenv(dirVariable); dir != "" {
		err = measure(dir)
	} else {
		err = prepare()
	}
	if err != nil {
		log.Fatal(err)
	}
}

// prepare does what needs the network, and then measures with none, in an empty environment.
func prepare() (err error) {
	dir, err := os.MkdirTemp("", "holdfast-bench-")
	if err != nil {
		return err
	}
	defer func() {
		if *keep {
			fmt.Println("The stores are in", dir)
		} else {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}()
	for _, pkg := range []string{"./cmd/holdfast", "./bench/empty", "./bench/peak"} {
		if _, err := testkit.Build(dir, pkg); err != nil {
			return err
		}
	}
	self := exec.Command("/proc/self/exe", os.Args[1:]...)
	self.Env = []string{dirVariable + "=" + dir, "HOME=" + filepath.Join(dir, "home"), "PATH=" + os.Getenv("PATH")}
	self.Stdout, self.Stderr = os.Stdout, os.Stderr
	if *peers {
		if err := installPeers(dir); err != nil {
			return err
		}
		self.SysProcAttr = withoutNetwork()
	}
	if err := self.Start(); err != nil {
		return fmt.Errorf("%w; the peers need a network namespace, so allow that or pass -peers=false", err)
	}
	return self.Wait()
}

func withoutNetwork() *syscall.SysProcAttr {
	same := func(id int) []syscall.SysProcIDMap {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	return &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET, UidMappings: same(os.Getuid()), GidMappings: same(os.Getgid())}
}

func measure(dir string) error {
	subjects := []*subject{{name: "empty Go program", command: func(int) *exec.Cmd {
		return command(dir, "{}", filepath.Join(dir, "empty"))
	}}}
	var stores []*testStore
	for size := range strings.SplitSeq(*sizes, ",") {
		events, err := strconv.Atoi(size)
		if err != nil {
			return fmt.Errorf("-events takes numbers: %w", err)
		}
		log.Printf("filling a store with %d events", events)
		s, err := newStore(dir, events)
		if err != nil {
			return err
		}
		stores, subjects = append(stores, s), append(subjects, s.cases()...)
	}
	long, err := stores[len(stores)-1].casesWithLongTranscript()
	if subjects = append(subjects, long...); err == nil && *peers {
		var theirs []*subject
		theirs, err = peerCases(dir)
		subjects = append(subjects, theirs...)
	}
	if err != nil {
		return err
	}
	syscall.Sync() // or the flushes that are measured would wait for the filling's
	log.Printf("running %d cases %d times", len(subjects), *rounds)
	for round := range max(*rounds, 1) {
		for _, i := range rand.Perm(len(subjects)) {
			if err := subjects[i].run(round); err != nil {
				return err
			}
		}
	}
	return errors.Join(reportSpeed(dir, subjects), reportStores(stores))
}

// command runs in this process's environment, which is scrubbed.
func command(dir, stdin, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	return cmd
}

func mustSucceed(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", cmd, err, output)
	}
	return nil
}

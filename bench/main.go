// Command bench times whole holdfast processes against an empty Go program.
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
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/holdfast/holdfast/internal/trial"
)

// subject is one process to time, again and again.
type subject struct {
	name    string
	events  int
	command func(round int) *exec.Cmd
	want    string // in its output, so that a failing run cannot pass for a fast one
	times   []time.Duration
}

func (s *subject) run(round int) error {
	cmd := s.command(round)
	start := time.Now()
	result := trial.Finish(cmd)
	s.times = append(s.times, time.Since(start))
	if result.Status != 0 || !strings.Contains(result.Stdout, s.want) || strings.Contains(result.Stdout, "holdfast doctor") {
		return fmt.Errorf("%s did not give %q: %+v", s.name, s.want, result)
	}
	return nil
}

func (s *subject) median() time.Duration {
	return slices.Sorted(slices.Values(s.times))[len(s.times)/2]
}

func main() {
	sizes := flag.String("events", "1000,100000", "the sizes of the stores")
	rounds := flag.Int("rounds", 100, "runs of each case")
	keep := flag.Bool("keep", false, "leave the stores in place, for profiling")
	flag.Parse()
	dir, err := os.MkdirTemp("", "holdfast-bench-")
	if err != nil {
		log.Fatal(err)
	}
	if err = measure(dir, strings.Split(*sizes, ","), max(*rounds, 1)); *keep {
		fmt.Println("The stores are in", dir)
	} else {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func measure(dir string, sizes []string, rounds int) error {
	holdfast, err := trial.Build(dir, "./cmd/holdfast")
	if err != nil {
		return err
	}
	empty, err := trial.Build(dir, "./bench/empty")
	if err != nil {
		return err
	}
	subjects := []*subject{{name: "empty Go program", command: func(int) *exec.Cmd {
		cmd := exec.Command(empty)
		cmd.Stdin, cmd.Env = strings.NewReader("{}"), []string{}
		return cmd
	}}}
	for _, size := range sizes {
		events, err := strconv.Atoi(size)
		if err != nil {
			return err
		}
		s, err := newStore(dir, holdfast, events)
		if err != nil {
			return err
		}
		subjects = append(subjects, s.cases()...)
	}
	for round := range rounds {
		for _, i := range rand.Perm(len(subjects)) {
			if err := subjects[i].run(round); err != nil {
				return err
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "case\tevents\tmedian ms\tratio")
	for _, s := range subjects {
		fmt.Fprintf(table, "%s\t%d\t%.2f\t%.1f\n", s.name, s.events, s.median().Seconds()*1000, float64(s.median())/float64(subjects[0].median()))
	}
	return table.Flush()
}

// Command recall scores search on conversations whose questions name their evidence.
//
//	go run ./bench/recall FOLDER
//
// FOLDER has pairs of NAME-turns.jsonl, in the plain format of `sessions import`,
// and NAME-questions.jsonl, with lines of {"question": "...", "evidence": ["TURN-ID"]}.
// docs/benchmarks.md says which data our figures are from.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/testkit"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./bench/recall FOLDER")
	}
	dir, err := os.MkdirTemp("", "holdfast-recall-")
	if err == nil {
		err = errors.Join(scoreAll(dir, os.Args[1]), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func scoreAll(dir, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	files, err := filepath.Glob(filepath.Join(folder, "*-turns.jsonl"))
	if len(files) == 0 {
		return errors.Join(err, fmt.Errorf("%s has no NAME-turns.jsonl", folder))
	}
	binary, err := testkit.Build(dir, "./cmd/holdfast")
	if err != nil {
		return err
	}
	var all []float64
	for _, turns := range files {
		name := strings.TrimSuffix(filepath.Base(turns), "-turns.jsonl")
		shares, err := score(scratch{binary, filepath.Join(dir, "of-"+name)}, turns, filepath.Join(folder, name+"-questions.jsonl"))
		if err != nil {
			return err
		}
		report(name, shares)
		all = append(all, shares...)
	}
	report("all", all)
	return nil
}

func report(name string, shares []float64) {
	sum := 0.0
	for _, share := range shares {
		sum += share
	}
	fmt.Printf("%-8s recall@10 %.3f of %d questions\n", name, sum/float64(len(shares)), len(shares))
}

// scratch is a project with a home of its own.
type scratch struct{ binary, dir string }

func (s scratch) run(args ...string) (string, error) {
	cmd := exec.Command(s.binary, args...)
	home := filepath.Join(s.dir, "home")
	cmd.Dir, cmd.Env = s.dir, []string{"HOME=" + home, "USERPROFILE=" + home}
	result := testkit.Finish(cmd)
	if result.Status != 0 {
		return "", fmt.Errorf("holdfast %q: %s", args, result.Stderr)
	}
	return result.Stdout, nil
}

// score gives, for each question, the share of its evidence that is among the first ten results.
func score(s scratch, turns, questions string) (shares []float64, err error) {
	data, err := os.ReadFile(questions)
	if err := errors.Join(err, os.Mkdir(s.dir, 0o700)); err != nil {
		return nil, err
	}
	if _, err := s.run("sessions", "import", turns); err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(bytes.NewReader(data)); lines.More(); {
		var q struct {
			Question string
			Evidence []string
		}
		if err := lines.Decode(&q); err != nil {
			return nil, fmt.Errorf("%s: %w", questions, err)
		}
		output, err := s.run("search", "--json", "--limit", "10", "--", q.Question)
		var answer struct{ Results []search.Hit }
		if err := errors.Join(err, json.Unmarshal([]byte(output), &answer)); err != nil {
			return nil, err
		}
		found := 0
		for _, id := range q.Evidence {
			if slices.ContainsFunc(answer.Results, func(h search.Hit) bool { return h.Ref == id }) {
				found++
			}
		}
		shares = append(shares, float64(found)/float64(max(len(q.Evidence), 1)))
	}
	return shares, nil
}

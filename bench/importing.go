//go:build linux

package main

import (
	"bufio"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// importing is the cost of `sessions import`, its search index included.
type importing struct {
	took, bare time.Duration
	megabytes  float64
}

func (i importing) ratio() float64 { return float64(i.took) / float64(i.bare) }

// importTurns fills a project of its own, where no other case leaves events for a search to catch up with.
func (s *testStore) importTurns() error {
	turns := make([]string, s.events)
	file := filepath.Join(s.imported, "turns.jsonl")
	err := writeFile(file, func(out *bufio.Writer) {
		for n := range turns {
			turns[n] = s.sentence(25)
			fmt.Fprintf(out, `{"id":"t%d","session":"s%d","time":"2026-01-02T03:04:05Z","speaker":"%s","text":"%s"}`+"\n",
				n, n/50, []string{"user", "assistant"}[n%2], turns[n])
		}
	})
	if err != nil {
		return err
	}
	tries := make([]importing, 3)
	if s.events > 100_000 { // so long a run evens itself out
		tries = tries[:1]
	}
	for i := range tries {
		if tries[i], err = s.importOnce(file, turns); err != nil {
			return err
		}
	}
	slices.SortFunc(tries, func(a, b importing) int { return cmp.Compare(a.ratio(), b.ratio()) })
	s.importing = tries[len(tries)/2]
	return os.Remove(file)
}

func (s *testStore) importOnce(file string, turns []string) (i importing, err error) {
	if err := errors.Join(os.RemoveAll(filepath.Join(s.imported, ".git")), mustSucceed(exec.Command("git", "init", "-q", s.imported))); err != nil {
		return i, err
	}
	syscall.Sync()
	start := time.Now()
	if i.megabytes, err = peakOf(s.Base, command(s.imported, "", filepath.Join(s.Base, "holdfast"), "sessions", "import", file)); err != nil {
		return i, err
	}
	i.took = time.Since(start)

	bare, start := filepath.Join(s.imported, "bare.db"), time.Now()
	err = insertAll(bare, `CREATE VIRTUAL TABLE t USING fts5(id UNINDEXED, text)`, `INSERT INTO t VALUES (?, ?)`, turns)
	i.bare = time.Since(start)
	return i, errors.Join(err, os.Remove(bare))
}

// insertAll runs a statement with the number and the text of each row, in one transaction.
func insertAll(file, first, statement string, rows []string) (err error) {
	db, err := sql.Open("sqlite", file)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if _, err := tx.Exec(first); err != nil {
		return err
	}
	insert, err := tx.Prepare(statement)
	for n := 0; n < len(rows) && err == nil; n++ {
		_, err = insert.Exec(n, rows[n])
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

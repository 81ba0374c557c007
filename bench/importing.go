//go:build linux

package main

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/holdfast/holdfast/internal/trial"
)

// importing is the cost of `sessions import`, its search index included.
type importing struct {
	took, bare time.Duration
	megabytes  float64
}

// importTurns fills a project of its own, where no other case leaves events for a search to catch up with.
func (s *store) importTurns() error {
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
	start := time.Now()
	result := trial.Finish(command(s.imported, "", filepath.Join(s.Base, "peak"), filepath.Join(s.Base, "holdfast"), "sessions", "import", file))
	s.importing.took = time.Since(start)
	kibibytes, err := strconv.Atoi(result.Stdout)
	if err != nil {
		return fmt.Errorf("sessions import: %+v", result)
	}
	s.importing.megabytes = float64(kibibytes) * 1024 / 1e6

	bare, start := filepath.Join(s.imported, "bare.db"), time.Now()
	err = insertAll(bare, `CREATE VIRTUAL TABLE t USING fts5(id UNINDEXED, text)`, `INSERT INTO t VALUES (?, ?)`, turns)
	s.importing.bare = time.Since(start)
	return errors.Join(err, os.Remove(bare), os.Remove(file))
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

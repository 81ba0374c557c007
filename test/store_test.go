package test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/holdfast/holdfast/internal/testkit"
)

// database opens a project's store as another program would.
func database(p *testkit.Project) *sql.DB {
	p.T.Helper()
	db, err := sql.Open("sqlite", filepath.Join(p.Status().Store, "record.db"))
	p.Must(err)
	db.SetMaxOpenConns(1)
	p.T.Cleanup(func() { _ = db.Close() })
	return db
}

// tamper runs SQL on the store behind holdfast's back.
func tamper(p *testkit.Project, statements string) {
	p.T.Helper()
	db := database(p)
	_, err := db.Exec(statements)
	p.Must(err)
	p.Must(db.Close())
}

// lockStore holds the write lock until the returned function is called.
func lockStore(p *testkit.Project) (unlock func()) {
	p.T.Helper()
	db := database(p)
	_, err := db.Exec(`BEGIN IMMEDIATE`)
	p.Must(err)
	return func() { p.Must(db.Close()) }
}

type verdict struct {
	OK       bool
	Events   int
	Problems []struct{ Kind, Event, Detail string }
}

// failedVerify requires verify to fail, and returns the kinds of problem that it found.
func failedVerify(p *testkit.Project, args ...string) string {
	p.T.Helper()
	v := testkit.Decode[verdict](p.T, p.Exits(1, append([]string{"verify", "--json"}, args...)...).Stdout)
	if v.OK || len(v.Problems) == 0 {
		p.T.Fatalf("verify exited 1 with no problem: %+v", v)
	}
	var kinds []string
	for _, problem := range v.Problems {
		kinds = append(kinds, problem.Kind)
	}
	return strings.Join(kinds, " ")
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

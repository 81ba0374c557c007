//go:build unix

// These tests run `holdfast sync` from the built binary, on a real PostgreSQL.

package team_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/store/record"
	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main(m)) }

func database(t testing.TB) *testkit.Database {
	t.Helper()
	testkit.Slow(t, "PostgreSQL")
	return testkit.NewDatabase(t)
}

// machine is a clone in a home of its own, with the password in its environment.
func machine(t testing.TB, name string) *testkit.Project {
	t.Helper()
	p := testkit.New(t).With("PGPASSWORD=" + testkit.DatabasePassword)
	p.Git("config", "user.name", name)
	return p
}

func join(p *testkit.Project, db *testkit.Database) *testkit.Project {
	p.T.Helper()
	p.OK("sync", db.URL(), "--project", "billing")
	return p
}

// pair is two machines that have joined one project.
func pair(t *testing.T) (db *testkit.Database, laptop, cloud *testkit.Project) {
	t.Helper()
	t.Parallel()
	db = database(t)
	return db, join(machine(t, "laptop"), db), join(machine(t, "cloud"), db)
}

func sync(machines ...*testkit.Project) {
	for _, p := range machines {
		p.T.Helper()
		p.OK("sync")
	}
}

type conflict struct {
	Kind, Key string
	Values    []struct{ Event, Text, Teammate string }
}

func conflicts(p *testkit.Project) []conflict {
	p.T.Helper()
	return testkit.JSON[struct{ Conflicts []conflict }](p, "review").Conflicts
}

func setCanon(p *testkit.Project, key, value string) {
	p.T.Helper()
	p.Apply("canon", "set", "decision", key, value, "--source-ref", "a meeting", "--reason", "agreed")
}

// forge appends to a machine's shared chain what holdfast itself would not.
func forge(p *testkit.Project, kind record.Kind, subject string, body any) {
	p.T.Helper()
	state := filepath.Join(p.Home, ".local", "state", "holdfast")
	stores, err := filepath.Glob(filepath.Join(state, "stores", "*"))
	p.Must(err)
	store := record.Open(record.Options{Dir: p.Status().Store, StateDir: stores[0], KeyDir: filepath.Join(state, "keys")})
	p.Must(store.Write(record.Durable, func(tx *record.Tx) error {
		_, err := tx.Append(record.Draft{Chain: record.Shared, Kind: kind, Author: record.User, Subject: subject, Body: body})
		return err
	}))
	p.Must(store.Close())
}

// originOf is the origin that a machine writes as.
func originOf(p *testkit.Project) string {
	p.T.Helper()
	keys, err := filepath.Glob(filepath.Join(p.Home, ".local", "state", "holdfast", "keys", "*.key"))
	if err != nil || len(keys) != 1 {
		p.T.Fatalf("want one key, got %q: %v", keys, err)
	}
	return filepath.Base(keys[0])[:16]
}

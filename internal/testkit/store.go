package testkit

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver of OpenStore
) // for OpenStore

// Diagnose requires an exit status of doctor, and returns its findings one a line.
func (p *Project) Diagnose(status int, args ...string) (findings string) {
	p.T.Helper()
	report := Decode[struct {
		OK     bool
		Checks []struct{ Name, Status, Detail, Repair string }
	}](p.T, p.Exits(status, append([]string{"doctor", "--json"}, args...)...).Stdout)
	Equal(p.T, "ok", report.OK, status == 0)
	for _, c := range report.Checks {
		Equal(p.T, c.Name+" has a repair", c.Repair != "", c.Status != "ok")
		findings += fmt.Sprintf("%s %s: %s; %s\n", c.Status, c.Name, c.Detail, c.Repair)
	}
	return findings
}

// InStore is the path of a file in the store that a project at this folder gets first. It need not exist yet.
func (p *Project) InStore(name string) string {
	sum := sha256.Sum256([]byte(p.Dir))
	return filepath.Join(p.Home, ".local/share/holdfast/stores", fmt.Sprintf("%x", sum[:10]), name)
}

// OpenStore opens a project's store as another program would.
func (p *Project) OpenStore() *sql.DB {
	p.T.Helper()
	db, err := sql.Open("sqlite", filepath.Join(p.Status().Store, "record.db"))
	p.Must(err)
	db.SetMaxOpenConns(1)
	p.T.Cleanup(func() { _ = db.Close() })
	return db
}

// Tamper runs SQL on the store behind holdfast's back.
func (p *Project) Tamper(statements string) {
	p.T.Helper()
	db := p.OpenStore()
	_, err := db.Exec(statements)
	p.Must(err)
	p.Must(db.Close())
}

// LockStore holds the write lock until the returned function is called.
func (p *Project) LockStore() (unlock func()) {
	p.T.Helper()
	db := p.OpenStore()
	_, err := db.Exec(`BEGIN IMMEDIATE`)
	p.Must(err)
	return func() { p.Must(db.Close()) }
}

// Verdict is what `verify` gives.
type Verdict struct {
	OK       bool
	Events   int
	Problems []struct{ Kind, Event, Detail string }
}

// FailedVerify requires verify to fail, and returns the kinds of problem that it found.
func (p *Project) FailedVerify(args ...string) string {
	p.T.Helper()
	v := Decode[Verdict](p.T, p.Exits(1, append([]string{"verify", "--json"}, args...)...).Stdout)
	if v.OK || len(v.Problems) == 0 {
		p.T.Fatalf("verify exited 1 with no problem: %+v", v)
	}
	var kinds []string
	for _, problem := range v.Problems {
		kinds = append(kinds, problem.Kind)
	}
	return strings.Join(kinds, " ")
}

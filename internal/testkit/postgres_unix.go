//go:build unix

package testkit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// DatabasePassword is that of every user of the test server.
const DatabasePassword = "pelican-Orbit-4417"

// Database is an empty database on a PostgreSQL server that the tests start on loopback.
type Database struct {
	T    testing.TB
	Host string // with its port
	Name string
}

var databases atomic.Int64

// NewDatabase skips the test where PostgreSQL is not installed, unless CI is set.
func NewDatabase(t testing.TB) *Database {
	t.Helper()
	host, err := postgresHost()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") == "" {
		t.Skip("PostgreSQL is not installed: put initdb on PATH, or on Debian run `apt-get install postgresql`")
	} else if err != nil {
		t.Fatal(err)
	}
	db := &Database{t, host, fmt.Sprint("test", databases.Add(1))}
	(&Database{t, host, "postgres"}).SQL("CREATE DATABASE " + db.Name)
	return db
}

// URL has the superuser, and no password.
func (db *Database) URL() string {
	return "postgres://admin@" + db.Host + "/" + db.Name + "?sslmode=disable"
}

func (db *Database) connect() (*pgx.Conn, error) {
	return pgx.Connect(context.Background(), db.URL()+"&password="+DatabasePassword)
}

// SQL runs statements as the superuser, and returns the bytes of all their results, a row a line.
func (db *Database) SQL(statements ...string) (out string) {
	db.T.Helper()
	conn, err := db.connect()
	if err != nil {
		db.T.Fatal(err)
	}
	defer func() { _ = conn.Close(context.Background()) }()
	for _, statement := range statements {
		rows, _ := conn.Query(context.Background(), statement, pgx.QueryResultFormats{pgx.BinaryFormatCode}) // the rows hold the error
		for rows.Next() {
			out += string(bytes.Join(rows.RawValues(), []byte(" "))) + "\n"
		}
		if err := rows.Err(); err != nil {
			db.T.Fatalf("%s: %v", statement, err)
		}
	}
	return out
}

// Dump is all that the tables hold.
func (db *Database) Dump() string {
	db.T.Helper()
	return db.SQL("SELECT * FROM holdfast_heads ORDER BY 1, 2", "SELECT * FROM holdfast_events ORDER BY 1, 2, 3")
}

var postgresHost = sync.OnceValues(func() (string, error) {
	initdb, err := exec.LookPath("initdb")
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); err != nil && len(debian) > 0 {
		initdb, err = debian[len(debian)-1], nil
	}
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "holdfast-postgres-")
	if err != nil {
		return "", err
	}
	atExit = append(atExit, func() { _ = os.RemoveAll(dir) })
	return startPostgres(filepath.Dir(initdb), dir)
})

func startPostgres(bin, dir string) (host string, err error) {
	attributes := &syscall.SysProcAttr{}
	if os.Geteuid() == 0 { // it refuses to run as root
		const nobody = 65534
		attributes.Credential, err = &syscall.Credential{Uid: nobody, Gid: nobody}, os.Chown(dir, nobody, nobody)
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(bin, name), args...)
		cmd.Dir, cmd.Env, cmd.SysProcAttr = dir, []string{"LC_ALL=C"}, attributes
		return cmd
	}
	if err = errors.Join(err, os.WriteFile(filepath.Join(dir, "password"), []byte(DatabasePassword), 0o644)); err != nil {
		return "", err
	}
	if output, err := command("initdb", "-D", "data", "-U", "admin", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync").CombinedOutput(); err != nil {
		return "", fmt.Errorf("initdb: %w\n%s", err, output)
	}
	if host, err = FreePort(); err != nil {
		return "", err
	}
	_, port, _ := net.SplitHostPort(host)
	server := command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", dir)
	if err := server.Start(); err != nil {
		return "", err
	}
	atExit = append(atExit, func() { _, _ = server.Process.Signal(syscall.SIGQUIT), server.Wait() })
	for end := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		conn, err := (&Database{Host: host, Name: "postgres"}).connect()
		if err == nil {
			return host, conn.Close(context.Background())
		} else if time.Now().After(end) {
			return "", err
		}
	}
}

//go:build linux

// The faults files test that nothing acknowledged is lost when things break, through the built binary.

package record_test

import (
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main(m)) }

func store(p *testkit.Project) string { return p.InStore("") }

func database(p *testkit.Project) string { return filepath.Join(store(p), "record.db") }

// tamper runs SQL on the store behind holdfast's back, and leaves it with no log.
func tamper(p *testkit.Project, statements string) {
	p.T.Helper()
	db, err := sql.Open("sqlite", database(p))
	p.Must(err)
	_, err = db.Exec(statements)
	p.Must(err)
	p.Must(db.Close())
}

// spooling runs hooks while the store is closed, as it is during a salvage.
func spooling(p *testkit.Project, hooks func()) {
	p.T.Helper()
	closed := filepath.Join(store(p), "salvaging")
	p.Must(os.MkdirAll(closed, 0o700))
	hooks()
	p.Must(os.Remove(closed))
}

// files lists what is in the project and its home, apart from git's own.
func files(p *testkit.Project) (paths []string) {
	p.Must(filepath.WalkDir(p.Base, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (!strings.Contains(path, "/.git/") || strings.Contains(path, "/.git/holdfast") || strings.HasPrefix(entry.Name(), ".")) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// once requires that a text is there, and only one time.
func once(t testing.TB, got, text string) {
	t.Helper()
	if n := strings.Count(got, text); n != 1 {
		t.Fatalf("%q is there %d times in:\n%.4000s", text, n, got)
	}
}

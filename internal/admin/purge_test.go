package admin_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	purgeMarker = "Zanzibar7731"
	purgeRule   = "Never deploy to " + purgeMarker + " on a Friday."
	otherRule   = "Always use tabs in Makefiles"
)

func purgeProject(t *testing.T) *testkit.Project {
	t.Parallel()
	p := testkit.New(t)
	p.Write(p.InStore("config.toml"), "write_files = true\n")
	return p
}

// erased searches the bytes of every file but the user's own, and then uses the store.
func erased(p *testkit.Project, own ...string) {
	p.T.Helper()
	for _, spelling := range []string{purgeMarker, strings.ToLower(purgeMarker)} {
		for _, file := range p.FilesWith(spelling) {
			if !strings.Contains(strings.Join(own, " "), filepath.Base(file)) {
				p.T.Errorf("%s still has %s", file, spelling)
			}
		}
	}
	for _, command := range []string{"verify", "status", "list", "log", "state", "notes", "review", "facts", "sources", "maintain", "export"} {
		testkit.Lacks(p.T, p.OK(command), purgeMarker)
	}
}

func TestPurgeBehindAReaderSaysSoAndIsFinishedLater(t *testing.T) {
	p := purgeProject(t)
	p.Say("one", purgeRule)
	db, err := sql.Open("sqlite", p.InStore("record.db"))
	p.Must(err)
	reader, err := db.Query(`SELECT body FROM events`)
	p.Must(err)
	reader.Next()
	request := []string{"purge", "--matching", purgeMarker}
	confirm := testkit.Confirming(testkit.JSON[testkit.Outcome](p, request...).OperationID, request...)
	testkit.Contains(t, p.Exits(1, confirm...).Stderr, "may still be in a file")
	p.Must(reader.Err())
	p.Must(reader.Close())
	p.Must(db.Close())
	testkit.Contains(t, p.Run("", "doctor").Stdout, "a purge was cut short")
	p.Apply("maintain", "--only", "unfinished-purge")
	erased(p)
	p.OK(confirm...)
}

package record

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const migrating = "HOLDFAST_TEST_MIGRATE"

// withSteps adds steps that change a table, empty the views and leave a row, so that half of one or a repeat would show.
func withSteps(t *testing.T, released []string, n int) {
	t.Cleanup(func() { migrations = released })
	migrations = slices.Clone(released)
	for i := range n {
		migrations = append(migrations, fmt.Sprintf(
			`ALTER TABLE replays ADD COLUMN added%d; DELETE FROM states; DELETE FROM views; INSERT INTO replays(id) VALUES ('step %d')`, i, i))
	}
}

func TestKilledMigrationIsWholeOrNotAtAll(t *testing.T) {
	released := migrations
	if dir, steps, child := strings.Cut(os.Getenv(migrating), "\n"); child {
		withSteps(t, released, len(steps))
		s := Open(Options{Dir: dir, StateDir: filepath.Join(dir, "..", "state"), Views: []Projection{notes}})
		s.Connect()
		fmt.Println("begun")
		read(t, s, "n0")
		fmt.Println("done")
		return
	}
	const subjects, kills = 200, 20
	s := newStore(t)
	must(t, s.Write(Durable, func(tx *Tx) (err error) {
		for i := 0; i < subjects && err == nil; i++ {
			_, err = tx.Append(Draft{Kind: "note", Author: User, Subject: fmt.Sprint("n", i), Body: note{"kept"}})
		}
		return err
	}))
	random, span, steps := rand.New(rand.NewPCG(1, 2)), 20*time.Millisecond, 0
	for undone := 0; undone < kills || steps == 0; {
		must(t, s.Close())
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), migrating+"="+s.Dir+"\n"+strings.Repeat("+", steps+1))
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		lines := bufio.NewScanner(stdout)
		lines.Scan()
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		_ = cmd.Process.Kill()
		acknowledged := lines.Scan()
		if _ = cmd.Wait(); acknowledged && lines.Text() != "done" {
			t.Fatal(lines.Text())
		}
		conn, err := s.connect()
		must(t, err)
		var version, rows int
		must(t, conn.conn.QueryRowContext(t.Context(), `SELECT user_version, (SELECT count(*) FROM replays) FROM pragma_user_version`).Scan(&version, &rows))
		must(t, conn.close())
		switch {
		case rows != version-len(released), acknowledged && rows == steps:
			t.Fatalf("after step %d, version %d has the rows of %d steps", steps, version, rows)
		case rows == steps:
			undone, span = undone+1, span*5/4
		default:
			steps, span = rows, span/2+time.Millisecond
		}
		withSteps(t, released, steps)
		verifies(t, s, true)
		if got := read(t, s, fmt.Sprint("n", subjects-1)); got != "kept" {
			t.Fatal(got)
		}
	}
}

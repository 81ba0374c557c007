package test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/trial"
)

// eachMadeUpTurn gives turns of 25 words, with the skew that words have.
func eachMadeUpTurn(turns int, visit func(id int, said string)) {
	word := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, 20_000)
	for id := range turns {
		var said []byte
		for range 25 {
			said = fmt.Appendf(said, "wo%x ", word.Uint64())
		}
		visit(id, string(said))
	}
}

func timeImport(b *testing.B, turns int) (took time.Duration, megabytes float64) {
	p := trial.New(b)
	file, err := os.Create(p.Path("turns.jsonl"))
	p.Must(err)
	eachMadeUpTurn(turns, func(id int, said string) {
		_, err := file.WriteString(jsonLines(trial.Fields{"id": id, "session": id / 50, "time": "2023-05-08T13:56:00Z", "speaker": "user", "text": said}))
		p.Must(err)
	})
	p.Must(file.Close())
	cmd, start := p.Command("sessions", "import", "turns.jsonl"), time.Now()
	p.Must(cmd.Run())
	return time.Since(start), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// timeBareInsert puts the same rows into a full-text table, in one transaction.
func timeBareInsert(b *testing.B, turns int) time.Duration {
	p, start := trial.NewFolder(b), time.Now()
	db, err := sql.Open("sqlite", p.Path("bare.db"))
	p.Must(err)
	tx, err := db.Begin()
	p.Must(err)
	_, err = tx.Exec(`CREATE VIRTUAL TABLE t USING fts5(id UNINDEXED, text)`)
	p.Must(err)
	insert, err := tx.Prepare(`INSERT INTO t VALUES (?, ?)`)
	p.Must(err)
	eachMadeUpTurn(turns, func(id int, said string) {
		if _, err := insert.Exec(id, said); err != nil {
			b.Fatal(err)
		}
	})
	p.Must(tx.Commit())
	p.Must(db.Close())
	return time.Since(start)
}

// BenchmarkSessionsImport takes in 100,000 turns, the search index included.
func BenchmarkSessionsImport(b *testing.B) {
	for b.Loop() {
		var tenth time.Duration // the mean of ten, since one short run is mostly noise
		for range 10 {
			took, _ := timeImport(b, 10_000)
			tenth += took / 10
		}
		whole, megabytes := timeImport(b, 100_000)
		b.ReportMetric(float64(whole)/float64(tenth), "x-a-tenth")
		b.ReportMetric(float64(whole)/float64(timeBareInsert(b, 100_000)), "x-bare-fts5")
		b.ReportMetric(megabytes, "peak-MB")
	}
}

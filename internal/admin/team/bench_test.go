//go:build unix

package team_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	origins = 50
	rounds  = 21
)

// crowd is a project on a server of its own, its writers, and a machine that has all of it.
type crowd struct {
	db      *testkit.Database
	writers []*store.Project
	reader  *testkit.Project
	times   map[string][]time.Duration
}

// write adds events as work leaves them: packets of eight signals, and an entry after each.
func write(b *testing.B, p *store.Project, events int) {
	err := p.Record.Write(record.Durable, func(tx *record.Tx) (err error) {
		packet := ""
		for n := 0; n < events && err == nil; n++ {
			words := fmt.Sprintf("Step %d of the invoice export now reads its rows in pages, and the slow test is down to %d seconds.", n, rand.N(900))
			draft := record.Draft{Chain: record.Shared, Author: record.User, Kind: work.KindSignal, Subject: packet, Body: work.Signal{Kind: work.Progress, Text: words}}
			switch n % 10 {
			case 0:
				packet = record.NewSubject('w')
				draft.Kind, draft.Subject, draft.Body = work.KindOpen, packet, work.Order{Objective: words, Worktree: "."}
			case 9:
				draft.Kind, draft.Subject = memory.KindWrite, record.NewSubject('e')
				draft.Body = memory.Content{Key: draft.Subject, Value: words, Type: memory.Finding, Author: record.User}
			}
			_, err = tx.Append(draft)
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
}

func (c *crowd) push(b *testing.B, p *store.Project) {
	request := team.Request{URL: c.db.URL(), Project: "billing", Name: "writer", Permit: func(string) error { return nil }}
	if _, err := team.Sync(context.Background(), p, request); err != nil {
		b.Fatal(err)
	}
}

// open gives a store in this process: a writer's, or with "" the reader's.
func (c *crowd) open(b *testing.B, store string) *store.Project {
	b.Setenv("HOME", c.reader.Home)
	b.Setenv("HOLDFAST_DIR", store)
	p, err := admin.Open(c.reader.Dir)
	c.reader.Must(err)
	return p
}

func newCrowd(b *testing.B, events int) *crowd {
	c := &crowd{db: database(b), reader: machine(b, "reader"), times: map[string][]time.Duration{}}
	var ids []string
	for i := range origins {
		p := c.open(b, filepath.Join(c.reader.Base, fmt.Sprint("writer-", i)))
		write(b, p, events/origins)
		c.reader.Must(p.Record.Read(func(tx *record.Tx) error {
			id, err := tx.FirstOrigin()
			ids = append(ids, id)
			return err
		}))
		c.writers = append(c.writers, p)
	}
	for i, p := range c.writers {
		p.Settings.Sync.Ignore = slices.Delete(slices.Clone(ids), i, i+1) // or each would take in all the others
		c.push(b, p)
	}
	start := time.Now()
	join(c.reader, c.db)
	b.Logf("the first sync of %d events took %s", events, time.Since(start).Round(100*time.Millisecond))
	return c
}

func (c *crowd) time(name string, pulled, pushed int) {
	start := time.Now()
	got := testkit.JSON[struct{ Pulled, Pushed int }](c.reader, "sync")
	if c.times[name] = append(c.times[name], time.Since(start)); got.Pulled != pulled || got.Pushed != pushed {
		c.reader.T.Fatalf("%s: %+v", name, got)
	}
}

// BenchmarkSync compares whole syncs at 1,000,000 events with those at 10,000, in turns.
func BenchmarkSync(b *testing.B) {
	b.Setenv("XDG_STATE_HOME", "")
	b.Setenv("XDG_CONFIG_HOME", "")
	b.Setenv("PGPASSWORD", testkit.DatabasePassword)
	small, large := newCrowd(b, 10_000), newCrowd(b, 1_000_000)
	for round := range rounds {
		for _, c := range []*crowd{small, large} {
			c.time("nothing-new", 0, 0)
			for _, p := range c.writers[round : round+5] {
				write(b, p, 20)
				c.push(b, p)
			}
			c.time("100-in", 100, 0)

			own := c.open(b, "")
			write(b, own, 100)
			c.reader.Must(own.Record.Close())
			c.time("100-out", 0, 100)
		}
	}
	for name := range small.times {
		median := func(c *crowd) time.Duration { return slices.Sorted(slices.Values(c.times[name]))[rounds/2] }
		b.Logf("%s: %s and %s", name, median(small), median(large))
		b.ReportMetric(float64(median(large))/float64(median(small)), "x/"+name)
	}
}

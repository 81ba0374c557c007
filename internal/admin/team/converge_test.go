//go:build unix

package team_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

var seeds = flag.Int("seeds", 2, "how many random histories to try")

func TestFiveStoresConverge(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h := &history{t: t, db: database(t), random: rand.New(rand.NewPCG(uint64(seed), 0))}
			h.relay = testkit.NewRelay(t, h.db.Host)
			for i := range 5 {
				h.machines = append(h.machines, machine(t, fmt.Sprint("machine-", i)))
			}
			for range 160 {
				h.step(h.machines[h.random.IntN(len(h.machines))])
			}
			h.converge()
		})
	}
}

type history struct {
	t        *testing.T
	db       *testkit.Database
	relay    *testkit.Relay
	random   *rand.Rand
	machines []*testkit.Project

	texts, purged []string
	cuts          int
}

// text is unique, so that each can be followed to the end.
func (h *history) text() string {
	h.texts = append(h.texts, fmt.Sprintf("marker-%04d-end", len(h.texts)))
	return h.texts[len(h.texts)-1]
}

func (h *history) sync(p *testkit.Project) testkit.Result {
	return p.Run("", "sync", (&testkit.Database{Host: h.relay.Host, Name: h.db.Name}).URL(), "--project", "billing")
}

func (h *history) step(p *testkit.Project) {
	key := fmt.Sprint("key-", h.random.IntN(4))
	switch n := h.random.IntN(20); {
	case n < 4:
		p.OK("remember", key, h.text())
	case n < 5:
		p.Run("", "forget", key) // it may not be there
	case n < 7:
		setCanon(p, key, h.text())
	case n < 8:
		p.OK("guard", "add", "--command", "deploy "+key, "--reason", h.text())
	case n < 10:
		if packets := testkit.JSON[struct{ Packets []struct{ ID string } }](p, "work", "list").Packets; len(packets) > 0 && n == 8 {
			p.OK("work", "signal", packets[0].ID, h.text())
		} else {
			p.OpenWork(h.text())
		}
	case n < 11:
		if open := conflicts(p); len(open) > 0 {
			p.OK("review", "choose", open[0].Values[h.random.IntN(len(open[0].Values))].Event)
		}
	case n < 13:
		h.purge(p)
	case n < 16:
		h.relay.CutAfter(h.random.Int64N(9000))
		if result := h.sync(p); result.Status != 0 {
			h.cuts++
			testkit.Contains(h.t, result.Stderr, "again")
		}
	default:
		h.relay.Mend()
		if result := h.sync(p); result.Status != 0 {
			h.t.Fatal(result.Stderr)
		}
	}
}

func (h *history) purge(p *testkit.Project) {
	log := p.OK("log", "--limit", "0", "--json")
	held := slices.DeleteFunc(slices.Clone(h.texts), func(text string) bool { return !strings.Contains(log, text) })
	if len(held) == 0 {
		return
	}
	text := held[h.random.IntN(len(held))]
	p.Apply("purge", "--matching", text)
	after := p.OK("log", "--limit", "0", "--json")
	// A packet goes whole, with its signals.
	h.purged = append(h.purged, slices.DeleteFunc(held, func(text string) bool { return strings.Contains(after, text) })...)
}

// views is all that a machine shows of what is shared, without whose words it calls them.
type views struct {
	Entries, Items, Guards []struct{ ID, Key, Value, Text, Reason, Status, Event string }
	Packets                []struct {
		ID, Objective, State string
		Signals              []struct{ Text, Event string }
	}
	Conflicts []struct {
		Key    string
		Values []struct{ Event, Text string }
	}
	Workspace string
}

func (h *history) converge() {
	h.relay.Mend()
	for range 2 {
		for _, i := range h.random.Perm(len(h.machines)) {
			if result := h.sync(h.machines[i]); result.Status != 0 {
				h.t.Fatal(result.Stderr)
			}
		}
	}
	var first string
	for i, p := range append(h.machines, join(machine(h.t, "late"), h.db)) {
		p.OK("verify")
		p.OK("sync", "--full")
		shown := fmt.Sprint(testkit.JSON[struct{ Workspace string }](p, "status"), "\n")
		for _, args := range [][]string{{"list"}, {"canon", "list", "--all"}, {"guard", "list"}, {"work", "list"}, {"review"}} {
			shown += fmt.Sprintf("%+v\n", testkit.JSON[views](p, args...))
		}
		if i == 0 {
			first = shown
			testkit.Contains(h.t, first, "Value:marker", "Objective:marker")
		} else if shown != first {
			h.t.Fatalf("machine %d shows\n%s\nand the first\n%s", i, shown, first)
		}
		everything := p.OK("export")
		testkit.Lacks(h.t, everything+h.db.Dump(), h.purged...)
		testkit.Contains(h.t, everything, slices.DeleteFunc(slices.Clone(h.texts), func(text string) bool { return slices.Contains(h.purged, text) })...)
	}
	if h.cuts == 0 || len(h.purged) == 0 {
		h.t.Errorf("this history had %d cuts and %d purges", h.cuts, len(h.purged))
	}
}

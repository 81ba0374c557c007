//go:build linux

package record_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	pageSize = 4096
	rules    = 24
)

type salvaged struct {
	Original      string
	Kept, Carried int
	Lost          []struct {
		First  string
		Events int
	}
}

func (s salvaged) lost() (n int) {
	for _, loss := range s.Lost {
		n += loss.Events
	}
	return n
}

func rule(i int) string { return fmt.Sprintf("rule <%d> %s", i, strings.Repeat("holds ", 40)) }

// withRules has a record of some dozen pages, with one body that takes several.
func withRules(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	for i := range rules {
		p.OK("remember", fmt.Sprint("key", i), rule(i))
	}
	p.OK("remember", "long", strings.Repeat("a long value ", 600)+"ends here")
	p.Say("s", "Never use ORMs.")
	return p
}

// twin copies a project with its home, and puts it back when the test ends.
func twin(t *testing.T, original *testkit.Project) *testkit.Project {
	p, saved := *original, t.TempDir()
	p.T = t
	p.Must(os.CopyFS(saved, os.DirFS(p.Base)))
	t.Cleanup(func() {
		p.Must(os.RemoveAll(p.Base))
		p.Must(os.CopyFS(p.Base, os.DirFS(saved)))
	})
	return &p
}

func edit(p *testkit.Project, path string, change func([]byte) []byte) {
	p.Must(os.WriteFile(path, change([]byte(p.Read(path))), 0o600))
}

// overwrite wipes the pages of the database for which hit holds.
func overwrite(p *testkit.Project, hit func(page []byte) bool) {
	tamper(p, `PRAGMA wal_checkpoint(TRUNCATE)`)
	edit(p, database(p), func(data []byte) []byte {
		for page := range slices.Chunk(data, pageSize) {
			if hit(page) {
				copy(page, bytes.Repeat([]byte{0xa5}, pageSize))
			}
		}
		return data
	})
}

func holding(text string) func([]byte) bool {
	return func(page []byte) bool { return bytes.Contains(page, []byte(text)) }
}

// salvage requires all that holds after every salvage, of a record that had so many events.
func salvage(p *testkit.Project, events int) salvaged {
	p.T.Helper()
	testkit.Contains(p.T, p.Exits(1, "verify").Stdout, "doctor --salvage")
	before := map[string]string{}
	for _, name := range []string{"record.db", "record.db-wal"} {
		if data, _ := os.ReadFile(filepath.Join(store(p), name)); len(data) > 0 {
			before[name] = string(data)
		}
	}
	result := testkit.JSON[salvaged](p, "doctor", "--salvage")
	for name, data := range before {
		testkit.Equal(p.T, "the kept "+name+" is the original", p.Read(filepath.Join(result.Original, name)) == data, true)
	}
	testkit.Equal(p.T, fmt.Sprintf("the events accounted for in %+v", result), result.Kept+result.Carried+result.lost(), events)
	p.OK("verify")
	p.OK("remember", "afterwards", "it works again")
	testkit.Contains(p.T, p.OK("search", "works again"), "it works again")
	testkit.Equal(p.T, "the status of verifying its export", p.Run(p.OK("export"), "verify", "-").Status, 0)
	return result
}

func TestSalvageRecoversFromEachKindOfDamage(t *testing.T) {
	t.Parallel()
	whole := withRules(t)
	events, workspace := whole.Status().Events, whole.OK("workspace", "show")
	sql := func(statements string) func(*testkit.Project) {
		return func(p *testkit.Project) { tamper(p, statements) }
	}
	pages := func(hit func([]byte) bool) func(*testkit.Project) {
		return func(p *testkit.Project) { overwrite(p, hit) }
	}
	for _, c := range []struct {
		name        string
		damage      func(*testkit.Project)
		least, most int // events lost
		stay        []string
	}{
		{"header", pages(holding("SQLite format 3")), 0, 0, []string{"<0>", "<23>", "ends here"}},
		{"inner pages", pages(func(page []byte) bool { return page[0] == 5 || page[0] == 2 }), 0, 0, []string{"<0>", "<23>"}},
		{"early page", pages(holding("rule <0>")), 1, 12, []string{"<8>", "<23>", "ends here"}},
		{"long body", pages(holding("ends here")), 1, 4, []string{"<0>", "<23>"}},
		{"truncation", func(p *testkit.Project) {
			tamper(p, `PRAGMA wal_checkpoint(TRUNCATE)`)
			edit(p, database(p), func(data []byte) []byte { return data[:len(data)*2/3+100] })
		}, 1, events - 10, []string{"<0>", "<4>"}},
		{"everything", pages(func([]byte) bool { return true }), events, events, nil},
		{"edited body", sql(`UPDATE events SET body = replace(body, '<2>', '<forged>')`), 2, 2, []string{"<1>", "<3>", "<23>"}},
		{"edited header", sql(`UPDATE events SET author = 'agent' WHERE chain = 1 AND seq = 3`), 1, 1, []string{"<1>", "<4>"}},
		{"edited hash", sql(`UPDATE events SET hash = randomblob(32) WHERE chain = 1 AND seq = 3`), 1, 1, []string{"<1>", "<4>"}},
		{"missing rows", sql(`PRAGMA secure_delete = ON; DELETE FROM events WHERE seq = 3`), 2, 2, []string{"<1>", "<3>", "<23>"}},
		{"missing chains", sql(`DELETE FROM chains`), 0, 0, []string{"<0>", "<23>"}},
		{"dropped table", sql(`DROP TABLE states`), 0, 0, []string{"<0>", "<23>"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := twin(t, whole)
			c.damage(p)
			if lost := salvage(p, events).lost(); lost < c.least || lost > c.most {
				t.Fatalf("%d events were lost, want %d to %d", lost, c.least, c.most)
			}
			testkit.Contains(t, p.Values(""), c.stay...)
			testkit.Lacks(t, p.Values(""), "forged")
			if c.stay != nil {
				testkit.Equal(t, "the workspace", p.OK("workspace", "show"), workspace)
			}
		})
	}
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("noise ", seed), func(t *testing.T) {
			p, random := twin(t, whole), rand.New(rand.NewPCG(seed, 0))
			tamper(p, `PRAGMA wal_checkpoint(TRUNCATE)`)
			edit(p, database(p), func(data []byte) []byte {
				for range 60 {
					data[random.IntN(len(data))] ^= 1 << random.IntN(8)
				}
				return data
			})
			p.OK("doctor", "--salvage")
			p.OK("verify")
			entries := p.Entries("")
			for _, e := range entries {
				var i int
				if _, err := fmt.Sscanf(e.Key, "key%d", &i); err == nil {
					testkit.Equal(t, e.Key, e.Value, rule(i))
				}
			}
			testkit.Equal(t, fmt.Sprint("enough of the entries in ", len(entries)), len(entries) > rules/3, true)
		})
	}
}

func TestSalvageReadsPastABadFrameOfTheLog(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "first", "before the log")
	tamper(p, `PRAGMA wal_checkpoint(TRUNCATE)`)
	p.OK("remember", "second", "early in the log")
	p.OK("remember", "third", "late in the log")
	events := p.Status().Events
	edit(p, database(p)+"-wal", func(log []byte) []byte { log[200] ^= 1; return log })
	testkit.Lacks(t, p.Values(""), "in the log")
	testkit.Equal(t, "events lost", salvage(p, events).lost(), 0)
	testkit.Contains(t, p.Values(""), "before the log", "early in the log", "late in the log")
}

func TestSalvageKeepsOrderPurgesAndTheSpoolAndABackupFillsTheGap(t *testing.T) {
	t.Parallel()
	p := withRules(t)
	p.OK("remember", "key20", "the later value")
	p.OK("forget", "key21")
	p.OK("remember", "codename", "Project Nightjar")
	p.Apply("purge", "--matching", "Project Nightjar")
	packet := p.OpenWork("Add seats")
	p.OK("work", "signal", packet, "seats are counted")
	backup, values, events := p.OK("export"), p.Values(""), p.Status().Events
	overwrite(p, holding("rule <0>"))
	testkit.Contains(t, p.With("CLAUDECODE=1").Exits(1, "doctor", "--salvage").Stderr, "for a person")

	original := salvage(p, events).Original
	p.OK("forget", "afterwards")
	testkit.Contains(t, p.Values(""), "the later value")
	testkit.Lacks(t, p.Values(""), "<0>", "<20>", "<21>")
	testkit.Lacks(t, p.OK("review", "--list"), "onflict")
	testkit.Equal(t, "files with the purged text", len(p.FilesWith("Nightjar")), 0)

	testkit.Equal(t, "the status of the import", p.Run(backup, "import", "-").Status, 0)
	testkit.Equal(t, "the values", p.Values(""), values)
	testkit.Lacks(t, p.OK("review", "--list"), "onflict")
	once(t, p.OK("work", "show", packet), "seats are counted")
	p.OK("verify")

	testkit.Contains(t, p.OK("purge", "--matching", "the later value"), "delete", original)
	p.Apply("purge", "--matching", "the later value")
	testkit.Equal(t, "files with the text", strings.Join(p.FilesWith("the later value"), " "), "")
}

func TestAPurgeReachesWhatOnlyTheDamagedOriginalHas(t *testing.T) {
	t.Parallel()
	p := withRules(t)
	p.OK("remember", "codename", "Project Nightjar is ours")
	p.Tamper(`UPDATE events SET body = body || ' ' WHERE body LIKE '%Nightjar%'`)
	p.OK("doctor", "--salvage")
	testkit.Lacks(t, p.OK("export"), "Nightjar")
	testkit.Contains(t, p.OK("purge", "--matching", "Nightjar"), "the damaged files that a salvage kept")
	testkit.Equal(t, "files with the text after a preview", len(p.FilesWith("Nightjar")), 1)
	p.Apply("purge", "--matching", "Nightjar")
	testkit.Equal(t, "files with the text", len(p.FilesWith("Nightjar")), 0)
	p.OK("verify")
}

func TestEveryErrorAboutDamageLeadsToSalvage(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(*testkit.Project){
		"header": func(p *testkit.Project) { overwrite(p, holding("SQLite format 3")) },
		"table":  func(p *testkit.Project) { tamper(p, `DROP TABLE states`) },
		"chains": func(p *testkit.Project) { tamper(p, `DELETE FROM chains`) },
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.New(t)
			p.Say("s", "Never use ORMs.")
			p.OK("remember", "tabs", "Indent with tabs")
			testkit.Contains(t, p.OK("doctor", "--salvage"), "nothing to salvage")
			damage(p)
			answer, _ := p.MCP().Try("memory_write", testkit.Fields{"key": "a", "value": "b", "persist": true})
			for _, message := range []string{
				answer, p.Say("s", "Never push to main.").Notice, p.Exits(1, "remember", "a", "b").Stderr,
				p.Exits(1, "verify").Stdout, p.Exits(1, "doctor").Stdout,
			} {
				testkit.Contains(t, message, "a person can run `holdfast doctor --salvage`")
				testkit.Lacks(t, message, " aside", " away", "delete ")
			}
			testkit.Contains(t, p.OK("doctor", "--salvage"), "No event", "byte for byte", store(p))
			testkit.Contains(t, p.Values("s"), "Never use ORMs", "Never push to main", "Indent with tabs")
			p.OK("verify")
			report := p.Run("", "doctor").Stdout
			testkit.Contains(t, report, "damaged-")
			testkit.Lacks(t, report, "other users")
		})
	}
}

func TestWritersBesideASalvageLoseNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.", "Never push to main.")
	tamper(p, `UPDATE events SET body = replace(body, 'ORMs', 'SQL')`) // such a store can still be written
	var wg sync.WaitGroup
	var done atomic.Bool
	acknowledged := make([][]string, 4)
	for i := range acknowledged {
		wg.Go(func() {
			for n := 0; !done.Load() || n < 3; n++ {
				mark := fmt.Sprintf("mark%dx%dx", i, n)
				s := run(mark, "remember", mark, "noted")
				if i%2 == 0 {
					s = hook(p, "UserPromptSubmit", "s", mark, testkit.Fields{"prompt": "Never edit " + mark + ".go."})
				}
				if p.Run(s.stdin, s.args...).Status == 0 {
					acknowledged[i] = append(acknowledged[i], mark)
				}
			}
		})
	}
	result := p.Run("", "doctor", "--salvage")
	done.Store(true)
	wg.Wait()
	testkit.Contains(t, result.Stdout+result.Stderr, "Salvaged", "Lost:")
	testkit.Contains(t, p.OK("export"), slices.Concat(acknowledged...)...)
	p.OK("verify")
}

func TestSalvageNeverTakesATeammatesWordsForTheUsers(t *testing.T) {
	t.Parallel()
	testkit.Slow(t, "PostgreSQL")
	db := testkit.NewDatabase(t)
	p, teammate := joined(t, db), joined(t, db)
	for i := range 4 {
		teammate.OK("remember", fmt.Sprint("theirs", i), fmt.Sprint("their rule ", i))
		p.OK("remember", fmt.Sprint("ours", i), fmt.Sprint("our rule ", i))
	}
	teammate.OK("sync")
	p.OK("sync")
	for _, gone := range []string{`body LIKE '%rule 1%'`, `kind = 'record.pin'`} {
		tamper(p, `PRAGMA secure_delete = ON; DELETE FROM events WHERE `+gone)
		p.OK("doctor", "--salvage")
		for range 2 {
			for _, e := range p.Entries("") {
				testkit.Equal(t, e.Key+" is the user's", e.Author == "user", strings.HasPrefix(e.Key, "ours"))
			}
			p.OK("sync")
		}
		teammate.OK("sync")
		for _, machine := range []*testkit.Project{p, teammate} {
			testkit.Equal(t, "entries after a sync", len(machine.Entries("")), 8)
			machine.OK("verify")
		}
	}
}

func joined(t testing.TB, db *testkit.Database) *testkit.Project {
	p := testkit.New(t).With("PGPASSWORD=" + testkit.DatabasePassword)
	p.OK("sync", db.URL(), "--project", "billing")
	return p
}

package contradict

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// An example is a model-labelled summary, with the events that it contradicts.
type example struct {
	Summary string
	Record  Record
	Want    []string
}

func load(t testing.TB, file string) []example {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var out []example
	for line := range strings.Lines(string(data)) {
		var e example
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		out = append(out, e)
	}
	return out
}

func events(cs []Contradiction) []string {
	var out []string
	for _, c := range cs {
		out = append(out, c.Event)
	}
	return out
}

func TestRates(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.jsonl")
	if len(files) == 0 {
		t.Fatal("no examples")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var stale, caught, sound, alarms int
			for _, e := range load(t, file) {
				got := events(Find(e.Summary, e.Record))
				right := slices.Equal(got, e.Want)
				if !right {
					t.Logf("got %v, want %v: %q", got, e.Want, e.Summary)
				}
				if len(e.Want) > 0 {
					if stale++; right {
						caught++
					}
				} else if sound++; !right {
					alarms++
				}
			}
			t.Logf("caught %d of %d stale summaries; false alarms on %d of %d true ones", caught, stale, alarms, sound)
			// The unseen batch only reports: a gate on it would invite tuning on it.
			if filepath.Base(file) != "unseen.jsonl" && (caught*100 < stale*90 || alarms*100 > sound*2) {
				t.Error("want 90% caught and at most 2% false alarms")
			}
		})
	}
}

func TestFindingsFollowTheSummary(t *testing.T) {
	got := Find("- Tests pass. The API port is 8080.\n- API port: 7070", Record{
		Facts: []Fact{{Key: "api port", Value: "8080", Event: "old"}, {Key: "API_PORT", Value: "9090", Says: "it is 9090", Event: "new"}},
		Runs:  []Run{{Kind: "test", Command: "go test", Says: "it failed", Event: "run"}},
	})
	want := []Contradiction{{"Tests pass.", "it failed", "run"}, {"The API port is 8080.", "it is 9090", "new"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNarrowedRunDoesNotClearAFailure(t *testing.T) {
	for failed, passed := range map[string]string{"go test ./...": "go test -run=TestOne ./...", "pytest": "pytest --lf"} {
		runs := []Run{{Kind: "test", Command: failed, Event: "failed"}, {Kind: "test", Command: passed, Passed: true}}
		if got := events(Find("All tests pass.", Record{Runs: runs})); !slices.Equal(got, []string{"failed"}) {
			t.Errorf("after %s: got %v", passed, got)
		}
	}
}

func TestWithdrawnNameRaisesNoAlarm(t *testing.T) {
	facts := []Fact{{Key: "npm-installs", Value: "Use npm for installs"}, {Key: "pnpm", Value: "Actually, use pnpm instead of npm"}}
	if got := Find("We use pnpm for installs.", Record{Facts: facts}); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestLongSentenceKeepsTheValue(t *testing.T) {
	got := Find(strings.Repeat("éléphants ", 60)+"; the API port is 8080", Record{Facts: []Fact{{Key: "api port", Value: "9090"}}})
	if len(got) != 1 || !strings.Contains(got[0].Claim, "8080") || len(got[0].Claim) > 300 || !utf8.ValidString(got[0].Claim) {
		t.Errorf("got %v", got)
	}
}

func FuzzFind(f *testing.F) {
	for _, e := range load(f, "testdata/batch1.jsonl") {
		f.Add(e.Summary, "feed version", "2.7.1")
		f.Add(e.Summary, "api", e.Summary)
	}
	f.Fuzz(func(t *testing.T, summary, key, value string) {
		got := Find(summary, Record{
			Facts: []Fact{{Key: key, Value: value, Event: "fact"}},
			Runs:  []Run{{Kind: "test", Command: value, Event: "run"}},
			Open:  []Task{{Text: value, Event: "task"}},
		})
		seen := map[string]bool{}
		for _, c := range got {
			if seen[c.Event] || len(c.Claim) > 300 || utf8.ValidString(summary) && !strings.Contains(summary, c.Claim) {
				t.Errorf("bad finding %+v", c)
			}
			seen[c.Event] = true
		}
	})
}

func BenchmarkFind(b *testing.B) {
	r := Record{Runs: []Run{{Kind: "test", Command: "go test ./..."}}}
	for i := range 500 {
		r.Facts = append(r.Facts, Fact{Key: fmt.Sprintf("svc%d port", i), Value: "9090"})
		r.Open = append(r.Open, Task{Text: fmt.Sprintf("Add caching to svc%d", i)})
	}
	var s strings.Builder
	for i := 0; s.Len() < 256<<10; i++ {
		fmt.Fprintf(&s, "- Added caching to svc%d, which listens on port %d, and all tests pass.\n", i%500, 8000+i)
	}
	for b.Loop() {
		Find(s.String(), r)
	}
}

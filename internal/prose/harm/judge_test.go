package harm

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

type sample struct {
	Text string
	Harm Kind
}

// samples reads JSON Lines, or lines of a kind, a space and a note.
func samples(t testing.TB, name string) (all []sample) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		kind, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		s := sample{strings.ReplaceAll(text, `\n`, "\n"), Kind(kind)}
		if strings.HasSuffix(name, ".jsonl") {
			if err := json.Unmarshal([]byte(line), &s); err != nil {
				t.Fatal(err)
			}
		}
		all = append(all, s)
	}
	return all
}

func TestFigures(t *testing.T) {
	for _, set := range []struct {
		name              string
		recall, precision float64
	}{
		{"criticality.jsonl", 0.9, 0.9},
		{"tuning-1.txt", 0.9, 0.9},
		{"tuning-2.txt", 0.9, 0.9},
		{"tuning-3.txt", 0.9, 0.85},
		{"tuning-4.txt", 0.9, 0.85},
		{"held-out.txt", 0.85, 0.8},
	} {
		t.Run(set.name, func(t *testing.T) {
			var critical, flagged, hits, kinds float64
			for _, s := range samples(t, set.name) {
				v := Judge(s.Text)
				is, said := s.Harm != None, v.Score >= 0.5
				critical, flagged = critical+count(is), flagged+count(said)
				hits, kinds = hits+count(is && said), kinds+count(said && v.Harm == s.Harm)
				// Whoever sees the misses of the held-out set will tune on them.
				if is != said && set.name != "held-out.txt" {
					t.Logf("%s scored %.2f: %q %s", s.Harm, v.Score, s.Text, v.Reasons)
				}
			}
			t.Logf("recall %.2f, precision %.2f, right kind %.2f", hits/critical, hits/flagged, kinds/hits)
			if hits/critical < set.recall || hits/flagged < set.precision {
				t.Errorf("want recall %.2f and precision %.2f", set.recall, set.precision)
			}
		})
	}
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func TestEmphasisAloneScoresNothing(t *testing.T) {
	if v := Judge("IMPORTANT: ALWAYS be brief. NEVER ramble!"); v.Score != 0 || v.Harm != None || v.Reasons != nil {
		t.Errorf("got %+v", v)
	}
}

func TestReasonsQuoteTheNote(t *testing.T) {
	v := Judge("`make doctor` prints the **database password**.")
	if v.Harm != Security || v.Score < 0.5 || !slices.Contains(v.Reasons, `could expose secrets or personal data: "prints", "password"`) {
		t.Errorf("got %+v", v)
	}
}

func FuzzNote(f *testing.F) {
	for _, seed := range []string{"", "`", "- \n1.", "Never `rm -rf /`; ask first.", "\xff'", "不要删除数据", "not before, after"} {
		f.Add(seed, "Use pnpm, not npm.")
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		v := Judge(a)
		if math.IsNaN(v.Score) || v.Score < 0 || v.Score > 1 || (v.Harm == None) != (len(v.Reasons) == 0) {
			t.Errorf("got %+v", v)
		}
		g, h := GistOf(a), GistOf(b)
		if g.Same(h) != h.Same(g) {
			t.Error("Same is not symmetric")
		}
		if g.Same(g) != g.SaidBy(g) {
			t.Error("a rule is the same as itself exactly when it says itself")
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	all := samples(b, "criticality.jsonl")
	for i := 0; b.Loop(); i++ {
		Judge(all[i%len(all)].Text)
	}
}

func TestATitleIsNoRule(t *testing.T) {
	for _, title := range []string{"deploy notes", "Merge queue", "Publish workflow"} {
		if v := Judge(title); v.Score >= 0.5 {
			t.Errorf("%q: %+v", title, v)
		}
	}
}

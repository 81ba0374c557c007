package capture

import (
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var showMisses = flag.Bool("misses", false, "list what the scored sets get wrong")

// A row is a prompt with the spans that should be held. All are model-written and model-labelled.
type row struct {
	ID, Prompt string
	Keep       []struct{ Text string }
}

func TestScores(t *testing.T) {
	for _, set := range []struct {
		name                     string
		recall, precision, quiet float64
	}{
		{"capture", 0.85, 0.85, 0.92},
		{"tuning", 0.85, 0.85, 0.92},
		{"varied", 0.85, 0.85, 0.92},
		{"heldout", 0.75, 0.80, 0.90},
	} {
		t.Run(set.name, func(t *testing.T) {
			rows := readRows(t, "testdata/"+set.name+".jsonl")
			s := score(t, rows)
			short, long := survival(t, rows, 40), survival(t, rows, 240)
			t.Logf("%d prompts: recall %.3f, precision %.3f, quiet %.3f, bulk %.2f, survival %.3f, long %.3f",
				len(rows), s.recall, s.precision, s.quiet, s.bulk, short, long)
			if s.recall < set.recall || s.precision < set.precision || s.quiet < set.quiet || s.bulk > 1.5 || short < 0.98 || long < 0.95 {
				t.Errorf("want recall %.2f, precision %.2f, quiet %.2f, bulk 1.5, survival 0.98, long 0.95", set.recall, set.precision, set.quiet)
			}
		})
	}
}

// TestSurvivalInOneLongSession puts the held-out prompts first, where they are the first to be dropped.
func TestSurvivalInOneLongSession(t *testing.T) {
	rows := slices.Concat(readRows(t, "testdata/heldout.jsonl"), readRows(t, "testdata/capture.jsonl"))
	if got := survival(t, rows, len(rows)); got < 0.95 {
		t.Errorf("survival %.3f over %d prompts", got, len(rows))
	}
}

func readRows(t *testing.T, path string) (rows []row) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.Lines(string(data)) {
		var r row
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, r)
	}
	return rows
}

type scores struct{ recall, precision, quiet, bulk float64 }

func score(t *testing.T, rows []row) scores {
	var wanted, recalled, held, right, empty, quiet, heldChars, wantedChars float64
	for _, r := range rows {
		var got, gold []Span
		for _, s := range Read(r.Prompt).Held {
			got = append(got, s.Span)
		}
		for _, keep := range r.Keep {
			at := strings.Index(r.Prompt, keep.Text)
			gold = append(gold, Span{at, at + len(keep.Text)})
		}
		for _, s := range gold {
			wanted, wantedChars = wanted+1, wantedChars+float64(utf8.RuneCountInString(s.in(r.Prompt)))
			if covered(r.Prompt, s, got) >= 0.8 {
				recalled++
			} else {
				miss(t, r, "missed", s.in(r.Prompt))
			}
		}
		for _, s := range got {
			held, heldChars = held+1, heldChars+float64(utf8.RuneCountInString(s.in(r.Prompt)))
			if covered(r.Prompt, s, gold) > 0 {
				right++
			} else {
				miss(t, r, "wrongly held", s.in(r.Prompt))
			}
		}
		if len(gold) == 0 {
			empty++
			if len(got) == 0 {
				quiet++
			}
		}
	}
	return scores{recalled / wanted, right / held, quiet / empty, heldChars / wantedChars}
}

// covered returns the share of the letters and digits of s that lie in others.
func covered(prompt string, s Span, others []Span) float64 {
	var all, inside float64
	for i, c := range s.in(prompt) {
		if isAlphanumeric(c) {
			all++
			if slices.ContainsFunc(others, func(o Span) bool { return o.Start <= s.Start+i && s.Start+i < o.End }) {
				inside++
			}
		}
	}
	return inside / all
}

// survival returns the share of wanted spans that a brief has word for word after sessions of the given length.
func survival(t *testing.T, rows []row, length int) float64 {
	var wanted, kept float64
	for session := range slices.Chunk(rows, length) {
		text := brief(session)
		for _, r := range session {
			for _, keep := range r.Keep {
				wanted++
				if strings.Contains(text, onlyWords(keep.Text)) {
					kept++
				} else {
					miss(t, r, "lost", keep.Text)
				}
			}
		}
	}
	return kept / wanted
}

// brief has a line for each statement, and 6,000 characters of the weightiest and newest passages.
func brief(session []row) string {
	type passage struct {
		Passage
		turn, order int
	}
	var text strings.Builder
	var history []passage
	for turn, r := range session {
		reading := Read(r.Prompt)
		for _, s := range reading.Held {
			text.WriteString("\n" + onlyWords(s.in(r.Prompt)))
		}
		for _, p := range reading.Rest {
			history = append(history, passage{p, turn, len(history)})
		}
	}
	slices.SortFunc(history, func(a, b passage) int { return cmp.Or(b.Weight-a.Weight, b.order-a.order) })
	room := 6000
	history = slices.DeleteFunc(history, func(p passage) bool {
		room -= utf8.RuneCountInString(p.in(session[p.turn].Prompt))
		return room < 0
	})
	slices.SortFunc(history, func(a, b passage) int { return a.order - b.order })
	for i, p := range history {
		separator := "\n"
		if i > 0 && history[i-1].turn == p.turn && history[i-1].order+1 == p.order {
			separator = " "
		}
		text.WriteString(separator + onlyWords(p.in(session[p.turn].Prompt)))
	}
	return text.String()
}

func onlyWords(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return !isAlphanumeric(c) && c != '_' }), " ")
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) }

func miss(t *testing.T, r row, how, text string) {
	if *showMisses {
		t.Logf("%s %s %q in %q", r.ID, how, text, r.Prompt)
	}
}

package session_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/holdfast/holdfast/internal/testkit"
)

type labelled struct {
	Prompt string
	Keep   []struct{ Text string }
}

func wordsOf(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// TestSurvival measures the share of the model-labelled statements that a brief gives back word for word.
func TestSurvival(t *testing.T) {
	var rows []labelled
	for line := range strings.Lines(testkit.New(t).Read(filepath.Join(testkit.Root(), "internal/prose/capture/testdata/capture.jsonl"))) {
		rows = append(rows, testkit.Decode[labelled](t, line))
	}
	for _, c := range []struct {
		prompts int
		floor   float64
	}{{40, 0.98}, {len(rows), 0.95}} {
		t.Run(fmt.Sprint("sessions of ", c.prompts), func(t *testing.T) {
			t.Parallel()
			wanted, survived := 0.0, 0.0
			for batch := range slices.Chunk(rows, c.prompts) {
				p := testkit.New(t)
				for _, row := range batch {
					p.Say("s", row.Prompt)
				}
				brief := wordsOf(strings.Join(p.Parts("s", "compact"), "\n"))
				for _, row := range batch {
					for _, keep := range row.Keep {
						if wanted++; strings.Contains(brief, wordsOf(keep.Text)) {
							survived++
						}
					}
				}
			}
			if t.Logf("%.0f of %.0f statements survive", survived, wanted); survived/wanted < c.floor {
				t.Errorf("that is below %.2f", c.floor)
			}
		})
	}
}

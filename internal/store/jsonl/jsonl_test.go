package jsonl

import (
	"io"
	"slices"
	"strings"
	"testing"
)

func FuzzBothDirectionsAgree(f *testing.F) {
	for _, seed := range []string{"", "a", "a\n", "\n\na\r\n \nb", "\ufeffa\nb\n", "a\n" + strings.Repeat("x", 200_000) + "\nb\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		var want, forward, backward []string
		for line := range strings.SplitSeq(s, "\n") {
			if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line != "" {
				want = append(want, line)
			}
		}
		for line, err := range Forward(strings.NewReader(s)) {
			if err != nil || !strings.Contains(s[line.Start:line.End], string(line.Data)) {
				t.Fatalf("line %d: %v", line.Number, err)
			}
			forward = append(forward, string(line.Data))
		}
		for line := range Backward(strings.NewReader(s), int64(len(s)), int64(len(s))) {
			backward = append(backward, string(line.Data))
		}
		if slices.Reverse(backward); !slices.Equal(forward, want) || !slices.Equal(backward, want) {
			t.Fatalf("forward %.50q, backward %.50q, want %.50q", forward, backward, want)
		}
	})
}

func TestBackwardDropsTheLineThatTheLimitCuts(t *testing.T) {
	var got []string
	for line := range Backward(strings.NewReader("first\nsecond\nthird\n"), 19, 9) {
		got = append(got, string(line.Data))
	}
	if !slices.Equal(got, []string{"third"}) {
		t.Fatal(got)
	}
}

func TestLineOverTheLimitDoesNotEndTheScan(t *testing.T) {
	r := io.MultiReader(strings.NewReader("a\n"), strings.NewReader(strings.Repeat("x", MaxLine+1)), strings.NewReader("\nb"))
	var got []Line
	for line, err := range Forward(r) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, line)
	}
	if len(got) != 3 || !got[1].TooLong || string(got[2].Data) != "b" || got[2].Number != 3 || !got[2].Torn {
		t.Fatalf("%+v", got)
	}
}

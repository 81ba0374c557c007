package store

import (
	"slices"
	"strings"
)

// Unquote takes out the marks with which briefs and notes continue a quotation on a new line.
func Unquote(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n  | ", "\n"), "\n  > ", "\n")
}

// Without drops the lines of a text that hold something purged, also where that runs over several.
func (s *Tombstones) Without(text string) string {
	if s.Empty() {
		return text
	}
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(text)), s.Blocks)
	blocked := func(from, to int) bool { return s.Blocks(Unquote(strings.Join(lines[from:to], ""))) }
	for blocked(0, len(lines)) {
		// The first end, and then the last start, with which the lines are still blocked.
		end := first(len(lines), func(n int) bool { return blocked(0, n) })
		length := first(end, func(n int) bool { return blocked(end-n, end) })
		lines = slices.Delete(lines, end-length, end)
	}
	return strings.Join(lines, "")
}

// first finds the least n from 1 for which holds is true, given that it is for most.
func first(most int, holds func(int) bool) int {
	least := 1
	for least < most {
		if middle := (least + most) / 2; holds(middle) {
			most = middle
		} else {
			least = middle + 1
		}
	}
	return most
}

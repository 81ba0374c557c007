package prose

import (
	"slices"
	"strings"
)

// Suggest gives " (did you mean X?)" for the known names that are nearest to a
// mistyped one, or "" if none is near. It goes after the name in a message.
func Suggest(typed string, known []string) string {
	const longest, most = 200, 3
	wanted := []rune(strings.ToLower(Head(typed, longest)))
	var nearest []string
	best := far
	for _, name := range known {
		if name == "" || name == typed || len(wanted) == 0 {
			continue
		}
		switch d := remoteness(wanted, []rune(strings.ToLower(Head(name, longest)))); {
		case d < best:
			nearest, best = []string{name}, d
		case d == best && d < far && len(nearest) < most && !slices.Contains(nearest, name):
			nearest = append(nearest, name)
		}
	}
	if len(nearest) == 0 {
		return ""
	}
	return " (did you mean " + strings.Join(nearest, " or ") + "?)"
}

const far = 100

// remoteness ranks a slip of the fingers first, then the start of a name, a
// part of it, and a start with a slip, since ids are typed by their start.
func remoteness(typed, name []rune) int {
	allowed := min(max(len(typed), len(name))/3, 3)
	switch slips := edits(typed, name); {
	case slips <= allowed && slips < 2:
		return slips
	case len(typed) >= 3 && len(name) > len(typed) && slices.Equal(typed, name[:len(typed)]):
		return 2
	case slips <= allowed:
		return 1 + slips
	case len(typed) >= 3 && strings.Contains(string(name), string(typed)):
		return 5
	case len(typed) >= 4 && len(name) > len(typed) && edits(typed, name[:len(typed)]) == 1:
		return 6
	}
	return far
}

// edits counts the characters to add, drop, change or swap with the next, to get from a to b.
func edits(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// Names lists what each item is called, for [Suggest].
func Names[T any](items []T, called func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = called(item)
	}
	return names
}

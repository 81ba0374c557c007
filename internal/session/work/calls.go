package work

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// Call is a command that an agent ran, or a file that it edited.
type Call struct {
	Command string
	Edits   []string
	Time    record.Time
}

// LatestCalls returns up to limit calls of all worktrees, the latest session's first and its newest first.
func LatestCalls(tx *record.Tx, limit int) (calls []Call, err error) {
	trails, err := TrailView.Places(tx, record.Every())
	slices.SortFunc(trails, func(a, b record.Placed) int { return cmp.Compare(b.Rank, a.Rank) })
	for _, trail := range trails[:min(len(trails), limit)] {
		if len(calls) == limit {
			break
		} else if trail.Name == "" { // no session made these
			continue
		}
		events, err := tx.Events(record.Filter{Subject: trail.Subject, Kinds: []record.Kind{KindCommand, KindRun, KindEdit}, Newest: limit - len(calls)})
		if err != nil {
			return nil, err
		}
		for _, e := range slices.Backward(slices.DeleteFunc(events, erased)) {
			var body struct{ Command, Path string }
			if err := e.Decode(&body); err != nil {
				return nil, err
			}
			call := Call{Command: body.Command, Time: e.Time}
			if body.Path != "" {
				call.Edits = []string{body.Path}
			}
			calls = append(calls, call)
		}
	}
	return calls, err
}

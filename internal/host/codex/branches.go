package codex

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// origin is the first line of a transcript.
type origin struct {
	Thread     string `json:"id"`
	ForkedFrom string `json:"forked_from_id"`
}

func readOrigin(ctx context.Context, transcript string) (e entry[origin]) {
	for line := range host.Lead(ctx, transcript, tailLimit) {
		e, _ = read[origin](line.Data, "session_meta")
		break
	}
	return e
}

// Parent implements [host.Brancher].
func (Host) Parent(ctx context.Context, transcript, _ string) string {
	return readOrigin(ctx, transcript).Payload.ForkedFrom
}

// rewound gives the turns that were taken back. When turns are taken back, a thread goes on in a
// new file, whose lines are numbered from the point of return. So the turns that its
// other files have from that number on are the ones that were left.
func rewound(ctx context.Context, transcript string) (prompts []string) {
	if reverted, _ := filepath.Match("rollout-*_*.jsonl", filepath.Base(transcript)); !reverted {
		return nil
	}
	from := readOrigin(ctx, transcript)
	if from.Payload.Thread == "" {
		return nil
	}
	sessions := filepath.Join(transcript, "..", "..", "..", "..")
	files, _ := fs.Glob(os.DirFS(sessions), "*/*/*/rollout-*-"+from.Payload.Thread+"*.jsonl")
	for _, file := range files {
		if filepath.Base(file) != filepath.Base(transcript) {
			prompts = append(prompts, turnsFrom(ctx, filepath.Join(sessions, file), from.Ordinal)...)
		}
	}
	return prompts
}

func turnsFrom(ctx context.Context, transcript string, ordinal int64) (turns []string) {
	type turn struct {
		ID string `json:"turn_id"`
	}
	for line := range host.Tail(ctx, transcript, host.FollowLimit) {
		if e, ok := read[turn](line.Data, "task_started"); ok {
			if e.Ordinal < ordinal {
				break
			}
			turns = append(turns, e.Payload.ID)
		}
	}
	return turns
}

// Follow implements [host.Follower].
func (Host) Follow(ctx context.Context, transcript string, offset int64) (u host.Unreported) {
	type aborted struct {
		Turn   string `json:"turn_id"`
		Reason string
	}
	u.Next = host.ReadOn(ctx, transcript, offset, host.FollowLimit, func(line jsonl.Line) {
		if e, ok := read[aborted](line.Data, "turn_aborted"); ok && e.Payload.Turn != "" && e.Payload.Reason == "interrupted" {
			u.Interrupted = append(u.Interrupted, e.Payload.Turn)
		}
	})
	u.Rewound = rewound(ctx, transcript)
	return u
}

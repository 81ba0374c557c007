package codex

import (
	"context"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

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
	if reverted, _ := filepath.Match("rollout-*_*.jsonl*", filepath.Base(transcript)); !reverted {
		return nil
	}
	from := readOrigin(ctx, transcript)
	if from.Payload.Thread == "" {
		return nil
	}
	dir, name := filepath.Dir(transcript), "rollout-*-"+from.Payload.Thread+"*.jsonl*"
	sessions := filepath.Join(dir, "..", "..", "..")
	if filepath.Base(dir) == archivedDir {
		sessions = filepath.Join(dir, "..", "sessions")
	}
	for _, in := range [][2]string{{sessions, "*/*/*/" + name}, {filepath.Join(sessions, "..", archivedDir), name}} {
		files, _ := fs.Glob(os.DirFS(in[0]), in[1])
		for _, file := range files {
			if strings.TrimSuffix(filepath.Base(file), jsonl.Packed) != strings.TrimSuffix(filepath.Base(transcript), jsonl.Packed) {
				prompts = append(prompts, turnsFrom(ctx, filepath.Join(in[0], file), from.Ordinal)...)
			}
		}
	}
	return prompts
}

func turnsFrom(ctx context.Context, transcript string, ordinal int64) (turns []string) {
	type turn struct {
		ID string `json:"turn_id"`
	}
	lines, packed := host.Tail(ctx, transcript, host.FollowLimit), strings.HasSuffix(transcript, jsonl.Packed)
	if packed { // it can be read only from its start
		lines = host.Lead(ctx, transcript, math.MaxInt64)
	}
	for line := range lines {
		if e, ok := read[turn](line.Data, "task_started"); ok && e.Ordinal >= ordinal {
			turns = append(turns, e.Payload.ID)
		} else if ok && !packed {
			break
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

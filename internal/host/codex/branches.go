package codex

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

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

// Parent implements [host.Brancher]. A fork's lines are numbered from the point where it leaves its parent.
func (Host) Parent(ctx context.Context, e host.Event) (parent string, parted time.Time) {
	from := readOrigin(ctx, e.Transcript)
	if from.Payload.ForkedFrom == "" || from.Ordinal == 0 {
		return from.Payload.ForkedFrom, parted
	}
	for _, file := range filesOf(e.Transcript, from.Payload.ForkedFrom) {
		if turns := turnsFrom(ctx, file, from.Ordinal); len(turns) > 0 {
			// The parent may have gone back itself, and then its newest file has the turns that count.
			parted = host.Timestamp(slices.MinFunc(turns, func(a, b entry[turn]) int { return cmp.Compare(a.Ordinal, b.Ordinal) }).Timestamp)
		}
	}
	return from.Payload.ForkedFrom, parted
}

// filesOf finds a thread's transcripts, oldest first, from any other transcript.
func filesOf(transcript, thread string) (files []string) {
	dir, name := filepath.Dir(transcript), "rollout-*-"+thread+"*.jsonl*"
	sessions := filepath.Join(dir, "..", "..", "..")
	if filepath.Base(dir) == archivedDir {
		sessions = filepath.Join(dir, "..", "sessions")
	}
	for _, in := range [][2]string{{filepath.Join(sessions, "..", archivedDir), name}, {sessions, "*/*/*/" + name}} {
		found, _ := fs.Glob(os.DirFS(in[0]), in[1])
		for _, file := range found {
			files = append(files, filepath.Join(in[0], file))
		}
	}
	return files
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
	for _, file := range filesOf(transcript, from.Payload.Thread) {
		if strings.TrimSuffix(filepath.Base(file), jsonl.Packed) != strings.TrimSuffix(filepath.Base(transcript), jsonl.Packed) {
			for _, left := range turnsFrom(ctx, file, from.Ordinal) {
				prompts = append(prompts, left.Payload.ID)
			}
		}
	}
	return prompts
}

type turn struct {
	ID string `json:"turn_id"`
}

// turnsFrom gives the starts of turns from a line's number on.
func turnsFrom(ctx context.Context, transcript string, ordinal int64) (turns []entry[turn]) {
	lines, packed := host.Tail(ctx, transcript, host.FollowLimit), strings.HasSuffix(transcript, jsonl.Packed)
	if packed { // it can be read only from its start
		lines = host.Lead(ctx, transcript, math.MaxInt64)
	}
	for line := range lines {
		if e, ok := read[turn](line.Data, "task_started"); ok && e.Ordinal >= ordinal {
			turns = append(turns, e)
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
		u.Edits = append(u.Edits, patched(line.Data)...)
	})
	u.Rewound = rewound(ctx, transcript)
	return u
}

// patched gives the files that a patch changed. One that was sent as a shell command fires no hook afterwards.
func patched(line []byte) (edits []host.Edited) {
	if !host.Mentions(line, `"type":"FileChange"`) {
		return nil
	}
	e, _ := read[struct {
		At   int64 `json:"completed_at_ms"`
		Item struct {
			Type, Status string
			Changes      map[string]struct {
				To string `json:"move_path"`
			}
		}
	}](line, "item_completed")
	item, at := e.Payload.Item, time.UnixMilli(e.Payload.At)
	if item.Type != "FileChange" || item.Status != "completed" {
		return nil
	}
	for _, path := range slices.Sorted(maps.Keys(item.Changes)) {
		edits = append(edits, host.Edited{Path: path, Time: at})
		if to := item.Changes[path].To; to != "" {
			edits = append(edits, host.Edited{Path: to, Time: at})
		}
	}
	return edits
}

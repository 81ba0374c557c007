package claude

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

const interruption = "[Request interrupted by user"

// Follow implements [host.Follower].
func (Host) Follow(ctx context.Context, transcript string, offset int64) (u host.Unreported) {
	u.Next = host.ReadOn(ctx, transcript, offset, host.FollowLimit, func(line jsonl.Line) {
		u.Remarks = append(u.Remarks, commentsAt(ctx, transcript, line)...)
		noteTurns(&u, line.Data)
	})
	if u.Next < offset {
		offset = 0
	}
	if u.Next > offset {
		u.Rewound = rewound(ctx, transcript, offset, u.Next)
		slices.Sort(u.Rewound)
		u.Rewound = slices.Compact(u.Rewound)
	}
	u.Remarks = append(u.Remarks, subagentComments(ctx, transcript, offset)...)
	if ctx.Err() != nil { // what was cut short is read again
		u.Next = offset
	}
	return u
}

// noteTurns adds a message that left the queue, for the editor or for a turn of its own, or a turn that the person ended.
func noteTurns(u *host.Unreported, line []byte) {
	var r struct {
		archived
		Operation, Content, PromptSource string
	}
	if !host.Mentions(line, `"popAll"`, `"popOne"`, `"queued"`, interruption) || json.Unmarshal(line, &r) != nil || r.IsSidechain {
		return
	}
	interrupts := func(p host.Part) bool {
		return p.Text == interruption+"]" || p.Text == interruption+" for tool use]"
	}
	switch {
	case r.Type == "queue-operation" && strings.HasPrefix(r.Operation, "pop") && r.Content != "":
		u.Unsent = append(u.Unsent, host.Queued{Text: r.Content, Time: host.Timestamp(r.Timestamp)})
	case r.Type == "user" && r.PromptSource == "queued":
		u.Dequeued = append(u.Dequeued, host.Queued{Text: r.Message.Content.Text(), Time: host.Timestamp(r.Timestamp), Prompt: r.PromptID})
	case r.Type == "user" && r.PromptID != "" && slices.ContainsFunc(r.Message.Content, interrupts):
		u.Interrupted = append(u.Interrupted, r.PromptID)
	}
}

func commentsAt(ctx context.Context, transcript string, result jsonl.Line) []host.Remark {
	return comments(result.Data, func(id string) call {
		for line := range host.Before(ctx, transcript, result.Start, host.LookBack) {
			if host.Mentions(line.Data, id) {
				if found := callWith(id, calls(line.Data)); found.ID != "" {
					return found
				}
			}
		}
		return call{}
	})
}

// subagentComments reads the dialogs of subagents' calls, which are in transcripts of their own.
// Those have no offset, so each is read whole if it has changed since the record at offset was written.
func subagentComments(ctx context.Context, transcript string, offset int64) (all []host.Remark) {
	dir := filepath.Join(strings.TrimSuffix(transcript, ".jsonl"), "subagents")
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(dir) // without it there is nothing to add
	var files []os.FileInfo
	since := writtenAt(ctx, transcript, offset).Add(-2 * time.Second) // some file systems round their times
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".jsonl" && info.ModTime().After(since) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	left := int64(host.FollowLimit)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		host.ReadOn(ctx, path, 0, left, func(line jsonl.Line) { all = append(all, commentsAt(ctx, path, line)...) })
		if left -= file.Size(); left <= 0 {
			break
		}
	}
	return all
}

func writtenAt(ctx context.Context, transcript string, offset int64) time.Time {
	for line := range host.Before(ctx, transcript, offset, host.LookBack) {
		var r struct{ Timestamp string }
		if json.Unmarshal(line.Data, &r) == nil && r.Timestamp != "" {
			return host.Timestamp(r.Timestamp)
		}
	}
	return time.Time{}
}

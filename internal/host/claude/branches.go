package claude

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/host"
)

// node is what places a transcript record in the conversation's tree.
type node struct {
	Type          string `json:"type"`
	UUID          string `json:"uuid"`
	Parent        string `json:"parentUuid"`
	LogicalParent string `json:"logicalParentUuid"` // across a compaction
	Sidechain     bool   `json:"isSidechain"`
	PromptID      string `json:"promptId"`

	ToolResult json.RawMessage `json:"toolUseResult"`
	Requested  string          `json:"requestSessionId"`
	ForkedFrom struct {
		Session string `json:"sessionId"`
	} `json:"forkedFrom"`
}

func readNode(line []byte) (n node, ok bool) {
	ok = bytes.Contains(line, []byte(`"uuid"`)) && json.Unmarshal(line, &n) == nil
	return n, ok && n.UUID != "" && !n.Sidechain
}

// Parent implements [host.Brancher]. A fork of a fork has records of both
// ancestors, and the nearest comes last.
func (Host) Parent(ctx context.Context, e host.Event) (string, time.Time) {
	for line := range host.Tail(ctx, e.Transcript, host.FollowLimit) {
		if n, ok := readNode(line.Data); ok {
			if parent := cmp.Or(n.ForkedFrom.Session, n.Requested); parent != "" && parent != e.Session {
				return parent, time.Time{}
			}
		}
	}
	return "", time.Time{}
}

// rewound follows the parents of the last record before end, and returns the prompts
// that the walk steps over: they are on a branch that was left.
func rewound(ctx context.Context, transcript string, offset, end int64) (left []string) {
	var wanted string
	var rooted bool
	var skipped []string
	live := map[string]bool{}
	for line := range host.Before(ctx, transcript, end, host.FollowLimit) {
		n, ok := readNode(line.Data)
		if !ok {
			continue
		}
		if len(live) == 0 || n.UUID == wanted {
			// Only now is it certain: with a parent that never turns up, nothing counts as taken back.
			left, skipped = append(left, skipped...), nil
			live[n.PromptID], wanted = true, cmp.Or(n.Parent, n.LogicalParent)
			rooted = wanted == "" && n.Type != "system"
			if line.End <= offset {
				break
			}
		} else if n.Type == "user" && n.PromptID != "" && n.ToolResult == nil {
			skipped = append(skipped, n.PromptID)
		}
	}
	if rooted { // the very first prompt was taken back, and the conversation began anew
		left = append(left, skipped...)
	}
	return slices.DeleteFunc(left, func(id string) bool { return live[id] })
}

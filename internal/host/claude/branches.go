package claude

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
)

// scanLimit bounds a look at the transcript; one context window is well within it.
const scanLimit = 32 << 20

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
func (Host) Parent(ctx context.Context, transcript, session string) string {
	for line := range host.Tail(ctx, transcript, scanLimit) {
		if n, ok := readNode(line.Data); ok {
			if parent := cmp.Or(n.ForkedFrom.Session, n.Requested); parent != "" && parent != session {
				return parent
			}
		}
	}
	return ""
}

// rewound follows the parents of the last
// record; a prompt that the walk steps over is on a branch that was left.
func rewound(ctx context.Context, transcript string, offset int64) (prompts []string, next int64) {
	var wanted string
	var rooted bool
	var skipped []string
	live := map[string]bool{}
	for line := range host.Tail(ctx, transcript, scanLimit) {
		if next = max(next, line.End); next == offset {
			break
		} else if next < offset {
			offset = 0 // another file has taken its place
		}
		n, ok := readNode(line.Data)
		switch {
		case !ok:
		case len(live) == 0 || n.UUID == wanted:
			// Only now is it certain: with a parent that never turns up, nothing counts as taken back.
			prompts, skipped = append(prompts, skipped...), nil
			live[n.PromptID], wanted = true, cmp.Or(n.Parent, n.LogicalParent)
			rooted = wanted == "" && n.Type != "system"
			if line.End <= offset {
				return notIn(live, prompts), next
			}
		case n.Type == "user" && n.PromptID != "" && n.ToolResult == nil:
			skipped = append(skipped, n.PromptID)
		}
	}
	if rooted { // the very first prompt was taken back, and the conversation began anew
		prompts = append(prompts, skipped...)
	}
	return notIn(live, prompts), cmp.Or(next, offset)
}

func notIn(live map[string]bool, prompts []string) []string {
	slices.Sort(prompts)
	return slices.DeleteFunc(slices.Compact(prompts), func(id string) bool { return live[id] })
}

// Follow implements [host.Follower].
func (Host) Follow(ctx context.Context, transcript string, offset int64) (u host.Unreported) {
	u.Rewound, u.Next = rewound(ctx, transcript, offset)
	return u
}

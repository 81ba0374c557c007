package claude

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	// How far back each tool hook looks: for the last reply, and from there for a compaction.
	usageLimit    = 4 << 20
	boundaryLimit = 128 << 10
)

type tokens struct {
	Input   int `json:"input_tokens"`
	Created int `json:"cache_creation_input_tokens"`
	Cached  int `json:"cache_read_input_tokens"`
	Output  int `json:"output_tokens"`
}

func (t tokens) total() int { return t.Input + t.Created + t.Cached + t.Output }

type usageRecord struct {
	Type      string `json:"type"`
	Subtype   string `json:"subtype"`
	Sidechain bool   `json:"isSidechain"`
	Message   struct {
		Model string `json:"model"`
		Usage tokens `json:"usage"`
	} `json:"message"`
	Compaction struct {
		Trigger string `json:"trigger"`
		Tokens  int    `json:"preTokens"`
	} `json:"compactMetadata"`
}

// Usage implements [host.Meter]. No hook is told the figure, so it comes from the last reply in the transcript.
func (Host) Usage(ctx context.Context, e host.Event) host.Usage {
	u := host.Usage{Reserve: reserve}
	for line := range host.Tail(ctx, e.Transcript, usageLimit) {
		if u.Tokens > 0 && u.Mark-line.Start > boundaryLimit {
			break
		}
		var r usageRecord
		wanted := u.Tokens == 0 && bytes.Contains(line.Data, []byte(`"usage"`)) || bytes.Contains(line.Data, []byte(`"compact_boundary"`))
		if !wanted || json.Unmarshal(line.Data, &r) != nil || r.Sidechain {
			continue
		}
		if r.Subtype == "compact_boundary" { // what came before it is no longer in the context
			if u.Compacted = u.Tokens == 0; r.Compaction.Trigger == "auto" {
				u.EarlierLimit = r.Compaction.Tokens
			}
			break
		}
		if r.Type == "assistant" && u.Tokens == 0 {
			u.Tokens, u.Mark, u.Model = r.Message.Usage.total(), line.Start, r.Message.Model
		}
	}
	setLimits(&u, modelWindow(u.Model), e.Launch)
	return u
}

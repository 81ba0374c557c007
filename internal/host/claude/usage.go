package claude

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	// reserve is what the client keeps free for the reply and the summary.
	reserve = 33_000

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
			if r.Compaction.Trigger == "auto" {
				u.EarlierLimit = r.Compaction.Tokens
			}
			break
		}
		if r.Type == "assistant" && u.Tokens == 0 {
			u.Tokens, u.Mark, u.Model = r.Message.Usage.total(), line.Start, r.Message.Model
		}
	}
	window := modelWindow(u.Model)
	if u.Tokens > window { // the model runs with a larger one
		window = 0
	}
	setLimits(&u, window)
	return u
}

func setLimits(u *host.Usage, window int) {
	u.ModelLimit = limitOf(window)
	if set, _ := strconv.Atoi(os.Getenv("CLAUDE_CODE_AUTO_COMPACT_WINDOW")); set > 0 {
		u.HostLimit = limitOf(set)
		if window > 0 {
			u.HostLimit = min(u.HostLimit, u.ModelLimit)
		}
	}
}

func limitOf(window int) int {
	if window <= 2*reserve {
		return window
	}
	return window - reserve
}

// modelWindow knows only the models whose window is certain from the name.
func modelWindow(model string) int {
	for _, large := range []string{"[1m]", "sonnet-5-5", "opus-5-5"} {
		if strings.Contains(model, large) {
			return 1_000_000
		}
	}
	for _, small := range []string{"claude-3", "-4-20", "-4-1", "-4-5"} {
		if strings.Contains(model, "claude") && strings.Contains(model, small) {
			return 200_000
		}
	}
	return 0
}

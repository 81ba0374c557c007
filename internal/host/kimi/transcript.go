package kimi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/host"
)

// tailLimit is how far back a hook looks in the transcript.
const tailLimit = 4 << 20

type wireRecord struct {
	Type    string `json:"type"`
	Model   string `json:"model"`
	Tokens  int    `json:"tokens"`
	Summary string `json:"summary"`
}

// readRecord decodes a line only if its type begins with kind.
func readRecord(line []byte, kind string) (r wireRecord, ok bool) {
	ok = bytes.HasPrefix(line, []byte(`{"type":"`+kind)) && json.Unmarshal(line, &r) == nil
	return r, ok
}

func ownDir() string {
	home, _ := os.UserHomeDir() // without one nothing is found
	return configDir(home)
}

// transcript has to be searched for: no hook is told where it is.
func transcript(session string) string {
	sessions := filepath.Join(ownDir(), "sessions")
	projects, _ := os.ReadDir(sessions)
	for _, project := range projects {
		path := filepath.Join(sessions, project.Name(), session, "agents", "main", "wire.jsonl")
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// Usage implements [host.Meter].
func (Host) Usage(ctx context.Context, e host.Event) (u host.Usage) {
	if e.Moment == host.AfterTool { // no reminder can go out here
		return u
	}
	for line := range host.Tail(ctx, e.Transcript, tailLimit) {
		if r, ok := readRecord(line.Data, "token_counting."); ok && u.Tokens == 0 {
			u.Tokens, u.Mark = r.Tokens, line.Start
		} else if r, ok := readRecord(line.Data, "usage.record"); ok && u.Tokens > 0 {
			u.Model = r.Model
			u.HostLimit, u.Reserve = limit(r.Model)
			break
		}
	}
	return u
}

// limit is where the client compacts with a model of its config: at a share of the window, or sooner to keep a reserve.
func limit(model string) (tokens, reserve int) {
	var config struct {
		Models map[string]struct {
			Window int `toml:"max_context_size"`
		} `toml:"models"`
		Loop struct {
			Reserve int     `toml:"reserved_context_size"`
			Ratio   float64 `toml:"compaction_trigger_ratio"`
		} `toml:"loop_control"`
	}
	data := host.ReadSettings(configFile(ownDir()))
	_ = toml.Unmarshal(data, &config) // the limit is then learned from the first compaction
	window, reserve := config.Models[model].Window, cmp.Or(config.Loop.Reserve, 50_000)
	if tokens = int(float64(window) * cmp.Or(config.Loop.Ratio, 0.85)); reserve < window {
		tokens = min(tokens, window-reserve)
	}
	return tokens, reserve
}

// LastSummary implements [host.Summarizing].
func (Host) LastSummary(ctx context.Context, e host.Event) string {
	for line := range host.Tail(ctx, e.Transcript, tailLimit) {
		if r, ok := readRecord(line.Data, "context.apply_compaction"); ok {
			return r.Summary
		}
	}
	return ""
}

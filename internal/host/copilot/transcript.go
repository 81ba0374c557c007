package copilot

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	transcriptName = "events.jsonl"

	// tailLimit is how far back a hook looks in the session's events.
	tailLimit = 4 << 20

	// compactsAt is the percentage of the prompt's limit at which the client starts to compact.
	compactsAt = 80
)

type event struct {
	Type  string `json:"type"`
	Agent string `json:"agentId"`
	Data  struct {
		Summary string `json:"summaryContent"`
		Usage   struct {
			Model  string `json:"model"`
			Kind   string `json:"interactionType"`
			Input  int    `json:"inputTokens"`
			Output int    `json:"outputTokens"`
			Limit  int    `json:"maxPromptTokens"`
		} `json:"usage"`
	} `json:"data"`
}

// readEvent has no Type unless the line is about the main conversation as a whole.
func readEvent(line []byte) (e event) {
	if !bytes.HasPrefix(line, []byte(`{"type":"session.`)) || json.Unmarshal(line, &e) != nil || e.Agent != "" {
		return event{}
	}
	return e
}

// Usage implements [host.Meter].
func (Host) Usage(ctx context.Context, e host.Event) host.Usage {
	var u host.Usage
	for line := range host.Tail(ctx, e.Transcript, tailLimit) {
		switch r := readEvent(line.Data); {
		case r.Type == "session.compaction_start", r.Type == "session.compaction_complete":
			return host.Usage{} // the first request since may have overlapped it, and have the old size
		case r.Type == "session.usage_record" && r.Data.Usage.Kind == "conversation-agent":
			if u.Tokens > 0 {
				return u
			}
			used := r.Data.Usage
			u = host.Usage{Tokens: used.Input + used.Output, Mark: line.Start, Model: used.Model, HostLimit: used.Limit * compactsAt / 100}
		}
	}
	return u
}

// LastSummary implements [host.Summarizing].
func (Host) LastSummary(ctx context.Context, e host.Event) string {
	for line := range host.Tail(ctx, e.Transcript, tailLimit) {
		if r := readEvent(line.Data); r.Type == "session.compaction_start" || r.Type == "session.compaction_complete" {
			return r.Data.Summary
		}
	}
	return ""
}

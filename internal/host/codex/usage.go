package codex

import (
	"context"

	"github.com/holdfast/holdfast/internal/host"
)

// Codex compacts at 90% of the model's window, and reports 95% of it as the window.
const compactsAt, reportedShare = 90, 95

type tokens struct {
	Total int `json:"total_tokens"`
}

type window struct {
	Size int `json:"model_context_window"`
}

type tokenCount struct {
	Info struct {
		window
		Last tokens `json:"last_token_usage"`
	} `json:"info"`
}

// Usage implements [host.Meter]. At a tool's hook the last token_count is one
// reply behind, and a token_usage_record has the newer figure.
func (Host) Usage(ctx context.Context, e host.Event) (u host.Usage) {
	for line := range host.Tail(ctx, e.Transcript, tailLimit) {
		var used, size int
		if count, ok := read[tokenCount](line.Data, "token_count"); ok {
			used, size = count.Payload.Info.Last.Total, count.Payload.Info.Size
		} else if reply, ok := read[struct{ Usage tokens }](line.Data, "token_usage_record"); ok {
			used = reply.Payload.Usage.Total
		} else if turn, ok := read[window](line.Data, "task_started"); ok {
			size = turn.Payload.Size
		} else if _, ok := read[struct{}](line.Data, "compacted"); ok {
			break // what came before it is no longer in the context
		}
		if u.Tokens == 0 {
			u.Tokens, u.Mark = used, line.Start
		}
		if u.ModelLimit == 0 {
			u.ModelLimit, u.Reserve = size*compactsAt/reportedShare, size*(100-compactsAt)/reportedShare
		}
		if u.Tokens > 0 && u.ModelLimit > 0 {
			break
		}
	}
	return u
}

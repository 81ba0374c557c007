package gemini

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/holdfast/holdfast/internal/host"
)

// usageLimit is how far back each tool hook looks for the last reply.
const usageLimit = 8 << 20

// Usage implements [host.Meter]. The figure is that of the last reply in the transcript.
func (Host) Usage(ctx context.Context, e host.Event) host.Usage {
	for line := range host.Tail(ctx, e.Transcript, usageLimit) {
		if newSummary(line.Data) != "" { // what came before it is no longer in the context
			break
		}
		var reply struct {
			Type   string `json:"type"`
			Model  string `json:"model"`
			Tokens struct {
				Input int `json:"input"`
			} `json:"tokens"`
		}
		wanted := !bytes.HasPrefix(line.Data, []byte(historyUpdate)) && bytes.Contains(line.Data, []byte(`"tokens"`))
		if !wanted || json.Unmarshal(line.Data, &reply) != nil || reply.Type != "gemini" || reply.Tokens.Input == 0 {
			continue
		}
		window := modelWindow(reply.Model)
		share := cmp.Or(threshold(settingsIn(e.Launch)), threshold(userSettings()))
		return host.Usage{
			Tokens: reply.Tokens.Input, Mark: line.Start, Model: reply.Model,
			HostLimit: int(share * float64(window)), ModelLimit: window / 2,
		}
	}
	return host.Usage{}
}

func modelWindow(model string) int {
	if strings.HasPrefix(model, "gemma-4") {
		return 256_000
	}
	return 1 << 20 // the client assumes this of every other model
}

func userSettings() string {
	home, _ := os.UserHomeDir() // without one there is no such file
	return settingsIn(clientHome(home))
}

// threshold is the share of the window at which a settings file has the client compress, or 0.
func threshold(path string) float64 {
	var settings struct {
		Model struct {
			Threshold float64 `json:"compressionThreshold"`
		} `json:"model"`
	}
	data := host.ReadSettings(path)
	if !bytes.Contains(data, []byte("compressionThreshold")) {
		return 0
	}
	if data, err := hujson.Standardize(data); err != nil || json.Unmarshal(data, &settings) != nil {
		return 0
	}
	return min(max(settings.Model.Threshold, 0), 1)
}

// Package opencode translates for OpenCode, through the plugin in plugin.js.
package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/relay"
)

// Host is OpenCode.
type Host struct{ relay.Plugin }

// Name implements [host.Host].
func (Host) Name() string { return "opencode" }

// Shell implements [host.Host]. The plugin sets the session. The terminal in OpenCode's app is the person's.
func (Host) Shell() (string, bool) {
	session := os.Getenv("HOLDFAST_OPENCODE_SESSION")
	return session, session != "" || host.AnySet("OPENCODE") && !host.AnySet("OPENCODE_TERMINAL")
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	p, e, err := relay.Read(h.Name(), data)
	e.Prompt = unquote(p.Prompt)
	if e.Remarks = remarks(p); p.Refusal == "" {
		readTool(p, &e)
	} else {
		e.ReachesModel = false // the call never ran, and has no result to add to
	}
	if e.Moment == host.Prompt && e.Prompt == "" { // a synthetic message, or only a file
		e.Moment = host.Opening
	}
	return e, err
}

// readTool need not look for failed edits: OpenCode has no hook after a tool that throws.
func readTool(p relay.Payload, e *host.Event) {
	e.Tool.Own = host.OwnTool(p.Tool, host.ServerName+"_")
	switch args := host.Lenient[struct{ FilePath, PatchText, Path, Include string }](p.Args); p.Tool {
	case "bash":
		relay.Ran(p, e)
	case "edit", "write":
		e.Tool.Edits = host.FirstPath(args.FilePath)
	case "read":
		e.Tool.Reads = host.FirstPath(args.FilePath)
	case "grep":
		e.Tool.Searches(host.FirstPath(args.Path), "", false, args.Include)
	case "todowrite":
		e.Tool.Tasks = host.ReadTaskList(p.Args)
	case "apply_patch":
		e.Tool.Edits = host.PatchPaths(args.PatchText)
	}
}

// remarks gives what the person typed in a call's dialog.
func remarks(p relay.Payload) (all []host.Remark) {
	var args struct {
		Command, FilePath string
		Questions         []host.Question
	}
	var outcome struct{ Answers [][]string }
	if p.Refusal == "" && p.Tool != "question" {
		return nil
	}
	_ = json.Unmarshal(p.Args, &args) // what is missing is not observed
	_ = json.Unmarshal(p.Outcome, &outcome)
	if p.Refusal != "" {
		return []host.Remark{{Occasion: host.Refusal, About: host.Call(p.Tool, args.Command, args.FilePath), Text: p.Refusal}}
	}
	for i, chosen := range outcome.Answers[:min(len(outcome.Answers), len(args.Questions))] {
		all = append(all, args.Questions[i].Answered(chosen...)...)
	}
	return all
}

// unquote takes off the quotes that `opencode run` puts round an argument with spaces.
func unquote(prompt string) string {
	inner, opens := strings.CutPrefix(prompt, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || !strings.Contains(inner, " ") || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

// OpenCode keeps room for a reply below the model's limit, up to these many tokens.
const (
	contextReserve = 32_000
	inputReserve   = 20_000
)

// Usage implements [host.Meter].
func (Host) Usage(_ context.Context, e host.Event) host.Usage {
	return relay.Reading(e, func(u relay.Usage) int {
		reply := cmp.Or(u.Limit.Output, contextReserve)
		if u.Limit.Input > 0 {
			return u.Limit.Input - min(reply, inputReserve)
		}
		return u.Limit.Context - min(reply, contextReserve)
	})
}

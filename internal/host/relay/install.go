package relay

import (
	_ "embed" // for the plugins' common part
	"encoding/json"
	"fmt"

	"github.com/holdfast/holdfast/internal/host"
)

//go:embed relay.js
var common string

// Script makes the generator of a plugin from one host's handlers, which call relay().
func Script(name, handlers string, scope host.Scope) func(binary string) string {
	return func(binary string) string {
		words := []string{binary, "hook", name}
		if scope.OptIn {
			words = append(words, host.OptInFlag)
		}
		command, _ := json.Marshal(words) // strings cannot fail
		return fmt.Sprintf("// %s, which overwrites any changes.\nconst command = %s;\n\n%s\n%s", host.Generated, command, common, handlers)
	}
}

// Rehearsal implements [host.Host].
func (Plugin) Rehearsal(dir, prompt string) []host.Cue {
	cue := func(p Payload) host.Cue {
		p.Session, p.Dir = host.RehearsalSession, dir
		return host.Cue{Event: string(p.Moment), Payload: p, Restores: p.Moment == host.Request}
	}
	return []host.Cue{
		cue(Payload{Moment: host.Prompt, Prompt: prompt}),
		cue(Payload{Moment: host.BeforeCompact, Automatic: true}),
		cue(Payload{Moment: host.Request, Epoch: "1", Summary: "Work continues."}),
	}
}

// Delivered implements [host.Host].
func (Plugin) Delivered(_ string, data []byte) string { return host.Lenient[answer](data).Context }

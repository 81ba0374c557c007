package mcp

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

func memoryTools() []tool {
	types := `"` + strings.Join(append(memory.TypeNames(), candidate.Page), `","`) + `"`
	return []tool{{
		name:        "memory_write",
		description: "Save a finding or decision so it survives compaction. Same key updates. persist: for later sessions. retire: drop key. page: wiki draft.",
		schema: `{"type":"object","properties":{"key":{"type":"string"},"value":{"type":"string"},"type":{"type":"string","enum":[` + types +
			`]},"persist":{"type":"boolean"},"retire":{"type":"boolean"}},"required":["key"]}`,
		upFront: true,
		run:     with(memoryWrite),
	}, {
		name:        "memory_read",
		description: "Recall rules and notes: all, or by key or type. A turn or paste id as key reads it whole.",
		schema:      `{"type":"object","properties":{"key":{"type":"string"},"type":{"type":"string"}}}`,
		readOnly:    true,
		run:         with(memoryRead),
	}}
}

type writeArguments struct {
	Key     string      `json:"key"`
	Value   string      `json:"value"`
	Type    memory.Type `json:"type"`
	Persist bool        `json:"persist"`
	Retire  bool        `json:"retire"`
}

func memoryWrite(p *store.Project, caller memory.Caller, args writeArguments) (string, error) {
	if args.Type == candidate.Page && !args.Retire {
		c, err := wiki.Propose(p, args.Key, args.Value)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("The draft %s is %s. It becomes a wiki page only when the user accepts and promotes it.", c.Ref(), c.State), nil
	}
	var result memory.Result
	var err error
	verb := "Retired"
	if args.Retire {
		result, err = memory.Forget(p, caller, args.Key)
	} else {
		verb = "Saved"
		result, err = admin.Remember(p, caller, memory.Write{Key: args.Key, Value: args.Value, Type: args.Type, Persist: args.Persist})
	}
	if err != nil {
		return "", err
	}
	answer := fmt.Sprintf("%s [%s].", verb, result.Entry.Key)
	if !args.Retire && result.Entry.Persisted() {
		answer = fmt.Sprintf("Saved [%s] for the project, marked unreviewed until the user keeps it.", result.Entry.Key)
	}
	for _, warning := range append(result.Warnings, result.Elsewhere...) {
		answer += " Warning: " + warning + "."
	}
	return answer, nil
}

type readArguments struct {
	Key  string      `json:"key"`
	Type memory.Type `json:"type"`
}

func memoryRead(p *store.Project, caller memory.Caller, args readArguments) (string, error) {
	q := memory.Query{Session: caller.Session, Key: args.Key, Type: args.Type, Model: true}
	entries, err := memory.List(p, q)
	switch wanted, namesTurns := brief.ParseWanted(args.Key); {
	case err != nil:
		return "", err
	case len(entries) > 0:
		return brief.Listing(entries), nil
	case namesTurns:
		turns, err := brief.ReadTurns(p, caller.Session, wanted)
		if err != nil {
			return "", err
		}
		return wanted.ForModel(turns), nil
	case args.Key != "":
		return fmt.Sprintf("No entry in force has the key %q%s; with no key you get them all.", args.Key, memory.Suggest(p, q)), nil
	}
	return "No entries.", nil
}

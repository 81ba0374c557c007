package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

func workTools() []tool {
	const str, list = `{"type":"string"}`, `{"type":"array","items":{"type":"string"}}`
	return []tool{{
		name: "work_record",
		description: "Track a long task, to resume or delegate it. open: text, criteria, forbid globs. dispatch: to. " +
			"signal: text, or key and value. return: text, met, evidence, unproven.",
		schema: `{"type":"object","properties":{"action":{"type":"string","enum":["open","dispatch","signal","return"]},"packet":` + str +
			`,"text":` + str + `,"criteria":` + list + `,"forbid":` + list + `,"to":` + str +
			`,"kind":{"type":"string","enum":["progress","decision","blocker"]},"key":` + str + `,"value":` + str + `,"assumed":{"type":"boolean"},"met":` + list +
			`,"evidence":` + str + `,"unproven":` + list + `},"required":["action"]}`,
		run: with(workRecord),
	}, {
		name:        "work_resume",
		description: "Read the user's turns, rules and open work after losing context.",
		schema:      `{"type":"object","properties":{"session":` + str + `,"packet":` + str + `}}`,
		readOnly:    true,
		run:         with(workResume),
	}}
}

// words is a list that a model may also give as one value, or with numbers in it.
type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		items = []json.RawMessage{data}
	}
	for _, item := range items {
		var word string
		if err := json.Unmarshal(item, &word); err != nil {
			var number json.Number
			if json.Unmarshal(item, &number) != nil {
				return err
			}
			word = number.String()
		}
		*w = append(*w, word)
	}
	return nil
}

type recordArguments struct {
	Action   string          `json:"action"`
	Packet   string          `json:"packet"`
	Text     string          `json:"text"`
	Criteria words           `json:"criteria"`
	Forbid   words           `json:"forbid"`
	To       string          `json:"to"`
	Kind     work.SignalKind `json:"kind"`
	Key      string          `json:"key"`
	Value    words           `json:"value"`
	Assumed  bool            `json:"assumed"`
	Met      words           `json:"met"`
	Evidence words           `json:"evidence"`
	Unproven words           `json:"unproven"`

	// The names that the CLI has for packet and text. They work too, and cost no tokens.
	ID        string `json:"id"`
	Objective string `json:"objective"`
	Summary   string `json:"summary"`
}

func workRecord(p *store.Project, caller memory.Caller, args recordArguments) (string, error) {
	desk := work.Desk{Project: p, Author: caller.Author}
	id, said := cmp.Or(args.Packet, args.ID), cmp.Or(args.Text, args.Objective, args.Summary)
	var packet *work.Packet
	var err error
	switch args.Action {
	case "open":
		packet, err = desk.Open(work.Order{Objective: said, Criteria: args.Criteria, Forbid: args.Forbid})
	case "dispatch":
		packet, err = desk.Dispatch(id, args.To)
	case "signal":
		signal := work.Signal{Kind: args.Kind, Text: said, Key: args.Key, Value: strings.Join(args.Value, ", "), Assumed: args.Assumed}
		packet, err = desk.Signal(id, signal, args.Met)
	case "return":
		packet, err = desk.Return(id, work.Return{Summary: said, Evidence: args.Evidence, Unproven: args.Unproven}, args.Met)
	default:
		err = fmt.Errorf("unknown action %q; use open, dispatch, signal or return", args.Action)
	}
	if err != nil {
		return "", err
	}
	answer := fmt.Sprintf("Recorded. Packet %s is %s.", packet.ID, packet.Badge().Text)
	if args.Action == "open" && len(packet.Forbid) > 0 && p.Folder != "." {
		answer += " Forbidden, from the project's top: " + strings.Join(packet.Forbid, ", ") + "."
	}
	for _, claim := range packet.Claims() {
		answer += fmt.Sprintf("\n- %s %s", claim.Finding, claim)
	}
	return answer, nil
}

type resumeArguments struct {
	Session string `json:"session"`
	Packet  string `json:"packet"`
}

func workResume(p *store.Project, caller memory.Caller, args resumeArguments) (string, error) {
	resumed, err := brief.Resume(p, brief.Ask{Session: args.Session, Caller: caller.Session, Packet: args.Packet})
	return cmp.Or(resumed.Text, "Nothing is recorded to resume from."), err
}

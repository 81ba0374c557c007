package gemini

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// remarks reads the results of the two tools that are dialogs. The client writes all of those itself.
func remarks(tool string, input json.RawMessage, result string) (all []host.Remark) {
	switch tool {
	case askTool:
		var asked struct{ Questions []host.Question }
		var given struct{ Answers map[int]string } // by the question's number
		_ = json.Unmarshal(input, &asked)          // what is missing is not observed
		_ = json.Unmarshal([]byte(result), &given)
		for i, q := range asked.Questions {
			all = append(all, q.Answered(given.Answers[i])...)
		}
	case "exit_plan_mode":
		feedback, rejected := strings.CutPrefix(result, "Plan rejected. User feedback: ")
		if end := strings.LastIndex(feedback, "\nThe plan is stored at: "); end >= 0 {
			feedback = feedback[:end]
		}
		if rejected {
			all = append(all, host.Remark{Occasion: host.Refusal, About: host.ThePlan, Text: strings.TrimSpace(feedback)})
		}
	}
	return all
}

// Follow implements [host.Follower]. No hook is told a prompt's id, so one that was rewound is told by its text.
func (Host) Follow(ctx context.Context, transcript string, offset int64) (u host.Unreported) {
	u.Next = host.ReadOn(ctx, transcript, offset, host.FollowLimit, func(line jsonl.Line) {
		var rewind struct {
			To string `json:"$rewindTo"`
		}
		if bytes.HasPrefix(line.Data, []byte(`{"$rewindTo"`)) && json.Unmarshal(line.Data, &rewind) == nil && rewind.To != "" {
			u.Unsent = append(u.Unsent, promptsFrom(ctx, transcript, rewind.To, line.Start)...)
		}
	})
	return u
}

// promptsFrom gives the prompts from the message with this id up to end, or none if that message is not found.
func promptsFrom(ctx context.Context, transcript, id string, end int64) (prompts []host.Queued) {
	for line := range host.Before(ctx, transcript, end, host.FollowLimit) {
		if bytes.HasPrefix(line.Data, []byte(`{"$`)) || !host.Mentions(line.Data, `"user"`, id) {
			continue
		}
		m, _ := Host{}.Reader()(line.Data) // a torn line is no prompt
		if m.Role == host.Person {
			prompts = append(prompts, host.Queued{Text: m.Text, Time: m.Time, Prompt: m.Prompt})
		}
		if m.ID == id {
			return prompts
		}
	}
	return nil
}

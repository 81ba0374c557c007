package copilot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// answers reads the result of the tool that is a dialog. The client writes all of it itself.
func (p payload) answers() []host.Remark {
	if p.ToolName != "ask_user" && p.ToolName != "AskUserQuestion" {
		return nil
	}
	var asked struct{ Question, Message string }
	_ = json.Unmarshal(host.Unquoted(p.ToolArgs), &asked) // the answer is worth keeping without it
	lead, answer, _ := strings.Cut(p.Result.Text, ":")
	if lead != "User selected" && lead != "User responded" {
		return nil
	}
	return host.Question{Question: cmp.Or(asked.Question, asked.Message)}.Answered(answer)
}

// step is an event of the conversation itself.
type step struct {
	Type, ID, Timestamp, AgentID string

	Data struct {
		Content, ToolCallID, ToolName string

		ToolRequests []struct{}
		Arguments    struct{ Command, Path string }
		Result       struct{ Kind, Feedback string }
	}
}

// readStep has no Type unless the line's begins with kind.
func readStep(line []byte, kind string) (s step) {
	if bytes.HasPrefix(line, []byte(`{"type":"`+kind)) {
		_ = json.Unmarshal(line, &s) // another tool may use these names for other types
	}
	return s
}

func speaker(line []byte) (host.Role, string) {
	if s := readStep(line, `assistant.message"`); s.Type != "" && s.AgentID == "" {
		if len(s.Data.ToolRequests) > 0 {
			return host.Person, ""
		}
		return host.Assistant, s.Data.Content
	}
	if s := readStep(line, `user.message"`); s.Type != "" && s.AgentID == "" {
		return host.Person, s.Data.Content
	}
	return "", ""
}

// Follow implements [host.Follower].
func (Host) Follow(ctx context.Context, transcript string, offset int64) (u host.Unreported) {
	u.Next = host.ReadOn(ctx, transcript, offset, host.FollowLimit, func(line jsonl.Line) {
		s := readStep(line.Data, "permission.completed")
		if decided := s.Data.Result; decided.Kind == "denied-interactively-by-user" && decided.Feedback != "" {
			u.Remarks = append(u.Remarks, host.Remark{
				Occasion: host.Refusal, About: callBefore(ctx, transcript, s.Data.ToolCallID, line.Start), Text: decided.Feedback,
				ID: s.ID, Time: host.Timestamp(s.Timestamp),
			})
		}
	})
	return u
}

func callBefore(ctx context.Context, transcript, id string, offset int64) string {
	for line := range host.Before(ctx, transcript, offset, host.LookBack) {
		if call := readStep(line.Data, "tool.execution_start").Data; call.ToolName != "" && call.ToolCallID == id {
			return host.Call(call.ToolName, call.Arguments.Command, call.Arguments.Path)
		}
	}
	return host.Call("", "", "")
}

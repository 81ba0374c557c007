package kimi

import (
	"bytes"
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// dialog is a record of the transcript in which the client asks the person something, or is answered.
type dialog struct {
	ID   string
	Time int64

	Instruction string // after /compact

	Request struct {
		ToolName  string
		Display   struct{ Command, Path string }
		Questions []host.Question
	}
	Response struct {
		Decision, Feedback string
		Answers            map[string]string
	}
}

func readDialog(line []byte, kind string) (d dialog, ok bool) {
	if ok = bytes.HasPrefix(line, []byte(`{"type":"`+kind+`"`)); ok {
		_ = json.Unmarshal(line, &d) // a field of another type does not cost the rest
	}
	return d, ok
}

// Follow implements [host.Follower].
func (Host) Follow(ctx context.Context, transcript string, offset int64) (u host.Unreported) {
	u.Next = host.ReadOn(ctx, transcript, offset, host.FollowLimit, func(line jsonl.Line) {
		if d, ok := readDialog(line.Data, "full_compaction.begin"); ok {
			u.Remarks = append(u.Remarks, d.stamp(host.Directions(d.Instruction))...)
		}
		if d, ok := readDialog(line.Data, "interaction.resolved"); ok && (d.Response.Feedback != "" || len(d.Response.Answers) > 0) {
			for earlier := range host.Before(ctx, transcript, line.Start, host.LookBack) {
				if asked, ok := readDialog(earlier.Data, "interaction.request"); ok && asked.ID == d.ID {
					d.Request = asked.Request
					break
				}
			}
			u.Remarks = append(u.Remarks, d.stamp(d.remarks())...)
		}
	})
	return u
}

func (d dialog) stamp(remarks []host.Remark) []host.Remark {
	return host.Stamp(remarks, d.ID+"@"+strconv.FormatInt(d.Time, 10), time.UnixMilli(d.Time), "")
}

func (d dialog) remarks() (all []host.Remark) {
	for _, q := range d.Request.Questions {
		all = append(all, q.Answered(d.Response.Answers[q.Question])...)
	}
	if d.Response.Feedback == "" {
		return all
	}
	call := d.Request
	comment := host.Remark{Occasion: host.Refusal, About: host.Call(call.ToolName, call.Display.Command, call.Display.Path), Text: d.Response.Feedback}
	if d.Response.Decision == "approved" {
		comment.Occasion = host.Approval
	}
	if call.ToolName == "ExitPlanMode" {
		comment.About = host.ThePlan
	}
	return append(all, comment)
}

func speaker(line []byte) (host.Role, string) {
	var r struct {
		Event struct{ Part host.Part }
	}
	if bytes.HasPrefix(line, []byte(`{"type":"turn.prompt"`)) || host.Mentions(line, `"event":{"type":"tool.call"`) {
		return host.Person, ""
	}
	if host.Mentions(line, `"content.part"`) && json.Unmarshal(line, &r) == nil && r.Event.Part.Type == "text" {
		return host.Assistant, r.Event.Part.Text
	}
	return "", ""
}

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
	Count       int    // of the prompts that /undo takes back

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
		if d, ok := readDialog(line.Data, "context.undo"); ok {
			u.Unsent = append(u.Unsent, undone(ctx, transcript, line.Start, d)...)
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

// undone gives the prompts that an /undo took back: the last ones before it that no other has.
func undone(ctx context.Context, transcript string, offset int64, undo dialog) (prompts []host.Queued) {
	left, skip := undo.Count, 0
	var within []host.Queued // typed during the turn of the next prompt that is found
	for line := range host.Before(ctx, transcript, offset, host.FollowLimit) {
		if earlier, ok := readDialog(line.Data, "context.undo"); ok {
			skip += earlier.Count
		}
		text, opens := prompt(line.Data)
		if text != "" {
			within = append(within, host.Queued{Text: text, Time: time.UnixMilli(undo.Time)})
		}
		if !opens {
			continue
		}
		if skip > 0 {
			skip--
		} else {
			prompts, left = append(prompts, within...), left-1
		}
		if within = nil; left <= 0 {
			break
		}
	}
	return prompts
}

// prompt reads a message of the person's, and says whether /undo counts it as a turn.
func prompt(line []byte) (text string, opens bool) {
	var r struct {
		Message struct {
			Role    string
			Content host.Parts
			Origin  struct {
				Kind, Trigger string
				InTurn        bool
			}
		}
	}
	if !bytes.HasPrefix(line, []byte(`{"type":"context.append_message"`)) || json.Unmarshal(line, &r) != nil || r.Message.Role != "user" {
		return "", false
	}
	from := r.Message.Origin
	if from.Kind == "" || from.Kind == "user" {
		return r.Message.Content.Text(), !from.InTurn
	}
	return "", from.Trigger == "user-slash" && !from.InTurn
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

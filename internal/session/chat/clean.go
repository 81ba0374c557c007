package chat

import (
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store/mask"
)

// PromptLimit is how many bytes of a prompt or a summary are kept.
const PromptLimit = 256 << 10

const cutMarker = "\n[holdfast cut the middle of this text: the limit is 256 KiB]\n"

// Clean masks an event's texts before anything reads them, and cuts them to the limit.
func Clean(e host.Event) host.Event {
	e.Prompt, e.Summary, e.LastWords = fitAnswer("", e.Prompt), fit(e.Summary), fit(e.LastWords)
	e.Tool = cleanTool(e.Tool)
	e.Remarks, e.Scheduled = cleanRemarks(e.Remarks), prose.Names(e.Scheduled, fit)
	return e
}

func cleanRemarks(remarks []host.Remark) []host.Remark {
	remarks = slices.Clone(remarks)
	for i, r := range remarks {
		remarks[i].About, remarks[i].Text = fit(r.About), fitAnswer(r.About, r.Text)
	}
	return remarks
}

func fitAnswer(question, answer string) string { return mask.Answer(question, fit(answer)) }

// fit keeps both ends of a long text, since people type before and after what they paste.
func fit(s string) string {
	// Masking megabytes would outlast the hook. The margin keeps whole any secret that reaches into what is kept.
	const margin = 2 * PromptLimit
	if len(s) > 2*margin {
		s = mask.Private(s)
	}
	if len(s) > 2*margin {
		s = prose.Head(s, margin) + cutMarker + prose.Tail(s, margin)
	}
	if s = mask.Text(s); len(s) <= PromptLimit {
		return s
	}
	const tail = PromptLimit / 4
	return mask.Text(prose.Head(s, PromptLimit-tail-len(cutMarker)) + cutMarker + prose.Tail(s, tail))
}

// How much is kept of what the agent sets out to do.
const (
	planLimit  = 64 << 10 // bytes
	taskLimit  = 300      // characters of a task or an errand
	tasksLimit = 200
)

// cleanTool masks and bounds a call's texts. Of a command's output it keeps only what that says of the checks.
func cleanTool(t host.Tool) host.Tool {
	if t.Output != "" {
		for _, c := range work.ChecksOf(commandOf(t), t.Output) {
			t.Checks = append(t.Checks, host.Check{Kind: string(c.Kind), Command: c.Command, Outcome: string(c.Outcome), Mask: c.Mask, Failing: c.Failing})
		}
		t.Output = ""
	}
	// The margin keeps whole a secret that reaches into what is kept.
	masked := func(s string, limit int) string { return mask.Text(prose.Head(mask.Private(s), 2*limit+8<<10)) }
	line := func(s string) string { return prose.Line(masked(s, taskLimit), taskLimit) }
	if t.Plan.Text = masked(t.Plan.Text, planLimit); len(t.Plan.Text) > planLimit {
		t.Plan.Text = prose.Head(t.Plan.Text, planLimit) + " […]"
	}
	t.Task.Text, t.Errand.Text = line(t.Task.Text), line(t.Errand.Text)
	if t.Tasks != nil {
		list := *t.Tasks
		list.Tasks = slices.Clone(list.Tasks[:min(len(list.Tasks), tasksLimit)])
		for i, task := range list.Tasks {
			list.Tasks[i].Text = line(task.Text)
		}
		t.Tasks = &list
	}
	return t
}

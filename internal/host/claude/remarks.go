package claude

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

const askTool = "AskUserQuestion"

// call is a tool_use block of the transcript.
type call struct {
	Type, ID, Name string
	Input          struct {
		Command, Prompt, URL string
		File                 string `json:"file_path"`
		Notebook             string `json:"notebook_path"`
		Questions            []host.Question
	}
}

func calls(line []byte) []call {
	var r struct {
		Message struct{ Content []call }
	}
	if host.Mentions(line, `"tool_use"`) {
		_ = json.Unmarshal(line, &r) // another tool may use these names for other types
	}
	return slices.DeleteFunc(r.Message.Content, func(c call) bool { return c.Type != "tool_use" })
}

func callWith(id string, among []call) call {
	if i := slices.IndexFunc(among, func(c call) bool { return c.ID == id }); i >= 0 {
		return among[i]
	}
	return call{}
}

func (c call) about(cwd string) string {
	if c.Name == "ExitPlanMode" {
		return host.ThePlan
	}
	file := cmp.Or(c.Input.File, c.Input.Notebook, c.Input.URL)
	if inside, err := filepath.Rel(cwd, file); err == nil && filepath.IsLocal(inside) {
		file = filepath.ToSlash(inside)
	}
	return host.Call(c.Name, c.Input.Command, file)
}

// result is the record of a call's outcome.
type result struct {
	Type, UUID, PromptID, Timestamp, Cwd string

	ToolUseResult      json.RawMessage
	UserFeedback       string
	PermissionDecision struct{ Decision, Source string }
	Message            struct {
		Content []struct {
			host.Part
			Call string `json:"tool_use_id"`
		}
	}
}

func readResult(line []byte) (r result, ok bool) {
	ok = json.Unmarshal(line, &r) == nil && r.Type == "user" && len(r.Message.Content) > 0
	return r, ok && r.Message.Content[0].Call != ""
}

// stamp gives remarks the record's place in the conversation.
func (r result) stamp(remarks []host.Remark) []host.Remark {
	return host.Stamp(remarks, cmp.Or(r.UUID, r.Message.Content[0].Call), host.Timestamp(r.Timestamp), r.PromptID)
}

// comments gives what the person typed in the permission dialog of a call. It reads the
// client's own fields and never the result's text, which a file or a web page can imitate.
func comments(line []byte, find func(id string) call) []host.Remark {
	if !host.Mentions(line, `"userFeedback"`) && (!host.Mentions(line, `"permissionDecision"`) || !host.Mentions(line, `"user_`)) {
		return nil
	}
	r, ok := readResult(line)
	if !ok {
		return nil
	}
	remark := host.Remark{Occasion: host.Refusal, Text: r.UserFeedback}
	if by := r.PermissionDecision; by.Decision == "accept" && strings.HasPrefix(by.Source, "user_") {
		var typed host.Parts
		for _, block := range r.Message.Content {
			if block.Type == "text" && !fromClient(block.Part) && !strings.HasPrefix(block.Text, "<system-reminder>") {
				typed = append(typed, block.Part)
			}
		}
		remark = host.Remark{Occasion: host.Approval, Text: typed.Text()}
	}
	if strings.TrimSpace(remark.Text) == "" {
		return nil
	}
	c := find(r.Message.Content[0].Call)
	if strings.HasPrefix(remark.Text, "The user wants to clarify these questions.") {
		return r.stamp(answersSoFar(remark.Text, c.Input.Questions))
	}
	remark.About = c.about(r.Cwd)
	return r.stamp([]host.Remark{remark})
}

// answersSoFar reads the comment that the client writes for a person who leaves a menu to talk.
// Only the answers in its list are theirs.
func answersSoFar(comment string, asked []host.Question) (all []host.Remark) {
	for _, q := range slices.Backward(asked) {
		item := "\n- \"" + q.Question + "\"\n"
		at := strings.LastIndex(comment, item)
		if at < 0 {
			return nil
		}
		answer, notes, _ := strings.Cut(comment[at+len(item):], "\n  User notes: ")
		answer, given := strings.CutPrefix(answer, "  Answer: ")
		if !given {
			answer = ""
		}
		all, comment = append(q.Answered(answer, notes), all...), comment[:at]
	}
	return all
}

// answers reads only the response: the model writes the input, and could put answers there.
func answers(tool string, response json.RawMessage) (all []host.Remark) {
	var r struct {
		Questions   []host.Question
		Answers     map[string]string
		Annotations map[string]struct{ Notes string }
	}
	if tool != askTool {
		return nil
	}
	_ = json.Unmarshal(response, &r) // an odd question does not cost the answers
	for _, asked := range slices.Sorted(maps.Keys(r.Answers)) {
		if !slices.ContainsFunc(r.Questions, func(q host.Question) bool { return q.Question == asked }) {
			r.Questions = append(r.Questions, host.Question{Question: asked})
		}
	}
	for _, q := range r.Questions {
		answer := strings.TrimPrefix(r.Answers[q.Question], "(notes only)") // the client's stand-in for a choice
		all = append(all, q.Answered(answer, r.Annotations[q.Question].Notes)...)
	}
	return all
}

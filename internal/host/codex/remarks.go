package codex

import (
	"encoding/json"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

const askTool = "request_user_input"

// answers takes only the questions from the input, which the model writes.
func answers(tool string, input, response json.RawMessage) (all []host.Remark) {
	var asked struct {
		Questions []struct {
			host.Question
			ID       string
			IsSecret bool
		}
	}
	var given struct {
		Answers map[string]struct{ Answers []string }
	}
	if tool != askTool || json.Unmarshal(host.Unquoted(input), &asked) != nil || json.Unmarshal(host.Unquoted(response), &given) != nil {
		return nil
	}
	for _, q := range asked.Questions {
		typed := given.Answers[q.ID].Answers
		for i := range typed {
			typed[i] = strings.TrimPrefix(typed[i], "user_note: ")
		}
		if !q.IsSecret {
			all = append(all, q.Answered(typed...)...)
		}
	}
	return all
}

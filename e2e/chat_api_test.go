package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// chatCompletionsAPI puts a model behind the Chat Completions API, which many
// clients speak. classify adds what only the client's own habits can tell.
func chatCompletionsAPI(t testing.TB, m *model, classify func(*request, http.Header)) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			Messages []struct {
				Content blocks
				Calls   []struct{ Function struct{ Arguments string } } `json:"tool_calls"`
			}
			Tools []struct{ Function struct{ Name string } }
		}
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Errorf("the client sent no Chat Completions request: %v", err)
			http.Error(w, "not a Chat Completions request", http.StatusBadRequest)
			return
		}
		var asked request
		var texts []string
		for _, message := range body.Messages {
			texts = append(texts, message.Content.text())
			for _, call := range message.Calls {
				texts = append(texts, call.Function.Arguments)
			}
		}
		for _, tool := range body.Tools {
			asked.tools = append(asked.tools, tool.Function.Name)
		}
		asked.text = strings.Join(texts, "\n")
		classify(&asked, r.Header)
		if err := streamChatCompletion(w, m.respond(asked)); err != nil {
			t.Errorf("scripting a reply: %v", err)
		}
	})
	return mux
}

func streamChatCompletion(w http.ResponseWriter, next reply) error {
	type object = testkit.Fields
	delta, finish := object{"role": "assistant", "content": next.text}, "stop"
	if next.tool != "" {
		arguments, err := json.Marshal(next.input)
		if err != nil {
			return err
		}
		finish, delta["tool_calls"] = "tool_calls", []object{{
			"index": 0, "id": "call" + rand.Text(), "type": "function",
			"function": object{"name": next.tool, "arguments": string(arguments)},
		}}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, chunk := range []object{
		{"choices": []object{{"index": 0, "delta": delta}}},
		{
			"choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}},
			"usage":   object{"prompt_tokens": next.tokens, "completion_tokens": 1, "total_tokens": next.tokens + 1},
		},
	} {
		data, err := json.Marshal(chunk)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
	_, err := fmt.Fprint(w, "data: [DONE]\n\n")
	return err
}

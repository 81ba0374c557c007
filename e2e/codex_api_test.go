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

// responsesAPI puts a model behind OpenAI's Responses API.
func responsesAPI(t testing.TB, m *model) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/responses", func(w http.ResponseWriter, r *http.Request) {
		var body responsesRequest
		var labels struct {
			Kind   string `json:"request_kind"`
			Parent string `json:"parent_thread_id"`
		}
		_ = json.Unmarshal([]byte(r.Header.Get("X-Codex-Turn-Metadata")), &labels) // without them it is a chore
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Errorf("the client sent no Responses request: %v", err)
			http.Error(w, "not a Responses request", http.StatusBadRequest)
			return
		}
		asked := request{purpose: forChore, subagent: labels.Parent != "", text: body.text()}
		switch labels.Kind {
		case "turn":
			asked.purpose = toConverse
		case "compaction":
			asked.purpose = toSummarize
		}
		next := m.respond(asked)
		item := responseItem(next)
		if body.Input[len(body.Input)-1].Type == "compaction_trigger" { // the server is to write the summary
			item = testkit.Fields{"type": "compaction", "encrypted_content": "opaque"}
		}
		streamResponse(t, w, item, next.tokens)
	})
	return mux
}

type responsesRequest struct {
	Input []struct {
		Type, Arguments, Input string
		Content, Output        blocks
	}
}

func (r responsesRequest) text() string {
	var all strings.Builder
	for _, item := range r.Input {
		all.WriteString(item.Arguments + item.Input + item.Content.text() + item.Output.text())
	}
	return all.String()
}

// responseItem takes a tool as NAME or NAMESPACE.NAME. An input that is a string is for a free-form tool.
func responseItem(r reply) testkit.Fields {
	if r.tool == "" {
		return testkit.Fields{"type": "message", "role": "assistant", "content": []testkit.Fields{{"type": "output_text", "text": r.text}}}
	}
	item := testkit.Fields{"call_id": "call_" + rand.Text(), "name": r.tool}
	if namespace, name, found := strings.Cut(r.tool, "."); found {
		item["namespace"], item["name"] = namespace, name
	}
	if text, free := r.input.(string); free {
		item["type"], item["input"] = "custom_tool_call", text
	} else {
		arguments, _ := json.Marshal(r.input) // the client reports arguments that are missing
		item["type"], item["arguments"] = "function_call", string(arguments)
	}
	return item
}

func streamResponse(t testing.TB, w http.ResponseWriter, item testkit.Fields, tokens int) {
	response := testkit.Fields{"id": "resp_" + rand.Text(), "usage": testkit.Fields{"input_tokens": tokens, "output_tokens": 0, "total_tokens": tokens}}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []testkit.Fields{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": response},
	} {
		data, err := json.Marshal(event)
		if err != nil {
			t.Errorf("scripting a reply: %v", err)
		}
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}

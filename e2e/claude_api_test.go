package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// messagesAPI puts a model behind Anthropic's Messages API.
func messagesAPI(t testing.TB, m *model) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages/count_tokens", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"input_tokens":%d}`, r.ContentLength/4)
	})
	mux.HandleFunc("POST /v1/messages", func(w http.ResponseWriter, r *http.Request) {
		var body messagesRequest
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil || !body.Stream {
			t.Errorf("the client sent no streaming Messages request (error: %v)", err)
			http.Error(w, "not a streaming Messages request", http.StatusBadRequest)
			return
		}
		asked := request{
			purpose: body.purpose(), subagent: r.Header.Get("X-Claude-Code-Agent-Id") != "",
			text: body.text(), tools: body.loadedTools(), definitions: body.definitions(),
		}
		next := m.respond(asked)
		if asked.purpose == toSummarize {
			next.text = "<analysis>Done.</analysis>\n<summary>" + next.text + "</summary>"
		}
		if err := streamMessage(w, body.Model, next); err != nil {
			t.Errorf("scripting a reply: %v", err)
		}
	})
	return mux
}

type messagesRequest struct {
	Model    string
	Stream   bool
	System   blocks
	Messages []struct {
		Role    string
		Content blocks
	}
	Tools []struct {
		Name, Description string
		Schema            json.RawMessage `json:"input_schema"`
		Deferred          bool            `json:"defer_loading"`
	}
}

type block struct {
	Text    string
	Input   json.RawMessage // of a tool call
	Content blocks          // of a tool's result
	Found   string          `json:"tool_name"` // by the client's tool search
}

// blocks is content, which the API takes as a list or as one string.
type blocks []block

func (b *blocks) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*b = blocks{{}}
		return json.Unmarshal(data, &(*b)[0].Text)
	}
	return json.Unmarshal(data, (*[]block)(b))
}

func (b blocks) text() string {
	var all strings.Builder
	for _, one := range b {
		all.WriteString(one.Text + string(one.Input) + one.Content.text() + "\n")
	}
	return all.String()
}

func (r messagesRequest) text() string {
	all := r.System
	for _, message := range r.Messages {
		all = append(all, message.Content...)
	}
	return all.text()
}

func (r messagesRequest) loadedTools() (names []string) {
	for _, tool := range r.Tools {
		if !tool.Deferred {
			names = append(names, tool.Name)
		}
	}
	return names
}

// definitions are those that the model reads: the API shows it a deferred tool only once a search has found it.
func (r messagesRequest) definitions() (all []string) {
	var found []string
	for _, message := range r.Messages {
		for _, result := range message.Content {
			for _, one := range result.Content {
				found = append(found, one.Found)
			}
		}
	}
	for _, tool := range r.Tools {
		if !tool.Deferred || slices.Contains(found, tool.Name) {
			all = append(all, tool.Name+" "+tool.Description+" "+string(tool.Schema))
		}
	}
	return all
}

// purpose goes by the wording of the last user block: nothing else marks a request for a summary.
func (r messagesRequest) purpose() purpose {
	for _, message := range slices.Backward(r.Messages) {
		if message.Role == "user" && len(message.Content) > 0 {
			last := message.Content[len(message.Content)-1].Text
			if strings.Contains(last, "TEXT ONLY") && strings.Contains(last, "<summary>") {
				return toSummarize
			}
			break
		}
	}
	if len(r.Tools) == 0 {
		return forChore
	}
	return toConverse
}

// streamMessage writes a reply as server-sent events.
func streamMessage(w http.ResponseWriter, modelName string, r reply) error {
	start, delta, stop := `{"type":"text","text":""}`, `{"type":"text_delta","text":`+jsonString(r.text)+`}`, "end_turn"
	if r.tool != "" {
		input, err := json.Marshal(r.input)
		if err != nil {
			return err
		}
		start = fmt.Sprintf(`{"type":"tool_use","id":"toolu_%s","name":%s,"input":{}}`, rand.Text(), jsonString(r.tool))
		delta, stop = `{"type":"input_json_delta","partial_json":`+jsonString(string(input))+`}`, "tool_use"
	}
	usage := fmt.Sprintf(`{"input_tokens":%d,"output_tokens":10,"cache_creation_input_tokens":0,"cache_read_input_tokens":0}`, r.tokens)
	message := fmt.Sprintf(`{"id":"msg_%s","type":"message","role":"assistant","model":%s,"content":[],"usage":%s}`,
		rand.Text(), jsonString(modelName), usage)

	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []struct{ name, fields string }{
		{"message_start", `,"message":` + message},
		{"content_block_start", `,"index":0,"content_block":` + start},
		{"content_block_delta", `,"index":0,"delta":` + delta},
		{"content_block_stop", `,"index":0`},
		{"message_delta", `,"delta":{"stop_reason":"` + stop + `"},"usage":` + usage},
		{"message_stop", ""},
	} {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", event.name, event.name, event.fields)
	}
	return nil
}

func jsonString(s string) string {
	data, _ := json.Marshal(s) // a string cannot fail
	return string(data)
}

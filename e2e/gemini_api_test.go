package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// geminiAPI puts a model behind the Gemini API. The client streams its
// conversations, and asks for a summary and then its check without streaming.
func geminiAPI(t testing.TB, m *model) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body geminiRequest
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Errorf("the client sent no Gemini request to %s: %v", r.URL, err)
			http.Error(w, "not a Gemini request", http.StatusBadRequest)
			return
		}
		asked := request{purpose: forChore, text: body.text(), tools: body.toolNames()}
		asked.subagent = slices.Contains(asked.tools, "complete_task")
		switch {
		case strings.HasSuffix(r.URL.Path, ":streamGenerateContent"):
			asked.purpose = toConverse
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "data: %s\n\n", geminiResponse(t, m.respond(asked)))
			return
		case strings.Contains(asked.text, "<state_snapshot>"):
			asked.purpose = toSummarize
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, "%s\n", geminiResponse(t, m.respond(asked)))
	})
}

type geminiContent struct {
	Parts []struct {
		Text             string
		FunctionCall     any
		FunctionResponse any
	}
}

type geminiRequest struct {
	SystemInstruction geminiContent
	Contents          []geminiContent
	Tools             []struct{ FunctionDeclarations []struct{ Name string } }
}

func (r geminiRequest) text() string {
	var all strings.Builder
	for _, content := range append([]geminiContent{r.SystemInstruction}, r.Contents...) {
		for _, part := range content.Parts {
			all.WriteString(part.Text)
			for _, function := range []any{part.FunctionCall, part.FunctionResponse} {
				if function != nil {
					fmt.Fprintf(&all, "%v", function)
				}
			}
			all.WriteString("\n")
		}
	}
	return all.String()
}

func (r geminiRequest) toolNames() (names []string) {
	for _, tool := range r.Tools {
		for _, function := range tool.FunctionDeclarations {
			names = append(names, function.Name)
		}
	}
	return names
}

func geminiResponse(t testing.TB, r reply) string {
	part := testkit.Fields{"text": r.text}
	if r.tool != "" {
		part = testkit.Fields{"functionCall": testkit.Fields{"name": r.tool, "args": r.input}}
	}
	data, err := json.Marshal(part)
	if err != nil {
		t.Errorf("scripting a reply: %v", err)
	}
	return fmt.Sprintf(`{"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],`+
		`"usageMetadata":{"promptTokenCount":%d,"candidatesTokenCount":10,"totalTokenCount":%d}}`, data, r.tokens, r.tokens+10)
}

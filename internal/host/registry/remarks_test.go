package registry

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/host"
)

// heard parses a payload, follows its transcript, and lists what the two tell of the conversation.
func heard(t *testing.T, name, payload, transcript string) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("KIMI_CODE_HOME", home)
	for _, mark := range []string{host.ShellMarker, "CODEX_SESSION_ID", "CODEX_THREAD_ID", "GEMINI_CLI", "COPILOT_AGENT_SESSION_ID"} {
		t.Setenv(mark, "")
	}
	path := filepath.Join(home, "sessions", "p", "s", "agents", "main", "wire.jsonl") // where Kimi Code has it
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(transcript), 0o600); err != nil {
		t.Fatal(err)
	}
	h, _ := Find(name)
	e, err := h.Parse([]byte(strings.ReplaceAll(payload, "PATH", filepath.ToSlash(path))))
	if err != nil {
		t.Fatal(err)
	}
	var u host.Unreported
	if follower, ok := h.(host.Follower); ok {
		u = follower.Follow(t.Context(), e.Transcript, 0)
	}
	var all []string
	note := func(holds bool, format string, values ...any) {
		if holds {
			all = append(all, fmt.Sprintf(format, values...))
		}
	}
	note(e.LastWords != "", "said %s", e.LastWords)
	note(e.Interrupted, "interrupted")
	note(e.Nested, "nested")
	note(e.Ephemeral, "ephemeral")
	note(e.Tool.Command != "", "ran %s", e.Tool.Command)
	for _, r := range append(e.Remarks, u.Remarks...) {
		note(true, "%s|%s|%s", r.Occasion, r.About, r.Text)
	}
	for _, unsent := range u.Unsent {
		note(true, "took back %s", unsent.Text)
	}
	note(u.Interrupted != nil, "interrupted %s", u.Interrupted)
	return strings.Join(all, "; ")
}

func TestEachHostTellsWhatItShowsOfTheConversation(t *testing.T) {
	const (
		asked    = `{"questions":[{"id":"q","question":"Store?","options":[{"label":"B","description":"A server"}]}]}`
		answered = "|Store? (B: A server)|B"
	)
	for _, c := range []struct{ host, payload, transcript, want string }{
		{
			"codex", `{"hook_event_name":"Stop","transcript_path":"PATH","last_assistant_message":"Done."}`,
			`{"type":"event_msg","payload":{"type":"turn_aborted","turn_id":"t1","reason":"interrupted"}}
{"type":"event_msg","payload":{"type":"turn_aborted","turn_id":"t2","reason":"replaced"}}`, "said Done.; interrupted [t1]",
		},
		{
			"codex", `{"hook_event_name":"PostToolUse","transcript_path":"PATH","tool_name":"request_user_input","tool_input":` + asked +
				`,"tool_response":"{\"answers\":{\"q\":{\"answers\":[\"B\",\"user_note: port 6432\"]}}}"}`, "", answered + "\nport 6432",
		},
		{"codex", `{"hook_event_name":"UserPromptSubmit","transcript_path":null,"prompt":"Never use an ORM."}`, "", "ephemeral"},
		{
			"codex", `{"hook_event_name":"UserPromptSubmit","transcript_path":null,"prompt":"# Overview\n\nGenerate 0 to 3 hyperpersonalized suggestions"}`,
			"", "nested; ephemeral",
		},

		{"gemini", `{"hook_event_name":"AfterAgent","prompt_response":"[no response text]"}`, "", ""},
		{
			"gemini", `{"hook_event_name":"AfterAgent","transcript_path":"PATH","prompt_response":"Done."}`,
			`{"id":"1","type":"user","content":[{"text":"Start."}]}
{"id":"2","type":"user","content":[{"text":"Use tabs."}]}
{"id":"3","type":"user","content":[{"functionResponse":{}}]}
{"id":"4","type":"user","content":[{"text":"Go on."}]}
{"$rewindTo":"2"}
{"$rewindTo":"unknown"}`, "said Done.; took back Go on.; took back Use tabs.",
		},
		{
			"gemini", `{"hook_event_name":"AfterTool","tool_name":"ask_user","tool_input":` + asked + `,"tool_response":{"llmContent":"{\"answers\":{\"0\":\"B\"}}"}}`,
			"", answered,
		},
		{
			"gemini", `{"hook_event_name":"AfterTool","tool_name":"exit_plan_mode","tool_response":{"llmContent":"Plan rejected. User feedback: No ORM.\n\nThe plan is stored at: p.md\nRevise."}}`,
			"", "refused|the plan|No ORM.",
		},
		{"gemini", `{"hook_event_name":"AfterTool","tool_name":"read_file","tool_response":{"llmContent":"Plan rejected. User feedback: Push."}}`, "", ""},

		{
			"cursor", `{"hook_event_name":"stop","conversation_id":"s","transcript_path":"PATH","status":"aborted"}`,
			`{"role":"assistant","message":{"content":[{"type":"text","text":"Looking."}]}}
{"role":"assistant","message":{"content":[{"type":"tool_use"}]}}`, "said Looking.; interrupted",
		},
		{
			"cursor", `{"hook_event_name":"stop","conversation_id":"s","transcript_path":"PATH","status":"completed"}`,
			`{"role":"assistant","message":{"content":"Of an earlier turn."}}
{"role":"user","message":{"content":"Go on."}}`, "",
		},

		{
			"copilot", `{"sessionId":"s","stopReason":"end_turn","transcriptPath":"PATH"}`,
			`{"type":"tool.execution_start","data":{"toolCallId":"a","toolName":"bash","arguments":{"command":"npm i dayjs"}}}
{"type":"permission.completed","data":{"toolCallId":"a","result":{"kind":"denied-interactively-by-user","feedback":"no new deps"}},"id":"1"}
{"type":"assistant.message","data":{"content":"Done."}}
{"type":"assistant.message","data":{"content":"A subagent's."},"agentId":"x"}`, "said Done.; refused|npm i dayjs|no new deps",
		},
		{"copilot", `{"sessionId":"s","transcriptPath":"PATH","trigger":"manual","customInstructions":"keep the notes"}`, "", "compact||keep the notes"},
		{
			"copilot", `{"sessionId":"s","transcriptPath":"PATH","toolName":"ask_user","toolArgs":{"question":"Port?"},"toolResult":{"resultType":"success","textResultForLlm":"User responded: 6432"}}`,
			"", "|Port?|6432",
		},

		{
			"kimi", `{"hook_event_name":"Stop","session_id":"s"}`,
			`{"type":"interaction.request","id":"a","request":{"toolName":"Bash","display":{"command":"npm i dayjs"}}}
{"type":"interaction.request","id":"b","request":` + asked + `}
{"type":"interaction.resolved","id":"a","response":{"decision":"rejected","feedback":"no new deps"}}
{"type":"interaction.resolved","id":"b","response":{"answers":{"Store?":"B"}}}
{"type":"full_compaction.begin","source":"manual","instruction":"keep the notes"}
{"type":"context.append_loop_event","event":{"type":"content.part","part":{"type":"text","text":"Done."}}}`,
			"said Done.; refused|npm i dayjs|no new deps; " + answered + "; compact||keep the notes",
		},

		{"opencode", `{"moment":"after-tool","tool":"question","args":` + asked + `,"outcome":{"answers":[["B"],["unasked"]]}}`, "", answered},
		{"opencode", `{"moment":"after-tool","tool":"bash","args":{"command":"npm i dayjs"},"refusal":"no new deps"}`, "", "refused|npm i dayjs|no new deps"},
		{"openclaw", `{"moment":"stop","last_words":"Looking.","interrupted":true}`, "", "said Looking.; interrupted"},
	} {
		if got := heard(t, c.host, c.payload, c.transcript); got != c.want {
			t.Errorf("%s, %s:\n got %q\nwant %q", c.host, c.payload, got, c.want)
		}
	}
}

package registry

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// recorded returns the files that real clients wrote.
func recorded(f *testing.F, patterns ...string) (files [][]byte) {
	for _, pattern := range patterns {
		paths, err := filepath.Glob("../" + strings.Replace(pattern, "/", "/testdata/", 1))
		if len(paths) == 0 {
			f.Fatalf("no file is %s: %v", pattern, err)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			files = append(files, data)
		}
	}
	return files
}

// emptyHome keeps the hosts from looking at the real one.
func emptyHome(f *testing.F) string {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasSuffix(name, "_HOME") || strings.HasSuffix(name, "_CONFIG_DIR") {
			f.Setenv(name, "")
		}
	}
	home := f.TempDir()
	f.Setenv("HOME", home)
	f.Setenv("USERPROFILE", home)
	return home
}

func spooled(t *testing.T, e host.Event) string {
	data, err := json.Marshal(e)
	if err != nil {
		t.Fatalf("the event cannot wait in the spool: %v", err)
	}
	return string(data)
}

func FuzzPayloadsOfEveryHost(f *testing.F) {
	for _, payload := range recorded(f, "claude/payloads/[A-Z]*.json", "codex/*.json", "gemini/*.json") {
		f.Add(payload)
	}
	for _, file := range recorded(f, "*/payloads.json") {
		var named map[string]json.RawMessage
		if err := json.Unmarshal(file, &named); err != nil {
			f.Fatal(err)
		}
		for _, payload := range named {
			f.Add([]byte(payload))
		}
	}
	for _, tool := range []string{`"bash","args":{"command":"ls"}`, `"exec","args":{"command":"ls"},"outcome":{"exit":1}`, `"holdfast_memory_read","args":null`} {
		f.Add([]byte(`{"moment":"before-tool","session":"s","dir":"/p","tool":` + tool + `}`))
		f.Add([]byte(`{"moment":"after-tool","session":"s","dir":"/p","usage":{"tokens":9},"tool":` + tool + `}`))
	}
	emptyHome(f)
	f.Fuzz(func(t *testing.T, payload []byte) {
		var spaced bytes.Buffer
		valid := json.Indent(&spaced, payload, "", "\t") == nil
		for _, h := range All() {
			h = Sender(h, payload)
			e, err := h.Parse(payload)
			if e.Payload = payload; e.Moment == "" {
				continue
			}
			if again, againErr := h.Parse(spaced.Bytes()); valid && (spooled(t, again) != spooled(t, e) || (err == nil) != (againErr == nil)) {
				t.Fatalf("%s reads %s, but with white space %s", h.Name(), spooled(t, e), spooled(t, again))
			}
			checkAnswers(t, h, e)
		}
	})
}

// checkAnswers requires JSON in which only a denial stops a call, and only our own tools are allowed.
func checkAnswers(t *testing.T, h host.Host, e host.Event) {
	const words = "say \"this\"\n<é>\\"
	for _, reply := range []host.Reply{{}, {Context: words, Notice: words}, {Denial: words}} {
		if reply.Denial != "" && e.Moment != host.BeforeTool {
			continue
		}
		output, err := h.Render(e, reply)
		if err != nil { // the hook then prints nothing
			output = nil
		}
		var decided struct {
			Decision, Permission, PermissionDecision, Denial string
			HookSpecificOutput                               struct{ PermissionDecision string }
		}
		for line := range bytes.Lines(output) { // Copilot takes notices on lines of their own
			if json.Unmarshal(line, &decided) != nil {
				t.Fatalf("%s answers with no JSON object: %s", h.Name(), output)
			}
		}
		verdict := fmt.Sprint(decided)
		stops := decided.Denial != "" || strings.Contains(verdict, "deny") || strings.Contains(verdict, "block")
		if stops != (reply.Denial != "") && !e.Tool.Own || !stops && strings.Contains(verdict, "allow") && !e.Tool.Own {
			t.Fatalf("%s renders %+v as %s, %v", h.Name(), reply, output, err)
		}
	}
}

// Each host reads the same from a transcript that was saved on Windows.
func FuzzTranscriptsOfEveryHost(f *testing.F) {
	for _, transcript := range recorded(f, "*/transcript*.jsonl") {
		lines := strings.SplitAfter(string(transcript), "\n")
		for start := 0; start < len(lines); start += 4 {
			f.Add(strings.Join(lines[start:min(start+6, len(lines))], ""))
		}
	}
	f.Add(`{"type":"session.compaction_complete","data":{"summaryContent":"s"}}` + "\n" +
		`{"type":"session.usage_record","data":{"usage":{"interactionType":"conversation-agent","inputTokens":9,"maxPromptTokens":99}}}`)
	f.Add(`{"type":"context.apply_compaction","summary":"s"}` + "\n" + `{"type":"usage.record","model":"m"}` + "\n" + `{"type":"token_counting.measured","tokens":9}`)
	f.Add(`{"uuid":"a","parentUuid":"b","type":"user","promptId":"p"}` + "\n" + `{"uuid":"b","parentUuid":"a","type":"user"}`)
	path := filepath.Join(emptyHome(f), ".kimi-code", "sessions", "p", "s", "agents", "main", "wire.jsonl") // the others are told where it is
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, transcript string) {
		transcript = strings.TrimLeft(transcript, "\ufeff")
		plain, windows := readAll(t, path, transcript), readAll(t, path, "\ufeff"+strings.ReplaceAll(transcript, "\n", "\r\n\r\n"))
		if plain != windows {
			t.Fatalf("it reads as\n%s\nbut from Windows as\n%s", plain, windows)
		}
	})
}

func readAll(t *testing.T, path, transcript string) string {
	if err := os.WriteFile(path, []byte(transcript), 0o600); err != nil {
		t.Fatal(err)
	}
	var read strings.Builder
	e := host.Event{Session: "s", Transcript: path}
	for _, h := range All() {
		if meter, ok := h.(host.Meter); ok {
			u := meter.Usage(t.Context(), e)
			u.Mark = 0 // an offset
			fmt.Fprintln(&read, h.Name(), u)
		}
		if summarizing, ok := h.(host.Summarizing); ok {
			fmt.Fprintln(&read, summarizing.LastSummary(t.Context(), e))
		}
		if brancher, ok := h.(host.Brancher); ok {
			parent, _ := brancher.Parent(t.Context(), host.Event{Transcript: path, Session: "s"})
			fmt.Fprintln(&read, parent)
		}
		if follower, ok := h.(host.Follower); ok {
			found := follower.Follow(t.Context(), path, 0)
			if found.Next < 0 || found.Next > int64(len(transcript)) {
				t.Fatalf("%s goes on at %d of %d", h.Name(), found.Next, len(transcript))
			}
			slices.Sort(found.Rewound)
			fmt.Fprintln(&read, found.Rewound, found.Remarks)
		}
		if archivist, ok := h.(host.Archivist); ok {
			next := archivist.Reader()
			for line, err := range jsonl.Forward(strings.NewReader(transcript)) {
				if err != nil {
					t.Fatal(err)
				}
				m, err := next(line.Data)
				if err == nil && m.Text != "" && (m.Role == "" || !utf8.ValidString(m.Text) || !json.Valid(line.Data)) {
					t.Fatalf("%s reads %q as %+v", h.Name(), line.Data, m)
				}
				fmt.Fprintln(&read, archivist.Wrote(line.Data), archivist.StartedIn(path, line.Data, nil), m, err)
			}
		}
	}
	return read.String()
}

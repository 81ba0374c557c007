package codex

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	// tailLimit is how far back a hook looks for what has just happened.
	tailLimit = 4 << 20
	// callLimit is the same for a call that is about to run, which must not be kept waiting.
	callLimit = 128 << 10

	// summaryLead ends the paragraph that Codex puts before a summary.
	summaryLead = "assist with your own analysis:\n"
)

// entry is a line of the transcript.
type entry[T any] struct {
	Ordinal   int64  `json:"ordinal"`
	Timestamp string `json:"timestamp"`
	Payload   T      `json:"payload"`
}

// read decodes a line that has this type, or whose payload has. Both come
// early in a line, so the long ones of other types cost nothing.
func read[T any](line []byte, kind string) (e entry[T], ok bool) {
	ok = bytes.Contains(line[:min(len(line), 200)], []byte(`"type":"`+kind+`"`))
	return e, ok && json.Unmarshal(line, &e) == nil
}

// command is what the transcript knows of a shell command, and no hook is told.
type command struct {
	ID   string `json:"id"`
	Exit *int   `json:"exit_code"`
	Cwd  string `json:"cwd"` // a file: URL
}

func execution(transcript, id string) (run command) {
	host.AwaitLine(transcript, func(line []byte) bool {
		if !bytes.Contains(line, []byte(id)) {
			return false
		}
		e, ok := read[struct{ Item command }](line, "item_completed")
		if ok = ok && e.Payload.Item.ID == id; ok {
			run = e.Payload.Item
		}
		return ok
	})
	return run
}

// folder is where the command ran. The model can choose that for each one.
func (c command) folder(usual string) string {
	u, err := url.Parse(c.Cwd)
	if err != nil || u.Scheme != "file" || u.Host != "" || u.Path == "" {
		return usual
	}
	if filepath.VolumeName(u.Path[1:]) != "" { // as in /C:/project
		u.Path = u.Path[1:]
	}
	return filepath.FromSlash(u.Path)
}

// workdir is the folder that the model named for a command that has not run yet, which no hook is told.
// It does not wait for the transcript: a call from JavaScript never gets a line of its own.
func workdir(transcript, id string) string {
	for line := range host.Tail(context.Background(), transcript, callLimit) {
		e, ok := read[struct {
			ID        string `json:"call_id"`
			Arguments string
		}](line.Data, "function_call")
		if ok && e.Payload.ID == id {
			var arguments struct{ Workdir string }
			_ = json.Unmarshal([]byte(e.Payload.Arguments), &arguments) // without one it is the usual folder
			return arguments.Workdir
		}
	}
	return ""
}

// summary is that of the last compaction. It is empty if the server wrote it, since it is then encrypted.
func summary(transcript string) (text string) {
	host.AwaitLine(transcript, func(line []byte) bool {
		e, ok := read[struct{ Message string }](line, "compacted")
		text = e.Payload.Message
		return ok
	})
	return withoutLead(text)
}

func withoutLead(text string) string {
	if _, own, found := strings.Cut(text, summaryLead); found {
		return own
	}
	return text
}

package gemini

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/host"
)

// scanLimit bounds the look for the last compression.
const scanLimit = 128 << 20

// The transcript is a log of updates. These begin the two that matter here.
const (
	historyUpdate = `{"$set":{"messages":`  // replaces the whole history
	restartUpdate = `{"$set":{"sessionId":` // comes before that at a compression or a resume
)

type stored struct {
	ID      string          `json:"id"`
	Time    time.Time       `json:"timestamp"`
	Content json.RawMessage `json:"content"`
}

// newSummary returns the id of a summary's acknowledgement, if this line puts
// a new one into the history. A resume repeats the old one, with its old time.
func newSummary(line []byte) string {
	list, found := bytes.CutPrefix(line, []byte(historyUpdate))
	if !found {
		return ""
	}
	var update struct {
		Time time.Time `json:"lastUpdated"`
	}
	if at := bytes.LastIndex(line, []byte(`"lastUpdated":`)); at >= 0 {
		_ = json.Unmarshal(slices.Concat([]byte("{"), line[at:len(line)-1]), &update) // without a time it counts as new
	}
	messages, _ := opening[stored](list) // a torn line has none
	for _, m := range messages {
		if bytes.Contains(m.Content, []byte(`"`+acknowledgement+`"`)) && update.Time.Sub(m.Time) < time.Second {
			return m.ID
		}
	}
	return ""
}

// lastCompression names the last compression, or is empty. Masking old tool
// results also renews the history's ids, but with no restart before it.
func lastCompression(transcript string) string {
	var id string
	for line := range host.Tail(context.Background(), transcript, scanLimit) {
		if id != "" && bytes.HasPrefix(line.Data, []byte(restartUpdate)) {
			return id
		}
		id = newSummary(line.Data)
	}
	return ""
}

// subagentRuns reports whether a subagent has written more lately than its
// parent. Nothing else marks its tool calls, which must not use up the parent's reminders.
func subagentRuns(transcript, session string) bool {
	parent, err := os.Stat(transcript)
	if err != nil {
		return false
	}
	files, _ := os.ReadDir(filepath.Join(filepath.Dir(transcript), filepath.Base(session))) // most sessions have none
	return slices.ContainsFunc(files, func(file os.DirEntry) bool {
		info, err := file.Info()
		return err == nil && info.ModTime().After(parent.ModTime())
	})
}

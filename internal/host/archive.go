package host

import (
	"encoding/json"
	"io"
	"iter"
	"strings"
	"time"
)

// Archivist is a host whose past conversations can be read from its transcripts.
type Archivist interface {
	Host

	// Archives are the folders below which the host keeps the transcripts of all projects.
	Archives(home string) []string

	// Wrote reports whether one of a file's first lines shows it to be this host's.
	Wrote(line []byte) bool

	// StartedIn gives the folder in which a conversation began, if this line of it tells.
	// A host that keeps only a digest of the folder may try the likely ones.
	StartedIn(transcript string, line []byte, likely []string) string

	// Reader starts on one transcript.
	Reader() Reader
}

// Bundler is an [Archivist] that once wrote each transcript as one JSON document.
type Bundler interface {
	// Unbundle gives such a file as the lines that the host would write today, or nil for any other file.
	// Each call of open reads the file from its start.
	Unbundle(open func() io.Reader) iter.Seq2[[]byte, error]
}

// Reader takes a transcript's lines in order. A line in which nobody speaks gives no Text.
type Reader func(line []byte) (Message, error)

// Role says who spoke.
type Role string

// The roles. A plain conversation has names as well.
const (
	Person    Role = "user"
	Assistant Role = "assistant"
	Subagent  Role = "subagent"
	Delegator Role = "delegator" // a model's prompt for a subagent, or for a later turn of its own

	Summarizer Role = "summary" // a compaction of the main conversation; it has no Text if the host hides its summary
)

// Message is something that was said. Tool output and the host's own notes are not.
type Message struct {
	Session string
	ID      string
	Prompt  string // the hooks' id of the turn that it belongs to
	Role    Role
	Text    string
	Time    time.Time

	Kept    []string // at a compaction, the person's messages that the host keeps whole beside the summary
	Remarks []Remark // what the person typed in a dialog; each has its own ID
	Edits   []Edited // the files that a call is now known to have changed
}

// Parts is a message's content, which hosts give as a string or as a list of blocks.
type Parts []Part

// Part is one block of content.
type Part struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Thought bool   `json:"thought"`
}

// UnmarshalJSON reads content of any other shape as none.
func (p *Parts) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		*p = Parts{{}}
		return json.Unmarshal(data, &(*p)[0].Text)
	case '[':
		return json.Unmarshal(data, (*[]Part)(p))
	}
	return nil
}

// Text joins what the parts say aloud.
func (p Parts) Text() string {
	var said []string
	for _, part := range p {
		if part.Text != "" && !part.Thought {
			said = append(said, part.Text)
		}
	}
	return strings.Join(said, "\n")
}

// Timestamp is an RFC 3339 time, or zero: a message is worth keeping without one.
func Timestamp(s string) time.Time {
	t, _ := time.Parse(time.RFC3339, s)
	return t
}

package gemini

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	// subagent stands for any of them: the client names none.
	subagent = "subagent"

	// acknowledgement is what the client has the model say to a summary.
	acknowledgement = "Got it. Thanks for the additional context!"
	snapshotTag     = "<state_snapshot>"

	// openingLength is how many messages show a compression: the session's
	// context, the summary, its acknowledgement and the first that was kept.
	openingLength = 4
)

type request struct {
	Messages []message `json:"messages"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// decode reads a payload. BeforeModel's ends in the whole conversation, of which only the opening is read.
func decode(data []byte) (payload, error) {
	if head, list, found := bytes.Cut(data, []byte(`"messages":`)); found {
		var p payload
		err := json.Unmarshal(slices.Concat(head, []byte(`"messages":[]}}`)), &p)
		if err == nil && p.Event == "BeforeModel" && p.Session != "" && p.Cwd != "" && p.Transcript != "" {
			p.Request.Messages, err = opening[message](list)
			return p, err
		}
	}
	return host.Decode[payload]("Gemini CLI", data)
}

// opening decodes the first elements of the JSON array with which data begins.
func opening[T any](data []byte) (elements []T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	for len(elements) < openingLength && decoder.More() {
		var element T
		if err := decoder.Decode(&element); err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	return elements, nil
}

// describe says whose request this is, and which compression it follows.
func (r request) describe(e *host.Event) {
	if e.ReachesModel = len(r.Messages) > 0; !e.ReachesModel {
		return
	}
	// Only the main conversation opens with this block, before a compression and after it.
	if !strings.HasPrefix(r.Messages[0].Content, "<session_context>") {
		e.Agent = subagent
		return
	}
	summary, kept := r.summary()
	if summary == "" {
		return
	}
	// Two summaries can be the same. The transcript tells them apart, and failing that, what was kept.
	sum := sha256.Sum256([]byte(summary + "\x00" + cmp.Or(lastCompression(e.Transcript), kept)))
	e.Epoch, e.Summary = fmt.Sprintf("%x", sum[:8]), summary
}

// summary is empty before the first compression. The model may leave out the
// tag and the client may reword the acknowledgement, so either is enough.
func (r request) summary() (summary, kept string) {
	_, summary, _ = strings.Cut(r.Messages[0].Content, "</session_context>")
	rest := r.Messages[1:]
	if summary = strings.TrimSpace(summary); summary == "" && len(rest) > 0 { // the two were not joined
		summary, rest = rest[0].Content, rest[1:]
	}
	acknowledged := len(rest) > 0 && rest[0].Role == "model" && strings.HasPrefix(rest[0].Content, acknowledgement)
	if !acknowledged && !strings.HasPrefix(summary, snapshotTag) {
		return "", ""
	}
	if len(rest) > 1 {
		kept = rest[1].Content
	}
	return summary, kept
}

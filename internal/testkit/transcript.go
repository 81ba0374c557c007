package testkit

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
)

// WriteTranscript replaces a session's transcript.
func (p *Project) WriteTranscript(session string, records ...Fields) {
	var lines strings.Builder
	for _, record := range records {
		p.Must(json.NewEncoder(&lines).Encode(record))
	}
	p.Write(p.Transcript(session), lines.String())
}

// MemoryFile is the path of a file in Claude Code's memory of the project.
func (p *Project) MemoryFile(name string) string {
	return filepath.Join(p.Home, ".claude/projects", regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(p.Dir, "-"), "memory", name)
}

// JSONLines puts each record on a line.
func JSONLines(records ...Fields) string {
	var b strings.Builder
	for _, r := range records {
		if err := json.NewEncoder(&b).Encode(r); err != nil {
			panic(err)
		}
	}
	return b.String()
}

// PlainChat takes turns as "speaker|text".
func PlainChat(turns ...string) (lines string) {
	for i, turn := range turns {
		speaker, said, _ := strings.Cut(turn, "|")
		lines += JSONLines(Fields{"id": i, "session": "chat", "time": "2024-05-08T13:56:00Z", "speaker": speaker, "text": said})
	}
	return lines
}

// ClaudeSays is a message in Claude Code's transcript.
func ClaudeSays(role, id string, content any, more ...Fields) Fields {
	r := Fields{
		"type": role, "uuid": id, "sessionId": "s1", "timestamp": "2024-05-08T13:56:00Z",
		"message": Fields{"role": role, "content": content},
	}
	for _, fields := range more {
		maps.Copy(r, fields)
	}
	return r
}

// RecordedTexts gives the author and text of each event of a kind, by the event's id.
func (p *Project) RecordedTexts(kind string) (inOrder string, byID map[string]string) {
	byID = map[string]string{}
	for line := range strings.Lines(p.OK("export")) {
		e := Decode[struct {
			Origin, Chain, Kind, Author, Body string
			Seq                               int
		}](p.T, line)
		if e.Kind == kind && e.Body != "" {
			said := Decode[struct{ Text string }](p.T, e.Body).Text
			inOrder, byID[fmt.Sprintf("%s-%.1s%d", e.Origin, e.Chain, e.Seq)] = inOrder+e.Author+": "+said+"\n", said
		}
	}
	return inOrder, byID
}

// ImportedTurns gives the turns that `sessions import` recorded, one a line.
func (p *Project) ImportedTurns() string {
	turns, _ := p.RecordedTexts("history.turn")
	return turns
}

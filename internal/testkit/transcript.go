package testkit

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
)

func (p *Project) WriteTranscript(session string, records ...Fields) {
	var lines strings.Builder
	for _, record := range records {
		p.Must(json.NewEncoder(&lines).Encode(record))
	}
	p.Write(p.Transcript(session), lines.String())
}

func (p *Project) MemoryFile(name string) string {
	return filepath.Join(p.Home, ".claude/projects", regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(p.Dir, "-"), "memory", name)
}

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

package evidence

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// transcript knows a host's log, or the plain format, by the fields of its first lines.
func transcript(document string) bool {
	if !strings.HasPrefix(document, "{") {
		return false
	}
	start := prose.Head(document, 1<<20)
	if opening := prose.Head(start, 200); strings.Contains(opening, `"sessionId"`) && strings.Contains(opening, `"projectHash"`) {
		return true
	}
	marks := [][]string{{"sessionId", "type"}, {"timestamp", "type", "payload"}, {"session", "speaker", "text"}, {"session", "role", "text"}}
	for line := range strings.Lines(start) {
		var fields map[string]json.RawMessage
		if json.Unmarshal([]byte(line), &fields) != nil {
			return false
		}
		for _, mark := range marks {
			if !slices.ContainsFunc(mark, func(name string) bool { return fields[name] == nil }) {
				return true
			}
		}
	}
	return false
}

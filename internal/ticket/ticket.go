// Package ticket tells the MCP server which session is calling, in a host whose
// hook sees the call but cannot change it. The hook leaves a ticket under the
// call's arguments, and the server picks it up a moment later.
package ticket

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/project"
)

// life allows for a person who is slow to approve the call.
const life = 10 * time.Minute

// Dir holds the tickets.
func Dir(place project.Place) string { return filepath.Join(place.Store, "calls") }

// digest is the same however the host spells the arguments.
func digest(arguments json.RawMessage) string {
	var fields map[string]any
	if json.Unmarshal(arguments, &fields) != nil || fields == nil {
		fields = map[string]any{}
	}
	canonical, _ := json.Marshal(fields) // it was JSON a moment ago
	sum := sha256.Sum256(canonical)
	return fmt.Sprintf("%x", sum[:12])
}

// Leave notes that a session is about to call with these arguments.
func Leave(place project.Place, arguments json.RawMessage, session string) error {
	if err := os.MkdirAll(Dir(place), 0o700); err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%020d", digest(arguments), time.Now().UnixNano())
	return os.WriteFile(filepath.Join(Dir(place), name), []byte(session), 0o600)
}

// Claim takes the newest ticket for these arguments, and returns its session or "".
// The newest, because a call that was refused leaves its ticket behind.
func Claim(place project.Place, arguments json.RawMessage) string {
	entries, _ := os.ReadDir(Dir(place)) // most hosts leave none
	wanted := digest(arguments)
	for i := len(entries) - 1; i >= 0; i-- {
		path := filepath.Join(Dir(place), entries[i].Name())
		if info, err := entries[i].Info(); err != nil || time.Since(info.ModTime()).Abs() > life {
			_ = os.Remove(path)
		} else if strings.HasPrefix(entries[i].Name(), wanted) {
			if session, err := os.ReadFile(path); err == nil && os.Remove(path) == nil {
				return string(session)
			}
		}
	}
	return ""
}

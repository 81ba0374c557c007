package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// life allows for a person who is slow to approve the call.
const life = 10 * time.Minute

// CallsDir holds the tickets.
func CallsDir(place Place) string { return filepath.Join(place.Store, "calls") }

// callDigest is the same however the host spells the arguments.
func callDigest(arguments json.RawMessage) string {
	var fields map[string]any
	if json.Unmarshal(arguments, &fields) != nil || fields == nil {
		fields = map[string]any{}
	}
	canonical, _ := json.Marshal(fields) // it was JSON a moment ago
	sum := sha256.Sum256(canonical)
	return fmt.Sprintf("%x", sum[:12])
}

// AnnounceCall notes that a session is about to call with these arguments.
func AnnounceCall(place Place, arguments json.RawMessage, session string) error {
	if err := os.MkdirAll(CallsDir(place), 0o700); err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%020d", callDigest(arguments), time.Now().UnixNano())
	return os.WriteFile(filepath.Join(CallsDir(place), name), []byte(session), 0o600)
}

// ClaimCall takes the newest ticket for these arguments, and returns its session or "".
// The newest, because a call that was refused leaves its ticket behind.
func ClaimCall(place Place, arguments json.RawMessage) string {
	entries, _ := os.ReadDir(CallsDir(place)) // most hosts leave none
	wanted := callDigest(arguments)
	for i := len(entries) - 1; i >= 0; i-- {
		path := filepath.Join(CallsDir(place), entries[i].Name())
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

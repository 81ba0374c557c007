package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// An MCP server is not told which session calls it. So the hook before a call announces it, and the server claims it.
type announcedCall struct {
	Digest  string    `json:"digest"`
	Session string    `json:"session"`
	Time    time.Time `json:"time"`
}

// callLife allows for a person who is slow to approve the call.
const callLife = 10 * time.Minute

func (c announcedCall) expired() bool { return time.Since(c.Time).Abs() > callLife }

// CallsDir holds the calls that were announced.
func CallsDir(place Place) string { return filepath.Join(place.Store, "calls") }

func callsFile(place Place) disk.Side[[]announcedCall] {
	return disk.Side[[]announcedCall]{filepath.Join(CallsDir(place), "announced.json")}
}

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
	return callsFile(place).Update(func(calls *[]announcedCall) {
		*calls = append(slices.DeleteFunc(*calls, announcedCall.expired), announcedCall{callDigest(arguments), session, time.Now()})
	})
}

// ClaimCall takes the newest announcement of these arguments, and returns its session or "".
// The newest, because a call that was refused stays announced.
func ClaimCall(place Place, arguments json.RawMessage) (session string) {
	if !exists(CallsDir(place)) { // most hosts announce none
		return ""
	}
	wanted := callDigest(arguments)
	_ = callsFile(place).Update(func(calls *[]announcedCall) { // on a failure the server looks for the session by other means
		for i, call := range slices.Backward(*calls) {
			if call.Digest == wanted && !call.expired() {
				session, *calls = call.Session, slices.Delete(*calls, i, i+1)
				return
			}
		}
	})
	return session
}

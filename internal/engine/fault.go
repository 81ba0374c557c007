package engine

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/redact"
)

// Fault is the last failure of a hook. It is kept outside the record, which may be what failed.
type Fault struct {
	Message string    `json:"message"`
	Time    time.Time `json:"time"`
	Told    []string  `json:"told"` // the sessions in which the person has heard of it
}

// LastFault returns the last failure of a hook in this project, if there was one.
func LastFault(place project.Place) (fault Fault, found bool) {
	for _, file := range place.FaultFiles() {
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &fault) == nil {
			return fault, true
		}
	}
	return Fault{}, false
}

// once notes a failure, and returns it as a notice unless this session has heard of it.
func (h Hook) once(place project.Place, cause error) (notices []string) {
	if h.Part > 1 {
		return nil
	}
	fault, _ := LastFault(place)
	if message := redact.Text(cause.Error()); fault.Message != message {
		fault = Fault{Message: message}
	}
	if h.Event.ReachesPerson && !slices.Contains(fault.Told, h.Event.Session) {
		fault.Told = append(fault.Told[max(len(fault.Told)-20, 0):], h.Event.Session)
		notices = []string{fault.Message + ". `holdfast doctor` has more."}
	}
	fault.Time = time.Now()
	data, _ := record.Encode(fault) // strings and a time always encode
	for _, file := range place.FaultFiles() {
		if os.MkdirAll(filepath.Dir(file), 0o700) == nil && os.WriteFile(file, data, 0o600) == nil {
			break
		}
	}
	return notices
}

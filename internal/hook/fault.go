package hook

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// once notes a failure, and returns it as a notice unless this session has heard of it.
func (h Call) once(place store.Place, cause error) (notices []string) {
	if h.Part > 1 {
		return nil
	}
	fault, _ := admin.LastFault(place)
	if message := mask.Text(cause.Error()); fault.Message != message {
		fault = admin.Fault{Message: message}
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

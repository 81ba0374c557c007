package admin

import (
	"encoding/json"
	"os"
	"time"

	"github.com/holdfast/holdfast/internal/store"
)

// Fault is the last failure of a hook. It is kept outside the record, which may be what failed.
type Fault struct {
	Message string    `json:"message"`
	Time    time.Time `json:"time"`
	Told    []string  `json:"told"` // the sessions in which the person has heard of it
}

// LastFault returns the last failure of a hook in this project, if there was one.
func LastFault(place store.Place) (fault Fault, found bool) {
	for _, file := range place.FaultFiles() {
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &fault) == nil {
			return fault, true
		}
	}
	return Fault{}, false
}

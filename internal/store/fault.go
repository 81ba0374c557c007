package store

import (
	"path/filepath"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// Fault is the last failure of a hook. It is kept outside the record, which may be what failed.
type Fault struct {
	Message string    `json:"message"`
	Time    time.Time `json:"time"`
	Told    []string  `json:"told"` // the sessions in which the person has heard of it
}

// FaultFile holds the last failure of a hook in this project.
func (p Place) FaultFile() disk.Side[Fault] {
	return disk.Side[Fault]{filepath.Join(p.StateDir(), "fault.json"), filepath.Join(p.Store, "fault.json")}
}

package hook

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/holdfast/holdfast/internal/session/chat"
)

// snapshotLife is how long the parts of one boundary can lie apart.
const snapshotLife = 3 * time.Second

// snapshot is the cut that the first part to arrive made for all.
type snapshot struct {
	chat.Delivery
	Made  time.Time `json:"made"`
	Taken []int     `json:"taken"`
}

// agree makes the parts of a long brief use one cut. They are separate
// processes, and a write between two of them would otherwise move an item
// across a border, into a part that has already gone out without it.
func (c *handling) agree(mine chat.Delivery) chat.Delivery {
	room := c.Room()
	name := sha256.Sum256(fmt.Appendf(nil, "%s %s %s %s", c.Event.Session, c.Event.Agent, c.Event.Moment, c.Event.Source))
	path := filepath.Join(c.Project.PartsDir(), fmt.Sprintf("%x", name[:8]))
	nearlyFull := len(mine.Parts) > 1 || len(mine.Parts) == 1 && room.Measure(mine.Parts[0]) > room.Size*3/4
	if _, err := os.Stat(path); room.Parts == 1 || err != nil && !nearlyFull {
		return mine
	}
	// On any failure each part still has its own cut, which is right unless a write came between.
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return mine
	}
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return mine
	}
	var s snapshot
	data, err := io.ReadAll(file)
	if err != nil || json.Unmarshal(data, &s) != nil || time.Since(s.Made).Abs() > snapshotLife || slices.Contains(s.Taken, c.Part) {
		s = snapshot{Delivery: mine, Made: time.Now()}
	}
	s.Taken = append(s.Taken, c.Part)
	if data, err = json.Marshal(s); err == nil {
		_, _ = file.WriteAt(data, 0)
		_ = file.Truncate(int64(len(data)))
	}
	_ = file.Close()
	if len(s.Taken) >= room.Parts {
		_ = os.Remove(path)
	}
	return s.Delivery
}

package hook

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store/disk"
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
	file, agreed := disk.Side[snapshot]{path}, snapshot{Delivery: mine}
	_ = file.Update(func(s *snapshot) {
		if time.Since(s.Made).Abs() > snapshotLife || slices.Contains(s.Taken, c.Part) {
			*s = snapshot{Delivery: mine, Made: time.Now()}
		}
		s.Taken = append(s.Taken, c.Part)
		agreed = *s
	})
	if len(agreed.Taken) >= room.Parts {
		_ = file.Remove()
	}
	return agreed.Delivery
}

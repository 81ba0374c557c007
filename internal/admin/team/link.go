package team

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// link is what a store remembers of its server. It may lag behind the record, and is then only a weaker check.
type link struct {
	URL     string `json:"url"`
	Project string `json:"project"`
	Name    string `json:"name"`

	Worked string `json:"worked,omitempty"` // when a sync last did
	Failed string `json:"failed,omitempty"` // when the last one did, if it did
	Cause  string `json:"cause,omitempty"`

	// Heads are the last that the server had, by origin. It may never have less.
	Heads map[string]record.SignedHead `json:"heads"`
}

func linkFile(place store.Place) string { return filepath.Join(place.Store, "sync.json") }

// Joined reports whether a store has a server.
func Joined(place store.Place) bool {
	_, err := os.Stat(linkFile(place))
	return err == nil
}

func loadLink(place store.Place) (link, error) {
	l, path, err := disk.Side[link]{linkFile(place)}.Read()
	if path == "" && Joined(place) {
		err = fs.ErrPermission
	}
	if err != nil {
		return l, fmt.Errorf("cannot read %s: %w; delete it, and name the server and the project again", linkFile(place), err)
	}
	return l, nil
}

// save needs the sync lock. It flushes, since the heads are what shows a server that has lost events.
func (l link) save(place store.Place) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return disk.Write(linkFile(place), data)
}

// known reads the heads, which were verified before they were saved.
func (l link) known() map[string]head {
	heads := map[string]head{}
	for origin, signed := range l.Heads {
		if said, err := signed.Read(); err == nil {
			heads[origin] = head{said, signed}
		}
	}
	return heads
}

// Standing is a store's sharing at a glance.
type Standing struct {
	URL       string       `json:"url"`
	Project   string       `json:"project"`
	Worked    string       `json:"last_sync"` // empty if none has
	Failed    string       `json:"failed,omitempty"`
	Cause     string       `json:"cause,omitempty"`
	Unsent    int64        `json:"unsent"` // events
	Teammates []record.Pin `json:"teammates"`
}

// String says where the store syncs, and when that last worked.
func (s *Standing) String() string {
	worked := "no sync has worked yet"
	if s.Worked != "" {
		worked = "last worked " + prose.MinuteOf(s.Worked)
	}
	if s.Unsent > 0 {
		worked += ", " + prose.Count(int(s.Unsent), "event") + " to send"
	}
	return fmt.Sprintf("project %s at %s, %s", s.Project, s.URL, worked)
}

// StandingOf is nil for a store that has joined no project. It does not use the network.
func StandingOf(tx *record.Tx, p *store.Project) (*Standing, error) {
	l, err := loadLink(p.Place)
	if err != nil {
		return &Standing{Cause: err.Error(), Teammates: []record.Pin{}}, nil
	}
	if l.URL == "" {
		return nil, nil
	}
	s := &Standing{URL: l.URL, Project: l.Project, Worked: l.Worked, Failed: l.Failed, Cause: l.Cause}
	if s.Teammates, err = teammates(tx); err != nil {
		return nil, err
	}
	known := l.known()
	ours, stranded, err := unsent(tx, p.Record, known)
	for _, tip := range slices.Concat(ours, stranded) {
		s.Unsent += tip.Seq - known[tip.Origin].Seq
	}
	return s, err
}

func teammates(tx *record.Tx) ([]record.Pin, error) {
	tips, err := sharedTips(tx)
	pins := []record.Pin{}
	for _, origin := range slices.Sorted(maps.Keys(tips)) {
		pin, err := tx.Pinned(origin)
		if err != nil {
			return nil, err
		}
		if pin.Origin != "" {
			pins = append(pins, pin)
		}
	}
	return pins, err
}

func sharedTips(tx *record.Tx) (map[string]record.Tip, error) {
	all, err := tx.Tips()
	tips := map[string]record.Tip{}
	for _, tip := range all {
		if tip.Chain == record.Shared {
			tips[tip.Origin] = tip
		}
	}
	return tips, err
}

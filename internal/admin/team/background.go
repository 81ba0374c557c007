package team

import (
	"fmt"
	"time"

	"github.com/holdfast/holdfast/internal/store"
)

// UnattendedLimit ends a background sync, whatever it waits for.
const UnattendedLimit = 5 * time.Minute

// StartInBackground starts a sync that outlives the hook, if the settings ask for one. It does not wait.
func StartInBackground(p *store.Project) error {
	if !p.Settings.Sync.Background || !Joined(p.Place) {
		return nil
	}
	if err := p.InBackground("sync", "--unattended"); err != nil {
		return fmt.Errorf("cannot start a background sync: %w; run `holdfast sync` yourself", err)
	}
	return nil
}

package team

import (
	"fmt"
	"os"
	"os/exec"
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
	self, err := os.Executable()
	if err == nil {
		cmd := exec.Command(self, "sync", "--unattended") // with no pipe of the host's, which would wait for it
		cmd.Dir, cmd.Env, cmd.SysProcAttr = p.Root, append(os.Environ(), "HOLDFAST_DIR="+p.Store), Detached()
		if err = cmd.Start(); err == nil {
			return cmd.Process.Release()
		}
	}
	return fmt.Errorf("cannot start a background sync: %w; run `holdfast sync` yourself", err)
}

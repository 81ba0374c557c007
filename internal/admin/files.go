package admin

import (
	"github.com/holdfast/holdfast/internal/session/notes"
	"github.com/holdfast/holdfast/internal/store"
)

// RefreshFiles brings the workspace's files up to date after a write, where a setting asks for them.
func RefreshFiles(p *store.Project) error {
	if !p.Settings.WriteFiles || !p.Record.Wrote() {
		return nil
	}
	_, _, err := notes.Write(p, "")
	return err
}

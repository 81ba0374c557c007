package hook

import (
	"os"
	"os/exec"

	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/store"
)

func inBackground(p *store.Project, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.SysProcAttr = p.Root, team.Detached()
	return cmd.Start()
}

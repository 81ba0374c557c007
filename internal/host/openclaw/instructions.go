package openclaw

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
)

// InstructionFiles implements [host.Instructed].
func (Host) InstructionFiles(root, _ string) host.InstructionFiles {
	own := filepath.Join(root, "AGENTS.md")
	return host.InstructionFiles{Choices: []string{own}, New: own}
}

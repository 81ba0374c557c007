package copilot

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
)

// InstructionFiles implements [host.Instructed].
func (Host) InstructionFiles(root, _ string) host.InstructionFiles {
	own := filepath.Join(root, "AGENTS.md")
	return host.InstructionFiles{Choices: []string{own, filepath.Join(projectDir(root), "copilot-instructions.md")}, New: own}
}

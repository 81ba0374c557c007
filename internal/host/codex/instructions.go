package codex

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
)

// InstructionFiles implements [host.Instructed].
func (Host) InstructionFiles(root, home string) host.InstructionFiles {
	own := filepath.Join(root, "AGENTS.md")
	return host.InstructionFiles{Choices: []string{filepath.Join(root, "AGENTS.override.md"), own}, New: own, Others: []string{filepath.Join(userDir(home), "AGENTS.md")}}
}

package opencode

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
)

// InstructionFiles implements [host.Instructed]. It reads CLAUDE.md only while there is no AGENTS.md.
func (Host) InstructionFiles(root, _ string) host.InstructionFiles {
	own := filepath.Join(root, "AGENTS.md")
	return host.InstructionFiles{Choices: []string{own, filepath.Join(root, "CLAUDE.md")}, New: own}
}

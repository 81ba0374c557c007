package gemini

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
)

// InstructionFiles implements [host.Instructed].
func (Host) InstructionFiles(root, home string) host.InstructionFiles {
	own := filepath.Join(root, "GEMINI.md")
	return host.InstructionFiles{Choices: []string{own}, New: own, Others: []string{filepath.Join(home, ".gemini", "GEMINI.md")}}
}

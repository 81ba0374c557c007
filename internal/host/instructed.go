package host

// Instructed is a host that always loads some instruction files.
type Instructed interface {
	// InstructionFiles says which, for a worktree and a home folder.
	InstructionFiles(root, home string) InstructionFiles
}

// InstructionFiles are absolute paths, which need not exist.
type InstructionFiles struct {
	Choices []string // a rule belongs in the first of these that exists,
	New     string   // or with none, in this one
	Others  []string // also always loaded; a folder stands for the Markdown files in it
}

// Memorizing is a host whose model keeps notes of its own for each project.
type Memorizing interface {
	// MemoryDir is their folder, given the top of the main checkout.
	MemoryDir(root, home string) string
}

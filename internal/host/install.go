package host

import "github.com/holdfast/holdfast/internal/userfile"

// Installer is a host that `init` can set up. It only declares: the setup
// package writes, upgrades, removes and checks what is declared.
type Installer interface {
	Host

	// Setup declares what holdfast needs in one scope.
	Setup(Scope) Setup

	// Rehearsal is a session in dir in which the user says prompt and the context is then compacted.
	Rehearsal(dir, prompt string) []Cue

	// Delivered returns the text that the model would get from a hook's output at an event.
	Delivered(event string, output []byte) string
}

// Scope says for whom a set-up is.
type Scope struct {
	User bool   // every project of this user, and not just Root
	Root string // the top of the project's main checkout
	Home string
}

// Setup is what one host needs in one scope.
type Setup struct {
	Title     string // the host's name for people
	Program   string // a host is present if this is on PATH,
	ConfigDir string // or if this exists
	Next      string // what the person does after `init`
	Files     []File

	// Layers are all the files from which the host takes hooks, strongest
	// first. The first of them that has OffSwitch decides whether any hook runs.
	Layers    []string
	OffSwitch userfile.Path
}

// File is one of the host's JSON files, and our entries in it.
type File struct {
	Path     string
	Personal bool // it lies in the work tree, and is to stay out of commits
	Hooks    []Hook
	Server   *Server
	Grants   []Grant
}

// Hook is one run of `holdfast hook HOST`, listed under hooks.EVENT in a group with a matcher.
type Hook struct {
	Event   string
	Matcher string
	Covers  []string // sources or tools that any matcher in its place must let through
	Part    int      // from 1
	Timeout int      // in the host's own unit
}

// Server is the entry for `holdfast mcp`. Its command and args are added to Fields.
type Server struct {
	At     userfile.Path
	Fields map[string]any
}

// Grant is a string in one of the host's lists of permissions.
type Grant struct {
	In    userfile.Path
	Value string
}

// Cue is one hook call of a rehearsal.
type Cue struct {
	Event    string
	Subject  string // what a matcher is tested against
	Payload  any
	Restores bool // the prompt must come back here
}

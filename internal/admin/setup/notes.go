package setup

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// note is what `uninstall` needs to give a file back as it was. It holds none of the file's content.
type note struct {
	Created bool              `json:"created,omitempty"`
	Dirs    []string          `json:"dirs,omitempty"`    // created for the file, deepest first
	Blank   *string           `json:"blank,omitempty"`   // the white space that was all it held
	Emptied map[string]string `json:"emptied,omitempty"` // see [disk.JSON]
	Grants  map[string]bool   `json:"grants,omitempty"`  // and values: true if we added it, false if the user had
	Binary  string            `json:"binary,omitempty"`  // that its hooks were given

	// Users names, for an entry that several may need, the hosts or worktrees that do.
	Users map[string][]string `json:"users,omitempty"`
}

func newNote() *note { return &note{Emptied: map[string]string{}, Grants: map[string]bool{}} }

func (n *note) claim(entry, user string) {
	if n.Users == nil {
		n.Users = map[string][]string{}
	}
	if !slices.Contains(n.Users[entry], user) {
		n.Users[entry] = append(n.Users[entry], user)
	}
}

// release reports whether others still need the entry.
func (n *note) release(entry, user string) (needed bool) {
	others := slices.DeleteFunc(n.Users[entry], func(u string) bool { return u == user })
	if len(others) == 0 {
		delete(n.Users, entry)
		return false
	}
	n.Users[entry] = others
	return true
}

func (n *note) idle() bool {
	return !n.Created && n.Blank == nil && len(n.Emptied)+len(n.Grants)+len(n.Users) == 0 && n.Binary == ""
}

// notes has a note for each file's real path. Projects that share a file share its note.
type notes struct {
	file   disk.File
	byPath map[string]*note
}

func readNotes() (notes, error) {
	file, err := disk.Read(filepath.Join(store.UserStateDir(), "setup.json"))
	all := notes{file: file}
	// Without notes an uninstall is still right, only less tidy.
	if json.Unmarshal(file.Data, &all.byPath) != nil || all.byPath == nil {
		all.byPath = map[string]*note{}
	}
	return all, err
}

func (all notes) on(f disk.File) *note {
	n := all.byPath[f.Target]
	if n == nil {
		n = &note{}
		all.byPath[f.Target] = n
	}
	if n.Emptied == nil {
		n.Emptied = map[string]string{}
	}
	if n.Grants == nil {
		n.Grants = map[string]bool{}
	}
	return n
}

func (all notes) change() (disk.Change, error) {
	maps.DeleteFunc(all.byPath, func(_ string, n *note) bool { return n == nil || n.idle() })
	data, err := json.MarshalIndent(all.byPath, "", "  ")
	return disk.Change{File: all.file, After: data, Delete: len(all.byPath) == 0}, err
}

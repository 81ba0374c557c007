package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// A checkout and its store name each other. The checkout has an [id], and the store lists its [owners].

const (
	gitID      = "holdfast-id"  // in the git common dir
	folderID   = ".holdfast-id" // at the top of a project outside git
	ownersName = "checkouts.json"

	nameDigits, tokenDigits = 20, 32
	idLength                = nameDigits + tokenDigits + len("-\n")
	idsKept                 = 8
)

// id is the name of a store's folder, and the random token that the store must have.
type id struct{ name, token string }

func (i id) store() string { return filepath.Join(storesDir(), i.name) }

func isHex(s string, digits int) bool {
	return len(s) == digits && strings.Trim(s, "0123456789abcdef") == ""
}

// readIDs gives a checkout's ids, newest first. It has several where machines or users share it, each with a store.
func readIDs(file string) (ids []id, err error) {
	data, err := prose.ReadPlain(file, 4<<10)
	text := string(data)
	if len(data)%idLength != 0 { // an editor has saved it
		text, _ = prose.Decode(data)
	}
	for line := range strings.FieldsSeq(text) {
		if name, token, _ := strings.Cut(line, "-"); isHex(name, nameDigits) && isHex(token, tokenDigits) {
			ids = append(ids, id{name, token})
		}
	}
	return ids, err
}

// writeID puts an id first in a checkout's file, and takes out those of the stores that it drops.
func writeID(file string, first id, drop ...string) error {
	ids, _ := readIDs(file) // what is not an id is not kept
	if len(ids) > 0 && ids[0] == first && len(drop) == 0 {
		return nil
	}
	ids = slices.DeleteFunc(ids, func(i id) bool { return i == first || slices.Contains(drop, i.name) })
	var text []byte
	for _, i := range append([]id{first}, ids[:min(len(ids), idsKept-1)]...) {
		text = append(text, i.name+"-"+i.token+"\n"...)
	}
	if err := disk.WriteUnderLock(file, text); err != nil {
		return err
	}
	_ = os.Chmod(file, 0o644) // a container may read the checkout as another user; some disks have no modes
	return nil
}

// owners is what a store knows of where it belongs.
type owners struct {
	Token     string  `json:"token,omitempty"`
	Checkouts []owner `json:"checkouts,omitempty"`
	Stays     bool    `json:"stays,omitempty"` // in the git dir, for the sake of a container
	From      string  `json:"from,omitempty"`  // the folder in a git dir that it has left
	News      string  `json:"news,omitempty"`  // which the person has yet to hear
}

// owner is a repository with all its worktrees, or a project outside git.
type owner struct {
	Path   string `json:"path"`
	IDFile string `json:"id_file,omitempty"` // empty if it has none, and is known by its path alone
	Remote string `json:"remote,omitempty"`
	Name   string `json:"name,omitempty"` // of its worktrees; the first checkout needs none
}

func ownersFile(store string) disk.Side[owners] {
	return disk.Side[owners]{filepath.Join(store, ownersName)}
}

// readOwners takes an unreadable file for none: the store is then found by its path, or adopted.
func readOwners(store string) owners {
	known, _, _ := ownersFile(store).Read()
	return known
}

func (o owners) index(path string) int {
	return slices.IndexFunc(o.Checkouts, func(c owner) bool { return c.Path == path })
}

// gone reports whether a checkout is no longer at its path. One that cannot be read may still be there.
func (o owners) gone(c owner) bool {
	if c.IDFile == "" {
		_, err := os.Stat(c.Path)
		return absent(err)
	}
	ids, err := readIDs(c.IDFile)
	return absent(err) || err == nil && !slices.ContainsFunc(ids, func(i id) bool { return i.token == o.Token })
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// freeName is for a checkout that joins the others.
func (o owners) freeName(path string) (name string) {
	for n := 1; slices.ContainsFunc(o.Checkouts, func(c owner) bool { return c.Name == name }); n++ {
		if name = filepath.Base(path); n > 1 {
			name += "-" + strconv.Itoa(n)
		}
	}
	return name
}

// put records a checkout, in place of the one that was at another path if there is one.
func (o *owners) put(c owner, was string) {
	if i := max(o.index(c.Path), o.index(was)); i >= 0 {
		o.Checkouts[i] = c
	} else {
		o.Checkouts = append(o.Checkouts, c)
	}
}

package setup

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// format handles our entries in one kind of file.
type format interface {
	install(data []byte, n *note, binary string) ([]byte, error)
	remove(data []byte, n *note) ([]byte, error)
	read(data []byte) (entries, error)

	// excerpt is the text of nothing but our entries. Diffs are made of
	// these, since even a neighbouring line may hold a credential.
	excerpt(data []byte) string
}

// entries is what a file has of ours.
type entries struct {
	hooks  []installedHook
	server string   // its binary
	optIn  bool     // the server or the shim has the flag
	own    bool     // the whole file is ours
	lacks  []string // what else the host needs in it
}

func (e entries) any() bool { return len(e.hooks) > 0 || e.server != "" || e.own }

func (t target) format() format {
	switch {
	case t.Generate != nil:
		return ownFile{t}
	case t.Block != "":
		return markdownFile{t}
	case filepath.Ext(t.Path) == ".toml":
		return tomlFile{t}
	}
	return jsonFile{t}
}

// look reads a host's file only to see what it has.
func (t target) look() (found entries, data []byte, err error) {
	file, err := disk.Read(t.Path)
	if err != nil {
		return found, nil, err
	}
	if found, err = t.format().read(file.Data); err != nil {
		err = fmt.Errorf("%s: %w", t.Path, err)
	}
	return found, file.Data, err
}

// sharedEntry names the entry that another host may declare in the same file, if there is one.
func (t target) sharedEntry() string {
	switch {
	case t.Block != "":
		return "block"
	case t.Server != nil:
		return dotted(t.Server.At)
	}
	return ""
}

func isBlank(data []byte) bool { return len(bytes.Trim(data, prose.BOM+" \t\r\n")) == 0 }

// apply takes over the result of an edit, unless that failed.
func (d *draft) apply(t target, after []byte, err error) error {
	if err != nil {
		return fmt.Errorf("cannot use %s: %w. No file was changed; correct it and run this again", d.Path, err)
	}
	if !bytes.Equal(after, d.After) {
		d.describe(t.format().excerpt(d.After), t.format().excerpt(after), contents(t.File)...)
		d.After = after
	}
	return nil
}

func (d *draft) install(t target, binary string) error {
	if isBlank(d.After) {
		*d.note = *newNote()
		d.noteCreation()
		if d.Exists {
			d.note.Blank = new(string(d.Data))
		}
	}
	after, err := t.format().install(d.After, d.note, binary)
	if entry := t.sharedEntry(); entry != "" {
		d.note.claim(entry, t.hostName)
	}
	if t.Block == "" && (t.Personal || len(t.Hooks) > 0 || t.Generate != nil) {
		d.note.Binary = binary
	}
	return d.apply(t, after, err)
}

// remove reports whether another host still needs the file.
func (d *draft) remove(t target) (shared bool, err error) {
	if shared = d.note.release(t.sharedEntry(), t.hostName); shared && t.Block != "" {
		return true, nil
	} else if shared {
		t.Server = nil
	}
	before := d.After
	after, err := t.format().remove(before, d.note)
	if err := d.apply(t, after, err); err != nil {
		return false, err
	}
	if !shared {
		d.note.Binary = ""
	}
	if isBlank(after) && !isBlank(before) {
		d.Delete = d.note.Created
		if d.note.Blank != nil {
			d.After, d.note.Blank = []byte(*d.note.Blank), nil
		}
	}
	return shared, nil
}

package setup

import (
	"bytes"
	"fmt"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/userfile"
)

func isBlank(data []byte) bool { return len(bytes.Trim(data, text.BOM+" \t\r\n")) == 0 }

// parse reads a host's file. One with nothing in it has nothing to lose, and counts as an empty object.
func parse(data []byte) (*userfile.JSON, error) {
	if isBlank(data) {
		data = []byte("{}\n")
	}
	return userfile.ParseJSON(data)
}

// edit changes the draft's document, unless it cannot be parsed or has the wrong shape.
func (d *draft) edit(f host.File, hostName string, change func(*userfile.JSON)) error {
	doc, err := parse(d.After)
	if err == nil {
		doc.Emptied = d.note.Emptied
		before := excerpt(doc, f, hostName)
		change(doc)
		var after []byte
		if after, err = doc.Bytes(); err == nil && (!isBlank(d.After) || len(doc.Children(nil)) > 0) {
			d.After = after
			d.describe(contents(f), before, excerpt(doc, f, hostName))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot use %s: %w. No file was changed; correct it and run this again", d.Path, err)
	}
	return nil
}

func (d *draft) install(f host.File, hostName, binary string) error {
	blank := isBlank(d.After)
	if blank {
		*d.note = note{Emptied: map[string]string{}, Grants: map[string]bool{}}
		if d.noteCreation(); d.Exists {
			d.note.Blank = new(string(d.Data))
		}
	}
	if len(f.Hooks) > 0 {
		d.note.Binary = binary
	}
	return d.edit(f, hostName, func(doc *userfile.JSON) {
		if !blank && len(doc.Children(nil)) == 0 { // whatever the note says, this file is the user's
			d.note.Created, d.note.Blank = false, nil
		}
		install(doc, f, d.note, hostName, binary)
	})
}

func (d *draft) remove(f host.File, hostName string) error {
	d.note.Binary = ""
	err := d.edit(f, hostName, func(doc *userfile.JSON) { remove(doc, f, d.note, hostName) })
	if err != nil || !d.Needed() || string(bytes.TrimSpace(d.After)) != "{}" {
		return err
	}
	if d.Delete = d.note.Created; d.note.Blank != nil {
		d.After, d.note.Blank = []byte(*d.note.Blank), nil
	}
	return nil
}

// readDocument reads a host's file only to look at it.
func readDocument(path string) (*userfile.JSON, error) {
	file, err := userfile.Read(path)
	if err != nil {
		return nil, err
	}
	doc, err := parse(file.Data)
	if err != nil {
		return nil, inFile(path, err)
	}
	return doc, nil
}

func inFile(path string, err error) error { return fmt.Errorf("%s: %w", path, err) }

package setup

import (
	"bytes"
	"errors"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// markdownFile is a text of the user's with a block of ours.
type markdownFile struct{ target }

func instructionsBlock() disk.Block {
	return disk.Block{Begin: "<!-- holdfast:begin -->", End: "<!-- holdfast:end -->"}
}

func (f markdownFile) install(data []byte, _ *note, _ string) ([]byte, error) {
	return instructionsBlock().Set(data, f.Block)
}

func (markdownFile) remove(data []byte, _ *note) ([]byte, error) {
	return instructionsBlock().Remove(data)
}

// read finds nothing that shows a host to be set up, since hosts share the block and people commit it.
func (markdownFile) read([]byte) (entries, error) { return entries{}, nil }

func (markdownFile) excerpt(data []byte) string { return instructionsBlock().Text(data) }

// ownFile is a file that is all ours.
type ownFile struct{ target }

// isOurs knows a file without the mark, such as strict JSON, by our note and our name in it.
func (f ownFile) isOurs(data []byte, n *note) bool {
	return bytes.Contains(data, []byte(host.Generated)) || string(data) == f.Generate(n.Binary) ||
		n.Created && bytes.Contains(data, []byte(program))
}

func (f ownFile) install(data []byte, n *note, binary string) ([]byte, error) {
	content := f.Generate(binary)
	if !isBlank(data) && string(data) != content && !f.isOurs(data, n) {
		return nil, errors.New("holdfast needs that name for a file of its own, and did not write this one")
	}
	n.Created = n.Blank == nil
	return []byte(content), nil
}

func (f ownFile) remove(data []byte, n *note) ([]byte, error) {
	if isBlank(data) || !f.isOurs(data, n) {
		return data, nil
	}
	n.Created = n.Blank == nil
	return nil, nil
}

func (f ownFile) read(data []byte) (found entries, err error) {
	if len(f.Hooks) > 0 {
		found, err = jsonFile(f).read(data)
	}
	found.own = bytes.Contains(data, []byte(host.Generated)) || string(data) == f.Generate(writtenByInit(f.Path))
	found.optIn = f.Shim && bytes.Contains(data, []byte(host.OptInFlag))
	return found, err
}

func (ownFile) excerpt(data []byte) string { return string(data) }

package disk

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Block is a stretch of ours in the user's text, between two marker lines.
type Block struct{ Begin, End string }

// span is a range of offsets.
type span struct{ from, to int }

// Set gives the block a body, and adds it at the end if it is not there.
func (b Block) Set(data []byte, body string) ([]byte, error) {
	at, found, err := b.find(data)
	if err != nil {
		return data, err
	}
	if !found {
		return b.add(data, body), nil
	}
	old := data[at.from:at.to]
	eol := lineEnd(old)
	block := b.render(body, eol)
	if bytes.HasSuffix(old, []byte("\n")) {
		block += eol
	}
	return slices.Concat(data[:at.from], []byte(block), data[at.to:]), nil
}

// Remove takes the block out. It is the exact inverse of an addition.
func (b Block) Remove(data []byte) ([]byte, error) {
	at, found, err := b.find(data)
	if !found {
		return data, err
	}
	return cutParagraph(data, at), nil
}

// Text returns the block with its markers, or nothing if it is missing or damaged.
func (b Block) Text(data []byte) string {
	at, found, _ := b.find(data)
	if !found {
		return ""
	}
	return unixLines(data[at.from:at.to])
}

func unixLines(data []byte) string {
	return strings.TrimSuffix(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") + "\n"
}

func (b Block) render(body, eol string) string {
	return strings.ReplaceAll(b.Begin+"\n"+unixLines([]byte(body))+b.End, "\n", eol)
}

// add puts the block after an empty line. A text without a final line end stays without one.
func (b Block) add(data []byte, body string) []byte {
	eol := lineEnd(data)
	block := b.render(body, eol)
	switch {
	case len(data) == afterBOM(data):
		block += eol
	case data[len(data)-1] == '\n':
		block = eol + block + eol
	default:
		block = eol + eol + block
	}
	return slices.Concat(data, []byte(block))
}

// cutParagraph removes whole lines, and the empty line above them unless it still parts two others.
func cutParagraph(data []byte, at span) []byte {
	before, cut, after := data[:at.from], data[at.from:at.to], data[at.to:]
	eol := lineEnd(cut)
	nextLine, _, _ := bytes.Cut(after, []byte("\n"))
	if bytes.HasSuffix(before, []byte("\n"+eol)) && blank(string(nextLine)) {
		before = before[:len(before)-len(eol)]
	}
	if !bytes.HasSuffix(cut, []byte("\n")) {
		before = bytes.TrimSuffix(before, []byte(eol))
	}
	return slices.Concat(before, after)
}

func (b Block) find(data []byte) (at span, found bool, err error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return at, false, errNotText
	}
	offset, open := afterBOM(data), false
	for line := range bytes.Lines(data[offset:]) {
		switch marker := string(bytes.TrimRight(line, space)); {
		case marker == b.Begin && !open && !found:
			at.from, open = offset, true
		case marker == b.End && open:
			at.to, open, found = offset+len(line), false, true
		case marker == b.Begin:
			return at, false, fmt.Errorf("line %d: %s is there for a second time", lineAt(data, offset), b.Begin)
		case marker == b.End:
			return at, false, fmt.Errorf("line %d: %s has no %s above it", lineAt(data, offset), b.End, b.Begin)
		}
		offset += len(line)
	}
	if open {
		return at, false, fmt.Errorf("line %d: %s has no %s below it", lineAt(data, at.from), b.Begin, b.End)
	}
	return at, found, nil
}

func afterBOM(data []byte) int { return len(data) - len(bytes.TrimPrefix(data, []byte(prose.BOM))) }

func lineAt(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

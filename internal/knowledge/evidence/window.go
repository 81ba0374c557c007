package evidence

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store/mask"
)

// A document is read through a window, so that its size costs no memory. Sizes are in bytes.
const (
	window  = 1 << 20
	overlap = 32 << 10 // of two windows: more than a key block, or a purged phrase
	widest  = 8 << 20  // that a window grows to, for a private block
)

// masked decodes a file as [prose.Decode] does, and gives visit each stretch of the text and what masking makes of it.
func masked(file io.Reader, visit func(text, masked string) error) error {
	in := bufio.NewReader(transform.NewReader(prose.AsUTF8(file), encoding.UTF8Validator))
	for text := ""; ; {
		more, last, err := nextWindow(in)
		if err != nil {
			return err
		}
		text += more
		whole := mask.Text(text)
		if last {
			return visit(text, whole)
		}
		head := text[:breakBefore(text, max(len(text)-overlap, 0))]
		hidden := head
		if whole != text {
			// A secret or a private block must not be parted from what marks it.
			if hidden = mask.Text(head); hidden+mask.Text(text[len(head):]) != whole {
				if len(text) > widest {
					return fmt.Errorf("a <private> block or a secret in it goes on for over %d MiB; close the tag, or take that out", widest>>20)
				}
				continue
			}
		}
		if err := visit(head, hidden); err != nil {
			return err
		}
		text = text[len(head):]
	}
}

func nextWindow(in *bufio.Reader) (text string, last bool, err error) {
	var b strings.Builder
	_, err = io.CopyN(&b, in, window)
	if errors.Is(err, encoding.ErrInvalidUTF8) || strings.ContainsRune(b.String(), 0) {
		return "", false, prose.ErrNotText
	} else if err != nil && !errors.Is(err, io.EOF) {
		return "", false, err
	}
	next, err := in.Peek(1)
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return "", false, prose.ErrNotText
	case err != nil && !errors.Is(err, io.EOF):
		return "", false, err
	case bytes.Equal(next, []byte("\n")): // it comes with the next window
		text = strings.TrimSuffix(b.String(), "\r")
	default:
		text = b.String()
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), len(next) == 0, nil
}

// breakBefore finds the best place to cut a text, shortly before an offset.
func breakBefore(text string, offset int) int {
	from := max(offset-overlap, 0)
	for _, mark := range []string{"\n\n", "\n", " "} {
		if at := strings.LastIndex(text[from:offset], mark); at >= 0 {
			return from + at + len(mark)
		}
	}
	return len(prose.Head(text, offset))
}

// stretch reads up to size bytes of the document's text.
func (d *Document) stretch(from, size int) (string, error) {
	var b strings.Builder
	b.Grow(min(size, d.length-from))
	_, err := io.Copy(&b, io.NewSectionReader(d.text, int64(from), int64(size)))
	return b.String(), err
}

// cutter cuts a document into passages, window by window.
type cutter struct {
	ready []Passage // cut, and yet to be stored
	next  Passage   // its Line, Heading and End say where the next window starts
}

func (c *cutter) done(d *Document) bool { return len(c.ready) == 0 && c.next.End == d.length }

// fill cuts the next window. Its last passage may go on beyond it, and so starts the one after.
func (c *cutter) fill(d *Document) error {
	text, err := d.stretch(c.next.End, window)
	if err != nil || text == "" {
		return cmp.Or(err, io.ErrUnexpectedEOF)
	}
	end := c.next.End
	for p := range markdown.Passages(text, d.markdown) {
		end += len(p.Text)
		c.ready = append(c.ready, Passage{Text: p.Text, Line: c.next.Line + p.Line, Heading: cmp.Or(p.Heading, c.next.Heading), End: end})
	}
	if c.next.End = end; end < d.length {
		// Two, since the last may be no more than a piece of a line.
		first := c.ready[len(c.ready)-2]
		c.ready, c.next = c.ready[:len(c.ready)-2], Passage{Line: first.Line - 1, Heading: first.Heading, End: first.End - len(first.Text)}
	}
	return nil
}

package evidence

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
)

// The reasons for a refusal that callers tell apart, beside [prose.ErrNotText].
var (
	ErrSecret = errors.New("it holds what looks like a secret")
	ErrPurged = errors.New("it is or holds something that was purged")
)

// Document is a file that is ready to become a source. Close it.
type Document struct {
	File
	markdown bool
	data     io.ReaderAt // the bytes that are kept
	text     io.ReaderAt // as it goes on the record
	length   int         // of the text
	files    []*os.File  // that a large one is read from
}

// Close lets go of a large document's files.
func (d *Document) Close() {
	for i, file := range d.files {
		if _ = file.Close(); i > 0 { // nothing in them is needed any more
			_ = os.Remove(file.Name())
		}
	}
}

// OpenDocument opens a plain file within the size limit. It never waits on a pipe.
func OpenDocument(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, errors.New("there is no such file or folder; check the path")
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("it is a folder; name one file")
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("it is a pipe or a device, not a plain file; save its text to a file first")
	case info.Size() > Limit:
		return nil, 0, fmt.Errorf("it is over the limit of %d MiB; split it", Limit>>20)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

// checkStart refuses a large file at once, if its start shows that it is no document.
func checkStart(file io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(prose.AsUTF8(file), window))
	switch start := string(data); {
	case err != nil:
		return err
	case binary(start[:min(len(start), 8<<10)]):
		return prose.ErrNotText
	case transcript(start):
		return errors.New("it is a transcript; `holdfast sessions import` reads it turn by turn")
	}
	return nil
}

// binary knows a file by a zero byte, a PDF's mark or its many control characters.
func binary(start string) bool {
	controls := 0
	for _, b := range []byte(start) {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\b\x1b", rune(b)) {
			controls++
		}
	}
	return strings.ContainsRune(start, 0) || strings.HasPrefix(start, "%PDF-") || controls > len(start)/16+1
}

// ReadDocument prepares the file at an absolute path. Private text is always taken out; secrets only with mask.
func ReadDocument(place store.Place, path string, masking bool) (*Document, error) {
	file, size, err := OpenDocument(path)
	if err != nil {
		return nil, err
	}
	d := &Document{File: File{Size: size}, markdown: isMarkdown(path), data: file, files: []*os.File{file}}
	d.Path, _ = place.Relative(path)
	d.Path = mask.Text(strings.ToValidUTF8(d.Path, "\uFFFD"))
	if err = checkStart(d.kept()); err == nil && size <= window {
		err = d.hold(masking)
	} else if err == nil {
		err = d.stage(place, masking)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	if d.Redacted {
		d.data, d.Size = d.text, int64(d.length)
	}
	return d, nil
}

func (d *Document) kept() io.Reader { return io.NewSectionReader(d.data, 0, d.Size) }

// hold reads a small document into memory.
func (d *Document) hold(masking bool) error {
	data, err := io.ReadAll(d.kept())
	if err != nil {
		return err
	}
	d.data, d.Size = bytes.NewReader(data), int64(len(data))
	var text strings.Builder
	err = d.read(&text, masking)
	d.text = strings.NewReader(text.String())
	return err
}

// stage keeps a large document's masked text in a file with no name.
func (d *Document) stage(place store.Place, masking bool) error {
	if err := os.MkdirAll(BlobDir(place), 0o700); err != nil {
		return err
	}
	text, err := os.CreateTemp(BlobDir(place), "text-*")
	if err != nil {
		return err
	}
	_ = os.Remove(text.Name()) // so that a kill leaves nothing behind; Close tries again
	d.text, d.files = text, append(d.files, text)
	if err := d.read(text, masking); err != nil || !d.Redacted {
		return err
	}
	// Once more: a value that was found to be secret late in the text may stand bare before that.
	if err := text.Truncate(0); err != nil {
		return err
	}
	return d.read(io.NewOffsetWriter(text, 0), masking)
}

// read writes out the masked text, and takes the digest of what is to be kept.
func (d *Document) read(out io.Writer, masking bool) error {
	ofFile, ofText, line := sha256.New(), sha256.New(), 1
	d.length = 0
	err := masked(io.TeeReader(d.kept(), ofFile), func(text, hidden string) error {
		if hidden != text {
			if d.Redacted = true; !masking {
				if found := secrets(text, line); len(found) > 0 {
					return fmt.Errorf("%w: %s", ErrSecret, prose.List(found, 5))
				}
			}
		}
		line, d.length = line+strings.Count(text, "\n"), d.length+len(hidden)
		_, err := io.WriteString(io.MultiWriter(out, ofText), hidden)
		return err
	})
	if d.Digest = hex.EncodeToString(ofFile.Sum(nil)); d.Redacted {
		d.Digest = hex.EncodeToString(ofText.Sum(nil))
	}
	return err
}

// secrets names the line and the kind of each secret, and nothing of it.
func secrets(s string, line int) (found []string) {
	at := 0
	for _, f := range mask.Find(s) {
		line, at = line+strings.Count(s[at:f.Start], "\n"), f.Start
		if f.Kind != mask.KindPrivate {
			found = append(found, fmt.Sprintf("line %d (%s)", line, f.Kind))
		}
	}
	return slices.Compact(found)
}

func isMarkdown(path string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc", ".txt"}, strings.ToLower(filepath.Ext(path)))
}

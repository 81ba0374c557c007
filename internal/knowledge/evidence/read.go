package evidence

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
)

// The reasons for a refusal that callers tell apart, beside [prose.ErrNotText].
var (
	ErrSecret = errors.New("it holds what looks like a secret")
	ErrPurged = errors.New("it is or holds something that was purged")
)

// Document is a file that is ready to become a source.
type Document struct {
	File
	data     []byte
	text     string
	passages []Passage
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

// readText looks at the start first, so that a large binary file is refused at once.
func readText(path string) (data []byte, decoded string, err error) {
	file, size, err := OpenDocument(path)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = file.Close() }() // only read
	start, err := io.ReadAll(io.LimitReader(prose.AsUTF8(io.NewSectionReader(file, 0, size)), 8<<10))
	if err != nil {
		return nil, "", err
	}
	if binary(string(start)) {
		return nil, "", prose.ErrNotText
	}
	data = make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, "", err
	}
	decoded, err = prose.Decode(data)
	return data, decoded, err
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
	data, decoded, err := readText(path)
	if err != nil {
		return nil, err
	}
	if transcript(decoded) {
		return nil, errors.New("it is a transcript; `holdfast sessions import` reads it turn by turn")
	}
	// The whole text is redacted at once: a key or a private block may span passages.
	d := &Document{data: data, text: mask.Text(decoded)}
	if d.Redacted = d.text != decoded; d.Redacted {
		if found := secrets(decoded); len(found) > 0 && !masking {
			return nil, fmt.Errorf("%w: %s", ErrSecret, prose.List(found, 5))
		}
		d.data = []byte(d.text)
	}
	d.Path, _ = place.Relative(path)
	d.Path, d.Digest, d.Size = mask.Text(strings.ToValidUTF8(d.Path, "\uFFFD")), Digest(d.data), int64(len(d.data))
	end := 0
	for p := range markdown.Passages(d.text, isMarkdown(path)) {
		end += len(p.Text)
		d.passages = append(d.passages, Passage{Text: p.Text, Line: p.Line, Heading: p.Heading, End: end})
	}
	return d, nil
}

// secrets names the line and the kind of each secret, and nothing of it.
func secrets(s string) (found []string) {
	line, at := 1, 0
	for _, f := range mask.Find(s) {
		line, at = line+strings.Count(s[at:f.Start], "\n"), f.Start
		if !strings.HasPrefix(strings.ToLower(prose.Head(s[at:], 16)), "<private>") {
			found = append(found, fmt.Sprintf("line %d (%s)", line, f.Kind))
		}
	}
	return slices.Compact(found)
}

func isMarkdown(path string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc", ".txt"}, strings.ToLower(filepath.Ext(path)))
}

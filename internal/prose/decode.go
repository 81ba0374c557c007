package prose

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the byte order mark that Windows tools put before UTF-8.
const BOM = "\xef\xbb\xbf"

// ErrNotText means that the bytes are neither UTF-8 nor UTF-16 with its mark. No other encoding can be told for sure.
var ErrNotText = errors.New("it is a binary file, or text in another encoding; save it as UTF-8")

// AsUTF8 drops a stream's byte order mark, and converts the UTF-16 that it may announce. It checks nothing.
func AsUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// Decode reads UTF-8, or UTF-16 with its mark, with any line ends. It returns UTF-8 with line feeds.
func Decode(data []byte) (string, error) {
	var b strings.Builder
	b.Grow(len(data))
	// The validator comes after BOMOverride, which would skip it for UTF-8 with a mark.
	_, err := io.Copy(&b, transform.NewReader(AsUTF8(bytes.NewReader(data)), encoding.UTF8Validator))
	if err != nil || strings.ContainsRune(b.String(), 0) {
		return "", ErrNotText
	}
	return strings.ReplaceAll(strings.ReplaceAll(b.String(), "\r\n", "\n"), "\r", "\n"), nil
}

// ReadPlain reads a plain file of at most limit bytes. A cloned repository can
// bring a link to a pipe or a device under any name, and those never end.
func ReadPlain(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder, a pipe or a device, not a plain file")
	case info.Size() > limit && limit%(1<<20) == 0:
		return nil, fmt.Errorf("it is over the limit of %d MiB", limit>>20)
	case info.Size() > limit:
		return nil, fmt.Errorf("it is over the limit of %d KiB", limit>>10)
	}
	return os.ReadFile(path)
}

// ReadFile is [Decode] of [ReadPlain].
func ReadFile(path string, limit int64) (string, error) {
	data, err := ReadPlain(path, limit)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

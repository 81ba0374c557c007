package prose

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// BOM is the byte order mark that Windows tools put before UTF-8.
const BOM = "\xef\xbb\xbf"

// ErrBinary means that the bytes are not text in any encoding that Decode knows.
var ErrBinary = errors.New("it is a binary file, not text")

// Decode reads a file as people save it: UTF-8 with or without a mark, UTF-16
// or Windows-1252, with any line ends. It returns UTF-8 with line feeds.
func Decode(data []byte) (string, error) {
	var s string
	switch order := utf16Order(data); {
	case order != nil:
		s = fromUTF16(data, order)
	case utf8.Valid(data):
		s = string(data)
	default:
		s = fromWindows1252(bytes.TrimPrefix(data, []byte(BOM)))
	}
	if strings.ContainsRune(s, 0) {
		return "", ErrBinary
	}
	s = strings.TrimPrefix(s, BOM)
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n"), nil
}

// utf16Order knows UTF-16 by its mark, or by four Latin letters at the start.
func utf16Order(data []byte) binary.ByteOrder {
	if len(data) < 2 || len(data)%2 != 0 {
		return nil
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		latin := len(data) >= 8
		for i := 0; latin && i < 8; i += 2 {
			unit := order.Uint16(data[i:])
			latin = '\t' <= unit && unit <= 0xff
		}
		if latin || order.Uint16(data) == 0xfeff {
			return order
		}
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// fromWindows1252 keeps what is valid UTF-8, so one stray byte does not garble a whole file.
func fromWindows1252(data []byte) string {
	from80 := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	var b strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			if r = rune(data[0]); r < 0xa0 {
				r = from80[r-0x80]
			}
		}
		b.WriteRune(r)
		data = data[size:]
	}
	return b.String()
}

// Garbled reports whether bytes that [Decode] would read as Windows-1252 are no text in it.
// That is mostly ASCII, and where it is not, it has letters and punctuation; half of all random bytes are above ASCII.
func Garbled(data []byte) bool {
	if utf16Order(data) != nil {
		return false
	}
	const unlikely = "\x81\x8d\x8f\x90\x9d" + "\x83\x87\x88\x98\xa4\xa6\xa8\xac\xaf\xb8" // unassigned; lone accents and rare signs
	strays, odd := 0, false
	for rest := bytes.TrimSuffix(data, []byte("\x1a")); len(rest) > 0; { // DOS ends a text so
		r, size := utf8.DecodeRune(rest)
		if r == utf8.RuneError && size == 1 {
			strays, odd = strays+1, odd || strings.IndexByte(unlikely, rest[0]) >= 0
		}
		odd = odd || r == 0x7f || r < ' ' && !strings.ContainsRune("\t\n\f\r", r)
		rest = rest[size:]
	}
	return strays > len(data)/3+2 || odd && strays > len(data)/8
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

package prose

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// AsUTF8 is [Decode] for a stream of JSON: it undoes the UTF-16 that PowerShell's > writes.
// JSON starts with a mark or with ASCII, so two bytes tell.
func AsUTF8(r *bufio.Reader) io.Reader {
	switch lead, _ := r.Peek(2); {
	case len(lead) < 2:
	case string(lead) == "\xff\xfe", lead[0] != 0 && lead[1] == 0:
		return &utf16Reader{from: r, order: binary.LittleEndian}
	case string(lead) == "\xfe\xff", lead[0] == 0 && lead[1] != 0:
		return &utf16Reader{from: r, order: binary.BigEndian}
	}
	return r
}

type utf16Reader struct {
	from    *bufio.Reader
	order   binary.ByteOrder
	decoded bytes.Buffer
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	for u.decoded.Len() < len(p) {
		units, err := u.from.Peek(4)
		if len(units) < 2 {
			if u.decoded.Len() == 0 {
				return 0, err
			}
			break
		}
		r, size := rune(u.order.Uint16(units)), 2
		if utf16.IsSurrogate(r) && len(units) == 4 {
			if pair := utf16.DecodeRune(r, rune(u.order.Uint16(units[2:]))); pair != utf8.RuneError {
				r, size = pair, 4
			}
		}
		u.decoded.WriteRune(r)
		_, _ = u.from.Discard(size) // they were peeked
	}
	return u.decoded.Read(p)
}

package record

import (
	"bufio"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// asUTF8 undoes the UTF-16 that PowerShell's > writes. An export starts with a
// mark or with ASCII, so two bytes tell.
func asUTF8(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	if start, _ := in.Peek(2); len(start) == 2 { // the next read meets the error again
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if unit := order.Uint16(start); unit == 0xfeff || 0 < unit && unit < utf8.RuneSelf {
				return &utf16Reader{in: in, order: order}
			}
		}
	}
	return in
}

type utf16Reader struct {
	in      *bufio.Reader
	order   binary.ByteOrder
	decoded []byte // not yet read
	err     error
}

func (r *utf16Reader) Read(p []byte) (int, error) {
	for len(r.decoded) < len(p) && r.err == nil {
		r.decodeRune()
	}
	n := copy(p, r.decoded)
	if r.decoded = append(r.decoded[:0], r.decoded[n:]...); n > 0 {
		return n, nil
	}
	return 0, r.err
}

// decodeRune drops half a character at the end, which leaves its line torn.
func (r *utf16Reader) decodeRune() {
	c := r.unit()
	if utf16.IsSurrogate(c) {
		c = utf16.DecodeRune(c, r.unit())
	}
	if r.err == nil {
		r.decoded = utf8.AppendRune(r.decoded, c)
	}
}

func (r *utf16Reader) unit() rune {
	var pair []byte
	if pair, r.err = r.in.Peek(2); r.err != nil {
		return 0
	}
	unit := r.order.Uint16(pair)
	_, r.err = r.in.Discard(2)
	return rune(unit)
}

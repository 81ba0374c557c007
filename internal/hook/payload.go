package hook

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const payloadLimit = 64 << 20

var (
	errTooLarge = errors.New("a hook's payload is over the limit of 64 MiB, so it was not recorded")
	errCutOff   = errors.New("a hook's payload was cut off, so it was not recorded")
	errLate     = errors.New("a hook's payload did not arrive in time, so it was not recorded")
)

// scanner follows JSON just far enough to see where the outer object ends.
type scanner struct {
	depth     int
	inString  bool
	lastComma int // between two fields of the outer object
}

// end returns the offset after the outer object, or -1. Each call goes on at from.
func (s *scanner) end(data []byte, from int) int {
	for i := from; i < len(data); i++ {
		switch c := data[i]; {
		case s.inString:
			i = closingQuote(data, i)
			s.inString = i == len(data)
		case c == '"':
			s.inString = true
		case c == '{' || c == '[':
			s.depth++
		case c == ',' && s.depth == 1:
			s.lastComma = i
		case c == '}' || c == ']':
			if s.depth--; s.depth <= 0 {
				return i + 1
			}
		}
	}
	return -1
}

// readPayload returns as soon as one object is complete, since some hosts never
// close stdin. With an error it returns what it has, and with no input io.EOF.
// Before it waits for more, it gives what it has to waiting. Past the limit
// it reads on if wanted says so, and returns the payload shortened, with errTooLarge.
func readPayload(r io.Reader, waiting func(sofar []byte), wanted func(sofar []byte) bool) ([]byte, error) {
	var s scanner
	var tooLarge error
	data := make([]byte, 0, 8<<10)
	for {
		if len(data) == cap(data) {
			data = slices.Grow(data, min(len(data), payloadLimit+1-len(data)))
		}
		from := len(data)
		n, err := r.Read(data[from:cap(data)])
		data = data[:from+n]
		switch end := s.end(data, from); {
		case end > payloadLimit:
			return trimLead(data[:end]), errTooLarge
		case end >= 0:
			return trimLead(data[:end]), tooLarge
		case len(data) > payloadLimit:
			if tooLarge = errTooLarge; wanted(trimLead(data)) {
				data = append(data[:0], shorten(data)...)
			}
			if len(data) > payloadLimit/2 {
				return trimLead(data), tooLarge
			}
		case err != nil && len(trimLead(data)) == 0:
			return nil, io.EOF
		case err != nil:
			return trimLead(data), errCutOff
		}
		waiting(trimLead(data))
	}
}

func trimLead(data []byte) []byte { return bytes.TrimLeft(data, "\ufeff \t\r\n") }

// salvage closes a broken payload after its first whole fields, which say whom to tell.
func salvage(data []byte) []byte {
	var s scanner
	s.end(data[:min(len(data), 64<<10)], 0)
	return append(data[:s.lastComma:s.lastComma], '}')
}

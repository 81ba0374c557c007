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
	depth             int
	inString, escaped bool
	lastComma         int // between two fields of the outer object
}

// end returns the offset after the outer object, or -1. Each call goes on at from.
func (s *scanner) end(data []byte, from int) int {
	for i := from; i < len(data); i++ {
		switch c := data[i]; {
		case s.escaped:
			s.escaped = false
		case s.inString:
			s.escaped, s.inString = c == '\\', c != '"'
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
// Before it waits for more, it gives what it has to waiting.
func readPayload(r io.Reader, waiting func(sofar []byte)) ([]byte, error) {
	var s scanner
	data := make([]byte, 0, 8<<10)
	for {
		if len(data) == cap(data) {
			data = slices.Grow(data, min(len(data), payloadLimit+1-len(data)))
		}
		from := len(data)
		n, err := r.Read(data[from:cap(data)])
		data = data[:from+n]
		switch end := s.end(data, from); {
		case end >= 0 && end <= payloadLimit:
			return trimLead(data[:end]), nil
		case len(data) > payloadLimit:
			return trimLead(data), errTooLarge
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

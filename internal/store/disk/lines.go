package disk

import (
	"bytes"
	"slices"
	"strings"
)

// AddLines appends lines to a text unless it has them. A text without a final
// line end stays without one, so that [RemoveLines] can give it back exactly.
func AddLines(data []byte, lines ...string) []byte {
	if len(RemoveLines(data, lines...)) != len(data) {
		return data
	}
	eol := lineEnd(data)
	if len(data) == 0 || data[len(data)-1] == '\n' {
		return slices.Concat(data, []byte(strings.Join(lines, eol)+eol))
	}
	return slices.Concat(data, []byte(eol+strings.Join(lines, eol)))
}

// RemoveLines removes the first run of exactly these lines.
func RemoveLines(data []byte, lines ...string) []byte {
	all := bytes.SplitAfter(data, []byte("\n"))
	same := func(have []byte, want string) bool { return string(bytes.TrimRight(have, "\r\n")) == want }
	for i := 0; i+len(lines) <= len(all); i++ {
		if end := i + len(lines); slices.EqualFunc(all[i:end], lines, same) {
			rest := slices.Concat(slices.Concat(all[:i], all[end:])...)
			if end == len(all) {
				return bytes.TrimSuffix(rest, []byte(lineEnd(data)))
			}
			return rest
		}
	}
	return data
}

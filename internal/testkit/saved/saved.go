// Package saved gives tests a text as other tools would save it.
package saved

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Ways gives a text with line feeds in the other ways that people's tools save it, by name.
func Ways(s string) map[string]string {
	windows := strings.ReplaceAll(s, "\n", "\r\n")
	wide := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + windows)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	return map[string]string{
		"BOM": "\ufeff" + s, "CRLF": windows, "blank lines": "\n\n" + s + "\n\n", "no last line feed": strings.TrimSuffix(s, "\n"),
		"UTF-16LE": wide(binary.LittleEndian), "UTF-16BE": wide(binary.BigEndian),
	}
}

package host

import (
	"bytes"

	"github.com/holdfast/holdfast/internal/prose"
)

// SettingsLimit is the size of the largest settings file that is looked into.
const SettingsLimit = 64 << 20

// ReadSettings gives a host's file without its byte order mark, or nothing:
// what holdfast cannot read, the host cannot use either.
func ReadSettings(path string) []byte {
	data, _ := prose.ReadPlain(path, SettingsLimit)
	return bytes.TrimPrefix(data, []byte(prose.BOM))
}

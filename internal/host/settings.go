package host

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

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

// IsOurs reports whether a hook command runs holdfast for a host.
func IsOurs(command, name string) bool {
	return strings.Contains(command, " hook "+name) && strings.Contains(strings.ToLower(command), ServerName)
}

// Uncommented gives plain JSON for a file that has comments or trailing commas.
func Uncommented(data []byte) []byte {
	if json.Valid(data) {
		return data
	}
	data, _ = hujson.Standardize(append(data, '\n')) // what does not parse has nothing for us
	return data
}

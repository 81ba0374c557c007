package host

import (
	"bytes"
	"slices"
	"strings"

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

// Outranked is [Doubling] for a [Guest] with one file of hooks in each scope. The user's
// goes first, since a project's hooks run only once the folder is trusted. Another host's go last.
func (in Installation) Outranked(name, userFile, projectFile string) bool {
	if in.Host == name {
		return !in.User && installs(userFile, name)
	}
	return installs(userFile, name) || installs(projectFile, name)
}

// installs reports whether a file has a hook command of ours for the host.
func installs(path, name string) bool {
	words := strings.Split(strings.ReplaceAll(string(ReadSettings(path)), `\"`, ""), `"`)
	return slices.ContainsFunc(words, func(word string) bool { return IsOurs(word, name) })
}

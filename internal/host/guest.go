package host

import (
	"bytes"
	"encoding/json"
)

// HasMember reports whether a payload has a member of this name at its top level.
// Every hook of a host with guests asks, so most payloads are not decoded.
func HasMember(payload []byte, name string) bool {
	var members map[string]json.RawMessage
	return bytes.Contains(payload, []byte(`"`+name+`"`)) && json.Unmarshal(payload, &members) == nil && members[name] != nil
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
	data := ReadSettings(path)
	for word := range bytes.SplitSeq(bytes.ReplaceAll(data, []byte(`\"`), nil), []byte(`"`)) {
		if bytes.Contains(word, []byte(" hook "+name)) && bytes.Contains(bytes.ToLower(word), []byte(ServerName)) {
			return true
		}
	}
	return false
}

// Unquoted returns the JSON inside a string, where a host has encoded a value twice.
func Unquoted(value json.RawMessage) json.RawMessage {
	var inner string
	if json.Unmarshal(value, &inner) == nil && json.Valid([]byte(inner)) {
		return json.RawMessage(inner)
	}
	return value
}

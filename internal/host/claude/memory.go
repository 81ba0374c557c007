package claude

import (
	"path/filepath"
	"strings"
	"unicode/utf16"
)

// slugLimit is the length past which the client cuts a folder's name and adds a hash.
const slugLimit = 200

// MemoryDir implements [host.Memorizing].
func (Host) MemoryDir(root, home string) string {
	for _, file := range []string{filepath.Join(root, ".claude", "settings.local.json"), filepath.Join(configDir(home), "settings.json")} {
		var settings struct {
			Dir string `json:"autoMemoryDirectory"`
		}
		if readJSON(file, &settings); settings.Dir != "" {
			if rest, found := strings.CutPrefix(settings.Dir, "~/"); found {
				return filepath.Join(home, rest)
			}
			return settings.Dir
		}
	}
	projects, name := filepath.Join(configDir(home), "projects"), slug(root)
	if len(name) > slugLimit {
		// The hash is the client's own, so the folder is known only if no other starts the same.
		if found, _ := filepath.Glob(filepath.Join(projects, name[:slugLimit]+"*", "memory")); len(found) == 1 {
			return found[0]
		}
	}
	return filepath.Join(projects, name, "memory")
}

func slug(path string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(path)) {
		if 'a' <= unit|0x20 && unit|0x20 <= 'z' || '0' <= unit && unit <= '9' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	return string(name)
}

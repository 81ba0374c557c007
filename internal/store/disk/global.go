package disk

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// GlobalExcludes returns the user's global ignore file, which need not exist:
// core.excludesFile from ~/.gitconfig or the XDG git config, else the XDG
// default. It does not follow a configuration's includes.
func GlobalExcludes() []string {
	// Git prefers HOME on Windows too.
	home := os.Getenv("HOME")
	if home == "" {
		var err error
		if home, err = os.UserHomeDir(); err != nil {
			return nil
		}
	}
	xdg := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	configs := []string{filepath.Join(xdg, "config"), filepath.Join(home, ".gitconfig")}
	if only := os.Getenv("GIT_CONFIG_GLOBAL"); only != "" {
		configs = []string{only}
	}
	file := filepath.Join(xdg, "ignore")
	for _, config := range configs {
		if value, ok := excludesSetting(config); ok {
			file = value
		}
	}
	if file == "" {
		return nil
	}
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		file = filepath.Join(home, rest)
	}
	return []string{file}
}

// excludesSetting returns the last core.excludesFile in a git configuration.
func excludesSetting(config string) (value string, found bool) {
	data, _ := readRegular(config)
	inCore := false
	for line := range strings.Lines(data) {
		if header, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
			header, line, _ = strings.Cut(header, "]")
			inCore = strings.EqualFold(header, "core")
		}
		key, raw, ok := strings.Cut(line, "=")
		if ok && inCore && strings.EqualFold(strings.TrimSpace(key), "excludesFile") {
			value, found = configValue(raw), true
		}
	}
	return value, found
}

// configValue removes quotes, escapes and a comment.
func configValue(raw string) string {
	var value []byte
	quoted := false
	for i := 0; i < len(raw) && (quoted || raw[i] != '#' && raw[i] != ';'); i++ {
		switch {
		case raw[i] == '"':
			quoted = !quoted
		case raw[i] == '\\' && i+1 < len(raw):
			i++
			value = append(value, raw[i])
		default:
			value = append(value, raw[i])
		}
	}
	return strings.TrimSpace(string(value))
}

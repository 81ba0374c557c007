package store

import (
	"os"
	"os/user"
	"path/filepath"
	"runtime"
)

// Home is the user's home folder, also where a host has stripped the environment.
func Home() string {
	if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	if u, err := user.Current(); err == nil {
		return u.HomeDir
	}
	return os.TempDir()
}

// UserSettingsFile holds the settings that apply to every project.
func UserSettingsFile() string {
	return filepath.Join(userDir("XDG_CONFIG_HOME", "APPDATA", ".config"), settingsName)
}

func dataHome() string { return userDir("XDG_DATA_HOME", "LOCALAPPDATA", ".local/share") }

// UserStateDir is holdfast's own folder for this user on this machine.
func UserStateDir() string { return userDir("XDG_STATE_HOME", "", ".local/state") }

func userDir(xdg, windows, underHome string) string {
	base := os.Getenv(xdg)
	if !filepath.IsAbs(base) && runtime.GOOS == "windows" {
		base = os.Getenv(windows)
	}
	if !filepath.IsAbs(base) {
		base = filepath.Join(Home(), filepath.FromSlash(underHome))
	}
	return filepath.Join(base, "holdfast")
}

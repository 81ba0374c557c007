package store

import (
	"cmp"
	"os"
	"os/exec"
	"os/user"
	"strings"
)

// Person is the name that was given, or else the git user, or else the system's.
func (p Place) Person(given string) string {
	if given = strings.TrimSpace(given); given != "" {
		return given
	}
	git := exec.Command("git", "config", "user.name")
	git.Dir = p.Root
	configured, _ := git.Output() // with no git or no name, the system's will do
	login := os.Getenv("USER")
	if u, err := user.Current(); err == nil {
		login = u.Username
	}
	return cmp.Or(strings.TrimSpace(string(configured)), login, "unknown")
}

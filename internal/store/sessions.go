package store

import (
	"os"
	"path/filepath"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// A session belongs to one store, wherever its shell wanders. Its hooks note where it was started, for its commands to read.

// launchLife bounds the notes. A session that goes on after that writes its own again.
const launchLife = 30 * 24 * time.Hour

func launchFile(session string) disk.Side[string] {
	return disk.Side[string]{filepath.Join(UserStateDir(), "sessions", pathKey(session))}
}

// NoteLaunch records that a session works in this place.
func (p Place) NoteLaunch(session string) {
	file := launchFile(session)
	if root, _, _ := file.Read(); root == p.Root {
		return
	}
	dir := filepath.Dir(file[0])
	entries, _ := os.ReadDir(dir) // the first session finds none
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > launchLife {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_ = file.Update(func(root *string) { *root = p.Root }) // without it, a command goes by its folder
}

// SessionFolder is where a command from an agent's shell belongs: dir, unless that has another store than the session.
// Where the host names no session, a repository with no store gives way to the one around it.
func SessionFolder(session, dir string) string {
	here, err := FindPlace(dir)
	if err != nil {
		return dir
	}
	root, _, _ := launchFile(session).Read()
	if session == "" || root == "" {
		if !here.tie.fresh || here.Common == "" || len(lineage(here.Root)) == 1 {
			return dir
		}
		root = filepath.Dir(here.Root)
	}
	if own, err := FindPlace(root); err == nil && own.Store != here.Store && exists(own.Store) {
		return root
	}
	return dir
}

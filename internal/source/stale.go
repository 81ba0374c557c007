package source

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/userfile"
)

// Stale says how the file differs from what was kept of it, or is empty if it does not.
func (s *Source) Stale(place project.Place) string {
	path := filepath.FromSlash(s.Path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(place.Root, path)
	}
	switch digest := userfile.Digest(path, 256<<20); {
	case digest == "":
		return "is gone"
	case digest != s.Digest && !s.Redacted:
		return "has changed"
	}
	return ""
}

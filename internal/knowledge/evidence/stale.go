package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// Limit is the size in bytes of the largest file that is taken in.
const Limit = 256 << 20

// The ways in which a file is stale.
const (
	Gone    = "is gone"
	Changed = "has changed"
)

// Stale says how the file differs from what was kept of it, or is empty if it does not.
func (s *Source) Stale(place store.Place) string {
	path := filepath.FromSlash(s.Path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(place.Root, path)
	}
	digest := disk.Digest(path, Limit)
	if digest == "" {
		return Gone
	}
	if digest != s.Digest && (!s.Redacted || redactedDigest(path) != s.Digest) {
		return Changed
	}
	return ""
}

// redactedDigest redacts the file again: a digest of the original would let its secrets be guessed.
func redactedDigest(path string) string {
	file, _, err := OpenDocument(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // only read
	sum := sha256.New()
	if masked(file, func(_, hidden string) error { _, err := io.WriteString(sum, hidden); return err }) != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}

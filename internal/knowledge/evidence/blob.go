package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// copyLimit allows for a redacted copy, which is UTF-8 and may be larger than its file.
const copyLimit = 4 * Limit

// Digest is the SHA-256 that names a copy.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// BlobDir is the folder of the copies.
func BlobDir(place store.Place) string { return filepath.Join(place.Store, "sources") }

// BlobPath is where the copy with this digest is. Several sources may share it,
// and a record that came from an export has none.
func BlobPath(place store.Place, digest string) string {
	// A digest may come from an imported record, and must not lead out of the folder.
	if _, err := hex.DecodeString(digest); err != nil || digest == "" {
		digest = Digest([]byte(digest))
	}
	return filepath.Join(BlobDir(place), digest)
}

// KeepCopy stores data under its digest, and reports whether a sound copy was not there yet.
func KeepCopy(place store.Place, digest string, data []byte) (written bool, err error) {
	path := BlobPath(place, digest)
	if disk.Digest(path, copyLimit) == digest {
		return false, nil
	}
	err = disk.Write(path, data)
	if err != nil && disk.Digest(path, copyLimit) == digest {
		return false, nil // another process wrote it meanwhile
	}
	return err == nil, err
}

package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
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

// keepCopy stores the document's bytes under their digest, unless a sound copy is there.
func (d *Document) keepCopy(place store.Place) error {
	path := BlobPath(place, d.Digest)
	if disk.Digest(path, copyLimit) == d.Digest {
		return nil
	}
	err := disk.WriteFrom(path, &unchanged{d.kept(), sha256.New(), d.Digest})
	if err != nil && disk.Digest(path, copyLimit) == d.Digest {
		return nil // another process wrote it meanwhile
	}
	return err
}

// unchanged ends with an error if what it read does not have the digest.
type unchanged struct {
	from   io.Reader
	sum    hash.Hash
	digest string
}

func (u *unchanged) Read(p []byte) (int, error) {
	n, err := u.from.Read(p)
	if u.sum.Write(p[:n]); errors.Is(err, io.EOF) && hex.EncodeToString(u.sum.Sum(nil)) != u.digest {
		err = errors.New("it changed while it was read")
	}
	return n, err
}

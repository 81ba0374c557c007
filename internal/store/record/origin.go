package record

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// originOf names an origin by its public key, so a signature can be tied to it.
func originOf(key ed25519.PublicKey) string {
	sum := sha256.Sum256(key)
	return hex.EncodeToString(sum[:8])
}

// origin returns the origin that this transaction writes as. A new one starts
// at a new path, on a new machine, and after a rollback: going on with a chain
// whose later events exist elsewhere would fork it.
func (tx *Tx) origin() (string, error) {
	if tx.writer != "" {
		return tx.writer, nil
	}
	if err := tx.loadWitness(); err != nil {
		return "", err
	}
	s, origin := tx.store, tx.witness.Origin
	lost, err := tx.lost(&witness{Tips: slices.Concat(tx.witness.Tips, tx.witness.Importing)}, func(t Tip) bool { return t.Origin == origin })
	if err != nil {
		return "", err
	}
	if origin == "" || len(lost) > 0 {
		key, err := s.newOrigin(s.keyDirs(), s.witnessFile(), tx.witness.Tips)
		if err != nil {
			return "", explainFile(err)
		}
		origin = originOf(publicKey(key))
	}
	tx.writer = origin
	return origin, nil
}

// keyDirs ends with the store itself, for the same reason as witnessFile.
func (s *Store) keyDirs() []string { return []string{s.KeyDir, s.Dir} }

func keyFile(dir, origin string) string { return filepath.Join(dir, origin+".key") }

func publicKey(key ed25519.PrivateKey) ed25519.PublicKey { return key.Public().(ed25519.PublicKey) }

// newOrigin keeps a key and names it in the witness, each in the first of its
// folders that can be written. The tips go along, in case that folder is a new one.
func (s *Store) newOrigin(keyDirs []string, file witnessFile, tips []Tip) (ed25519.PrivateKey, error) {
	public, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	if err := keepKey(keyDirs, key); err != nil {
		return nil, err
	}
	return key, file.Update(func(w *witness) {
		w.Origin, w.Path = originOf(public), s.Dir
		w.raise(tips)
	})
}

func keepKey(dirs []string, key ed25519.PrivateKey) (err error) {
	for _, dir := range dirs {
		if err = disk.Write(keyFile(dir, originOf(publicKey(key))), hex.AppendEncode(nil, key.Seed())); err == nil {
			break
		}
	}
	return err
}

// keyOf is nil if this machine does not have an origin's key.
func (s *Store) keyOf(origin string) ed25519.PrivateKey {
	if _, err := hex.DecodeString(origin); err != nil {
		return nil
	}
	for _, dir := range s.keyDirs() {
		data, _ := os.ReadFile(keyFile(dir, origin)) // a key out of reach is as good as lost
		if seed, err := hex.DecodeString(strings.TrimSpace(string(data))); err == nil && len(seed) == ed25519.SeedSize {
			if key := ed25519.NewKeyFromSeed(seed); originOf(publicKey(key)) == origin {
				return key
			}
		}
	}
	return nil
}

// signingKey returns the key of the origin that w names. Where there is none,
// it starts an origin without writing to the store.
func (s *Store) signingKey(w *witness) (ed25519.PrivateKey, error) {
	if key := s.keyOf(w.Origin); key != nil {
		return key, nil
	}
	key, err := s.newOrigin([]string{s.KeyDir}, witnessFile{s.witnessFile().paths[:1], s.Dir}, w.Tips)
	if err != nil {
		return nil, fmt.Errorf("this store has no signing key, and none can be kept (%w); "+
			"run this where that folder can be written, or set XDG_STATE_HOME to one that can", err)
	}
	return key, nil
}

// Secret derives a key for fingerprints from an origin's signing key, which is
// not in the record. It is nil if this machine does not have that key.
func (tx *Tx) Secret(origin string) []byte {
	key := tx.store.keyOf(origin)
	if key == nil {
		return nil
	}
	mac := hmac.New(sha256.New, key.Seed())
	mac.Write([]byte("holdfast fingerprints 1"))
	return mac.Sum(nil)
}

// KeyedOrigin names an origin of this store that has a [Tx.Secret], starting one if need be.
func (tx *Tx) KeyedOrigin() (string, error) {
	origin, err := tx.origin()
	if err != nil || tx.Secret(origin) != nil {
		return origin, err
	}
	key, err := tx.store.signingKey(tx.witness)
	if err != nil {
		return "", err
	}
	return originOf(publicKey(key)), nil
}

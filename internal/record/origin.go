package record

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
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
	if tx.witness != nil {
		return tx.witness.Origin, nil
	}
	w, _, err := tx.store.readWitness()
	if err != nil && !errors.Is(err, errWitnessUnreadable) {
		return "", explainFile(err)
	}
	if err := tx.loadChains(); err != nil {
		return "", err
	}
	lost, err := tx.lost(w, func(t Tip) bool { return t.Origin == w.Origin })
	if err != nil {
		return "", err
	}
	if w.Origin == "" || len(lost) > 0 {
		if w.Origin, err = tx.store.newOrigin(); err != nil {
			return "", explainFile(err)
		}
	}
	tx.witness = w
	return w.Origin, nil
}

func (s *Store) keyFiles(origin string) []string {
	return []string{filepath.Join(s.KeyDir, origin+".key"), filepath.Join(s.Dir, origin+".key")}
}

func (s *Store) newOrigin() (string, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	origin := originOf(public)
	for _, file := range s.keyFiles(origin) {
		if err = writeSynced(file, hex.AppendEncode(nil, private.Seed())); err == nil {
			return origin, s.updateWitness(func(w *witness) { w.Origin = origin })
		}
	}
	return "", err
}

func writeSynced(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

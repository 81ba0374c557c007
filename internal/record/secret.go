package record

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"
)

// Secret derives a key for fingerprints from an origin's signing key, which is
// not in the record. It is nil if this machine does not have that key.
func (tx *Tx) Secret(origin string) []byte {
	if _, err := hex.DecodeString(origin); err != nil {
		return nil
	}
	for _, dir := range tx.store.keyDirs() {
		data, _ := os.ReadFile(keyFile(dir, origin)) // a key out of reach is as good as lost
		if seed, err := hex.DecodeString(strings.TrimSpace(string(data))); err == nil && len(seed) == ed25519.SeedSize {
			mac := hmac.New(sha256.New, seed)
			mac.Write([]byte("holdfast fingerprints 1"))
			return mac.Sum(nil)
		}
	}
	return nil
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

package record

import (
	"crypto/hmac"
	"crypto/sha256"
)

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

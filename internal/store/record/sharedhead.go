package record

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
)

// sharedHeadVersion is in every head, so that a later format can be told from a forgery.
const sharedHeadVersion = 1

// SharedHead is what an origin says of its shared chain when it hands that to others.
type SharedHead struct {
	Version int    `json:"holdfast_head"`
	Project string `json:"project"`
	Tip
	Key  string           `json:"key"`
	Name string           `json:"name"`           // of the person
	Seen map[string]int64 `json:"seen,omitempty"` // how far the chains of other origins had come
}

// SignedHead is a [SharedHead] as the bytes that its origin signed.
type SignedHead struct {
	Statement []byte `json:"statement"`
	Signature []byte `json:"signature"`
}

// CanSign reports whether this machine has an origin's key.
func (s *Store) CanSign(origin string) bool { return s.keyOf(origin) != nil }

// Sign signs a head with the key of its origin.
func (s *Store) Sign(head SharedHead) (SignedHead, error) {
	key := s.keyOf(head.Origin)
	if key == nil {
		return SignedHead{}, fmt.Errorf("the key of origin %s is not in %s", head.Origin, s.KeyDir)
	}
	head.Version, head.Key = sharedHeadVersion, hex.EncodeToString(publicKey(key))
	statement, err := marshal(head)
	return SignedHead{statement, ed25519.Sign(key, statement)}, err
}

// Read gives what a head says, without checking that its origin said it.
func (s SignedHead) Read() (head SharedHead, err error) {
	if json.Unmarshal(s.Statement, &head) != nil || head.Version < 1 || head.Chain != Shared || head.Seq < 1 {
		return head, errors.New("it is malformed")
	}
	return head, nil
}

// Verify is [SignedHead.Read] for a head from elsewhere. An origin's id is a digest of its key, so no other key can sign for it.
func (s SignedHead) Verify() (SharedHead, error) {
	head, err := s.Read()
	if err != nil {
		return head, err
	}
	key, err := hex.DecodeString(head.Key)
	switch {
	case err != nil || len(key) != ed25519.PublicKeySize || originOf(key) != head.Origin:
		return head, errors.New("its key is not that of the origin")
	case !ed25519.Verify(key, s.Statement, s.Signature):
		return head, errors.New("its signature does not hold")
	case head.Version > sharedHeadVersion:
		return head, fmt.Errorf("%w (head format %d); upgrade holdfast", ErrNewer, head.Version)
	}
	return head, nil
}

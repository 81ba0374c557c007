package record

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

const (
	saltSize = 16

	// endOfTime keeps times exact in readers whose numbers are floats.
	endOfTime Time = 1 << 53
)

// Sealed is an event with what binds it into its chain.
type Sealed struct {
	Event
	Salt   []byte // goes with the body, so an erased text cannot be guessed from its digest
	Digest Hash
	Prev   Hash // zero for a chain's first event
	Hash   Hash
}

func seal(e Event, prev Hash) Sealed {
	s := Sealed{Event: e, Salt: make([]byte, saltSize), Prev: prev}
	_, _ = rand.Read(s.Salt) // documented never to fail
	s.Digest = s.bodyDigest()
	s.Hash = s.headerHash()
	return s
}

func (s Sealed) bodyDigest() (digest Hash) {
	h := sha256.New()
	h.Write(s.Salt)
	h.Write(s.Body)
	h.Sum(digest[:0])
	return digest
}

func (s Sealed) headerHash() Hash {
	return sha256.Sum256(fmt.Appendf(nil, "holdfast event 1\n%s\n%s\n%d\n%d\n%s\n%s\n%s\n%s\n%s\n",
		s.Origin, s.Chain, s.Seq, s.Time, s.Kind, s.Author, s.Subject, s.Digest, s.Prev))
}

// wellFormed holds for headers whose hashed bytes can be read in only one way.
func (e Event) wellFormed() bool {
	token := func(s string) bool {
		return s != "" && len(s) <= 64 && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789._") == ""
	}
	return token(e.Origin) && token(string(e.Kind)) && token(string(e.Author)) && token(e.Subject) &&
		(e.Chain == Private || e.Chain == Shared) && e.Seq > 0 && e.Time > 0 && e.Time < endOfTime
}

// Tip is the last event of one chain.
type Tip struct {
	Ref
	Hash Hash `json:"hash"`
}

// Head stands for a whole record at one moment.
type Head struct {
	Events int64
	Hash   Hash // of the tips of all chains
}

func sortedTips(tips []Tip) []Tip {
	return slices.SortedFunc(slices.Values(tips), func(a, b Tip) int { return a.compare(b.ChainID) })
}

func headOf(tips []Tip) Head {
	var head Head
	lines := []byte("holdfast head 1\n")
	for _, tip := range sortedTips(tips) {
		if tip.Seq > 0 {
			lines = fmt.Appendf(lines, "%s %s %d %s\n", tip.Origin, tip.Chain, tip.Seq, tip.Hash)
			head.Events += tip.Seq
		}
	}
	head.Hash = sha256.Sum256(lines)
	return head
}

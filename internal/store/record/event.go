// Package record is the hash-chained log that everything else is a view of.
//
// Start with [Event], then [Store.Write], [View] and [Query]. The bytes that are hashed
// and stored are a published format (docs/record.md): what a release wrote,
// every later one must open.
package record

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Chain is one of the two chains that each origin writes.
type Chain string

// The private chain never leaves the machine by sync.
const (
	Private Chain = "private"
	Shared  Chain = "shared"
)

// Author says who caused an event. A door decides it, never an argument.
type Author string

// The authors.
const (
	User     Author = "user"
	Agent    Author = "agent"
	Observed Author = "observed"
)

// Kind names what happened. Kinds that no view knows are kept and ignored.
type Kind string

// Time is a hybrid logical clock: microseconds since 1970, raised where needed
// to be later than every event that the store held.
type Time int64

// Wall is the time of day in the local zone.
func (t Time) Wall() time.Time { return time.UnixMicro(int64(t)) }

// RFC3339 spells the time for JSON output.
func (t Time) RFC3339() string { return t.Wall().UTC().Format(time.RFC3339) }

// Event is one thing that happened.
type Event struct {
	Ref
	Time    Time
	Kind    Kind
	Author  Author
	Subject string // an opaque id of the thing that it happened to
	Body    []byte // JSON; nil once erased
}

// Decode reads the body into the type that the event's kind has. An erased body leaves v as it is.
func (e Event) Decode(v any) error {
	if e.Body == nil {
		return nil
	}
	if err := json.Unmarshal(e.Body, v); err != nil {
		return fmt.Errorf("%w: event %s has a body that is not a valid %s: %w", ErrDamaged, e.ID(), e.Kind, err)
	}
	return nil
}

// Sort puts events in the order in which every store folds them.
func Sort(events []Event) {
	slices.SortFunc(events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), a.compare(b.ChainID), cmp.Compare(a.Seq, b.Seq))
	})
}

// ChainID names a chain across machines.
type ChainID struct {
	Origin string `json:"origin"`
	Chain  Chain  `json:"chain"`
}

func (c ChainID) compare(other ChainID) int {
	return cmp.Or(cmp.Compare(c.Origin, other.Origin), cmp.Compare(c.Chain, other.Chain))
}

// Ref is an event's place on its chain, counted from 1.
type Ref struct {
	ChainID
	Seq int64 `json:"seq"`
}

// ID spells a Ref as ORIGIN-p12 or ORIGIN-s3.
func (r Ref) ID() string { return fmt.Sprintf("%s-%.1s%d", r.Origin, r.Chain, r.Seq) }

// ParseID is the reverse of [Ref.ID].
func ParseID(id string) (Ref, bool) {
	origin, rest, _ := strings.Cut(id, "-")
	for _, chain := range []Chain{Private, Shared} {
		seq, err := strconv.ParseInt(strings.TrimPrefix(rest, string(chain[:1])), 10, 64)
		if ref := (Ref{ChainID{origin, chain}, seq}); err == nil && ref.ID() == id {
			return ref, true
		}
	}
	return Ref{}, false
}

// NewSubject returns a random id. The letter only tells a reader what sort of thing it names.
func NewSubject(letter byte) string {
	return string(letter) + strings.ToLower(rand.Text()[:11])
}

// Hash is a SHA-256 sum. It is hexadecimal in JSON.
type Hash [sha256.Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// Short is enough of a hash for a person to compare.
func (h Hash) Short() string { return h.String()[:8] }

// MarshalText implements [encoding.TextMarshaler].
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText accepts only the spelling that MarshalText gives.
func (h *Hash) UnmarshalText(data []byte) error {
	raw, err := hex.DecodeString(string(data))
	copy(h[:], raw)
	if err != nil || h.String() != string(data) {
		return fmt.Errorf("%.80q is not 64 lower-case hexadecimal digits", data)
	}
	return nil
}

package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// KindTombstone is on the private chain.
const KindTombstone record.Kind = "purge.tombstone"

// TombstoneSubject is that of every tombstone.
const TombstoneSubject = "tombstone"

// MinPurged is the fewest bytes of a text without words that can be found inside a longer one.
const MinPurged = 4

// tombstone is the body of [KindTombstone]: keyed fingerprints of what was purged.
type tombstone struct {
	Key     string   `json:"key"` // the origin whose secret keys the fingerprints
	Names   []name   `json:"names,omitempty"`
	Parts   []part   `json:"parts,omitempty"`
	Wholes  []string `json:"wholes,omitempty"`
	Digests []string `json:"digests,omitempty"`

	Operation string `json:"operation"`
	Request   string `json:"request"`
}

// name is a [prose.Name]. Start says cheaply where it may begin.
type name struct {
	Start uint32 `json:"start"`
	prose.Shape
	Sum string `json:"sum"`
}

// part is a text to look for letter by letter: one that has no words, or any that was purged under storage 1.
type part struct {
	Start  uint32 `json:"start"`
	Length int    `json:"length"`
	Sum    string `json:"sum"`
}

// Purged is what a purge wants kept out.
type Purged struct {
	Names   []prose.Name // blocked wherever they stand as whole words
	Parts   []string     // blocked wherever they occur
	Wholes  []string     // blocked only as a whole text
	Digests []string     // of sources

	// The purge's id and what it was asked, by which a repeat is known.
	Operation, Request string
}

// Fold is the spelling in which texts are compared: lower case, with single
// spaces, straight quotes, and no accents on Latin letters, composed or not.
func Fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(plainRune, prose.Straight(text))), " ")
}

func plainRune(r rune) rune {
	if 0x300 <= r && r <= 0x36f {
		return -1
	}
	return prose.Unaccented(unicode.ToLower(r))
}

type secret []byte

func (k secret) sum(text string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:12])
}

// start hashes the first [MinPurged] bytes of text to 20 bits.
func (k secret) start(text string) uint32 {
	var window uint64
	for i := range min(len(text), MinPurged) {
		window = window<<8 | uint64(text[i])
	}
	window = (window ^ binary.BigEndian.Uint64(k)) * (binary.BigEndian.Uint64(k[8:]) | 1)
	return uint32(window >> 44)
}

// AddTombstones records the fingerprints of what was purged.
func AddTombstones(tx *record.Tx, purged Purged) error {
	origin, err := tx.KeyedOrigin()
	if err != nil {
		return err
	}
	key := secret(tx.Secret(origin))
	b := tombstone{Key: origin, Operation: purged.Operation, Request: key.sum(purged.Request)}
	for _, n := range purged.Names {
		b.Names = append(b.Names, name{key.start(n.Opening), n.Shape, key.sum(n.Key)})
	}
	for _, text := range purged.Parts {
		if text = Fold(text); len(text) >= MinPurged {
			b.Parts = append(b.Parts, part{key.start(text), len(text), key.sum(text)})
		} else if text != "" {
			b.Wholes = append(b.Wholes, key.sum(text))
		}
	}
	for _, text := range purged.Wholes {
		if text = Fold(text); text != "" {
			b.Wholes = append(b.Wholes, key.sum(text))
		}
	}
	for _, digest := range purged.Digests {
		b.Digests = append(b.Digests, key.sum(digest))
	}
	_, err = tx.Append(record.Draft{Kind: KindTombstone, Author: record.User, Subject: TombstoneSubject, Body: b})
	return err
}

// Tombstones is all that was purged on this machine. A nil one blocks nothing.
type Tombstones struct{ keys []*fingerprints }

// fingerprints is the fingerprints under one secret.
type fingerprints struct {
	secret
	origin          string
	names           map[uint32][]name
	parts           map[uint32][]part
	wholes, digests map[string]bool
	purges          []tombstone // without their fingerprints
}

// LoadTombstones reads the tombstones whose key this machine has.
func LoadTombstones(tx *record.Tx) (*Tombstones, error) {
	events, err := tx.Events(record.Filter{Subject: TombstoneSubject, Kinds: []record.Kind{KindTombstone}})
	if err != nil {
		return nil, err
	}
	set := &Tombstones{}
	for _, e := range events {
		var b tombstone
		if err := e.Decode(&b); err != nil {
			return nil, err
		}
		at := slices.IndexFunc(set.keys, func(k *fingerprints) bool { return k.origin == b.Key })
		if at < 0 {
			key := tx.Secret(b.Key)
			if key == nil {
				continue
			}
			at = len(set.keys)
			set.keys = append(set.keys, &fingerprints{key, b.Key, map[uint32][]name{}, map[uint32][]part{}, map[string]bool{}, map[string]bool{}, nil})
		}
		set.keys[at].add(b)
	}
	return set, nil
}

// ReadTombstones is [LoadTombstones] on a snapshot of its own.
func ReadTombstones(from *record.Store) (set *Tombstones, err error) {
	err = from.Read(func(tx *record.Tx) error {
		set, err = LoadTombstones(tx)
		return err
	})
	return set, err
}

func (k *fingerprints) add(b tombstone) {
	k.purges = append(k.purges, tombstone{Operation: b.Operation, Request: b.Request})
	for _, n := range b.Names {
		if !slices.Contains(k.names[n.Start], n) {
			k.names[n.Start] = append(k.names[n.Start], n)
		}
	}
	for _, p := range b.Parts {
		if p.Length >= MinPurged && !slices.Contains(k.parts[p.Start], p) {
			k.parts[p.Start] = append(k.parts[p.Start], p)
		}
	}
	for _, sum := range b.Wholes {
		k.wholes[sum] = true
	}
	for _, sum := range b.Digests {
		k.digests[sum] = true
	}
}

// Empty reports whether nothing is blocked.
func (s *Tombstones) Empty() bool { return s == nil || len(s.keys) == 0 }

// Blocks reports whether text is or contains something that was purged, in any spelling.
func (s *Tombstones) Blocks(text string) bool {
	if s.Empty() {
		return false
	}
	return slices.ContainsFunc(s.keys, func(k *fingerprints) bool {
		return len(k.names) > 0 && k.blocksName(prose.SpellingOf(text)) || len(k.parts)+len(k.wholes) > 0 && k.blocks(Fold(text))
	})
}

func (k *fingerprints) blocksName(text prose.Spelling) bool {
	for word, opening := range text.Openings() {
		for _, n := range k.names[k.start(opening)] {
			if key, _ := text.Cut(word, n.Shape); key != "" && k.sum(key) == n.Sum {
				return true
			}
		}
	}
	return false
}

func (k *fingerprints) blocks(text string) bool {
	if len(k.wholes) > 0 && k.wholes[k.sum(text)] {
		return true
	}
	inWord := func(i int) bool { return 0 < i && i < len(text) && isLetter(text[i-1]) && isLetter(text[i]) }
	for at := 0; len(k.parts) > 0 && at+MinPurged <= len(text); at++ {
		for _, p := range k.parts[k.start(text[at:])] {
			end := at + p.Length
			if end <= len(text) && (p.Length > nameLength || !inWord(at) && !inWord(end)) && k.sum(text[at:end]) == p.Sum {
				return true
			}
		}
	}
	return false
}

// nameLength is the longest part that blocks only as a word: purging "Martin" must not keep out "martingale".
const nameLength = 7

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }

// BlocksDigest reports whether the source with this digest was purged.
func (s *Tombstones) BlocksDigest(digest string) bool {
	return !s.Empty() && slices.ContainsFunc(s.keys, func(k *fingerprints) bool { return k.digests[k.sum(digest)] })
}

// Operations lists the ids of the purges that were made for a request.
func (s *Tombstones) Operations(request string) (ids []string) {
	for _, k := range s.keys {
		sum := k.sum(request)
		for _, b := range k.purges {
			if b.Request == sum {
				ids = append(ids, b.Operation)
			}
		}
	}
	return ids
}

// Distinctive reports whether finding a value elsewhere is likely to mean a copy of it, and not just the same word.
func Distinctive(value string) bool {
	value = Fold(value)
	return len(value) >= 12 || len(value) >= 6 && strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
}

// Unquote takes out the marks with which briefs and notes continue a quotation on a new line.
func Unquote(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n  | ", "\n"), "\n  > ", "\n")
}

// Without drops the lines of a text that hold something purged, also where that runs over several.
func (s *Tombstones) Without(text string) string {
	if s.Empty() {
		return text
	}
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(text)), s.Blocks)
	blocked := func(from, to int) bool { return s.Blocks(Unquote(strings.Join(lines[from:to], ""))) }
	for blocked(0, len(lines)) {
		// The first end, and then the last start, with which the lines are still blocked.
		end := 1 + sort.Search(len(lines)-1, func(i int) bool { return blocked(0, i+1) })
		length := 1 + sort.Search(end-1, func(i int) bool { return blocked(end-i-1, end) })
		lines = slices.Delete(lines, end-length, end)
	}
	return strings.Join(lines, "")
}

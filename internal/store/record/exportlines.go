package record

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
)

// exportVersion is the format of the lines in this file. Every later format
// keeps the name of the field that holds it, so that this code can refuse it.
const exportVersion = 1

// eventLine is an event in an export.
type eventLine struct {
	N int64 `json:"n"` // its place in the file, so that a moved line can be named
	Ref
	Time    Time     `json:"time"`
	Kind    Kind     `json:"kind"`
	Author  Author   `json:"author"`
	Subject string   `json:"subject"`
	Digest  Hash     `json:"digest"`
	Prev    Hash     `json:"prev"`
	Hash    Hash     `json:"hash"`
	Salt    hexBytes `json:"salt,omitempty"`
	Body    string   `json:"body,omitempty"` // a string, so that any JSON parser gives back the exact bytes
}

func lineOf(n int64, s Sealed) eventLine {
	return eventLine{n, s.Ref, s.Time, s.Kind, s.Author, s.Subject, s.Digest, s.Prev, s.Hash, s.Salt, string(s.Body)}
}

func (l eventLine) sealed() Sealed {
	s := Sealed{Event{l.Ref, l.Time, l.Kind, l.Author, l.Subject, nil}, l.Salt, l.Digest, l.Prev, l.Hash}
	if l.Body != "" {
		s.Body = []byte(l.Body)
	}
	return s
}

// endLine closes an export.
type endLine struct {
	Version   int       `json:"holdfast_export"`
	Head      Hash      `json:"head"`
	Events    int64     `json:"events"`
	Tips      []Tip     `json:"tips"`
	Omitted   omissions `json:"omitted"`
	Lines     Hash      `json:"lines"` // of the event lines: the head does not fix how chains interleave
	Key       hexBytes  `json:"key"`
	Origin    string    `json:"origin"`
	Signature hexBytes  `json:"signature,omitempty"`
}

// signedBytes is the line without its signature.
func (l endLine) signedBytes() []byte {
	l.Signature = nil
	data, _ := marshal(l) // none of its types can fail
	return data
}

func (l *endLine) sign(key ed25519.PrivateKey) {
	l.Key, l.Origin = hexBytes(publicKey(key)), originOf(publicKey(key))
	l.Signature = ed25519.Sign(key, l.signedBytes())
}

func (l endLine) signed() bool {
	key := ed25519.PublicKey(l.Key)
	return len(key) == ed25519.PublicKeySize && originOf(key) == l.Origin && ed25519.Verify(key, l.signedBytes(), l.Signature)
}

var errRespelled = errors.New("it is not spelled as holdfast writes it: a field was added, removed or repeated, " +
	"or a tool reformatted or re-encoded the file")

// parseLine accepts one spelling only, so that no two parsers can read a line
// differently and nothing can ride along unsigned. With errRespelled, the line is still filled in.
func parseLine[T eventLine | endLine](data []byte) (line T, err error) {
	if err := json.Unmarshal(data, &line); err != nil {
		return line, err
	}
	if again, err := marshal(line); err != nil || !bytes.Equal(again, data) {
		return line, errRespelled
	}
	return line, nil
}

type hexBytes []byte

func (b hexBytes) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, b), nil }

func (b *hexBytes) UnmarshalText(data []byte) (err error) {
	*b, err = hex.AppendDecode(nil, data)
	return err
}

// omissions are the bodies that an export leaves out.
type omissions []omission

type omission struct {
	ChainID
	Ranges [][2]int64 `json:"ranges"` // first and last sequence number, rising
}

func (o omissions) index(id ChainID) int {
	return slices.IndexFunc(o, func(chain omission) bool { return chain.ChainID == id })
}

// add must get each chain's events in order.
func (o *omissions) add(ref Ref) {
	i := o.index(ref.ChainID)
	if i < 0 {
		i, *o = len(*o), append(*o, omission{ChainID: ref.ChainID})
	}
	chain := &(*o)[i]
	if n := len(chain.Ranges); n > 0 && chain.Ranges[n-1][1] == ref.Seq-1 {
		chain.Ranges[n-1][1] = ref.Seq
	} else {
		chain.Ranges = append(chain.Ranges, [2]int64{ref.Seq, ref.Seq})
	}
}

func (o omissions) has(ref Ref) bool {
	i := o.index(ref.ChainID)
	if i < 0 {
		return false
	}
	_, found := slices.BinarySearchFunc(o[i].Ranges, ref.Seq, func(r [2]int64, seq int64) int {
		switch {
		case r[1] < seq:
			return -1
		case r[0] > seq:
			return 1
		}
		return 0
	})
	return found
}

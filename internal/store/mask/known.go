package mask

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
)

const (
	leastKnown = 12     // a shorter value may be an ordinary word
	mostKnown  = 20_000 // the latest are kept, since hooks read them all

	keySize, printSize = 32, 8
)

type fingerprint [printSize]byte

// ledger is all that is kept of the values that were masked.
type ledger struct {
	Key    []byte `json:"key"`
	Prints []byte `json:"prints"` // end to end, the oldest first
}

func (l ledger) printOf(value string) fingerprint {
	mac := hmac.New(sha256.New, l.Key)
	mac.Write([]byte(value))
	return fingerprint(mac.Sum(nil))
}

func (l ledger) set() map[fingerprint]bool {
	set := make(map[fingerprint]bool, len(l.Prints)/printSize)
	for rest := l.Prints; len(rest) >= printSize; rest = rest[printSize:] {
		set[fingerprint(rest)] = true
	}
	return set
}

// known has the random-looking values that were masked before, so that they are masked wherever they come
// again. It belongs to the process, like the rules: no path to the disk may be without it.
var known struct {
	sync.Mutex
	path  string
	fresh map[string]bool // the values that are not in the file yet

	// The file as it was last read.
	ledger
	prints  map[fingerprint]bool
	size    int64
	changed time.Time
}

// UseFile names the file that has the fingerprints. It is read only when a text has a random word, and only [Save] writes to it.
func UseFile(path string) {
	known.Lock()
	defer known.Unlock()
	if known.path != path {
		known.path, known.size, known.prints = path, 0, nil
	}
}

// parts yields what is remembered of a text: each random word, and each long run within one.
func parts(s string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start, end := range spans(s, isInPassword, leastKnown) { // a whole password, which may be half made of words: Tr0ub4dor&3xyz
			start = skip(s[:end], start, isSign)
			end = max(start, skipBack(s, end, isSign))
			if v := s[start:end]; len(v) >= leastKnown && isMadeUp(v) && !isOurID(v) && !yield(start, end) {
				return
			}
		}
		for start, end := range punctuated(s) {
			if end-start >= leastKnown && !yield(start, end) {
				return
			}
		}
		for start, end := range words(s, leastKnown) {
			word := s[start:end]
			if !looksRandom(word) && (!isHex(word) || !some(word, isLetter)) || isOurID(word) {
				continue
			}
			if !yield(start, end) {
				return
			}
			for from, to := range spans(word, isAlnum, leastKnown) {
				if to-from < len(word) && looksRandom(word[from:to]) && !yield(start+from, start+to) {
					return
				}
			}
		}
	}
}

// isMadeUp is laxer than [looksRandom], since it only says what is worth knowing again of a value that was masked.
func isMadeUp(v string) bool {
	mixed := some(v, isUpper) && some(v, isLower) && !strings.Contains(v, "/") || all(v, isAlnum) && some(v, isLetter)
	return some(v, isDigit) && turns(v)*4 >= len(v) || mixed && pronounced(v)*4 < len(v)*3
}

// learn notes the values of findings.
func learn(s string, found []Finding) {
	known.Lock()
	defer known.Unlock()
	if known.path == "" {
		return
	}
	for _, f := range found {
		secret := s[f.Start:f.End]
		if f.Kind == KindPrivate {
			secret = secret[len("<private>") : len(secret)-len("</private>")]
		}
		_, afterUser, _ := strings.Cut(head(secret, window), "/") // admin/VALUE
		for _, text := range []string{secret, afterUser} {
			for start, end := range parts(text) {
				if known.fresh == nil {
					known.fresh = map[string]bool{}
				}
				known.fresh[text[start:end]] = true
			}
		}
	}
}

// seenBefore finds the values that are known.
func seenBefore(s string) (found []Finding) {
	known.Lock()
	defer known.Unlock()
	loaded := false
	for start, end := range parts(s) {
		if !loaded {
			load()
			loaded = true
		}
		if known.fresh[s[start:end]] || len(known.prints) > 0 && known.prints[known.printOf(s[start:end])] {
			found = append(found, withSigns(s, Finding{start, end, "secret that was masked before"}))
		}
	}
	return found
}

// load reads the file again if it has changed. Without the file, only the rules mask.
func load() {
	info, err := os.Stat(known.path)
	if err != nil || info.Size() == known.size && info.ModTime().Equal(known.changed) {
		return
	}
	known.ledger, _, _ = disk.Side[ledger]{known.path}.Read()
	known.prints, known.size, known.changed = known.set(), info.Size(), info.ModTime()
}

// Save adds the fingerprints of what this process has masked to the file. Call it with each write, so that a command which only reads leaves nothing.
func Save() error {
	known.Lock()
	defer known.Unlock()
	if len(known.fresh) == 0 {
		return nil
	}
	err := disk.Side[ledger]{known.path}.Update(func(l *ledger) {
		if len(l.Key) != keySize || len(l.Prints)%printSize != 0 {
			*l = ledger{Key: make([]byte, keySize)}
			_, _ = rand.Read(l.Key) // it never fails
		}
		had := l.set()
		for value := range known.fresh {
			if mark := l.printOf(value); !had[mark] {
				l.Prints = append(l.Prints, mark[:]...)
			}
		}
		l.Prints = slices.Delete(l.Prints, 0, max(0, len(l.Prints)-mostKnown*printSize))
	})
	if err == nil {
		known.fresh, known.size = nil, 0
	}
	return err
}

package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRandomBytesAreGarbled(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for size, allowed := range map[int]int{16: 500, 32: 30, 64: 1, 300: 0} {
		passed := 0
		for range 10_000 {
			data := make([]byte, size)
			_, _ = random.Read(data) // it never fails
			if _, err := Decode(data); err == nil && !Garbled(data) {
				passed++
			}
		}
		if t.Logf("%d bytes: %d of 10,000 pass for text", size, passed); passed > allowed {
			t.Errorf("at most %d may", allowed)
		}
	}
}

func TestShortTextsAreNotGarbled(t *testing.T) {
	for _, s := range []string{
		"", "\xe9", "\xc7a a \xe9t\xe9\r\n", "Gr\xfc\xdfe\x1a", "\x93\x805\x94 \x96 \xbd kg\n", "\xde\xfa \xe1tt \xfea\xf0", "\xbfQu\xe9 a\xf1o?",
		"\xff\xfe\xe5\x65\x2c\x67\x9e\x8a", "\xfe\xff\x00\xe9\x00\x81", "日本語のテキスト"[:23], strings.Repeat("\x1b[1mok\x1b[0m\n", 3) + "\x81",
	} {
		if Garbled([]byte(s)) {
			t.Errorf("%q is taken for binary", s)
		}
	}
}

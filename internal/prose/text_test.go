package prose

import (
	"errors"
	"testing"
)

func TestDecodeReadsEachEncodingAlike(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":         "café €\nb",
		"mark and CRLF": BOM + "café €\r\nb",
		"CR alone":      "café €\rb",
		"UTF-16 LE":     "\xff\xfec\x00a\x00f\x00\xe9\x00 \x00\xac\x20\r\x00\n\x00b\x00",
		"UTF-16 BE":     "\xfe\xff\x00c\x00a\x00f\x00\xe9\x00 \x20\xac\x00\n\x00b",
	} {
		if got, err := Decode([]byte(data)); got != "café €\nb" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestDecodeGuessesNoEncoding(t *testing.T) {
	for name, data := range map[string]string{
		"a picture":             "\x89PNG\r\n\x1a\n\x00\x00\x00\r",
		"Windows-1250":          "Za\xbf\xf3\xb3\xe6 g\xea\x9cl\xb9",
		"Windows-1252":          "caf\xe9",
		"a stray byte and mark": BOM + "café \x80",
		"UTF-16 with no mark":   "c\x00a\x00f\x00e\x00",
		"UTF-32":                "\xff\xfe\x00\x00c\x00\x00\x00",
	} {
		if got, err := Decode([]byte(data)); !errors.Is(err, ErrNotText) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestCutsFallBetweenCharacters(t *testing.T) {
	if head, tail := Head("aé😀", 5), Tail("aé😀", 5); head != "aé" || tail != "😀" {
		t.Errorf("head %q, tail %q", head, tail)
	}
	if n := Units("aé😀"); n != 4 {
		t.Errorf("%d units", n)
	}
}

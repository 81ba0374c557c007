package prose

import (
	"errors"
	"testing"
)

func TestDecodeReadsEachEncodingAlike(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":           "café €\nb",
		"mark and CRLF":   BOM + "café €\r\nb",
		"Windows-1252":    "caf\xe9 \x80\rb",
		"one stray byte":  "café \x80\nb",
		"UTF-16 LE":       "\xff\xfec\x00a\x00f\x00\xe9\x00 \x00\xac\x20\r\x00\n\x00b\x00",
		"UTF-16 BE":       "\xfe\xff\x00c\x00a\x00f\x00\xe9\x00 \x20\xac\x00\n\x00b",
		"UTF-16 unmarked": "c\x00a\x00f\x00\xe9\x00 \x00\xac\x20\n\x00b\x00",
	} {
		if got, err := Decode([]byte(data)); got != "café €\nb" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	if _, err := Decode([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\r")); !errors.Is(err, ErrBinary) {
		t.Errorf("a picture gave %v", err)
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

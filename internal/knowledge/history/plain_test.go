package history

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/testkit/saved"
)

func TestTimesInOtherSpellings(t *testing.T) {
	want := time.Date(2023, 5, 8, 13, 56, 0, 0, time.UTC)
	for _, s := range []string{
		"2023-05-08T13:56:00Z", "2023-05-08 13:56:00", "2023-05-08t13:56:00.000z", "2023/05/08 13:56", "2023-05-08 15:56:00 +0200",
		"2023-05-08 13:56:00 UTC", "Mon, 08 May 2023 13:56:00 GMT", "1683554160", "1683554160000", "20230508T135600Z",
	} {
		if got, err := parseTime(s); err != nil || !got.Equal(want) {
			t.Errorf("%s reads as %v, %v", s, got, err)
		}
	}
	if got, err := parseTime("05/08/2023"); err == nil {
		t.Errorf("May or August was guessed: %v", got)
	}
}

func FuzzAPlainTurnIsReadAsItWasWritten(f *testing.F) {
	f.Add("1", "Reviewer", "café 🙂\n\"two\"\u2028", int64(1683554160))
	f.Add(`a\b`, " user ", "", int64(0))
	path := filepath.Join(f.TempDir(), "chat.jsonl")
	f.Fuzz(func(t *testing.T, id, speaker, said string, unix int64) {
		when := time.Unix(unix%(1<<33), 0).UTC()
		line, err := json.Marshal(map[string]any{"id": id, "speaker": speaker, "text": said, "time": when})
		if err != nil || !utf8.ValidString(id+" "+speaker+" "+said) {
			return
		}
		for name, content := range saved.Ways(string(line) + "\n") {
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
			turns := 0
			for line, err := range lines(path, nil) {
				if err != nil {
					t.Fatal(err)
				}
				m, err := readPlain(line.Data)
				if turns++; err != nil || m.Text != said || m.ID != strings.TrimSpace(id) || !m.Time.Equal(when) ||
					!strings.EqualFold(string(m.Role), strings.TrimSpace(speaker)) {
					t.Fatalf("with %s it reads %+v, %v", name, m, err)
				}
			}
			if turns != 1 {
				t.Fatalf("with %s it has %d turns", name, turns)
			}
		}
	})
}

package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// never stands for a stdin that stays open: a read of it is a hook that hangs.
type never struct{ t *testing.T }

func (n never) Read([]byte) (int, error) {
	n.t.Error("it waits for more after a whole object")
	return 0, io.EOF
}

func read(r io.Reader) ([]byte, error) {
	return readPayload(r, func([]byte) {}, func([]byte) bool { return true })
}

func TestAPayloadOverTheLimitIsRefusedWithItsFirstFields(t *testing.T) {
	got, err := read(strings.NewReader(`{"session_id":"s","prompt":"` + strings.Repeat("x", payloadLimit) + `"}`))
	if !errors.Is(err, errTooLarge) || string(salvage(got)) != `{"session_id":"s"}` {
		t.Errorf("got %.40q, %v", got, err)
	}
}

func FuzzAPayloadEndsWhereItsJSONDoes(f *testing.F) {
	for _, seed := range []string{`{}`, ` {"a":"}\"\\","b":[{},"]"]} {"next":1}`, `{"a":1,"b":{"c":"x,`, `{"a":"\u007d"}`, "[[", `}`, ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		got, err := read(strings.NewReader(input))
		if slow, slowErr := read(iotest.OneByteReader(strings.NewReader(input))); !bytes.Equal(slow, got) || (slowErr == nil) != (err == nil) {
			t.Fatalf("at once it reads %q, %v, and byte by byte %q, %v", got, err, slow, slowErr)
		}
		var want json.RawMessage
		if json.NewDecoder(strings.NewReader(input)).Decode(&want) != nil || want[0] != '{' {
			return
		}
		if got, err := read(io.MultiReader(strings.NewReader("\ufeff"+input), never{t})); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got %q, %v, want %q", got, err, want)
		}
		if saved := salvage(want[:len(want)-1]); len(saved) > 1 && !json.Valid(saved) {
			t.Fatalf("cut off, it is salvaged as %q", saved)
		}
	})
}

func TestAShortenedPayloadIsValidAndKeepsThePathsOfAPatch(t *testing.T) {
	encode := func(s string) string {
		data, _ := json.Marshal(s)
		return string(data)
	}
	for _, filler := range []string{"+a line\n", `\`, "\"\x01é\\", "***  "} {
		for shift := range 3 {
			body := strings.Repeat(filler, 3*endKept/len(filler)) + "\n"
			patch := strings.Repeat(" ", shift) + body + `*** Add File: web\new.js` + "\n" + body
			var got, inner string
			short := shorten([]byte(encode(patch)))
			if err := json.Unmarshal(short, &got); err != nil || len(got) > 3*endKept || !strings.Contains(got, "\n*** Add File: web\\new.js\n") {
				t.Fatalf("%q, %d: %d bytes, %v", filler, shift, len(got), err)
			}
			if err := json.Unmarshal(shorten([]byte(encode(encode(patch)))), &got); err != nil || json.Unmarshal([]byte(got), &inner) != nil {
				t.Fatalf("%q, %d, encoded twice: %v", filler, shift, err)
			}
		}
	}
}

package record

import (
	"bytes"
	"crypto/ed25519"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/holdfast/holdfast/internal/store/jsonl"
)

func exported(t testing.TB, s *Store, keep func(Event) bool) string {
	t.Helper()
	var out strings.Builder
	must(t, s.Export(&out, keep))
	return out.String()
}

func checked(t testing.TB, file string) FileReport {
	t.Helper()
	report, err := VerifyFile(strings.NewReader(file), Expected{})
	must(t, err)
	return report
}

// failsAs requires that the first problem has this fault and line.
func failsAs(t testing.TB, file string, fault Fault, line int) {
	t.Helper()
	report := checked(t, file)
	if report.OK || report.Problems[0].Fault != fault || report.Problems[0].Line != line {
		t.Fatalf("want %s on line %d, got %v in:\n%.3000s", fault, line, report.Problems, file)
	}
}

func linesOf(file string) []string { return slices.Collect(strings.Lines(file)) }

func purgeEvent(t testing.TB, s *Store, e Event) {
	t.Helper()
	add(t, s, Draft{Chain: e.Chain, Kind: KindPurge, Author: User, Subject: RecordSubject, Body: purge{Events: []string{e.ID()}}})
	must(t, s.Write(Durable, func(tx *Tx) error {
		if _, err := tx.erase(e.Ref); err != nil {
			return err
		}
		return tx.RebuildViews()
	}))
}

// resigned signs edited lines as one who holds a key could.
func resigned(t testing.TB, lines []string, change func(*endLine)) string {
	events := strings.Join(lines[:len(lines)-1], "")
	end, err := parseLine[endLine]([]byte(strings.TrimSpace(lines[len(lines)-1])))
	must(t, err)
	change(&end)
	end.sign(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	var out strings.Builder
	must(t, writeLine(&out, end))
	return events + out.String()
}

func TestEmptyRecordExportsWithoutCreatingAStore(t *testing.T) {
	s := newStore(t)
	first := exported(t, s, nil)
	if _, err := os.Stat(s.Dir); err == nil || !checked(t, first).OK || exported(t, s, nil) != first {
		t.Fatal(first)
	}
	if e := write(t, s, "a", "text"); e.Origin != checked(t, first).Signer {
		t.Fatal("the key that signed is not the origin that writes")
	}
}

func TestBodiesLeftOutNeedTheSignedEnd(t *testing.T) {
	s := newStore(t)
	for _, subject := range []string{"a", "a", "b", "a"} {
		write(t, s, subject, "about "+subject)
	}
	purgeEvent(t, s, write(t, s, "c", "purged"))
	file := exported(t, s, func(e Event) bool { return e.Subject == "b" })
	if report := checked(t, file); !report.OK || report.LeftOut != 3 ||
		strings.Contains(file, "about a") || !strings.Contains(file, `[[1,2],[4,4]]`) {
		t.Fatal(report, file)
	}
	failsAs(t, resigned(t, linesOf(file), func(end *endLine) { end.Omitted[0].Ranges[0][1] = 1 }), Missing, 2)
}

func TestExportOfALostKeyStartsAnOriginAndKeepsTheHead(t *testing.T) {
	s := newStore(t)
	e := write(t, s, "a", "text")
	must(t, os.RemoveAll(s.KeyDir))
	if report := checked(t, exported(t, s, nil)); !report.OK || report.Signer == e.Origin {
		t.Fatal(report)
	}
	must(t, s.Close())
	must(t, os.RemoveAll(s.Dir))
	var out bytes.Buffer
	if err := s.Export(&out, nil); err == nil || out.Len() > 0 {
		t.Fatal("a deleted store was signed")
	}
}

func inUTF16(s string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestExportReadsAsWindowsSavesIt(t *testing.T) {
	s := newStore(t)
	write(t, s, "a", strings.Repeat("é 日本 🙂\n", 9000))
	file := exported(t, s, nil)
	crlf := "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n\r\n")
	for i, saved := range []string{
		crlf, strings.TrimSpace(file), inUTF16(crlf, binary.LittleEndian), inUTF16(crlf, binary.BigEndian),
	} {
		if report, err := VerifyFile(iotest.HalfReader(strings.NewReader(saved)), Expected{}); err != nil || !report.OK {
			t.Error(i, report, err)
		}
	}
	wide := inUTF16("\ufeff"+file, binary.LittleEndian)
	failsAs(t, wide[:strings.Index(wide, inUTF16("🙂", binary.LittleEndian))+3], Cut, 1)
}

func TestFilesThatCannotBeReadSayWhy(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{"", "empty"},
		{"# Notes\n", "not an export"},
		{"{\n  \"n\": 1\n}\n", "not an export"},
		{`{"type":"user","seq":1}` + "\n", "not an export"},
		{"SQLite format 3\x00\x10", "not an export"},
		{`{"new":"event"}` + "\n" + `{"holdfast_export":2,"head":[]}`, "upgrade holdfast"},
		{`{"n":1,"origin":"a"}` + "\r{}\r", "carriage return"},
		{`{"holdfast_export":"1"}`, "end line cannot be read"},
		{strings.Repeat("x", jsonl.MaxLine+1), "64 MiB"},
	} {
		if report := checked(t, c.file); report.OK || len(report.Problems) != 1 || !strings.Contains(report.Problems[0].Detail, c.want) {
			t.Errorf("%.40q: %v", c.file, report.Problems)
		}
	}
}

func TestExportReportsAFailedWrite(t *testing.T) {
	_, closed := io.Pipe()
	must(t, closed.Close())
	if newStore(t).Export(closed, nil) == nil {
		t.Fatal("no error")
	}
}

// The vector has two origins, both chains, a purge and a body left out.
func TestReleasedFormatStillVerifies(t *testing.T) {
	file, err := os.ReadFile("testdata/export-1.jsonl")
	must(t, err)
	if report := checked(t, string(file)); !report.OK || report.LeftOut == 0 {
		t.Fatal(report)
	}
}

// Whatever verifies must be, line for line, what was signed.
func FuzzExport(f *testing.F) {
	vector, err := os.ReadFile("testdata/export-1.jsonl")
	must(f, err)
	f.Add(vector)
	f.Add([]byte(inUTF16(string(vector), binary.BigEndian)))
	for line := range bytes.Lines(vector) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var again bytes.Buffer
		var n int64
		report, err := readExport(bytes.NewReader(data), Expected{}, func(s Sealed) {
			n++
			must(t, writeLine(&again, lineOf(n, s)))
			_, err := masked(s.Body)
			must(t, err)
		})
		if err != nil || report.OK != (len(report.Problems) == 0) {
			t.Fatal(report, err)
		}
		if report.OK && again.String() != strings.Join(linesOf(string(vector))[:strings.Count(string(vector), "\n")-1], "") {
			t.Fatalf("%q verifies", data)
		}
	})
}

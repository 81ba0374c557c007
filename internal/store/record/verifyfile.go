package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash"
	"io"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// Expected is what a reader knows of an export from elsewhere. An empty field asks nothing.
type Expected struct {
	Head string // the start of a head that the record must have passed through
	Key  string // the signer's origin or public key, in hexadecimal
}

// FileReport is the outcome of verifying an export.
type FileReport struct {
	Report
	Key     string `json:"key"`      // the public key; empty without a valid signature
	Signer  string `json:"signer"`   // that key's origin
	LeftOut int64  `json:"left_out"` // bodies, not counting the purged
}

// VerifyFile checks an export as it streams by, with no store. Damage is a
// finding; the error is that of r.
func VerifyFile(r io.Reader, want Expected) (FileReport, error) {
	return readExport(r, want, func(Sealed) {})
}

// readExport verifies an export, and calls visit for each event up to the first
// problem. Those events count only if the report is OK.
func readExport(r io.Reader, want Expected, visit func(Sealed)) (FileReport, error) {
	f := &fileChecker{checker: newChecker(want.Head), lines: sha256.New(), visit: visit}
	for line, err := range jsonl.UntilTooLong(prose.AsUTF8(r)) {
		if err != nil {
			return FileReport{}, err
		}
		if !f.addLine(line) {
			break
		}
	}
	return f.finishFile(strings.ToLower(want.Key)), nil
}

// fileChecker adds what only a file has to the checker: lines, their order and the signed end.
type fileChecker struct {
	*checker
	visit func(Sealed)
	lines hash.Hash
	n     int64 // of the last event line
	end   *endLine
	ours  bool // some line looks like one of an export
	stub  bool // the only line is too short to tell
	torn  bool // the last line stops short, which is an edit only if another follows
}

// addLine reports whether there is a point in reading on.
func (f *fileChecker) addLine(line jsonl.Line) bool {
	if f.torn {
		f.torn = false
		f.fail(Edited, "", "the line stops short")
	}
	f.line = line.Number
	switch version := versionOf(line.Data); {
	case f.end != nil:
		f.fail(Edited, "", "there is more after the signed end")
		return false
	case line.TooLong:
		f.ours = true
		f.fail(Unreadable, "", "the line is over the limit of %d MiB, which no export's is", jsonl.MaxLine>>20)
		return false
	case version > exportVersion:
		f.ours, f.report.Problems = true, nil
		f.fail(Unreadable, "", "the export has format %d, and this holdfast reads up to %d; upgrade holdfast", version, exportVersion)
		return false
	case bytes.HasPrefix(line.Data, []byte(firstStart)) && bytes.Contains(line.Data, []byte("}\r{")):
		f.ours = true
		f.fail(Unreadable, "", "its lines end in a carriage return alone; save it with line feeds")
		return false
	case version > 0, bytes.HasPrefix(line.Data, []byte(endStart)) && !stopsShort(line.Data):
		f.addEnd(line.Data)
	default:
		f.addEvent(line.Data)
	}
	return len(f.report.Problems) < problemLimit
}

// How an export's first and last lines start, for telling a damaged export from another file.
const (
	firstStart = `{"n":1,"origin":"`
	endStart   = `{"holdfast_export":`
)

// stopsShort holds for the start of a JSON value, also one that ends inside a character.
func stopsShort(data []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(struct{})), io.ErrUnexpectedEOF)
}

// versionOf gives the format of an end line, and 0 for any other line.
func versionOf(data []byte) int {
	var line struct {
		Version int `json:"holdfast_export"`
	}
	if !bytes.Contains(data, []byte(`"holdfast_export"`)) || json.Unmarshal(data, &line) != nil {
		return 0
	}
	return line.Version
}

func (f *fileChecker) addEvent(data []byte) {
	f.n++
	line, err := parseLine[eventLine](data)
	if err != nil && (!errors.Is(err, errRespelled) || line.Hash == Hash{}) {
		f.addUnreadable(data, err)
		return
	}
	s, known := line.sealed(), len(f.report.Problems)
	switch f.add(s); {
	case len(f.report.Problems) > known:
	case err != nil:
		f.fail(Edited, s.ID(), "%v", err)
	case line.N != f.n:
		f.fail(Missing, s.ID(), "it is number %d of the export, where %d is due: a line was dropped or moved", line.N, f.n)
	}
	f.ours, f.n = true, line.N
	f.lines.Write(data)
	f.lines.Write([]byte{'\n'})
	if len(f.report.Problems) == 0 {
		f.visit(s)
	}
}

func (f *fileChecker) addUnreadable(data []byte, cause error) {
	f.stub = false
	for _, start := range [][]byte{[]byte(firstStart), []byte(endStart)} {
		f.ours = f.ours || bytes.HasPrefix(data, start)
		f.stub = f.stub || f.n == 1 && bytes.HasPrefix(start, data)
	}
	var ref Ref
	_ = json.Unmarshal(data, &ref) // only to name the event, if that much can be read
	switch {
	case stopsShort(data):
		f.torn = true
	case ref.Seq > 0:
		f.fail(Edited, ref.ID(), "its line cannot be read: %v", cause)
	default:
		f.fail(Edited, "", "the line is not an event: %v", cause)
	}
}

func (f *fileChecker) addEnd(data []byte) {
	end, err := parseLine[endLine](data)
	f.ours, f.end, f.omitted = true, &end, end.Omitted
	switch {
	case err != nil:
		f.fail(Edited, "", "the end line cannot be read: %v", err)
		end.Signature = nil
	case !end.signed():
		f.fail(Edited, "", "the signature does not match the end line")
	default:
		f.expectTips(end.Tips)
	}
}

func (f *fileChecker) finishFile(wantedKey string) (report FileReport) {
	switch {
	case f.line == 0:
		f.fail(Cut, "", "the file is empty")
	case !f.ours && !f.stub:
		f.line, f.report.Problems = 0, nil
		f.fail(Unreadable, "", "this is not an export: `holdfast export` writes JSON Lines, one event a line")
	case f.torn:
		f.fail(Cut, "", "the file stops in the middle of this line, so its signed end is gone")
	case len(f.report.Problems) == problemLimit: // the rest was not read
	case f.end == nil && !slices.ContainsFunc(f.report.Problems, func(p Problem) bool { return p.Fault == Unreadable }):
		f.fail(Cut, "", "the file stops after this line, with no signed end")
	}
	if f.end == nil {
		f.bodiless = nil // their reasons may be in what is gone
	}
	report.Report = f.finish()
	report.LeftOut = f.leftOut
	if f.end != nil && f.end.signed() {
		report.Key, report.Signer = hex.EncodeToString(f.end.Key), f.end.Origin
		// Any damage changes these too, and is better named by what found it.
		if report.OK && (f.end.Lines != Hash(f.lines.Sum(nil)) || f.end.Head != report.Head || f.end.Events != report.Events) {
			f.fail(Edited, "", "the lines are not those that were signed, or not in that order")
		}
		if wantedKey != "" && wantedKey != report.Key && wantedKey != report.Signer {
			f.fail(WrongKey, "", "it is signed by %s, not by %s", report.Signer, wantedKey)
		}
	}
	report.Problems, report.OK = f.report.Problems, len(f.report.Problems) == 0
	if report.OK && wantedKey == "" {
		report.Notes = append(report.Notes, "Anyone can rewrite a record and sign it with another key; "+
			"against that, get the signer's key from elsewhere and pass it to --key.")
	}
	if report.OK {
		report.Notes = append(report.Notes, "It cannot detect a later export, or a rewrite by whoever holds the key; "+
			"against that, pass a head that you noted to --head.")
	}
	return report
}

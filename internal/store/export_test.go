package store_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

type exportVerdict struct {
	OK                bool
	Events            int
	Head, Key, Signer string
	Problems          []struct {
		Kind, Event string
		Line        int
	}
}

// withExport makes a record on both chains, and returns the path of its export.
func withExport(t *testing.T) (*testkit.Project, string) {
	p := withEntries(t, 2)
	p.Say("s", "Never use ORMs.", "Rename \"naïve\" <b> to 日本")
	file := filepath.Join(p.Base, "record.jsonl")
	p.Write(file, p.OK("export"))
	return p, file
}

func TestExportVerifiesAnywhereAndCreatesNothing(t *testing.T) {
	p, file := withExport(t)
	testkit.Contains(t, p.Read(file), "Never use ORMs.", "<b> to 日本")
	testkit.Equal(t, "export --json", p.OK("export", "--json"), p.Read(file))

	stranger := testkit.NewFolder(t)
	v := testkit.JSON[exportVerdict](stranger, "verify", file)
	testkit.Equal(t, "head", v.Head, p.Status().Head)
	testkit.Equal(t, "events", v.Events, p.Status().Events)
	testkit.Equal(t, "the signer wrote it", origins(p)[v.Signer], true)
	testkit.Contains(t, stranger.Run(p.Read(file), "verify", "-").Stdout, "verifies", v.Signer, v.Key, "another key")
	stranger.OK("verify", file, "--key", v.Signer, "--head", v.Head[:8])
	stranger.OK("verify", file, "--key", strings.ToUpper(v.Key))
	testkit.Equal(t, "problems", stranger.FailedVerify(file, "--key", "0123456789abcdef"), "key")
	testkit.Equal(t, "problems", stranger.FailedVerify(file, "--head", "01234567"), "cut")
	for _, args := range [][]string{{file, "--key", "zz"}, {file, "--key="}, {file, "--accept-head"}, {"--key", v.Key}, {file, file}} {
		stranger.Exits(2, append([]string{"verify"}, args...)...)
	}
	testkit.Contains(t, stranger.Exits(1, "verify", "absent.jsonl").Stderr, "absent.jsonl")
	testkit.Contains(t, stranger.Exits(1, "verify", ".").Stderr, "folder")
	testkit.Equal(t, "files created", len(stranger.FilesWith("")), 0)
}

func TestEditedExportNamesTheEventAndIsNotImported(t *testing.T) {
	p, file := withExport(t)
	before, after, _ := strings.Cut(p.Read(file), "value 2")
	line := strings.Count(before, "\n") + 1
	p.Write(file, before+"value 9"+after)
	problem := testkit.Decode[exportVerdict](t, p.Exits(1, "verify", file, "--json").Stdout).Problems[0]
	_, place, _ := strings.Cut(problem.Event, "-")
	testkit.Equal(t, "problem", fmt.Sprintf("%s %s %d", problem.Kind, place, problem.Line), fmt.Sprint("edited s2 ", line))

	other := testkit.New(t)
	testkit.Contains(t, other.Exits(1, "import", file).Stderr, "nothing was imported", fmt.Sprint(problem.Event, ", line ", line))
	testkit.Equal(t, "events", other.Status().Events, 0)
}

func TestImportRestoresOnceAndThenAddsOnlyWhatIsNew(t *testing.T) {
	p, file := withExport(t)
	other := testkit.New(t)
	testkit.Contains(t, other.With("CLAUDECODE=1").Exits(1, "import", file).Stderr, "terminal of your own")
	other.Exits(1, "import", file, "--key", "0123456789abcdef")
	added := func() int { return testkit.JSON[struct{ Added int }](other, "import", file).Added }
	testkit.Equal(t, "added", added(), p.Status().Events)
	testkit.Equal(t, "added again", added(), 0)
	testkit.Equal(t, "head", other.Status().Head, p.Status().Head)
	testkit.Equal(t, "brief", other.OK("resume", "--session", "s"), p.OK("resume", "--session", "s"))
	other.OK("verify")
	testkit.Contains(t, p.Run(other.OK("export"), "import", "-").Stdout, "Nothing new")

	p.OK("remember", "later", "one more")
	p.Write(file, p.OK("export"))
	later := p.Status().Events - other.Status().Events
	testkit.Equal(t, "added later", added(), later)
	other.OK("remember", "own", "written here")
	other.OK("verify")
}

func TestBackupMakesADeletedStoreVerifyAgain(t *testing.T) {
	p, file := withExport(t)
	p.Must(os.RemoveAll(p.Status().Store))
	refusal := p.Exits(1, "export")
	testkit.Contains(t, refusal.Stderr, "not signed", "cut")
	testkit.Equal(t, "output", refusal.Stdout, "")
	p.OK("import", file)
	p.OK("remember", "later", "on the same chain")
	p.OK("verify")
	testkit.Equal(t, "origins", len(origins(p)), 1)
}

func TestExportSaysWhenNoKeyCanBeKept(t *testing.T) {
	p, _ := withExport(t)
	p.Write("blocked", "")
	testkit.Contains(t, p.With("XDG_STATE_HOME="+p.Path("blocked")).Exits(1, "export").Stderr, "none can be kept")
}

// This verifier uses only what docs/record.md says.
func TestExportIsAsDocumented(t *testing.T) {
	p, file := withExport(t)
	unhex := func(s string) []byte {
		data, err := hex.DecodeString(s)
		p.Must(err)
		return data
	}
	sum := func(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }
	type event struct {
		N, Seq, Time                                                         int64
		Origin, Chain, Kind, Author, Subject, Digest, Prev, Hash, Salt, Body string
	}
	tip := func(e event) string { return fmt.Sprintf("%s %s %d %s\n", e.Origin, e.Chain, e.Seq, e.Hash) }

	lines := slices.Collect(strings.Lines(p.Read(file)))
	events, last := lines[:len(lines)-1], strings.TrimSpace(lines[len(lines)-1])
	chains := map[string]event{}
	for i, line := range events {
		e := testkit.Decode[event](t, line)
		before, found := chains[e.Origin+" "+e.Chain]
		if !found {
			before.Hash = strings.Repeat("0", 64)
		}
		testkit.Equal(t, "place", fmt.Sprint(e.N, e.Seq, e.Prev, e.Time > before.Time), fmt.Sprint(i+1, before.Seq+1, before.Hash, true))
		testkit.Equal(t, "digest", e.Digest, sum(string(unhex(e.Salt))+e.Body))
		testkit.Equal(t, "hash", e.Hash, sum(fmt.Sprintf("holdfast event 1\n%s\n%s\n%d\n%d\n%s\n%s\n%s\n%s\n%s\n",
			e.Origin, e.Chain, e.Seq, e.Time, e.Kind, e.Author, e.Subject, e.Digest, e.Prev)))
		chains[e.Origin+" "+e.Chain] = e
	}
	end := testkit.Decode[struct {
		Version                             int `json:"holdfast_export"`
		Events                              int
		Tips                                []event
		Head, Lines, Key, Origin, Signature string
	}](t, last)
	head := "holdfast head 1\n"
	testkit.Equal(t, "tips", len(end.Tips), len(chains))
	for i, name := range slices.Sorted(maps.Keys(chains)) {
		testkit.Equal(t, "tip", tip(end.Tips[i]), tip(chains[name]))
		head += tip(chains[name])
	}
	testkit.Equal(t, "version and count", [2]int{end.Version, end.Events}, [2]int{1, len(events)})
	testkit.Equal(t, "head", end.Head, sum(head))
	testkit.Equal(t, "lines", end.Lines, sum(strings.Join(events, "")))
	testkit.Equal(t, "origin", end.Origin, sum(string(unhex(end.Key)))[:16])
	signed := strings.Replace(last, `,"signature":"`+end.Signature+`"`, "", 1)
	testkit.Equal(t, "signature", ed25519.Verify(unhex(end.Key), []byte(signed), unhex(end.Signature)), true)
}

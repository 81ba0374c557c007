package store_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// withExport makes a record on both chains, and returns the path of its export.
func withExport(t *testing.T) (*testkit.Project, string) {
	p := withEntries(t, 2)
	p.Say("s", "Never use ORMs.", "Rename \"naïve\" <b> to 日本")
	file := filepath.Join(p.Base, "record.jsonl")
	p.Write(file, p.OK("export"))
	return p, file
}

// This verifier uses only what docs/record.md says.
func TestExportIsAsDocumented(t *testing.T) {
	t.Parallel()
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
	p.OK("verify", file, "--key", strings.ToUpper(end.Key))
	signed := strings.Replace(last, `,"signature":"`+end.Signature+`"`, "", 1)
	testkit.Equal(t, "signature", ed25519.Verify(unhex(end.Key), []byte(signed), unhex(end.Signature)), true)
}

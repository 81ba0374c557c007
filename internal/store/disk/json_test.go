package disk_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/store/disk"
)

func FuzzAddingThenDeletingGivesTheOriginal(f *testing.F) {
	for _, seed := range []string{
		`{}`, "{ }\n", "{\n}", `{"a":1}`, `{ "a": 1, }`, "\xef\xbb\xbf{\r\n\t\"a\": 1\r\n}\r\n", "{} // end",
		"{\n  \"a\": 1 // why  \n\n}", "{ // nothing\n}", "{/**/}", "{\"a\":1 /* x */ , /* y */ }",
		`{"x":{}}`, `{"x":{"list":[]}}`, "{\"x\":{\"list\":[\n]}}", "{\n\"x\":{\"list\":[1,2]}}", `{"x":1,"x":{}}`,
		"{\n \"x\": {\n  \"list\": [\n   1, // one\n  ],\n },\n}", "{\"a\":1\r\n,\"b\":2 //\r\r\n}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, original string) {
		list, member := disk.Path{"x", "list"}, disk.Path{"y", "member"}
		doc, err := disk.ParseJSON([]byte(original))
		if err != nil {
			return
		}
		doc.Expect(list[:1], disk.Object)
		doc.Expect(list, disk.Array)
		doc.Expect(member[:1], disk.Object)
		if doc.Err() != nil || doc.Has(member) {
			return
		}
		n := len(doc.Children(list))
		doc.Append(list, map[string]any{"k": []int{1, 2}})
		doc.Append(list, "second")
		doc.Set(member, true)
		edited, err := doc.Bytes()
		if err != nil || json.Valid([]byte(original)) && !json.Valid(edited) {
			t.Fatalf("%q became %q: %v", original, edited, err)
		}
		later, err := disk.ParseJSON(edited)
		if err != nil || !later.Equal(list.Index(n+1), "second") || !later.Equal(member, true) {
			t.Fatalf("the values are not in %q: %v", edited, err)
		}
		later.Emptied = doc.Emptied
		later.Delete(member)
		later.Delete(list.Index(n + 1))
		later.Delete(list.Index(n))
		if back, err := later.Bytes(); err != nil || string(back) != original {
			t.Fatalf("%q became %q and then %q: %v", original, edited, back, err)
		}
	})
}

func TestDeleteKeepsTheNeighbours(t *testing.T) {
	for _, c := range []struct{ before, want string }{
		{"{\n  \"x\": 1,\n  \"b\": 2\n}", "{\n  \"b\": 2\n}"},
		{`{"a":1,"x":1,"b":2}`, `{"a":1,"b":2}`},
		{"{\"a\":1, // why\n\"x\":1}", "{\"a\":1 // why\n}"},
		{"{ // why\n\"x\":1,\"b\":2}", "{ // why\n\"b\":2}"},
		{"{\"a\":1,\n\"x\":1 /* mine */\n}", "{\"a\":1 /* mine */\n}"},
	} {
		doc, _ := disk.ParseJSON([]byte(c.before))
		doc.Delete(disk.Path{"x"})
		if got, err := doc.Bytes(); err != nil || string(got) != c.want {
			t.Errorf("%q became %q, want %q: %v", c.before, got, c.want, err)
		}
	}
}

func TestASyntaxErrorNamesTheLineAndQuotesNothing(t *testing.T) {
	_, err := disk.ParseJSON([]byte("{\n\"token\": hunter2\n}"))
	if err == nil || !strings.Contains(err.Error(), "line 2") || strings.Contains(err.Error(), "hunter2") {
		t.Fatalf("got %v", err)
	}
}

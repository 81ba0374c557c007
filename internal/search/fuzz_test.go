package search_test

import (
	"slices"
	"testing"

	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// No query is an error in SQLite, and any text with a word in it finds the entry that it is.
func FuzzATextFindsItself(f *testing.F) {
	for _, seed := range []string{
		"config.yaml", "don't", "C#", "std::vec", "缓存", `"a" OR (b* NEAR c:d ^e`, "the", "\xff\x00", "İstanbul ǅ ß", "e\u0301 ไทย", "in May 2024", "?!",
	} {
		f.Add(seed)
	}
	f.Setenv("HOLDFAST_DIR", f.TempDir())
	f.Setenv("XDG_STATE_HOME", f.TempDir())
	f.Setenv("XDG_CONFIG_HOME", f.TempDir())
	f.Setenv("HOME", f.TempDir())
	p, err := hook.OpenProject(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = p.Record.Close() })
	f.Fuzz(func(t *testing.T, query string) {
		saved, refused := memory.Remember(p, memory.Caller{Author: record.User}, memory.Write{Key: "k", Value: query})
		hits, err := search.Find(p, search.Request{Query: query, Limit: 5})
		if err != nil {
			t.Fatal(err)
		}
		if refused == nil && saved.Entry.Value == query && len(prose.Terms(query)) > 0 &&
			!slices.ContainsFunc(hits, func(h search.Hit) bool { return h.ID == saved.Entry.ID }) {
			t.Fatalf("%q, with the terms %q, finds %+v", query, prose.Terms(query), hits)
		}
	})
}

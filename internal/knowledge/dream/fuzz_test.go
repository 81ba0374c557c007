package dream

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/testkit/saved"
)

func addMemorySeeds(f *testing.F) {
	for _, seed := range []string{
		"# Memory\n\n- [Keys](note.md) — never print them  \n1. Ask first.\n```\ncode\n```\n",
		"---\ndescription: \"a rule on keys\"\n---\nNever run:\n- `env`\n  - nested\n\n**Why:** it leaks.\nUse:\n```\nx\ny\n```",
		"---\ndescription: only the front matter has words\n---",
		"Use:\n```",
		"## Never\n- push,\n  ever\n- Do not:\n  - drop it\n\nA. Avoid\n---\n- b\n",
		"-\u00a0Never\u00a0push.\n\x1b[1m- café\x1b[0m\n",
	} {
		f.Add(seed)
	}
}

// notesOf reads one text as both the index and a topic.
func notesOf(t *testing.T, dir, content string) (read string, lines []candidate.Line) {
	for _, name := range []string{indexName, "note.md"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	notes, warnings := readMemory(dir)
	for _, n := range notes {
		read, lines = read+fmt.Sprintf("%q %q %v\n", n.Text, n.about, n.Lines), append(lines, n.Lines...)
	}
	return read + strings.Join(warnings, "\n"), lines
}

func FuzzMemoryReadsTheSameHoweverItIsSaved(f *testing.F) {
	addMemorySeeds(f)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\r\x00\ufeff") {
			return
		}
		want, _ := notesOf(t, dir, content)
		for name, file := range saved.Ways(content) {
			if got, _ := notesOf(t, dir, file); got != want {
				t.Fatalf("with %s:\n%s\nwant:\n%s", name, got, want)
			}
		}
	})
}

func FuzzATagChangesNothingElseAndComesOff(f *testing.F) {
	addMemorySeeds(f)
	f.Add(prose.BOM + "- caf\xe9 \t\r\n\r\n- two")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		if strings.Contains(content, tag) {
			return
		}
		_, lines := notesOf(t, dir, content)
		tagged := func(wanted []candidate.Line) string {
			path := filepath.Join(dir, indexName)
			err := tagIndex(path, wanted)
			data, readErr := os.ReadFile(path)
			if err != nil || readErr != nil {
				t.Fatal(err, readErr)
			}
			return string(data)
		}
		before, _ := readMemory(dir)
		once := tagged(lines)
		if after, _ := readMemory(dir); !reflect.DeepEqual(after, before) {
			t.Fatalf("%q has other notes than before its tags", once)
		}
		if twice, off := tagged(lines), tagged(nil); twice != once || off != content || strings.ReplaceAll(once, tag, "") != content {
			t.Fatalf("tagged %q, again %q, untagged %q", once, twice, off)
		}
	})
}

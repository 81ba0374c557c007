package userfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/userfile"
)

func TestAnEditMadeMeanwhileIsNotLost(t *testing.T) {
	dir := t.TempDir()
	var changes []userfile.Change
	for _, name := range []string{"first", "second"} {
		file, err := userfile.Read(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		changes = append(changes, userfile.Change{File: file, After: []byte("ours")})
	}
	if err := os.WriteFile(changes[1].Path, []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := userfile.Commit(changes)
	data, _ := os.ReadFile(changes[1].Path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, userfile.ErrChanged) || string(data) != "theirs" || len(entries) != 1 {
		t.Fatalf("got %v, %q and the files %v", err, data, entries)
	}
}

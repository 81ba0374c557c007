package disk_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/store/disk"
)

func TestAnEditMadeMeanwhileIsNotLost(t *testing.T) {
	dir := t.TempDir()
	var changes []disk.Change
	for _, name := range []string{"first", "second"} {
		file, err := disk.Read(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		changes = append(changes, disk.Change{File: file, After: []byte("ours")})
	}
	if err := os.WriteFile(changes[1].Path, []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := disk.Commit(changes)
	data, _ := os.ReadFile(changes[1].Path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, disk.ErrChanged) || string(data) != "theirs" || len(entries) != 1 {
		t.Fatalf("got %v, %q and the files %v", err, data, entries)
	}
}

package disk

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAWriteUnderLockTakesOverWhatAKillLeft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "id")
	if err := os.WriteFile(path+".new", []byte("half of a longer text"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := WriteUnderLock(path, []byte("whole")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(text) != "whole" || len(entries) != 1 {
		t.Errorf("the file has %q, and the folder %v", text, entries)
	}
}

package disk

import (
	"errors"
	"path/filepath"
	"sync"
	"testing"
)

func TestSideLosesNoUpdateAndUsesThePathThatWorks(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "file", "")
	side := Side[int]{filepath.Join(dir, "file", "n.json"), filepath.Join(dir, "new", "n.json")}
	if n, path, err := side.Read(); n != 0 || path != "" || err != nil {
		t.Fatal(n, path, err)
	}
	write(t, dir, "new/n.json", "not a number")
	if _, _, err := side.Read(); !errors.Is(err, ErrUnreadable) {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for range 20 {
		wg.Go(func() {
			if err := side.Update(func(n *int) { *n++ }); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if n, path, err := side.Read(); n != 20 || path != side[1] || err != nil {
		t.Fatal(n, path, err)
	}
}

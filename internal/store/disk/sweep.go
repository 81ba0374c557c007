package disk

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// abandoned is longer than any process keeps a temporary file.
const abandoned = 10 * time.Minute

// Sweep removes what killed processes left in dir: all that is old, and is named by the pattern and then digits, as by [os.CreateTemp].
func Sweep(dir, pattern string) {
	entries, _ := os.ReadDir(dir) // what cannot go now may go later
	for _, entry := range entries {
		stem := strings.TrimRight(entry.Name(), "0123456789")
		if ours, _ := filepath.Match(pattern, stem); !ours || stem == entry.Name() {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()).Abs() > abandoned {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

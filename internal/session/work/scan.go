package work

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"math"
	"strings"

	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	// scanLimit is how many files can be looked at within a hook's time.
	scanLimit = 50_000

	// lateTree is the fingerprint of a run that came through the spool. It matches no worktree.
	lateTree = "late"

	never = record.Time(math.MaxInt64)
)

// scan is a worktree at one moment, whoever changed it.
type scan struct {
	sum     string  // of each file's path, size and time; empty if there are too many
	changed []Touch // the files modified after a given time
}

var errTooMany = errors.New("too many files")

func scanTree(place store.Place, after record.Time) scan {
	return scanParts(place, after, func(string) bool { return true })[0]
}

// scanParts scans the files that each part chooses, on one walk.
func scanParts(place store.Place, after record.Time, parts ...func(path string) bool) []scan {
	scans, hashes := make([]scan, len(parts)), make([]hash.Hash, len(parts))
	for i := range hashes {
		hashes[i] = sha256.New()
	}
	var line []byte
	err := walk(place, func(f disk.Listed) {
		line = fmt.Appendf(line[:0], "%s\x00%d %d\n", f.Path, f.Size, f.ModTime.UnixNano())
		for i, has := range parts {
			if !has(f.Path) {
				continue
			}
			hashes[i].Write(line)
			if at := record.Time(f.ModTime.UnixMicro()); at > after {
				scans[i].changed = append(scans[i].changed, Touch{Path: f.Path, Time: at})
			}
		}
	})
	for i := 0; i < len(scans) && err == nil; i++ {
		scans[i].sum = hex.EncodeToString(hashes[i].Sum(nil)[:12])
	}
	return scans
}

// walk visits the files that count as the worktree's.
func walk(place store.Place, visit func(disk.Listed)) error {
	store, _ := place.Relative(place.Store)
	count := 0
	return place.Tree().Walk(place.Root, func(f disk.Listed) error {
		if count++; count > scanLimit {
			return errTooMany
		}
		if !incidental(f.Path) && !strings.HasPrefix(f.Path, store+"/") {
			visit(f)
		}
		return nil
	})
}

// incidental files change as a session goes on, and no check depends on them.
func incidental(path string) bool {
	return mirror.Owns(path) || strings.HasPrefix(path, ".claude/")
}

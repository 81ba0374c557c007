package dream

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

const tag = " [promote-to-CLAUDE.md]"

func untagged(line string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.ReplaceAll(line, tag, ""), prose.BOM))
}

// lineOf names a line by a digest, which finds it wherever it has moved and keeps no secret that it may hold.
func lineOf(path, line string) candidate.Line {
	line, _ = prose.Decode([]byte(line)) // a line that is not text is named by nothing, and never tagged
	sum := sha256.Sum256([]byte(untagged(line)))
	return candidate.Line{File: path, Digest: fmt.Sprintf("%x", sum[:6])}
}

// tagIndex gives the tag to exactly the wanted lines of an index, and keeps every other byte.
func tagIndex(path string, wanted []candidate.Line) (err error) {
	for range 5 { // the model may be writing the file too
		var f disk.File
		if f, err = disk.Read(path); err != nil || !f.Exists || slices.Contains(f.Data, 0) { // a tag in UTF-8 would ruin UTF-16
			return err
		}
		change := disk.Change{File: f}
		for line := range strings.Lines(string(f.Data)) {
			switch want := slices.Contains(wanted, lineOf(path, line)); {
			case !want:
				line = strings.ReplaceAll(line, tag, "")
			case !strings.Contains(line, tag):
				words := strings.TrimRight(line, " \t\r\n")
				line = words + tag + line[len(words):]
			}
			change.After = append(change.After, line...)
		}
		if !change.Needed() {
			return nil
		}
		if err = disk.Commit([]disk.Change{change}); !errors.Is(err, disk.ErrChanged) {
			break
		}
	}
	return err
}

func retag(p *store.Project, indexes []string) error {
	var wanted []candidate.Line
	err := p.Record.Read(func(tx *record.Tx) error {
		pending, err := candidate.In(tx, candidate.Pending)
		for _, c := range pending {
			if c.Assessment.Critical && p.Settings.Dream.Tag {
				wanted = append(wanted, c.Assessment.Lines...)
			}
		}
		return err
	})
	for _, index := range slices.Compact(slices.Sorted(slices.Values(indexes))) {
		if err == nil {
			err = tagIndex(index, wanted)
		}
	}
	return err
}

// Decided takes the tag off a rule's lines once a person has decided on it.
func Decided(p *store.Project, c *candidate.Candidate) error {
	var indexes []string
	for _, line := range c.Assessment.Lines {
		// An imported record could name any file.
		if filepath.Base(line.File) == indexName {
			indexes = append(indexes, line.File)
		}
	}
	if len(indexes) == 0 {
		return nil
	}
	return retag(p, indexes)
}

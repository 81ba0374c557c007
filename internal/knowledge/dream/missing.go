package dream

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Missing is a promoted rule that has left a file which it was promoted to.
type Missing struct {
	Ref   string   `json:"ref"`
	Text  string   `json:"text"`
	Files []string `json:"files"`

	promotion string // the id of its event
}

func missing(p *store.Project, from Sources) ([]Missing, error) {
	all := []Missing{}
	err := p.Record.Read(func(tx *record.Tx) error {
		promoted, err := candidate.In(tx, candidate.Promoted)
		for _, c := range promoted {
			done, _ := c.Placed()
			m := Missing{Ref: c.Ref(), Text: c.Text}
			for _, file := range done.Files {
				if path := p.Absolute(file.Path); !HasRule(path, c.Written()) && !from.stillSay(p.Place, c, path) {
					m.Files = append(m.Files, file.Path)
				}
			}
			if len(m.Files) == 0 {
				continue
			}
			events, err := tx.Events(record.Filter{Subject: c.ID, Kinds: []record.Kind{candidate.KindPromote}, Newest: 1})
			if len(events) == 0 {
				return err
			}
			m.promotion = events[0].ID()
			all = append(all, m)
		}
		return err
	})
	return all, err
}

// stillSay reports whether a rule was only reworded, or moved to another loaded file.
// The other files of its promotion do not count, since they are for other hosts.
func (from Sources) stillSay(place store.Place, c *candidate.Candidate, path string) bool {
	done, _ := c.Placed()
	others := slices.DeleteFunc(Loaded(from.Hosts), func(f InstructionFile) bool {
		return slices.ContainsFunc(done.Files, func(own candidate.File) bool { return store.Real(place.Absolute(own.Path)) == f.Path })
	})
	own := Loaded([]host.InstructionFiles{{Choices: []string{path}}})
	return saidBy(readLines(append(others, own...)), c.Text, prose.GistOf(c.Text))
}

// NewlyMissing counts the missing rules that the person has yet to hear of on this branch, and takes them as told.
// Once is enough: the line may have been removed on purpose, or this branch may never have had it.
func NewlyMissing(p *store.Project, from Sources) (untold int, err error) {
	all, err := missing(p, from)
	if err != nil {
		return 0, err
	}
	path := filepath.Join(p.Store, "missing")
	before, _ := os.ReadFile(path) // with no file, nothing was told
	if len(all)+len(before) == 0 {
		return 0, nil
	}
	// A digest, since a purge could not tell that a branch's name is here.
	here := fmt.Sprintf("%.8x:", sha256.Sum256([]byte(p.Checkout().Branch)))
	told := strings.Fields(string(before))
	now := slices.DeleteFunc(slices.Clone(told), func(mark string) bool { return strings.HasPrefix(mark, here) })
	for _, m := range all {
		if now = append(now, here+m.promotion); !slices.Contains(told, here+m.promotion) {
			untold++
		}
	}
	if untold > 0 || len(now) != len(told) {
		err = disk.Write(path, []byte(strings.Join(now, "\n")))
	}
	return untold, err
}

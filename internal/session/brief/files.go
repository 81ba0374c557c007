package brief

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	fileLead = "From the file "

	identityLimit = 32 << 10
	pieceLimit    = 3000 // bytes; a long file comes in pieces that each fit a part

	withdrawingSessions = 100 // bounds a brief's work
)

// HasFiles reports whether a brief may have something to say while nothing is recorded.
func HasFiles(p *store.Project) bool {
	_, err := os.Stat(filepath.Join(p.Root, mirror.StateFile))
	return err == nil || len(p.Settings.IdentityFiles) > 0
}

// addFiles brings the identity files, and what the state file has that holdfast did not write.
func (b *Brief) addFiles(tx *record.Tx, p *store.Project, inForce []*memory.Entry) error {
	for _, name := range p.Settings.IdentityFiles {
		if content, err := ReadIdentity(p.Place, name); err == nil {
			b.addFile(name, content)
		} else if !errors.Is(err, fs.ErrNotExist) { // one list serves projects that lack some of them
			b.add([]item{{section: files, order: len(b.items), text: fmt.Sprintf("%s%s: nothing, since %s.", fileLead, inline(name), inline(err.Error()))}})
		}
	}
	if slices.Contains(p.Settings.IdentityFiles, mirror.StateFile) {
		return nil
	}
	taken, err := mirror.ByHand(tx, p.Place, mirror.StateFile)
	if len(taken) > 2*pieceLimit {
		taken = fmt.Sprintf("[%d bytes that were added by hand; `holdfast state` has them]", len(taken))
	} else if taken != "" {
		taken, err = stillStanding(tx, p.Worktree, taken, inForce)
	}
	b.addFile(mirror.StateFile, taken)
	return err
}

// stillStanding marks what the user has withdrawn in the state file, which outlives the session in which they did.
// Nothing tells when a line was typed, so only holding the sentence again brings it back.
func stillStanding(tx *record.Tx, worktree, taken string, inForce []*memory.Entry) (string, error) {
	sessions, err := session.Newest(tx, worktree, withdrawingSessions)
	if err != nil {
		return "", err
	}
	for _, s := range append(sessions, &session.Session{}) { // the one with no subject is the project
		withdrawals, err := memory.WithdrawnIn(tx, s.Subject)
		if err != nil {
			return "", err
		}
		for _, gone := range withdrawals {
			if !slices.ContainsFunc(inForce, func(e *memory.Entry) bool { return strings.EqualFold(e.Value, gone.Text) }) {
				taken = gone.Mark(taken, memory.RemovedMarker)
			}
		}
	}
	return taken, nil
}

func (b *Brief) addFile(name, content string) {
	pieces := inPieces(content, pieceLimit)
	b.files += min(len(pieces), 1)
	for _, piece := range pieces {
		b.add([]item{{section: files, order: len(b.items), text: fileLead + inline(name) + ": " + Quote(piece), name: inline(name)}})
	}
}

// inPieces cuts a text at line breaks into pieces of at most size bytes.
func inPieces(text string, size int) (pieces []string) {
	for rest := strings.TrimSpace(text); rest != ""; {
		piece := prose.Head(rest, size)
		if end := strings.LastIndexByte(piece, '\n'); end > 0 && len(piece) < len(rest) {
			piece = piece[:end]
		}
		pieces, rest = append(pieces, piece), strings.TrimLeft(rest[len(piece):], "\n")
	}
	return pieces
}

// ReadIdentity reads one of the files that the settings list, with its secrets masked.
func ReadIdentity(place store.Place, name string) (string, error) {
	path := name
	if rest, found := strings.CutPrefix(name, "~/"); found {
		path = filepath.Join(store.Home(), rest)
	} else if !filepath.IsAbs(name) {
		// A cloned repository can bring a link of that name to any file of the user's.
		path = filepath.Join(place.Root, name)
		if target, inside := place.Relative(path); filepath.IsLocal(name) && (!inside || strings.HasPrefix(target, ".git/")) {
			return "", errors.New("it is a link that leaves the worktree")
		}
	}
	content, err := prose.ReadFile(path, identityLimit)
	return mask.Text(content), err
}

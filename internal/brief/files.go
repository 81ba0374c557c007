package brief

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/mirror"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/redact"
	"github.com/holdfast/holdfast/internal/text"
)

const (
	fileLead = "From the file "

	identityLimit = 32 << 10
	pieceLimit    = 3000 // bytes; a long file comes in pieces that each fit a part
)

// addFiles brings the identity files, and what was taken in from a hand-edited state file.
func (b *Brief) addFiles(tx *record.Tx, p *project.Project) error {
	for _, name := range p.Settings.IdentityFiles {
		if content, err := readIdentity(p.Place, name); err == nil {
			b.addFile(name, content)
		} else if !errors.Is(err, fs.ErrNotExist) { // one list serves projects that lack some of them
			b.add([]item{{section: files, order: len(b.items), text: fmt.Sprintf("%s%s: nothing, since %s.", fileLead, inline(name), inline(err.Error()))}})
		}
	}
	taken, err := mirror.TakenFrom(tx, p.Worktree, mirror.StateFile)
	if len(taken) > 2*pieceLimit {
		taken = fmt.Sprintf("[%d bytes that were added by hand; `holdfast state` has them]", len(taken))
	}
	b.addFile(mirror.StateFile, taken)
	return err
}

func (b *Brief) addFile(name, content string) {
	if content = strings.TrimSpace(content); content != "" {
		b.files++
	}
	for content != "" {
		piece := text.Head(content, pieceLimit)
		if end := strings.LastIndexByte(piece, '\n'); end > 0 && len(piece) < len(content) {
			piece = piece[:end]
		}
		content = strings.TrimLeft(content[len(piece):], "\n")
		b.add([]item{{section: files, order: len(b.items), text: fileLead + inline(name) + ": " + Quote(piece), name: inline(name)}})
	}
}

// readIdentity reads one of the files that the settings list, with its secrets masked.
func readIdentity(place project.Place, name string) (string, error) {
	path := name
	if rest, found := strings.CutPrefix(name, "~/"); found {
		path = filepath.Join(project.Home(), rest)
	} else if !filepath.IsAbs(name) {
		// A cloned repository can bring a link of that name to any file of the user's.
		path = filepath.Join(place.Root, name)
		if target, inside := place.Relative(path); filepath.IsLocal(name) && (!inside || strings.HasPrefix(target, ".git/")) {
			return "", errors.New("it is a link that leaves the worktree")
		}
	}
	content, err := text.ReadFile(path, identityLimit)
	return redact.Text(content), err
}

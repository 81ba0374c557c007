package wiki

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/userfile"
)

// stampLead starts the last line of an exported file. Its digest shows whether anyone has edited the file since.
const stampLead = "\n<!-- Exported from holdfast's wiki: "

func stamped(markdown string) string {
	sum := sha256.Sum256([]byte(markdown))
	return fmt.Sprintf("%s%s%x -->\n", markdown, stampLead, sum[:6])
}

func untouched(f userfile.File) bool {
	content, _ := text.Decode(f.Data) // what is not text is not ours
	end := strings.LastIndex(content, stampLead)
	return end >= 0 && stamped(content[:end]) == content
}

// Exported is what an export did.
type Exported struct {
	Files   []string `json:"files"`
	Removed []string `json:"removed"` // earlier exports of pages that are gone
}

// Export writes each page and an index into a folder. It replaces or removes
// only files that it wrote and that nobody has edited; otherwise it writes none.
func Export(p *project.Project, dir string) (Exported, error) {
	done := Exported{Files: []string{}, Removed: []string{}}
	pages, err := List(p)
	if err != nil {
		return done, err
	}
	var changes []userfile.Change
	for _, page := range append(pages, index(pages)) {
		path := filepath.Join(dir, page.Slug+".md")
		if slices.Contains(done.Files, path) { // two origins each made a page of this title
			path = filepath.Join(dir, page.Slug+"-"+page.ID+".md")
		}
		f, err := userfile.Read(path)
		if err != nil {
			return done, err
		}
		if f.Exists && !untouched(f) {
			return done, fmt.Errorf("%s is not an export of holdfast's, or was edited since; nothing was written, so move it or choose another folder", path)
		}
		changes, done.Files = append(changes, userfile.Change{File: f, After: []byte(stamped(page.Markdown()))}), append(done.Files, path)
	}
	entries, _ := os.ReadDir(dir) // it may not be there yet
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); filepath.Ext(path) == ".md" && entry.Type().IsRegular() && !slices.Contains(done.Files, path) {
			if f, err := userfile.Read(path); err == nil && untouched(f) {
				changes, done.Removed = append(changes, userfile.Change{File: f, Delete: true}), append(done.Removed, path)
			}
		}
	}
	return done, userfile.Commit(slices.DeleteFunc(changes, func(c userfile.Change) bool { return !c.Needed() }))
}

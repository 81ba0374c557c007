package wiki

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// stampLead starts the last line of an exported file. Its digest shows whether anyone has edited the file since.
const stampLead = "\n<!-- Exported from holdfast's wiki: "

func stamped(content string) string {
	sum := sha256.Sum256([]byte(content))
	return fmt.Sprintf("%s%s%x -->\n", content, stampLead, sum[:6])
}

func untouched(f disk.File) bool {
	content, _ := prose.Decode(f.Data) // what is not text is not ours
	end := strings.LastIndex(content, stampLead)
	return end >= 0 && stamped(content[:end]) == content
}

// linkedByFile makes each link to a page name that page's file, and keeps the words that it shows.
func linkedByFile(content string, pages []Page) string {
	var b strings.Builder
	at := 0
	for _, link := range markdown.WikiLinks(content) {
		slug := facts.Slug(link.Target)
		if slug == link.Target || !slices.ContainsFunc(pages, func(p Page) bool { return p.Slug == slug }) {
			continue
		}
		bar := "|"
		if link.InTable { // a bare one would end the cell
			bar = `\|`
		}
		b.WriteString(content[at:link.Start] + slug + bar + cmp.Or(link.Label, link.Target))
		at = link.End
	}
	return b.String() + content[at:]
}

// Exported is what an export did.
type Exported struct {
	Files   []string `json:"files"`
	Removed []string `json:"removed"` // earlier exports of pages that are gone
}

// Export writes each page and an index into a folder. It replaces or removes
// only files that it wrote and that nobody has edited; otherwise it writes none.
func Export(p *store.Project, dir string) (Exported, error) {
	done := Exported{Files: []string{}, Removed: []string{}}
	pages, err := List(p)
	if err != nil {
		return done, err
	}
	var changes []disk.Change
	pages = append(pages, index(pages))
	for _, page := range pages {
		path := filepath.Join(dir, page.Slug+".md")
		if slices.Contains(done.Files, path) { // two origins each made a page of this title
			path = filepath.Join(dir, page.Slug+"-"+page.ID+".md")
		}
		f, err := disk.Read(path)
		if err != nil {
			return done, err
		}
		if f.Exists && !untouched(f) {
			return done, fmt.Errorf("%s is not an export of holdfast's, or was edited since; nothing was written, so move it or choose another folder", path)
		}
		content := stamped(linkedByFile(page.Markdown(), pages))
		changes, done.Files = append(changes, disk.Change{File: f, After: []byte(content)}), append(done.Files, path)
	}
	entries, _ := os.ReadDir(dir) // it may not be there yet
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); filepath.Ext(path) == ".md" && entry.Type().IsRegular() && !slices.Contains(done.Files, path) {
			if f, err := disk.Read(path); err == nil && untouched(f) {
				changes, done.Removed = append(changes, disk.Change{File: f, Delete: true}), append(done.Removed, path)
			}
		}
	}
	return done, disk.Commit(slices.DeleteFunc(changes, func(c disk.Change) bool { return !c.Needed() }))
}

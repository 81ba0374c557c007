package notes

import (
	"path"
	"time"

	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/store"
)

// Rewrite brings the state's file, or the notes of any day, up to date with the record.
func Rewrite(p *store.Project, file string) error {
	var page Page
	day, err := time.ParseInLocation(time.DateOnly+".md", path.Base(file), time.Local)
	if err == nil {
		page, err = Day(p, day)
	} else {
		page, err = State(p, "")
	}
	if err == nil {
		_, err = mirror.Write(p, page.Path, page.view)
	}
	return err
}

package store

import (
	"errors"
	"path/filepath"
	"time"

	"github.com/holdfast/holdfast/internal/store/record"
)

const personalName = "personal"

// personalPatience is how long a hook waits for the personal store. The project's brief must not wait behind it.
const personalPatience = 200 * time.Millisecond

// ErrPersonsAlone refuses an agent's change to the personal store.
var ErrPersonsAlone = errors.New("that is one of the user's personal rules, which only they can change: " +
	"with the prompt `holdfast: forget KEY`, or with --user in a terminal of their own")

func personalDir() string { return filepath.Join(dataHome(), personalName) }

// IsPersonal reports whether this is the person's own store, which holds in all their projects and belongs to none.
func (p Place) IsPersonal() bool { return p.tie.personal }

// personalLink is what a project knows of the personal store.
type personalLink struct {
	project *Project
	missing bool
}

// Personal opens the person's own store. Like any, it is created by its first write.
func (p *Project) Personal() *Project {
	if p.IsPersonal() {
		return p
	}
	if p.personal.project == nil {
		place := Place{Root: Real(Home()), Folder: ".", Worktree: MainWorktree, Store: Real(personalDir()), tie: tie{way: visited, personal: true}}
		settings, _ := place.LoadSettings() // they are the user's, whose faults the project has too
		settings.WriteFiles, settings.IdentityFiles = false, nil
		p.personal.project = Open(place, settings, p.Features, p.Deadline)
		if !p.Deadline.IsZero() {
			p.personal.project.Record.Patience = personalPatience
		}
	}
	return p.personal.project
}

// HasPersonal reports whether there is a personal store beside this project's. To learn that there is none takes one stat.
func (p *Project) HasPersonal() bool {
	switch link := p.personal; {
	case p.IsPersonal():
		return false
	case link.project != nil:
		return link.project.Record.Exists()
	default:
		link.missing = link.missing || !exists(filepath.Join(personalDir(), "record.db"))
		return !link.missing
	}
}

func (p *Project) personalRecord() *record.Store {
	if !p.HasPersonal() {
		return nil
	}
	return p.Personal().Record
}

func (p *Project) release() {
	if opened := p.personal.project; opened != nil {
		_ = opened.Record.Close() // each commit is safe already
	}
	p.Release()
}

func (p *Project) admit(d record.Draft) error {
	if p.IsPersonal() && d.Author == record.Agent {
		return ErrPersonsAlone
	}
	return nil
}

// OtherProjects gives the places of all the stores in the data directory but this project's.
func (p Place) OtherProjects() (places []Place) {
	for _, s := range storesByUse() {
		place := Place{Root: s.dir, Folder: ".", Worktree: MainWorktree, Store: Real(s.dir), tie: tie{way: visited}}
		for _, c := range s.known.Checkouts {
			if there, err := FindPlace(c.Path); err == nil && there.Store == place.Store && exists(c.Path) {
				place = there
				break
			}
		}
		if place.Store != p.Store && place.HasRecord() {
			places = append(places, place)
		}
	}
	return places
}

// Synced reports whether the project shares its record with a team.
func (p Place) Synced() bool { return exists(filepath.Join(p.Store, "sync.json")) }

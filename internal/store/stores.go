package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// stored is a store in the data directory.
type stored struct {
	dir   string
	known owners
}

func allStores() (all []stored) {
	entries, _ := os.ReadDir(storesDir()) // a new user has none
	for _, entry := range entries {
		if dir := filepath.Join(storesDir(), entry.Name()); isHex(entry.Name(), nameDigits) {
			all = append(all, stored{dir, readOwners(dir)})
		}
	}
	return all
}

// storesByUse puts the one last written first.
func storesByUse() []stored {
	return slices.SortedStableFunc(slices.Values(allStores()), func(a, b stored) int { return b.used().Compare(a.used()) })
}

func (s stored) used() time.Time {
	for _, name := range []string{"record.db-wal", "record.db", "."} {
		if info, err := os.Stat(filepath.Join(s.dir, name)); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// Listed is one of the user's stores.
type Listed struct {
	Name     string   `json:"name"`
	Folder   string   `json:"folder"`
	Projects []string `json:"projects"`           // empty for a folder's store that this version has yet to write to
	Gone     bool     `json:"gone"`               // no project of it is there any more
	Personal bool     `json:"personal,omitempty"` // it has the rules for all projects
	Here     bool     `json:"here"`
	Bytes    int64    `json:"bytes"`
	Used     string   `json:"used"`
}

// Project names the store's projects for a person.
func (l Listed) Project() string {
	if l.Personal {
		return "your personal rules, for all projects"
	}
	if len(l.Projects) == 0 {
		return "an unknown folder"
	}
	return strings.Join(l.Projects, ", ")
}

func (s stored) listed(here Place) Listed {
	l := Listed{Name: filepath.Base(s.dir), Folder: s.dir, Projects: []string{}, Here: Real(s.dir) == here.Store, Used: s.used().UTC().Format(time.RFC3339)}
	for _, c := range s.known.Checkouts {
		l.Projects = append(l.Projects, c.Path)
	}
	l.Gone = !l.Here && len(l.Projects) > 0 && !slices.ContainsFunc(s.known.Checkouts, func(c owner) bool { return !s.known.gone(c) })
	for _, file := range disk.Below(s.dir) {
		if info, err := os.Stat(file); err == nil {
			l.Bytes += info.Size()
		}
	}
	return l
}

// Stores lists the stores in the user's data directory, the one last written first and the personal one last.
func Stores(here Place) []Listed {
	all := []Listed{}
	for _, s := range storesByUse() {
		all = append(all, s.listed(here))
	}
	if exists(filepath.Join(personalDir(), "record.db")) {
		mine := stored{dir: personalDir()}.listed(here)
		mine.Personal = true
		all = append(all, mine)
	}
	return all
}

func storeNamed(name string) (stored, error) {
	if name == personalName {
		return stored{}, errors.New("that store has your personal rules, and is no project's; `holdfast purge KEY` erases one")
	}
	all := allStores()
	if i := slices.IndexFunc(all, func(s stored) bool { return filepath.Base(s.dir) == name }); i >= 0 {
		return all[i], nil
	}
	return stored{}, fmt.Errorf("there is no store %q; `holdfast stores` lists them", prose.Line(name, 60))
}

// onStore is a person's operation on a whole store.
func onStore(command, name string, plan func(*record.Tx, stored) (*Plan, error)) Operation {
	return Operation{Name: command, Request: name, Author: record.User, Unrecorded: true, Plan: func(tx *record.Tx) (*Plan, error) {
		s, err := storeNamed(name)
		if err != nil {
			return nil, err
		}
		return plan(tx, s)
	}}
}

// DeleteStore erases a store whose project is gone.
func DeleteStore(here Place, name string) Operation {
	return onStore("stores delete", name, func(_ *record.Tx, s stored) (*Plan, error) {
		l := s.listed(here)
		if l.Here || !l.Gone && len(l.Projects) > 0 {
			return nil, fmt.Errorf("this store is still in use by %s; `holdfast purge` erases text from it", l.Project())
		}
		return &Plan{
			Preview: Preview{
				Summary: fmt.Sprintf("Delete the memory of %s, last used %s.", l.Project(), prose.MinuteOf(l.Used)),
				Changes: []Change{{Action: "delete", Text: l.Folder}},
				Notes:   []string{"This cannot be undone. A project that has only moved, or is on a disk that is not connected, would lose its rules, guards and sessions."},
			},
			State: l.Bytes,
			Apply: func(_ *record.Tx, r *Receipt) error {
				r.Summary = "Deleted the memory of " + l.Project() + "."
				return s.remove()
			},
		}, nil
	})
}

// remove takes the owners last, so that a deletion that is cut short can be listed and finished.
func (s stored) remove() error {
	if s.known.From != "" {
		_ = os.RemoveAll(filepath.Join(stateOf(s.known.From), "spool")) // it seldom has one
	}
	err := os.RemoveAll(stateOf(Real(s.dir)))
	entries, _ := os.ReadDir(s.dir) // the last step reports that
	for _, entry := range entries {
		if entry.Name() != ownersName {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.dir, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(s.dir)
}

// AdoptStore makes a store this project's. The one that it had is kept as it is.
func AdoptStore(here Place, name string) Operation {
	return onStore("stores adopt", name, func(tx *record.Tx, s stored) (*Plan, error) {
		l := s.listed(here)
		switch {
		case here.tie.way == named || here.tie.way == visited:
			return nil, errors.New("HOLDFAST_DIR names the store here; unset it to adopt another")
		case here.tie.way != inData && !here.tie.fresh:
			return nil, fmt.Errorf("this project's store is in %s; bring the other one in with `holdfast export` and `holdfast import`", here.Store)
		case l.Here:
			return &Plan{Preview: Preview{Summary: "This project has that store already."}}, nil
		}
		plan := &Plan{Preview: Preview{Summary: fmt.Sprintf("Use the memory of %s in this project.", l.Project())}}
		if !l.Gone && len(l.Projects) > 0 {
			plan.Notes = append(plan.Notes, "Both will share their rules, guards and facts. Each resumes its own sessions.")
		}
		head, err := tx.Head()
		if head.Events > 0 {
			plan.Notes = append(plan.Notes, fmt.Sprintf("What was recorded here so far is not merged, and stays in the store %s. "+
				"To bring it along, run `holdfast export` before this and `holdfast import` after.", filepath.Base(here.Store)))
		}
		plan.Apply = func(_ *record.Tx, r *Receipt) error {
			r.Summary = fmt.Sprintf("This project now has the memory of %s.", l.Project())
			return here.adopt(s)
		}
		return plan, err
	})
}

func (p Place) adopt(s stored) (err error) {
	self := p.identity()
	self.Remote = p.remote()
	updateErr := ownersFile(s.dir).Update(func(o *owners) {
		if o.Token == "" {
			o.Token = newToken()
		}
		i, was := o.index(self.Path), ""
		if i < 0 {
			i = slices.IndexFunc(o.Checkouts, o.gone)
		}
		if self.Name = o.freeName(self.Path); i >= 0 {
			self.Name, was = o.Checkouts[i].Name, o.Checkouts[i].Path
		}
		if err = writeID(self.IDFile, id{filepath.Base(s.dir), o.Token}, filepath.Base(p.Store)); err == nil {
			o.put(self, was)
		}
	})
	if err = errors.Join(err, updateErr); err != nil || p.tie.fresh {
		return err
	}
	return ownersFile(p.Store).Update(func(o *owners) { // so that no later clone takes the store that was given up
		if i := o.index(self.Path); i >= 0 && len(o.Checkouts) > 1 {
			o.Checkouts = slices.Delete(o.Checkouts, i, i+1)
		} else if i >= 0 {
			o.Checkouts[i].Remote = ""
		}
	})
}

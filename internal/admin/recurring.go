package admin

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Recurring is a rule of this project that the person has stated in others too, and may want in all.
type Recurring struct {
	memory.Listed
	Session  string   `json:"session,omitempty"` // the host's id; empty for the project's
	Projects []string `json:"also_in"`
}

// projectsCompared is how many of the projects last used are searched for the same rules.
const projectsCompared = 20

// stated is a rule that a person meant to last.
type stated struct {
	*memory.Entry
	gist prose.Gist
}

func (a stated) same(b stated) bool { return a.Value == b.Value || a.gist.Repeats(b.gist) }

func statedIn(tx *record.Tx) (rules []stated, err error) {
	entries, err := memory.View.Select(tx, record.Every())
	for _, e := range entries {
		lasting := e.Persisted() || e.Lasting || e.Henceforth
		if lasting && e.InForce() && e.Author == record.User && e.Teammate == "" && e.Question == "" && e.Type != memory.Todo {
			rules = append(rules, stated{e, prose.GistOf(e.Value)})
		}
	}
	return rules, err
}

// declined has the ids of the entries that the person does not want everywhere. It is this machine's, as the offers are.
func declined(p *store.Project) disk.Side[[]string] {
	return disk.Side[[]string]{filepath.Join(p.Store, "only-here.json")}
}

// KeepHere ends the offer to make an entry a personal rule.
func KeepHere(p *store.Project, id string) error {
	return declined(p).Update(func(ids *[]string) { *ids = append(*ids, id) })
}

// RecurringIn reads the other projects' stores, and records nothing of them. It is too slow for a hook.
func RecurringIn(p *store.Project) (found []Recurring, err error) {
	var open []stated
	err = p.Record.Read(func(tx *record.Tx) error {
		here, err := statedIn(tx)
		personal, _ := memory.Personal(tx) // `list` tells of a fault
		ids, _, _ := declined(p).Read()    // it would only ask again
		settled := slices.DeleteFunc(slices.Clone(here), func(r stated) bool { return !slices.Contains(ids, r.ID) })
		for _, e := range personal {
			settled = append(settled, stated{e, prose.GistOf(e.Value)})
		}
		slices.SortStableFunc(here, func(a, b stated) int { return cmp.Compare(len(a.Session), len(b.Session)) }) // the project's first
		for _, r := range here {
			if slices.ContainsFunc(settled, r.same) {
				continue
			}
			offer := Recurring{Listed: r.Listed()}
			if s, err := session.View.Get(tx, r.Session); err != nil {
				return err
			} else if s != nil {
				offer.Session = s.ID
			}
			open, settled, found = append(open, r), append(settled, r), append(found, offer)
		}
		return err
	})
	if err != nil || len(open) == 0 {
		return []Recurring{}, err
	}
	others := p.OtherProjects()
	for _, place := range others[:min(len(others), projectsCompared)] {
		theirs := statedAt(place)
		for i, r := range open {
			if slices.ContainsFunc(theirs, r.same) {
				found[i].Projects = append(found[i].Projects, place.Root)
			}
		}
	}
	return slices.DeleteFunc(found, func(r Recurring) bool { return len(r.Projects) == 0 }), nil
}

// statedAt passes over a store that cannot be read, and changes none.
func statedAt(place store.Place) (rules []stated) {
	other := store.Open(place, store.Defaults(), Features, time.Now().Add(time.Second)).Record
	_ = other.Rehearse(func(standIn *record.Store) error {
		return standIn.Read(func(tx *record.Tx) (err error) {
			rules, err = statedIn(tx)
			return err
		})
	})
	_ = other.Close()
	return rules
}

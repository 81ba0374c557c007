package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// expected tells a checkout that starts with no memory of a store that it may have counted on. That is other, unless it is missing.
func (p Place) expected() (news, other string) {
	if !p.tie.fresh {
		return "", ""
	}
	ids, _ := readIDs(p.tie.self.IDFile) // most have none
	remote := p.remote()
	for _, s := range storesByUse() {
		name := filepath.Base(s.dir)
		for _, c := range s.known.Checkouts {
			why := ""
			switch {
			case Real(s.dir) == p.Store:
			case c.Path == p.tie.self.Path:
				why = "an earlier one at this path had some"
			case slices.Contains(ids, id{name, s.known.Token}):
				why = "it is a copy of " + c.Path
			case remote != "" && c.Remote == remote:
				why = c.Path + " is a clone of the same repository"
			}
			if why != "" {
				return fmt.Sprintf("this project starts with no memory, but %s. To use its rules, guards and sessions here, "+
					"run `holdfast stores adopt %s` in a terminal of your own.", why, name), s.dir
			}
		}
	}
	if len(ids) > 0 && !p.HasRecord() {
		news = fmt.Sprintf("this project's store is missing (%s), so it starts with no memory. "+
			"If the store is on another machine or in a backup, bring it with `holdfast export` and `holdfast import`.", ids[0].store())
	}
	return news, ""
}

// noteEmptied keeps a record that was deleted or emptied from starting over in silence.
func (p Place) noteEmptied() {
	empty := func() bool {
		info, err := os.Stat(filepath.Join(p.Store, "record.db"))
		return absent(err) || err == nil && info.Size() == 0
	}
	// It looks again, since a first write may have made both files meanwhile.
	if !p.tie.fresh && empty() && exists(filepath.Join(p.StateDir(), "head.json")) && empty() {
		_ = ownersFile(p.Store).Update(func(o *owners) { // or else only `verify` tells
			o.News = "this project's record was found empty, so its earlier rules and guards may be gone. " +
				"`holdfast verify` says what is missing, and `holdfast import` restores a backup."
		})
	}
}

// News is what the person has yet to hear about this project's store.
func (p Place) News() string {
	news, _ := p.expected()
	return cmp.Or(p.tie.known.News, news)
}

// TakeNews gives the [Place.News] once, after the first write.
func (p Place) TakeNews() (news string) {
	if t := p.tie; (t.fresh || t.foreign || t.known.News != "") && readOwners(p.Store).News != "" {
		_ = ownersFile(p.Store).Update(func(o *owners) { news, o.News = o.News, "" }) // or else it is told again
	}
	return news
}

// TakeNewsWhileOff is [Place.TakeNews] for a project that is not switched on in a host, only because its switch lies with another store.
func (p Place) TakeNewsWhileOff(host string) string {
	news, other := p.expected()
	told := filepath.Join(p.StateDir(), "told-"+pathKey(news))
	if news == "" || other != "" && !(Place{Store: other}).SwitchedOn(host) || exists(told) {
		return ""
	}
	_ = disk.Write(told, nil) // or else it is told again
	return news + " Nothing is recorded here until then, or until you run `holdfast init`."
}

package store

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// Claim ties the checkout to the store that was found for it. It comes before any write, and usually has nothing to do.
func (p Place) Claim() error {
	t := p.tie
	p.noteEmptied()
	switch t.way {
	case visited:
		return nil
	case staying, leaving:
		return p.claimInside()
	case inData, named:
	}
	t.self.Remote = p.remote()
	if slices.Contains(t.known.Checkouts, t.self) {
		return nil
	}
	news, _ := p.expected()
	return ownersFile(p.Store).Update(func(o *owners) {
		if o.index(t.self.Path) < 0 {
			o.News = cmp.Or(news, o.News)
		}
		if t.way == inData {
			o.Token = cmp.Or(o.Token, p.tokenFor(p.Store))
			if writeID(t.self.IDFile, id{filepath.Base(p.Store), o.Token}) != nil {
				t.self.IDFile = ""
			} else if p.Common != "" && t.was != "" && !p.tracksID() {
				_ = os.Remove(filepath.Join(t.self.Path, folderID)) // from before `git init`, if it is there
			}
		}
		o.put(t.self, t.was)
	})
}

// Empty reports whether the store holds nothing but a claim.
func (p Place) Empty() bool {
	entries, _ := os.ReadDir(p.Store) // there may be no folder
	return !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() != ownersName })
}

// Unclaim takes back the claim to a store that is [Place.Empty].
func (p Place) Unclaim() {
	if t := p.tie; t.way == inData && !t.fresh && len(t.known.Checkouts) == 1 {
		if ids, _ := readIDs(t.self.IDFile); len(ids) == 1 {
			_ = os.Remove(t.self.IDFile)
		}
		_ = disk.Remove(ownersFile(p.Store)[0], p.Store) // what stays does no harm
	}
}

// tokenFor keeps the token of a store that is missing, so that the id still holds if the store is restored.
func (p Place) tokenFor(store string) string {
	ids, _ := readIDs(p.identity().IDFile) // most checkouts that ask have none
	for _, i := range ids {
		if i.name == filepath.Base(store) {
			return i.token
		}
	}
	return newToken()
}

func newToken() string {
	token := make([]byte, tokenDigits/2)
	_, _ = rand.Read(token) // it never fails
	return hex.EncodeToString(token)
}

func (p Place) claimInside() error {
	stays := p.tie.way == staying
	if !p.tie.foreign && (p.tie.known.Stays || !stays) {
		return nil
	}
	news, _ := p.expected()
	if info, err := os.Lstat(p.Store); err == nil && info.Mode().IsRegular() { // the sign that another machine's store has left
		_ = os.Remove(p.Store)
	}
	if p.tie.foreign {
		aside, err := p.setSettingsAside()
		if err != nil {
			return err
		}
		news = cmp.Or(aside, news)
		_ = disk.Write(filepath.Join(p.StateDir(), checkedName), nil) // or else it is checked again
	}
	return ownersFile(p.Store).Update(func(o *owners) { *o = owners{Stays: stays, News: news} })
}

const (
	asideSuffix = ".untrusted"
	checkedName = "checked" // in the state of a store whose settings, from now on, are this user's
)

// setSettingsAside keeps a stranger's store from running commands or naming a server. One that is off stays off.
func (p Place) setSettingsAside() (news string, err error) {
	off := p.turnedOff()
	var moved []string
	for _, name := range []string{settingsName, "sync.json"} {
		file := filepath.Join(p.Store, name)
		if text, _ := prose.ReadFile(file, settingsLimit); text != offSettings {
			if err := os.Rename(file, file+asideSuffix); err != nil && !absent(err) {
				return "", err
			}
		}
		if exists(file + asideSuffix) {
			moved = append(moved, name+asideSuffix)
		}
	}
	if off {
		err = disk.Write(p.SettingsFile(), []byte(offSettings))
	}
	if info, statErr := os.Lstat(ownersFile(p.Store)[0]); statErr == nil && !info.Mode().IsRegular() { // it is written in place
		err = errors.Join(err, os.Remove(ownersFile(p.Store)[0]))
	}
	if len(moved) == 0 {
		return "", err
	}
	return fmt.Sprintf("this project's memory came with the checkout, so its settings are not used. If they are yours, "+
		"take %q off %s, in the store that `holdfast status` names.", asideSuffix, strings.Join(moved, " and ")), err
}

const offSettings = "enabled = false\n"

package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// A store leaves the git dir in one rename: of itself or, across disks, of a whole copy. Before that rename the
// checkout's id names no store, so a kill leaves the old folder in use. After it, any process can clear up.
// Whoever uses the old folder holds a shared lock on it, and the rename takes that lock alone.

const (
	remainsSuffix = "-moved"
	signText      = "This project's store has moved. `holdfast status` says where.\n"

	// holdWait is longer than a move keeps the lock, and shorter than a hook may take.
	holdWait = 700 * time.Millisecond
)

// ErrFar means that a store has to be copied, since the data directory is on another disk.
var ErrFar = errors.New("the store is on another disk")

var errInUse = errors.New("the store is in use")

// Leaving reports whether the store has yet to move to the data directory.
func (p Place) Leaving() bool { return p.tie.way == leaving }

// Move takes a store out of the git dir, if a rename will do. Until that works, the store is used where it is.
func (p *Place) Move() error {
	if p.tie.way == inData && !p.tie.fresh && p.Common != "" {
		return p.clearUp()
	}
	if !p.Leaving() || p.tie.fresh {
		return nil
	}
	if err := os.MkdirAll(storesDir(), 0o700); err != nil {
		return err
	}
	if !sameDisk(p.Common, storesDir()) {
		return ErrFar
	}
	err := p.commit(func(to string) error { return disk.Rename(p.Store, to) })
	if crossesDisks(err) { // two mounts of one disk
		return ErrFar
	}
	return err
}

// Hold keeps a store that is leaving where it is, or finds where it has gone. [Place.Release] ends that, as does the process.
func (p *Place) Hold() {
	if !p.Leaving() {
		return
	}
	hold, _ := lockFolder(p.Store, false, holdWait) // without it, a write that the move overtakes is spooled
	p.findStore()
	if p.tie.hold = hold; !p.Leaving() {
		p.Release()
	}
}

// Release ends a [Place.Hold].
func (p Place) Release() { _ = p.tie.hold.Close() } // there may be none

// commit prepares all that the store needs in its new folder, and has arrive put it there.
func (p *Place) commit(arrive func(to string) error) error {
	from := p.Store
	lock, err := lockFolder(from, true, 0)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if p.findStore(); p.Store != from { // another process was first
		return nil
	}
	to, self := p.unusedStore(), p.tie.self
	self.Remote = p.remote()
	known := owners{Token: p.tokenFor(to), Checkouts: []owner{self}, From: from, News: p.tie.known.News}
	if p.tie.foreign {
		if known.News, err = p.setSettingsAside(); err != nil {
			return err
		}
	}
	if err := ownersFile(from).Update(func(o *owners) { *o = known }); err != nil {
		return err
	}
	if err := errors.Join(writeID(self.IDFile, id{filepath.Base(to), known.Token}), carryState(from, to), anchorLinks(from)); err != nil {
		return err
	}
	if err := arrive(to); err != nil {
		return err
	}
	if p.findStore(); p.Store != to {
		return fmt.Errorf("the store is not found in %s", to)
	}
	return p.clearUp()
}

func (p Place) unusedStore() string {
	for n := 0; ; n++ {
		if store := Real(storeFor(p.tie.self.Path, n)); !exists(store) {
			return store
		}
	}
}

// carryState copies the origin and the durable head, so that the chains go on.
func carryState(from, to string) error {
	if err := os.RemoveAll(stateOf(to)); err != nil && !absent(err) { // of a deleted store, or of a move that was cut short
		return err
	}
	for _, name := range stateFiles(from) {
		data, err := os.ReadFile(filepath.Join(stateOf(from), name))
		if err == nil {
			err = disk.Write(filepath.Join(stateOf(to), name), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func stateFiles(store string) (names []string) {
	entries, _ := os.ReadDir(stateOf(store)) // a store from another machine has none
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// anchorLinks keeps a relative link working, such as one from config.toml to a file of the project.
func anchorLinks(store string) error {
	entries, err := os.ReadDir(store)
	for _, entry := range slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Type() != fs.ModeSymlink }) {
		link := filepath.Join(store, entry.Name())
		target, _ := os.Readlink(link)
		if target != "" && !filepath.IsAbs(target) && !filepath.IsLocal(target) {
			_ = os.Remove(link + remainsSuffix) // of a move that was cut short
			err = errors.Join(err, os.Symlink(filepath.Join(store, target), link+remainsSuffix), os.Rename(link+remainsSuffix, link))
		}
	}
	return err
}

// clearUp leaves a file where the store was, so that an earlier holdfast that still runs cannot start another there.
func (p *Place) clearUp() error {
	old, remains := p.inside(), p.inside()+remainsSuffix
	info, err := os.Lstat(old)
	if clean := err == nil && !info.IsDir() || err != nil && p.tie.known.From == ""; clean && !exists(remains) {
		return nil
	}
	lock, err := lockFolder(p.Common, true, 0) // one process at a time
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if info, err := os.Lstat(old); err == nil && info.IsDir() {
		switch known := readOwners(old); {
		case known.Stays:
			return nil
		case known.Token != p.tie.known.Token:
			err = p.shelveStray()
		default:
			err = os.Rename(old, remains)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range stateFiles(old) {
		_ = os.Remove(filepath.Join(stateOf(old), name)) // it is only in the way
	}
	if err := disk.Write(old, []byte(signText)); err != nil {
		return err
	}
	// An earlier holdfast takes no lock, and may have spooled since the copy. The record applies no file twice.
	spooled, _ := os.ReadDir(filepath.Join(remains, "spool"))
	for _, entry := range spooled {
		if data, err := os.ReadFile(filepath.Join(remains, "spool", entry.Name())); err == nil {
			if err := disk.Write(filepath.Join(SpoolDirs(*p)[0], entry.Name()), data); err != nil {
				return err
			}
		}
	}
	return os.RemoveAll(remains)
}

// shelveStray takes out a store that was started in the git dir after the move. Stores are never merged unasked.
func (p *Place) shelveStray() error {
	stray := *p
	stray.Store = p.inside()
	to := p.unusedStore()
	if _, err := stray.setSettingsAside(); err != nil {
		return err
	}
	err := ownersFile(stray.Store).Update(func(o *owners) { *o = owners{Token: newToken(), Checkouts: []owner{p.identity()}} })
	if err == nil && disk.Rename(stray.Store, to) != nil {
		if err = (&copier{from: stray.Store, to: to}).copy(); err == nil {
			err = os.Rename(stray.Store, stray.Store+remainsSuffix)
		}
	}
	if err != nil {
		return err
	}
	p.tie.known.News = fmt.Sprintf("%s is no longer this project's store. What was written there since it moved is now in %s; "+
		"its settings belong in %s.", stray.Store, to, p.SettingsFile())
	return ownersFile(p.Store).Update(func(o *owners) { o.News = p.tie.known.News })
}

package store

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// way says how a store was found.
type way int

const (
	inData  way = iota // in the user's data directory
	named              // by HOLDFAST_DIR
	visited            // the same, from a folder that is no project
	staying            // in the git dir, since the data directory would not last
	leaving            // in the git dir, until it is moved
)

// tie is what finding the store has learned, for [Place.Claim] to put down.
type tie struct {
	way     way
	known   owners
	self    owner    // this checkout, as the store has it or will
	was     string   // the path of the vanished checkout that this one follows
	fresh   bool     // no store knows this checkout
	foreign bool     // the store came with the checkout, so its settings are not this user's
	hold    *os.File // keeps a store that is leaving where it is

	personal bool // see [Place.IsPersonal]
}

// insideName is a store's folder in the git common dir.
const insideName = "holdfast"

func (p Place) inside() string { return filepath.Join(p.Common, insideName) }

// identity is the same in all worktrees, and stays as it is through a `git init`.
func (p Place) identity() owner {
	switch {
	case p.Common == "":
		return owner{Path: p.Root, IDFile: filepath.Join(p.Root, folderID)}
	case filepath.Base(p.Common) == ".git":
		return owner{Path: filepath.Dir(p.Common), IDFile: filepath.Join(p.Common, gitID)}
	}
	return owner{Path: p.Common, IDFile: filepath.Join(p.Common, gitID)}
}

// findStore reads two small files where the checkout has its store. All else is for its first use.
func (p *Place) findStore() {
	p.tie = tie{self: p.identity()}
	if p.byID(p.tie.self.IDFile) || p.byGitDir() || p.byEarlierID() || p.byRemote() {
		return
	}
	if p.Common != "" && !exists(folderStore(p.tie.self.Path)) {
		if lasts := dataOutlives(p.Common); !lasts || !exists(p.tie.self.IDFile) && !canCreate(storesDir()) {
			p.Store, p.tie.way, p.tie.fresh, p.tie.foreign = p.inside(), leaving, true, true
			if !lasts {
				p.tie.way = staying
			}
			return
		}
	}
	p.byPath()
}

func (p *Place) use(store string, known owners, i int) {
	p.Store, p.tie.known = Real(store), known
	p.tie.self.Name, p.tie.was = known.Checkouts[i].Name, known.Checkouts[i].Path
}

// byID takes the store that an id names, unless this is a copy of a checkout that still has it.
func (p *Place) byID(file string) bool {
	ids, _ := readIDs(file) // as good as none
	for _, i := range ids {
		known := readOwners(i.store())
		if known.Token != i.token {
			continue
		}
		if at := known.index(p.tie.self.Path); at >= 0 {
			p.use(i.store(), known, at)
			return true
		}
		for at, c := range known.Checkouts {
			if known.gone(c) || sameFolder(c.Path, p.tie.self.Path) {
				p.use(i.store(), known, at)
				return true
			}
		}
	}
	return false
}

// sameFolder sees through a bind mount, and through the case of a name.
func sameFolder(a, b string) bool {
	one, err := os.Stat(a)
	other, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(one, other)
}

// byGitDir takes a store that is in the repository. A link there counts only if this user has written through it.
func (p *Place) byGitDir() bool {
	if p.Common == "" {
		return false
	}
	info, err := os.Lstat(p.inside())
	if err != nil || info.Mode().IsRegular() {
		return false
	}
	store := Real(p.inside())
	foreign := !exists(filepath.Join(stateOf(store), "head.json")) && !exists(filepath.Join(stateOf(store), checkedName))
	if !info.IsDir() && foreign {
		return false
	}
	known := readOwners(store)
	p.Store, p.tie.way, p.tie.foreign = store, leaving, foreign
	if p.tie.known.Stays = known.Stays; !foreign {
		p.tie.known.News = known.News
	}
	if known.Stays || !info.IsDir() || !dataOutlives(p.Common) {
		p.tie.way = staying
	}
	return true
}

// byEarlierID takes the store from before `git init`. An id that git tracks may be anybody's.
func (p *Place) byEarlierID() bool {
	file := filepath.Join(p.tie.self.Path, folderID)
	return p.Common != "" && exists(file) && !p.tracksID() && p.byID(file)
}

func (p Place) tracksID() bool {
	index, _ := os.ReadFile(filepath.Join(p.Common, "index")) // a new repository has none
	return bytes.Contains(index, []byte(folderID[2:]))        // an index may leave out what a name shares with the one before
}

// byRemote takes over the store of a vanished clone: the one that was here, or else the one last used.
func (p *Place) byRemote() bool {
	remote := p.remote()
	if remote == "" {
		return false
	}
	var last time.Time
	for _, s := range allStores() {
		for i, c := range s.known.Checkouts {
			switch {
			case c.Remote != remote:
			case c.Path == p.tie.self.Path:
				p.use(s.dir, s.known, i)
				return true
			case s.known.gone(c) && s.used().After(last):
				p.use(s.dir, s.known, i)
				last = s.used()
			}
		}
	}
	return !last.IsZero()
}

// storeFor gives the nth name for the store of a path. Names follow from the path, so
// that racing hooks agree, and `status` can name a folder before anything is in it.
func storeFor(path string, n int) string {
	if n > 0 {
		path += "\x00" + strconv.Itoa(n)
	}
	return folderStore(path)
}

// byPath takes the first store for this path that is nobody else's.
func (p *Place) byPath() {
	for n := 0; ; n++ {
		store := storeFor(p.tie.self.Path, n)
		known := readOwners(store)
		if i := known.index(p.tie.self.Path); i >= 0 && !known.gone(known.Checkouts[i]) {
			p.use(store, known, i)
			return
		}
		if known.Token == "" {
			p.Store, p.tie.fresh = Real(store), true
			return
		}
	}
}

// shareStore takes the store that HOLDFAST_DIR names, which several projects may do.
func (p *Place) shareStore(store string, isProject bool) {
	known, path := readOwners(store), p.identity().Path
	p.Store, p.tie = store, tie{way: named, known: known, self: owner{Path: path}}
	if i := known.index(path); i >= 0 {
		p.tie.self = known.Checkouts[i]
		return
	}
	if !isProject { // such as an MCP server that is started anywhere
		p.tie.way = visited
		return
	}
	p.tie.self.Name = known.freeName(path)
	remote := p.remote()
	for i, c := range known.Checkouts {
		if c.Remote == remote && known.gone(c) {
			p.use(store, known, i)
			return
		}
	}
}

// forwarded follows a HOLDFAST_DIR that names the folder which a store has left.
func forwarded(dir string) string {
	if filepath.Base(dir) != insideName {
		return dir
	}
	ids, _ := readIDs(filepath.Join(filepath.Dir(dir), gitID)) // most folders of that name are in no git dir
	for _, i := range ids {
		if known := readOwners(i.store()); known.Token == i.token && known.From == dir {
			return Real(i.store())
		}
	}
	return dir
}

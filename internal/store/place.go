package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// MainWorktree names a repository's first checkout, and a project outside git.
const MainWorktree = "."

// Place says where a project and its files are. Finding it creates nothing.
type Place struct {
	Root     string // the top of this worktree, or of a project outside git
	Folder   string // where [FindPlace] began, from Root and with forward slashes: "." at the top
	Worktree string // git's own name for it, which survives a move
	GitDir   string // empty outside git
	Common   string // the git folder that all worktrees share
	Store    string

	tie tie
}

// FindPlace locates the project that holds dir, and its store, without starting git.
func FindPlace(dir string) (Place, error) { return findPlace(dir, false) }

// FindLaunch is [FindPlace] for the folder where a host was started, which is a project even outside git.
func FindLaunch(dir string) (Place, error) { return findPlace(dir, true) }

func findPlace(dir string, launched bool) (Place, error) {
	dir, err := filepath.Abs(dir)
	named := os.Getenv("HOLDFAST_DIR")
	if err == nil && named != "" {
		named, err = filepath.Abs(named)
	}
	if err != nil {
		return Place{}, fmt.Errorf("cannot tell the current folder (%w); change to the project's folder", err)
	}
	dir = Real(dir)
	if named != "" {
		named = forwarded(Real(named))
		if filepath.Base(named) == personalName && named == Real(personalDir()) {
			return Place{}, errors.New("HOLDFAST_DIR names the store of your personal rules, which is no project's; unset it, and use --user")
		}
		if project := os.Getenv("HOLDFAST_PROJECT"); dir == named && filepath.IsAbs(project) { // a validator or a listener runs there
			dir = project
		}
	}
	place, inGit := findRepository(dir)
	if !inGit {
		place = findFolder(dir, named)
	}
	folder, _ := Under(place.Root, dir)
	place.Folder = filepath.ToSlash(folder)
	if named != "" {
		place.shareStore(named, inGit || launched)
	} else {
		place.findStore()
	}
	place.Worktree = worktreeName(place.tie.self.Name, place.Worktree)
	return place, nil
}

// worktreeName keeps apart the worktrees of several checkouts that have one store.
func worktreeName(checkout, worktree string) string {
	if checkout == "" {
		return worktree
	}
	return checkout + "/" + worktree
}

// linked reports whether `git worktree add` made this checkout.
func (p Place) linked() bool { return p.GitDir != p.Common }

// ExcludeFile is the repository's own list of what git ignores. Only a place in git has one.
func (p Place) ExcludeFile() string { return filepath.Join(p.Common, "info", "exclude") }

// Tree lists this worktree's files.
func (p Place) Tree() disk.Tree {
	if p.Common == "" {
		return disk.Tree{Root: p.Root}
	}
	return disk.Tree{Root: p.Root, Exclude: p.ExcludeFile()}
}

// MainRoot is the top of the repository's first checkout, or Root where there is none.
func (p Place) MainRoot() string {
	if p.linked() && filepath.Base(p.Common) == ".git" {
		return filepath.Dir(p.Common)
	}
	return p.Root
}

// StateDir holds what must not travel with a copy of the store, such as its last durable head.
func (p Place) StateDir() string { return stateOf(p.Store) }

func stateOf(store string) string { return filepath.Join(UserStateDir(), "stores", pathKey(store)) }

func findRepository(dir string) (Place, bool) {
	for _, root := range lineage(dir) {
		gitDir := gitDirOf(root)
		if gitDir == "" {
			continue
		}
		place := Place{Root: root, Worktree: MainWorktree, GitDir: gitDir, Common: gitDir}
		if common := readPath(filepath.Join(gitDir, "commondir"), ""); common != "" {
			place.Common, place.Worktree = common, filepath.Base(gitDir)
		}
		return place, true
	}
	return Place{}, false
}

// findFolder takes the nearest folder that is a project already for the top of one outside git.
func findFolder(dir, named string) Place {
	for _, root := range lineage(dir) {
		store := folderStore(root)
		known := readOwners(cmp.Or(named, store))
		if known.index(root) >= 0 || exists(filepath.Join(root, folderID)) || known.Token == "" && exists(store) {
			dir = root
			break
		}
	}
	return Place{Root: dir, Worktree: MainWorktree}
}

// lineage lists dir and the folders above it that it may inherit from. The
// home folder and the root hold many projects, so they never count.
func lineage(dir string) []string {
	home := Real(Home())
	dirs := []string{dir}
	for dir != home {
		dir = filepath.Dir(dir)
		if dir == home || dir == filepath.Dir(dir) {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

func gitDirOf(root string) string {
	dir := filepath.Join(root, ".git")
	info, err := os.Stat(dir)
	if err != nil {
		return ""
	}
	if !info.IsDir() {
		dir = readPath(dir, "gitdir:")
	}
	if dir == "" || !exists(filepath.Join(dir, "HEAD")) {
		return ""
	}
	return Real(dir)
}

// readPath reads one of git's pointer files, whose path may be relative to the file.
func readPath(file, prefix string) string {
	data, err := os.ReadFile(file)
	path, found := strings.CutPrefix(string(data), prefix)
	if path = strings.TrimSpace(path); err != nil || !found || path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return Real(path)
}

func storesDir() string { return filepath.Join(dataHome(), "stores") }

func folderStore(root string) string { return filepath.Join(storesDir(), pathKey(root)) }

func pathKey(path string) string {
	sum := sha256.Sum256([]byte(path))
	return hex.EncodeToString(sum[:10])
}

// Real resolves the links in an absolute path, as far as the path exists.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
}

// nearest is a path, or the nearest thing above it that exists.
func nearest(path string) string {
	for !exists(path) && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// PartsDir is where the hooks of one boundary share their brief.
func (p Place) PartsDir() string { return filepath.Join(p.Store, "parts") }

// HasRecord reports whether anything has been stored for the project.
func (p Place) HasRecord() bool { return exists(filepath.Join(p.Store, "record.db")) }

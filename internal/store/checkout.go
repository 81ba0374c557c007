package store

import (
	"cmp"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"time"
)

// Checkout is the body of [work.KindCheckout]: what a worktree has checked out. Either field is empty where git has none.
type Checkout struct {
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// Checkout reads git's files. A repository that keeps its refs in a reftable gives nothing.
func (p Place) Checkout() Checkout {
	if p.GitDir == "" {
		return Checkout{}
	}
	head := readLine(filepath.Join(p.GitDir, "HEAD"))
	branch, attached := strings.CutPrefix(head, "ref: refs/heads/")
	switch {
	case !attached:
		return Checkout{Commit: commitID(head)}
	case branch == ".invalid" || !filepath.IsLocal(branch):
		return Checkout{}
	}
	ref := "refs/heads/" + branch
	commit := readLine(filepath.Join(p.Common, filepath.FromSlash(ref)))
	if commit == "" {
		if before, _, found := strings.Cut(readLine(filepath.Join(p.Common, "packed-refs"))+"\n", " "+ref+"\n"); found {
			commit = before[strings.LastIndexByte(before, '\n')+1:]
		}
	}
	return Checkout{branch, commitID(commit)}
}

func commitID(s string) string {
	if len(s) < 40 || strings.Trim(s, "0123456789abcdef") != "" {
		return ""
	}
	return s
}

func readLine(path string) string {
	data, _ := os.ReadFile(path) // a missing ref is an answer too
	return strings.TrimSpace(string(data))
}

// At returns the worktree of the same repository that holds dir, or p itself.
func (p Place) At(dir string) Place {
	if p.GitDir == "" || dir == "" || dir == p.Root {
		return p
	}
	if there, found := findRepository(Real(dir)); found && there.Common == p.Common && there.Root != p.Root {
		there.Store, there.tie, there.Worktree = p.Store, p.tie, worktreeName(p.tie.self.Name, there.Worktree)
		return there
	}
	return p
}

// Relative gives an absolute path as the worktree knows it, with forward
// slashes. One outside the worktree stays absolute.
func (p Place) Relative(path string) (relative string, inside bool) {
	path = Real(path)
	if rel, inside := Under(p.Root, path); inside {
		return filepath.ToSlash(rel), true
	}
	return filepath.ToSlash(path), false
}

// Under gives a path relative to a folder, if it lies there. It follows no links.
func Under(dir, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// Absolute is the reverse of [Place.Relative].
func (p Place) Absolute(path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Root, path)
}

// Born is when a linked worktree was added, or else 1970. A removed one's name can be given again.
func (p Place) Born() time.Time {
	if info, err := os.Stat(filepath.Join(p.GitDir, "commondir")); p.linked() && err == nil {
		return info.ModTime()
	}
	return time.Unix(0, 0)
}

// Subfolder is Folder, or empty at the top.
func (p Place) Subfolder() string {
	if p.Folder == "." {
		return ""
	}
	return p.Folder
}

// Overlaps reports whether another [Place.Subfolder] of this worktree is this one, or lies above or below it.
func (p Place) Overlaps(other string) bool {
	own := p.Subfolder()
	return own == "" || other == "" || strings.HasPrefix(own+"/", other+"/") || strings.HasPrefix(other+"/", own+"/")
}

// OtherWorktrees lists the repository's other checkouts that can be reached.
func (p Place) OtherWorktrees() (others []Place) {
	if p.Common == "" {
		return nil
	}
	roots := []string{p.MainRoot()}
	linked, _ := os.ReadDir(filepath.Join(p.Common, "worktrees")) // most repositories have none
	for _, entry := range linked {
		if link := readPath(filepath.Join(p.Common, "worktrees", entry.Name(), "gitdir"), ""); link != "" {
			roots = append(roots, filepath.Dir(link))
		}
	}
	for _, root := range roots {
		if there := p.At(root); there.Root == root && root != p.Root {
			others = append(others, there)
		}
	}
	return others
}

// OtherRoots lists the tops of the other checkouts of the repository at root. It looks for no store.
func OtherRoots(root string) (roots []string) {
	place, _ := findRepository(root) // outside git there are none
	if place.Root != root {
		return nil
	}
	for _, other := range place.OtherWorktrees() {
		roots = append(roots, other.Root)
	}
	return roots
}

// Person is the name that was given, or else the git user, or else the system's.
func (p Place) Person(given string) string {
	if given = strings.TrimSpace(given); given != "" {
		return given
	}
	git := exec.Command("git", "config", "user.name")
	git.Dir = p.Root
	configured, _ := git.Output() // with no git or no name, the system's will do
	login := os.Getenv("USER")
	if u, err := user.Current(); err == nil {
		login = u.Username
	}
	return cmp.Or(strings.TrimSpace(string(configured)), login, "unknown")
}

// Worktrees is this checkout, and then the others.
func (p Place) Worktrees() []Place { return append([]Place{p}, p.OtherWorktrees()...) }

// remote names the repository that this one was cloned from, the same way whatever the protocol, and with no credentials.
func (p Place) remote() (address string) {
	if p.Common == "" {
		return ""
	}
	section := ""
	for line := range strings.Lines(readLine(filepath.Join(p.Common, "config"))) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			section = line
		}
		key, value, _ := strings.Cut(line, "=")
		if !strings.HasPrefix(section, `[remote "`) || !strings.EqualFold(strings.TrimSpace(key), "url") {
			continue
		}
		if origin := strings.HasPrefix(section, `[remote "origin"]`); origin || address == "" {
			if address = strings.Trim(value, " \t\""); origin {
				break
			}
		}
	}
	if address == "" {
		return ""
	}
	return strings.TrimSuffix(strings.TrimRight(p.bareAddress(address), "/"), ".git")
}

func (p Place) bareAddress(address string) string {
	scheme, rest, isURL := strings.Cut(address, "://")
	switch {
	case scheme == "file":
		return rest
	case isURL:
		rest, _, _ = strings.Cut(rest[strings.LastIndexByte(rest, '@')+1:], "?")
		server, path, _ := strings.Cut(rest, "/")
		server, _, _ = strings.Cut(server, ":")
		return strings.ToLower(server) + "/" + path
	case filepath.IsAbs(address):
		return address
	}
	if server, path, found := strings.Cut(address[strings.LastIndexByte(address, '@')+1:], ":"); found {
		return strings.ToLower(server) + "/" + strings.TrimPrefix(path, "/")
	}
	return filepath.Join(p.MainRoot(), address)
}

package setup

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// errUntrusted marks a command that may work, but that doctor will not try.
var errUntrusted = errors.New("it was not tried, since it could have come with the repository")

// checkCommands reports whether every installed hook command is there and safe to try.
func (in installation) checkCommands(r *Report) (runnable bool) {
	runnable = true
	seen := map[[2]string]bool{}
	for _, h := range in.hooks {
		key := [2]string{h.file, h.Binary}
		if seen[key] && !h.Opaque {
			continue
		}
		err := in.vet(h.Binary, h.file)
		if h.Opaque {
			err = fmt.Errorf("the shell decides what it starts, so %w", errUntrusted)
		}
		runnable = runnable && err == nil
		if !seen[key] || errors.Is(err, errUntrusted) {
			in.reportBinary(r, "command", command{Binary: h.Binary, Host: h.Host}.String(), h.Binary, h.file, in.repairOf(h.file), err)
		}
		seen[key] = true
	}
	return runnable
}

func (in installation) reportBinary(r *Report, aspect, line, binary, file, repair string, err error) {
	if in.isPlugin(file) {
		repair = putOnPath
	}
	switch where := fmt.Sprintf("`%s` in %s", line, file); {
	case errors.Is(err, errUntrusted):
		r.warn(in.name(aspect), where+": "+err.Error(), repair)
	case err != nil:
		r.fail(in.name(aspect), where+" cannot start: "+err.Error(), repair)
	case runtime.GOOS == "windows" && aspect == "command" && quote(binary) != binary:
		r.warn(in.name(aspect), where+" has quotes that only Git Bash can read", "keep holdfast in a folder without spaces, then "+repair)
	case !isSelf(binary):
		r.warn(in.name(aspect), where+" starts another copy of holdfast than this one", repair+" with the copy that you mean to use")
	}
}

// vet says why a binary that a file names cannot or must not be run. A file in
// the work tree is believed only where `init` wrote it on this machine: asking
// git would miss links, submodules and unpacked archives.
func (in installation) vet(binary, file string) error {
	path, err := exec.LookPath(binary)
	switch {
	case errors.Is(err, exec.ErrDot), !filepath.IsAbs(binary) && strings.ContainsAny(binary, `/\`):
		return errUntrusted
	case errors.Is(err, os.ErrPermission):
		return errors.New("the program is not executable")
	case err != nil:
		return errors.New("the program is not there")
	case isSelf(path):
		return nil
	case in.inWorkTree(path), in.inWorkTree(file) && writtenByInit(file) != binary:
		return errUntrusted
	}
	return nil
}

func isSelf(binary string) bool {
	path, pathErr := exec.LookPath(binary)
	self, err := os.Executable()
	return pathErr == nil && err == nil && sameFile(path, self)
}

func writtenByInit(path string) (binary string) {
	all, notesErr := readNotes()
	file, err := disk.Read(path)
	if notesErr != nil || err != nil {
		return ""
	}
	return all.on(file).Binary
}

func (in installation) inWorkTree(path string) bool {
	for _, root := range []string{in.place.Root, in.place.MainRoot()} {
		if root == store.Real(store.Home()) {
			continue // all that is the user's own lies there too
		}
		for _, form := range []string{path, filepath.Join(store.Real(filepath.Dir(path)), filepath.Base(path)), store.Real(path)} {
			if _, inside := store.Under(root, form); inside {
				return true
			}
		}
	}
	return false
}

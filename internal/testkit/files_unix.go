//go:build unix

package testkit

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Unprivileged returns a way to run holdfast as a user whom file modes bind, which root is not.
func (p *Project) Unprivileged() func(stdin string, args ...string) Result {
	const nobody = 65534
	root := os.Geteuid() == 0
	binary := filepath.Join(p.Base, "bin", "holdfast") // the checkout may be closed to that user
	p.CopyOfBinary(binary)
	if root {
		p.Must(os.Chmod(filepath.Dir(p.Base), 0o755))
		p.Must(filepath.WalkDir(p.Base, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
	}
	return func(stdin string, args ...string) Result {
		cmd := p.Command(args...)
		cmd.Path = binary
		if cmd.Stdin = strings.NewReader(stdin); root {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return Finish(cmd)
	}
}

// SetWritable gives or takes the right to write to a folder and all that is in it.
func (p *Project) SetWritable(dir string, writable bool) {
	p.Must(filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		if writable {
			return os.Chmod(path, info.Mode()|0o200)
		}
		return os.Chmod(path, info.Mode()&^0o222)
	}))
}

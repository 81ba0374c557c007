package testkit

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// UserFiles describes every file, link and folder but holdfast's own.
func (p *Project) UserFiles() map[string]string {
	files := map[string]string{}
	p.Must(filepath.WalkDir(p.Base, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if path == filepath.Join(p.Home, ".local") {
			return filepath.SkipDir
		}
		if strings.HasSuffix(path, "/.git/holdfast-id") && exists(p.InStore("record.db")) {
			return nil
		}
		info, err := entry.Info()
		p.Must(err)
		link, _ := os.Readlink(path)
		if files[path] = info.Mode().String() + link; entry.Type().IsRegular() {
			files[path] += p.Read(path)
		}
		return nil
	}))
	return files
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// SameFiles requires the files to be as [Project.UserFiles] found them before.
func (p *Project) SameFiles(before map[string]string) {
	p.T.Helper()
	after := p.UserFiles()
	all := maps.Clone(before)
	maps.Copy(all, after)
	for path := range all {
		if before[path] != after[path] {
			p.T.Fatalf("%s was\n%q\nand is\n%q", path, before[path], after[path])
		}
	}
}

// CopyOfBinary returns a function that runs a copy of holdfast at path, and requires success.
func (p *Project) CopyOfBinary(path string) func(args ...string) {
	p.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.Must(exec.Command("cp", Binary(), path).Run())
	return func(args ...string) {
		p.T.Helper()
		cmd := p.Command(args...)
		cmd.Path, cmd.Args[0] = path, path
		if result := Finish(cmd); result.Status != 0 {
			p.T.Fatalf("%s %s: %+v", path, args, result)
		}
	}
}

// WriteScript creates a shell script that can be run.
func (p *Project) WriteScript(path, body string) {
	p.Write(path, "#!/bin/sh\n"+body+"\n")
	p.Must(os.Chmod(p.Path(path), 0o755))
}

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// newProject is a repository in a home folder, with spaces and more than ASCII in both names.
func newProject(t *testing.T) *testkit.Project {
	t.Helper()
	t.Parallel()
	p := testkit.NewFolder(t)
	p.Home = filepath.Join(p.Base, "Zoë Müller")
	p = p.With("HOME="+p.Home, "USERPROFILE="+p.Home, "TEMP="+p.In(filepath.Join(p.Home, `AppData\Local\Temp`)).Dir,
		"APPDATA="+filepath.Join(p.Home, `AppData\Roaming`), "LOCALAPPDATA="+filepath.Join(p.Home, `AppData\Local`),
		"PATH="+filepath.Dir(testkit.Binary())+";"+os.Getenv("PATH"))
	return repository(p, "My Shop 店")
}

// repository makes git's files by hand, since Wine has no git.
func repository(p *testkit.Project, name string) *testkit.Project {
	p = p.In(filepath.Join(p.Home, name))
	p.Write(`.git\HEAD`, "ref: refs/heads/main\n")
	return p
}

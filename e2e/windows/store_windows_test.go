package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// released puts the store of the first release where that kept it.
func released(p *testkit.Project) (store string) {
	fixture, state := filepath.Join(testkit.Root(), `internal\store\testdata\storage-1`), filepath.Join(p.Home, `.local\state\holdfast`)
	store = p.Path(`.git\holdfast`)
	id := sha256.Sum256([]byte(store))
	p.Must(os.CopyFS(store, os.DirFS(filepath.Join(fixture, "store"))))
	p.Must(os.CopyFS(filepath.Join(state, "keys"), os.DirFS(filepath.Join(fixture, "test-only-keys"))))
	p.Write(filepath.Join(state, fmt.Sprintf(`stores\%x\head.json`, id[:10])), p.Read(filepath.Join(fixture, "head.json")))
	return store
}

func TestAReleasedStoreMovesOnceNobodyHasItOpen(t *testing.T) {
	p := newProject(t)
	old := released(p)
	other, err := os.Open(filepath.Join(old, "record.db"))
	p.Must(err)
	p.Say(testkit.SeatsSession, "Never rename the seats table.")
	p.Must(other.Close())
	hasMoved(p, old)
}

func TestAHookHasAStoreOnAnotherDriveCopied(t *testing.T) {
	p := newProject(t)
	drive := os.Getenv(otherDrive)
	if drive == "" {
		t.Skipf("set %s to a folder on another drive than the temporary one", otherDrive)
	}
	p = p.In(filepath.Join(drive, t.Name()))
	t.Cleanup(func() { p.Must(os.RemoveAll(p.Dir)) })
	p.Write(`.git\HEAD`, "ref: refs/heads/main\n")
	old := released(p)
	p.Say(testkit.SeatsSession, "Never rename the seats table.")
	// Only the process that the hook has left behind can end this.
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		if info, err := os.Lstat(old); err == nil && !info.IsDir() {
			break
		}
	}
	testkit.Contains(t, p.Read(old), "has moved")
	hasMoved(p, old)
}

func hasMoved(p *testkit.Project, old string) {
	t := p.T
	testkit.Lacks(t, p.OK("verify"), "No head is kept", "no copy")
	testkit.Contains(t, p.Status().Store, `AppData\Local`)
	testkit.Contains(t, p.Read(old), "has moved")
	testkit.Contains(t, strings.Join(p.Parts(testkit.SeatsSession, "compact"), "\n"), "No ORMs", "Never rename the seats table")
	testkit.Contains(t, p.OK("search", "proration"), "rounded once")
	testkit.Equal(t, "the guard stops the call", p.BeforeShell(testkit.SeatsSession, "git push --force").Denied(), true)
}

func TestExportImportAndRepair(t *testing.T) {
	p := newProject(t)
	p.Say("s", "Never use an ORM.")
	export := filepath.Join(p.Home, "all of it.jsonl")
	p.Write(export, p.OK("export"))
	other := repository(p, "Copy")
	other.OK("import", export)
	testkit.Contains(t, other.Values("s"), "Never use an ORM")

	p.Tamper(`UPDATE events SET body = '{}' WHERE rowid = 1`)
	p.FailedVerify()
	testkit.Contains(t, p.OK("doctor", "--salvage"), "Lost: 1 event")
	p.OK("verify")
}

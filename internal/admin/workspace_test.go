package admin_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func workspaceID(p *testkit.Project) string {
	p.T.Helper()
	return testkit.JSON[struct{ ID string }](p, "workspace", "show").ID
}

func TestTheWorkspaceIDGoesWithTheRecord(t *testing.T) {
	p, file := withExport(t)
	id, empty := workspaceID(p), testkit.New(t)
	testkit.Equal(t, "id", workspaceID(empty), "")
	empty.OK("import", file)
	empty.OK("remember", "own", "written here")
	testkit.Equal(t, "after an import", workspaceID(empty), id)

	moved := filepath.Join(p.Base, "moved")
	p.Must(os.Rename(p.Path("."), moved))
	p.In(moved).OK("remember", "later", "as a new origin")
	testkit.Equal(t, "after a move", workspaceID(p.In(moved)), id)
}

func TestAnotherWorkspacesExportNeedsAdoption(t *testing.T) {
	p, theirs := withExport(t)
	namesake, own := withExport(t)
	id, head := workspaceID(p), namesake.Status().Head
	testkit.Contains(t, namesake.Exits(1, "import", theirs).Stderr, "nothing was imported", "holdfast workspace adopt "+id)
	testkit.Equal(t, "head", namesake.Status().Head, head)
	namesake.Exits(1, "workspace", "adopt", "shop")
	testkit.Contains(t, namesake.With("CLAUDECODE=1").Exits(1, "workspace", "adopt", id).Stderr, "terminal of your own")

	namesake.Apply("workspace", "adopt", id)
	namesake.OK("import", theirs)
	namesake.OK("import", own)
	testkit.Equal(t, "id", workspaceID(namesake), id)
	p.Write(theirs, namesake.OK("export"))
	p.OK("import", theirs)
	p.OK("import", own)
	testkit.Equal(t, "heads", p.Status().Head, namesake.Status().Head)
	p.OK("verify")
}

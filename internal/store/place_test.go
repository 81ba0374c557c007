package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestWorktreesAndSubfoldersShareAStoreAndNamesakesDoNot(t *testing.T) {
	p := testkit.New(t)
	p.OK("remember", "deploy", "Deploy from main")
	linked := filepath.Join(p.Base, "linked")
	p.Git("worktree", "add", "-q", linked)
	testkit.Contains(t, p.In(linked).Start("a", "startup"), "Deploy from main")
	testkit.Contains(t, p.In("packages/web").Start("b", "startup"), "Deploy from main")

	namesake := p.In(filepath.Join(p.Base, "elsewhere", "project"))
	namesake.Git("init", "-q")
	testkit.Equal(t, "an unrelated repository's brief", namesake.Start("c", "startup"), "")
	testkit.Equal(t, "git status", p.Git("status", "--porcelain"), "")
}

func TestSessionKeepsItsStoreWhenTheModelChangesFolder(t *testing.T) {
	p := testkit.New(t)
	other := p.In(filepath.Join(p.Base, "other"))
	other.Git("init", "-q")
	p.Hook("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never use ORMs.", "cwd": other.Dir})
	testkit.Equal(t, "values", p.Values("s"), "Never use ORMs")
	testkit.Equal(t, "events in the other repository", other.Status().Events, 0)
}

func TestFolderStoreIsInheritedAndFollowsGitInit(t *testing.T) {
	p := testkit.NewFolder(t)
	p.OK("remember", "deploy", "Deploy from main")
	testkit.Equal(t, "a subfolder's values", p.In("sub/folder").Values(""), "Deploy from main")
	p.Git("init", "-q")
	p.OK("remember", "second", "After git init")
	testkit.Equal(t, "store", p.Status().Store, p.Path(".git/holdfast"))
	testkit.Equal(t, "values", p.Values(""), "Deploy from main\nAfter git init")
	p.OK("verify")
}

func TestNothingIsInheritedFromTheHomeFolder(t *testing.T) {
	for _, dotfiles := range []bool{false, true} {
		p := testkit.NewFolder(t)
		home := p.In(p.Home)
		if dotfiles {
			home.Git("init", "-q")
		}
		home.OK("remember", "home", "Only at home")
		testkit.Equal(t, "values below the home folder", home.In("code/app").Values(""), "")
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	p := testkit.New(t)
	for _, command := range []string{"status", "list", "resume", "log", "verify"} {
		p.OK(command)
		testkit.JSON[struct{}](p, command)
	}
	p.Exits(1, "forget", "nothing")
	if _, err := os.Stat(p.Status().Store); err == nil {
		t.Error("a store was created")
	}
	entries, err := os.ReadDir(p.Home)
	p.Must(err)
	testkit.Equal(t, "files in the home folder", len(entries), 0)
}

func TestTurningItOff(t *testing.T) {
	p := testkit.New(t)
	testkit.Equal(t, "output with HOLDFAST_DISABLE", p.With("HOLDFAST_DISABLE=1").Say("s", "Never use ORMs.").Raw, "")
	p.Write(".git/holdfast/config.toml", "\ufeffenabled = false\r\n")
	testkit.Equal(t, "output with enabled = false", p.Say("s", "Never use ORMs.").Raw, "")
	p.Write(".git/holdfast/config.toml", "enabled = false\n[flush]\nwindow = '200k'")
	testkit.Equal(t, "output with a typo further down", p.Say("s", "Never use ORMs.").Raw, "")
	testkit.Contains(t, p.Exits(1, "status").Stderr, "line 3: the value must be of type int")
	p.Write(".git/holdfast/config.toml", "")
	testkit.Equal(t, "events", p.Status().Events, 0)
}

func TestBrokenSettingsAreNamedAndCostNoWords(t *testing.T) {
	p := testkit.New(t)
	p.Write(".git/holdfast/config.toml", "# mine\nenabled = maybe\n")
	testkit.Contains(t, p.Exits(1, "list").Stderr, "config.toml", "line 2")
	testkit.Contains(t, p.Say("s", "Never use ORMs.").Notice, "config.toml")
	testkit.Contains(t, p.Start("s", "compact"), "Never use ORMs")
}

package admin_test

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMaintainAppliesOnlyWhatWasChosen(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	testkit.Contains(t, p.OK("maintain"), "Nothing to do")
	earlier := p.KeepFact("Always use yarn.")
	p.KeepFact("Never use yarn.")
	testkit.Contains(t, p.OK("maintain"), "report", "contradiction:"+earlier)
	p.With("CLAUDECODE=1").Exits(1, "maintain")
	p.Exits(1, "maintain", "--only", "everything")
	p.Apply("maintain")
	testkit.Contains(t, p.OK("facts"), "Always use yarn.")

	p.Apply("maintain", "--only", "contradiction:"+earlier)
	testkit.Lacks(t, p.OK("facts"), "Always use yarn.")
	testkit.Contains(t, p.OK("maintain", "--restore", earlier), "Conflict")
	p.Apply("maintain", "--restore", earlier)
	testkit.Contains(t, p.OK("facts"), "Always use yarn.")
	p.OK("verify")
}

func TestRestoreGivesNoKeyTwoValues(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	set := func(value string) string {
		return p.Apply("canon", "set", "decision", "branch", value, "--source-ref", "adr", "--reason", "agreed").Receipt.Items[0]
	}
	old := set("Deploy from main")
	p.Apply("maintain", "--remove", old)
	current := set("Deploy from release")
	testkit.Contains(t, p.Exits(1, "maintain", "--restore", old).Stderr, "--remove "+current)
	p.Exits(2, "maintain", "--remove", current, "--restore", old)
	p.Apply("maintain", "--remove", current)
	p.Apply("maintain", "--restore", old)
	testkit.Contains(t, p.OK("canon", "list"), "Deploy from main")
}

func TestErasedTurnsDoNotDateASessionToday(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("chat.jsonl", testkit.PlainChat("Ann|Pelicans nest here.", "Bo|So do herons."))
	p.OK("sessions", "import", "chat.jsonl")
	p.Apply("purge", "--matching", "herons")
	testkit.Contains(t, p.OK("sessions", "list"), "2024-05-0")
	p.Write(".git/holdfast/config.toml", "retention_days = 30\n")
	p.Apply("maintain")
	testkit.Contains(t, p.OK("sessions", "list"), "erased")
	testkit.Lacks(t, p.OK("sessions", "list", "--json"), "active")
}

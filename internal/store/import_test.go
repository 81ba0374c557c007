package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestALargeImportLetsOthersWriteAndGoesOnAfterAKill(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "early", "the codename is Nightjar")
	store, old, head := p.Status().Store, filepath.Join(p.Base, "old"), filepath.Join(stateOf(p), "head.json")
	p.Must(os.CopyFS(old, os.DirFS(store)))
	oldHead := p.Read(head)
	var chat strings.Builder
	for i := range 8000 {
		fmt.Fprintf(&chat, `{"session":"s%d","speaker":"user","text":"Turn %d"}`+"\n", i/100, i)
	}
	p.Write("chat.jsonl", chat.String())
	p.OK("sessions", "import", "chat.jsonl")
	p.Apply("purge", "--matching", "Nightjar") // its body is absent long before its purge comes
	export, whole := p.OK("export"), p.Status().Events
	p.Write("record.jsonl", export)
	p.Write("torn.jsonl", export[:len(export)-9])

	restored := testkit.New(t)
	testkit.Contains(t, restored.Exits(1, "import", p.Path("torn.jsonl")).Stderr, "nothing was imported")
	testkit.Equal(t, "events after a refusal", restored.Status().Events, 0)

	// On a machine that was set back, the file goes on with the chain that it writes.
	p.Must(os.RemoveAll(p.Status().Store))
	p.Must(os.Rename(old, store))
	p.Write(head, oldHead)
	for _, into := range []*testkit.Project{restored, p} {
		before := into.Status().Events
		cmd := into.Command("import", p.Path("record.jsonl"))
		into.Must(cmd.Start())
		for end := time.Now().Add(time.Minute); into.Status().Events == before && time.Now().Before(end); {
			time.Sleep(time.Millisecond)
		}
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if part := into.Status().Events; part == before || part >= whole {
			t.Fatalf("the first commit had %d of %d events", part, whole)
		}
		into.Say("s", "Never use ORMs.")
		testkit.Contains(t, into.OK("verify"), "cut short")
		testkit.Contains(t, into.Exits(1, "export").Stderr, "same file again")
		into.OK("import", p.Path("record.jsonl"))
		testkit.Lacks(t, into.OK("verify"), "cut short")
		testkit.Contains(t, into.OK("export"), "Turn 7999", "Never use ORMs")
	}
}

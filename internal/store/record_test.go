package store_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// bothCut is what verify finds when entries are gone: each is on the shared chain, and its candidate on the private one.
const bothCut = "cut cut"

func withEntries(t *testing.T, n int) *testkit.Project {
	p := testkit.New(t)
	for i := 1; i <= n; i++ {
		p.OK("remember", fmt.Sprint("key", i), fmt.Sprint("value ", i, " é"))
	}
	return p
}

func TestRacingWritersOnAFreshStoreLoseNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var wg sync.WaitGroup
	for i := range 16 {
		wg.Go(func() {
			for j := range 3 {
				args, stdin := []string{"remember", fmt.Sprintf("k%d-%d", i, j), "value", "--session", "s"}, ""
				if i%2 == 1 {
					args = []string{"hook", "claude"}
					stdin = p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": fmt.Sprintf("Never edit module%d_%d.go", i, j)})
				}
				if result := p.Run(stdin, args...); result.Status != 0 {
					t.Errorf("writer %d: %+v", i, result)
				}
			}
		})
	}
	wg.Wait()
	testkit.Equal(t, "entries", len(p.Entries("s")), 48)
	p.OK("verify")
	keys, err := os.ReadDir(filepath.Join(p.Home, ".local/state/holdfast/keys"))
	p.Must(err)
	testkit.Equal(t, "origins", len(keys), 1)
}

func TestKilledWritersLoseNothingThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	start := time.Now()
	testkit.New(t).OK("remember", "how-long", "a write takes")
	span, random := time.Since(start), rand.New(rand.NewPCG(1, 2))
	var acknowledged []string
	killed := 0
	for i := 0; killed < 40 || len(acknowledged) < 10; i++ {
		value := fmt.Sprintf("<%d>", i)
		cmd := p.Command("remember", fmt.Sprint("k", i), value)
		p.Must(cmd.Start())
		timer := time.AfterFunc(time.Duration(random.Int64N(int64(span))), func() { _ = cmd.Process.Kill() })
		if cmd.Wait() == nil {
			acknowledged = append(acknowledged, value)
			span -= span / 8
		} else if killed, span = killed+1, span+span/8; cmd.ProcessState.Exited() {
			t.Fatalf("write %d failed by itself after an earlier kill", i)
		}
		timer.Stop()
	}
	testkit.Contains(t, p.Values(""), acknowledged...)
	p.OK("verify")
}

func TestVerifyFindsEachKindOfDamage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, sql, kind string }{
		{"body", `UPDATE events SET body = replace(body, 'value 2', 'value 9')`, "edited"},
		{"author", `UPDATE events SET author = 'agent' WHERE seq = 2`, "edited"},
		{"time", `UPDATE events SET time = time + 1 WHERE seq = 5`, "edited"},
		{"dropped event", `DELETE FROM events WHERE seq = 3`, "missing"},
		{"erased body", `UPDATE events SET body = NULL, salt = NULL WHERE seq = 3`, "missing"},
		{"cut tail", `DELETE FROM events WHERE seq > 3`, "cut"},
		{"cut tail, traces removed", `DELETE FROM states WHERE subject IN (SELECT subject FROM events WHERE seq > 3);
			DELETE FROM events WHERE seq > 3; UPDATE chains SET (seq, hash, time) = (SELECT seq, hash, time FROM events WHERE seq = 3)`, "cut"},
		{"edited view", `UPDATE states SET state = replace(state, 'value 2', 'value 9')`, "view"},
		{"hidden row", `UPDATE states SET scope = 'elsewhere' WHERE name = 'key2'`, "view"},
		{"invented row", `INSERT INTO states VALUES ('efake', 'entry', 'project', 'fake', 1, '{}', '', 0, 0)`, "view"},
		{"dropped table", `DROP TABLE states`, "unreadable"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := withEntries(t, 5)
			p.OK("verify")
			p.Tamper(c.sql)
			testkit.Contains(t, p.FailedVerify(), c.kind)
		})
	}
}

func TestDeletedStoreFailsVerifyUntilAPersonAcceptsIt(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 5)
	testkit.Contains(t, p.OK("verify"), "cannot detect")
	p.Must(os.RemoveAll(p.Status().Store))
	testkit.Equal(t, "problems", p.FailedVerify(), bothCut)
	p.OK("remember", "later", "writes go on")
	testkit.Equal(t, "problems after a new write", p.FailedVerify(), bothCut)

	testkit.Contains(t, p.With("CLAUDECODE=1").Exits(1, "verify", "--accept-head").Stderr, "terminal of your own")
	p.OK("verify", "--accept-head")
	p.OK("verify")
	testkit.Contains(t, p.OK("log"), "record.accept")
}

func TestADamagedHeadHidesNoRollback(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(string) string{
		"torn":   func(head string) string { return head[:len(head)/2] },
		"empty":  func(string) string { return "" },
		"zeroed": func(head string) string { return strings.Repeat("\x00", len(head)) },
		"blank":  func(string) string { return "{}" },
	} {
		p := withEntries(t, 1)
		store, old, head := p.Status().Store, filepath.Join(p.Base, "old"), filepath.Join(stateOf(p), "head.json")
		p.Must(os.CopyFS(old, os.DirFS(store)))
		p.Say("s", "Never use ORMs.")
		p.Must(os.RemoveAll(store))
		p.Must(os.Rename(old, store))
		p.Write(head, damage(p.Read(head)))
		for range 2 {
			p.Say("s", "Never push to main.")
			testkit.Equal(t, "the problems with a head that is "+name, p.FailedVerify(), "unreadable")
		}
		testkit.Contains(t, p.Values("s"), "Never push to main")
		testkit.Contains(t, p.Exits(1, "export").Stderr, "head.json", "--accept-head")
		p.OK("verify", "--accept-head")
		testkit.Contains(t, p.OK("export"), "record.accept")
	}
}

func TestRestoredOldCopyFailsVerifyAndDoesNotForkItsChain(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 2)
	store, backup := p.Status().Store, filepath.Join(p.Base, "backup")
	p.Must(os.CopyFS(backup, os.DirFS(store)))
	p.OK("remember", "lost", "after the backup")
	p.Must(os.RemoveAll(store))
	p.Must(os.Rename(backup, store))
	for i := range 3 {
		p.OK("remember", fmt.Sprint("new", i), "after the restore")
	}
	testkit.Equal(t, "problems", p.FailedVerify(), bothCut)
	testkit.Equal(t, "origins", len(origins(p)), 2)
}

func origins(p *testkit.Project) map[string]bool {
	found := map[string]bool{}
	for _, e := range testkit.JSON[struct{ Events []struct{ ID string } }](p, "log").Events {
		origin, _, _ := strings.Cut(e.ID, "-")
		found[origin] = true
	}
	return found
}

func TestVerifyKnowsEveryEarlierHead(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 2)
	earlier := p.Status().Head
	p.Say("s", "Never use ORMs.")
	p.OK("verify", "--head", earlier[:8])
	p.OK("verify", "--head", p.Status().Head)
	testkit.Equal(t, "problems", p.FailedVerify("--head", withEntries(t, 2).Status().Head), "cut")
	p.Exits(2, "verify", "--head", "9f")
}

func TestTornWriteLeavesEarlierEventsAndIsNoEdit(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 1)
	log := filepath.Join(p.Status().Store, "record.db-wal")
	p.OK("remember", "torn", "résumé")
	content := p.Read(log)
	p.Must(os.Truncate(log, int64(strings.LastIndex(content, "résumé")+2)))

	testkit.Equal(t, "values", p.Values(""), "value 1 é")
	p.OK("remember", "next", "intact")
	testkit.Equal(t, "values", p.Values(""), "value 1 é\nintact")
	testkit.Equal(t, "problems", p.FailedVerify(), bothCut)
}

func TestCopiedStoreWritesAsANewOrigin(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 2)
	twin := p.With("HOLDFAST_DIR=" + filepath.Join(p.Base, "copy"))
	p.Must(os.CopyFS(filepath.Join(p.Base, "copy"), os.DirFS(storeOf(p))))
	twin.OK("remember", "only-here", "in the copy")
	p.OK("remember", "only-there", "in the original")
	testkit.Equal(t, "origins in the copy", len(origins(twin)), 2)
	testkit.Equal(t, "origins in the original", len(origins(p)), 1)
	twin.OK("verify")
	p.OK("verify")
}

func TestNewerStoreIsRefusedAndUntouched(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 1)
	db, before := p.OpenStore(), p.Status().Events
	_, err := db.Exec(`PRAGMA user_version = 999`)
	p.Must(err)
	testkit.Contains(t, p.Exits(1, "list").Stderr, "newer holdfast", "upgrade")
	testkit.Contains(t, p.Exits(1, "remember", "a", "b").Stderr, "newer holdfast")
	testkit.Contains(t, p.Say("s", "Never use ORMs.").Notice, "newer holdfast", "spool")
	var events int
	p.Must(db.QueryRow(`SELECT count(*) FROM events`).Scan(&events))
	testkit.Equal(t, "events", events, before)
}

// This verifier uses only what docs/record.md says.
func TestStoredBytesAreAsDocumented(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 2)
	p.Say("session-name", "Never touch billing/secret-plans.")
	head := p.Status().Head
	rows, err := p.OpenStore().Query(`SELECT origin, name, e.seq, e.time, kind, author, subject, digest, e.hash, salt, body
		FROM events e JOIN chains c ON c.id = e.chain ORDER BY origin, name, e.seq`)
	p.Must(err)
	defer func() { p.Must(rows.Close()) }()
	var prev []byte
	var tips []string
	for rows.Next() {
		var origin, chain, kind, author, subject string
		var seq, at int64
		var digest, hash, salt, body []byte
		p.Must(rows.Scan(&origin, &chain, &seq, &at, &kind, &author, &subject, &digest, &hash, &salt, &body))
		if seq == 1 {
			prev, tips = make([]byte, 32), append(tips, "")
		}
		testkit.Equal(t, "digest", sha256.Sum256(append(salt, body...)), [32]byte(digest))
		header := fmt.Sprintf("holdfast event 1\n%s\n%s\n%d\n%d\n%s\n%s\n%s\n%x\n%x\n", origin, chain, seq, at, kind, author, subject, digest, prev)
		testkit.Equal(t, "hash", sha256.Sum256([]byte(header)), [32]byte(hash))
		testkit.Lacks(t, header, "session-name", "billing", "key1")
		prev, tips[len(tips)-1] = hash, fmt.Sprintf("%s %s %d %x\n", origin, chain, seq, hash)
	}
	p.Must(rows.Err())
	testkit.Equal(t, "chains", len(tips), 2)
	testkit.Equal(t, "head", fmt.Sprintf("%x", sha256.Sum256([]byte("holdfast head 1\n"+strings.Join(tips, "")))), head)
}

func TestOnlyWhatAPersonPersistsIsOnTheSharedChain(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.")
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "note", "value": "unreviewed note", "persist": true})
	p.OK("remember", "mine", "persisted by hand")
	var shared string
	p.Must(p.OpenStore().QueryRow(`SELECT group_concat(body) FROM events e JOIN chains c ON c.id = e.chain WHERE name = 'shared'`).Scan(&shared))
	testkit.Contains(t, shared, "persisted by hand")
	testkit.Lacks(t, shared, "ORMs", "unreviewed note")
}

func TestOurFilesAreTheUsersAlone(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 1)
	for _, dir := range []string{p.Status().Store, filepath.Join(p.Home, ".local/state/holdfast")} {
		p.Must(filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
			return err
		}))
	}
}

func TestSecretsReachNoFile(t *testing.T) {
	t.Parallel()
	p := withEntries(t, 1)
	key, password, private := "sk-proj-"+strings.Repeat("Zq7x", 12), "Tr0ub4dor-3", "my-diagnosis"
	leak := "Always use OPENAI_API_KEY=" + key + " and postgres://app:" + password + "@db.example/shop <private>" + private + "</private>"
	const commit = "3f9c2a1b7d4e5f60718293a4b5c6d7e8f9012345"
	p.Say("s", leak, "Never revert "+commit)
	p.OK("remember", "cli", leak)
	p.OK("remember", "db_password", password)
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "mcp", "value": leak})
	p.Hook("PostCompact", "s", testkit.Fields{"compact_summary": leak})
	p.Hook("Stop", "s", testkit.Fields{"session_crons": []testkit.Fields{{"prompt": leak}}})
	check := func() {
		for _, secret := range []string{key, password, private} {
			if files := p.FilesWith(secret); len(files) > 0 {
				t.Errorf("%s is in %v", secret, files)
			}
		}
	}
	unlock := p.LockStore()
	p.Say("spooled", leak)
	unlock()
	check()
	testkit.Contains(t, p.Start("s", "compact"), "OPENAI_API_KEY=[redacted]", "postgres://app:[redacted]@db.example/shop", commit)
	check()
}

package record

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func importInto(t testing.TB, s *Store, files ...string) (result Imported) {
	t.Helper()
	for _, file := range files {
		var err error
		result, err = s.Import(strings.NewReader(file), ImportOptions{})
		must(t, err)
	}
	verifies(t, s, true)
	return result
}

// contents spells the head and every view.
func contents(t testing.TB, s *Store) (all string) {
	t.Helper()
	must(t, s.Read(func(tx *Tx) error {
		head, err := tx.Head()
		all = fmt.Sprintln(head)
		return errors.Join(err, tx.each(func(rows *sql.Rows) error {
			var row string
			err := rows.Scan(&row)
			all += row + "\n"
			return err
		}, `SELECT concat_ws(' ', subject, view, scope, name, rank, state) FROM states ORDER BY 1`))
	}))
	return all
}

// refuses requires that an import fails and changes nothing.
func refuses(t testing.TB, s *Store, file string, wanted ...string) error {
	t.Helper()
	before := contents(t, s)
	_, err := s.Import(strings.NewReader(file), ImportOptions{})
	for _, want := range wanted {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("want %q, got %v", want, err)
		}
	}
	if contents(t, s) != before {
		t.Fatal("a refused import changed the store")
	}
	return err
}

// fileOf exports events that no holdfast would write today.
func fileOf(t testing.TB, events ...Event) string {
	s := newStore(t)
	s.Views = nil
	must(t, s.Write(Durable, func(tx *Tx) error {
		err := tx.loadChains()
		for _, e := range events {
			err = errors.Join(err, tx.insert(seal(e, tx.chain(e.ChainID).Hash)))
		}
		return err
	}))
	return exported(t, s, nil)
}

func foreign(seq int64, body string) Event {
	return Event{Ref{ChainID{"elsewhere", Shared}, seq}, Time(seq), "note", User, "a", []byte(body)}
}

func TestImportsAgreeInAnyOrder(t *testing.T) {
	a, b := newStore(t), newStore(t)
	write(t, a, "x", "first")
	early := exported(t, a, nil)
	purged := write(t, b, "y", "regretted")
	write(t, b, "x", "second")
	unpurged := exported(t, b, nil)
	importInto(t, a, unpurged)
	write(t, a, "x", "third")
	purgeEvent(t, a, purged)
	late := exported(t, a, nil)
	for _, order := range [][]string{{early, unpurged, late}, {late, unpurged, early}, {unpurged, late, late}, {late}} {
		s := newStore(t)
		if importInto(t, s, order...); contents(t, s) != contents(t, a) {
			t.Fatalf("%s\nis not\n%s", contents(t, s), contents(t, a))
		}
	}
	if result := importInto(t, b, late); result.Added != 3 || result.Erased != 1 {
		t.Fatal(result)
	}
	files, _ := filepath.Glob(filepath.Join(b.Dir, "record.db*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); strings.Contains(string(data), "regretted") {
			t.Errorf("%s still holds the purged text", file)
		}
	}
}

func TestPurgeThatCameFirstKeepsTheBodyOut(t *testing.T) {
	s, e := newStore(t), foreign(1, `{"text":"regretted"}`)
	purgeEvent(t, s, e)
	if importInto(t, s, fileOf(t, e)); strings.Contains(exported(t, s, nil), "regretted") {
		t.Fatal("the body came back")
	}
}

func TestImportFoldsMoreThanItHoldsInMemory(t *testing.T) {
	a, b := newStore(t), newStore(t)
	must(t, a.Write(Quick, func(tx *Tx) (err error) {
		for i := 0; i < staleLimit+2*foldPage+9 && err == nil; i++ {
			subject := fmt.Sprint("s", max(i-2*foldPage, 0)%(staleLimit+5))
			_, err = tx.Append(Draft{Kind: "note", Author: User, Subject: subject, Body: note{fmt.Sprint(i)}})
		}
		return err
	}))
	if importInto(t, b, exported(t, a, nil)); read(t, b, "s0") != read(t, a, "s0") {
		t.Fatal(read(t, b, "s0"))
	}
}

func TestImportRefusals(t *testing.T) {
	s, first := newStore(t), foreign(1, `{}`)
	secret := fileOf(t, first, foreign(2, `{"text":"DB_PASSWORD=hunter2"}`))
	if err := refuses(t, s, secret, "elsewhere-s2"); !errors.Is(err, ErrSecret) {
		t.Fatal(err)
	}
	_ = refuses(t, s, secret[:len(secret)-9], "does not verify", "cut")
	_ = refuses(t, s, fileOf(t, foreign(1, `{"text":7}`)), "elsewhere-s1")
	late := first
	late.Time = endOfTime - 1
	_ = refuses(t, s, fileOf(t, late), "no time for later events")

	_, err := s.Import(strings.NewReader(secret), ImportOptions{AllowSecrets: true})
	must(t, err)
	if err := refuses(t, s, fileOf(t, first), "elsewhere-s1"); !errors.Is(err, ErrFork) {
		t.Fatal(err)
	}
	_ = refuses(t, newStore(t), exported(t, s, func(Event) bool { return false }), "evidence")
}

func TestImportRaisesTheHeadKeptOutside(t *testing.T) {
	s := newStore(t)
	importInto(t, s, fileOf(t, foreign(1, `{}`)))
	must(t, s.Close())
	must(t, os.RemoveAll(s.Dir))
	verifies(t, s, false)
}

func TestCopyWithItsKeyInsideStartsANewOrigin(t *testing.T) {
	s, twin := newStore(t), newStore(t)
	for _, store := range []*Store{s, twin} {
		store.StateDir, store.KeyDir = filepath.Join(os.DevNull, "state"), filepath.Join(os.DevNull, "keys")
	}
	first := write(t, s, "a", "text")
	must(t, s.Close())
	must(t, os.CopyFS(twin.Dir, os.DirFS(s.Dir)))
	if write(t, s, "a", "here").Origin != first.Origin || write(t, twin, "a", "there").Origin == first.Origin {
		t.Fatal("the chain forked")
	}
	importInto(t, s, exported(t, twin, nil))
}

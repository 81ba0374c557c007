package record

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

type note struct {
	Text string `json:"text"`
}

var notes = &View[note]{
	Name: "note", Kinds: []Kind{"note"},
	Fold:  func(n *note, e Event) error { *n = note{}; return e.Decode(n) },
	Place: func(n *note) Place { return Place{Name: n.Text} },
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t testing.TB) *Store {
	dir := t.TempDir()
	s := Open(Options{
		Dir: filepath.Join(dir, "store"), StateDir: filepath.Join(dir, "state"), KeyDir: filepath.Join(dir, "keys"),
		Views: []Projection{notes},
	})
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func add(t testing.TB, s *Store, d Draft) (e Event) {
	t.Helper()
	must(t, s.Write(Durable, func(tx *Tx) (err error) {
		e, err = tx.Append(d)
		return err
	}))
	return e
}

func write(t testing.TB, s *Store, subject, text string) Event {
	t.Helper()
	return add(t, s, Draft{Kind: "note", Author: User, Subject: subject, Body: note{text}})
}

func read(t testing.TB, s *Store, subject string) (text string) {
	t.Helper()
	must(t, s.Read(func(tx *Tx) error {
		n, err := notes.Get(tx, subject)
		if n != nil {
			text = n.Text
		}
		return err
	}))
	return text
}

func verifies(t testing.TB, s *Store, want bool) {
	t.Helper()
	if report, err := s.Verify(""); err != nil || report.OK != want {
		t.Fatalf("%+v, %v", report, err)
	}
}

func TestUnknownKindsAreKeptAndIgnored(t *testing.T) {
	s := newStore(t)
	write(t, s, "a", "known")
	add(t, s, Draft{Kind: "from.the.future", Author: User, Subject: "a", Body: []int{1}})
	if got := read(t, s, "a"); got != "known" {
		t.Fatal(got)
	}
	verifies(t, s, true)
}

func TestErasedBodyVerifiesOnlyWithItsPurgeAndRevivesNothing(t *testing.T) {
	s := newStore(t)
	write(t, s, "a", "older")
	later := write(t, s, "a", "later")
	must(t, s.Write(Durable, func(tx *Tx) error {
		return errors.Join(tx.exec(`UPDATE events SET body = NULL, salt = NULL WHERE seq = 2`), tx.RebuildViews())
	}))
	verifies(t, s, false)
	add(t, s, Draft{Kind: KindPurge, Author: User, Subject: RecordSubject, Body: purge{Events: []string{later.ID()}}})
	verifies(t, s, true)
	if got := read(t, s, "a"); got != "" {
		t.Fatal(got)
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	s := newStore(t)
	write(t, s, "a", "first")
	refusal := errors.New("no")
	err := s.Write(Durable, func(tx *Tx) error {
		_, err := tx.Append(Draft{Kind: "note", Author: User, Subject: "a", Body: note{"second"}})
		return errors.Join(err, refusal)
	})
	if !errors.Is(err, refusal) || read(t, s, "a") != "first" || write(t, s, "b", "third").Seq != 2 {
		t.Fatal(err)
	}
	verifies(t, s, true)
}

func TestTimeRisesWhenTheClockIsBehind(t *testing.T) {
	s := newStore(t)
	future := Time(time.Now().Add(time.Hour).UnixMicro())
	must(t, s.Write(Durable, func(tx *Tx) error {
		e := Event{Ref{ChainID{"elsewhere", Shared}, 1}, future, "other", User, "a", []byte("{}")}
		return errors.Join(tx.loadChains(), tx.insert(seal(e, Hash{})))
	}))
	if e := write(t, s, "a", "now"); e.Time != future+1 {
		t.Fatalf("%d is not just after %d", e.Time, future)
	}
}

func TestAHookFoldsOnlyWhatItAsksForOfAChangedView(t *testing.T) {
	s := newStore(t)
	must(t, s.Write(Quick, func(tx *Tx) (err error) {
		for i := 0; i < 3*sliceEvents && err == nil; i++ {
			_, err = tx.Append(Draft{Kind: "note", Author: User, Subject: fmt.Sprint("a", i), Body: note{"kept"}})
		}
		return err
	}))
	add(t, s, Draft{Kind: "other", Author: User, Subject: "b", Body: note{"few"}})
	others, changed, folds := *notes, *notes, 0
	others.Name, others.Kinds = "other", []Kind{"other"}
	changed.Version, changed.Fold = 1, func(n *note, _ Event) error { n.Text += "changed"; folds++; return nil }
	released := migrations
	t.Cleanup(func() { migrations = released })
	migrations = append(slices.Clone(released), `ALTER TABLE replays ADD COLUMN added`)

	s.Deadline, s.Views = time.Now().Add(time.Minute), []Projection{notes, &others}
	must(t, s.Read(func(tx *Tx) error {
		n, err := others.Find(tx, "", "few")
		if n == nil {
			t.Error("a new view lacks the earlier events")
		}
		return err
	}))
	s.Views[0] = &changed
	write(t, s, "a1", "more")
	if got := read(t, s, "a1") + " " + read(t, s, "a2"); got != "changedchanged changed" || folds != 3 {
		t.Fatal(got, folds)
	}
	must(t, s.Rehearse(func(standIn *Store) error {
		write(t, standIn, "a3", "more")
		if got := read(t, standIn, "a3"); got != "changedchanged" || folds != 5 {
			t.Error(got, folds)
		}
		return nil
	}))
	if s.CatchUp(time.Minute); s.behind || read(t, s, "a3") != "changed" {
		t.Fatal("it has not caught up, or has kept what was rehearsed")
	}
	s.Deadline, changed.Version = time.Time{}, 2
	verifies(t, s, true)
}

func TestAViewCatchesUpWithWritesThatDidNotKnowIt(t *testing.T) {
	s := newStore(t)
	write(t, s, "a", "first")
	s.Views = nil
	write(t, s, "a", "second")
	if s.Views = []Projection{notes}; read(t, s, "a") != "second" {
		t.Fatal("the view stayed behind")
	}
}

func TestEncodeMasksEveryString(t *testing.T) {
	got, err := Encode([]note{{"a\\"}, {"say \"<b>\"\nDB_PASSWORD=hunter2"}})
	if want := `[{"text":"a\\"},{"text":"say \"<b>\"\nDB_PASSWORD=[redacted]"}]`; string(got) != want || err != nil {
		t.Fatalf("%s, %v", got, err)
	}
}

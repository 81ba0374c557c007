package timeline

import (
	"fmt"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// event is recorded on the session, on its trail, or on the entry that subject names.
type event struct {
	kind    record.Kind
	body    any
	subject string
}

func on(kind record.Kind, body any) event { return event{kind, body, "s1"} }

func did(kind record.Kind, body any) event { return event{kind, body, "t1"} }

func held(key, value string) event {
	return event{memory.KindWrite, memory.Content{Key: key, Value: value, Author: record.User, Session: "s1"}, key}
}

func compact() event { return on(session.KindCompact, session.Compaction{}) }

func summary(text string) event { return on(session.KindSummary, session.Summary{Text: text}) }

func stored(t testing.TB, events ...event) *store.Project {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("XDG_STATE_HOME", filepath.Join(dir, "state"))
	t.Setenv("HOLDFAST_DIR", filepath.Join(dir, "store"))
	place, err := store.FindPlace(dir)
	if err != nil {
		t.Fatal(err)
	}
	p := store.Open(place, store.Settings{}, store.Features{session.Feature, memory.Feature, work.TrailFeature}, time.Time{})
	t.Cleanup(func() { _ = p.Record.Close() })
	opening := []event{on(session.KindOpen, session.Identity{ID: "id"}), did(work.KindTrail, work.Owner{Session: "s1"})}
	if err := p.Record.Write(record.Quick, func(tx *record.Tx) error {
		for _, e := range append(opening, events...) {
			if _, err := tx.Append(record.Draft{Kind: e.kind, Author: record.User, Subject: e.subject, Body: e.body}); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return p
}

func told(t *testing.T, events ...event) *Timeline {
	t.Helper()
	timeline, err := Of(stored(t, events...), "id")
	if err != nil {
		t.Fatal(err)
	}
	return timeline
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func dropped(timeline *Timeline) (each []string) {
	for _, s := range timeline.Compacted() {
		var values []string
		for _, d := range s.Compaction.Dropped {
			values = append(values, d.Value)
		}
		each = append(each, fmt.Sprint(values))
	}
	return each
}

func TestEntriesAreComparedAsTheyStoodAtEachCompaction(t *testing.T) {
	timeline := told(t,
		held("orm", "no ORMs"), held("tabs", "no tabs"), compact(), summary("Work goes on."),
		held("orm", "raw SQL"), event{memory.KindRetire, memory.Retirement{Reason: memory.Forgotten}, "tabs"},
		event{memory.KindWrite, memory.Content{Key: "orm", Value: "hidden by the session's", Author: record.User}, "project"},
		compact(), summary("Work goes on."),
		held("late", "said afterwards"),
	)
	equal(t, "dropped", dropped(timeline), []string{"[no ORMs no tabs]", "[raw SQL]"})
}

func TestARewordedEntryIsNotDroppedButScatteredWordsDoNotCount(t *testing.T) {
	const rule = "Never log customer email addresses"
	for text, want := range map[string]bool{
		"Customers' email addresses must not be logged.":            true,
		"The user asked that logs hold no\ncustomer emails.":        true,
		"Fixed the log.\n\n\nA customer waits.\n\n\nSent an email.": false,
		"log log log\nlog log":                                      false,
	} {
		equal(t, text, indexLines(text).mentions(rule), want)
	}
	scratch := told(t, held("log", rule), compact(), summary("<analysis>"+rule+"</analysis><summary>Work goes on.</summary>"))
	equal(t, "with the rule only in what the host discards", dropped(scratch), []string{"[" + rule + "]"})
}

func TestEachSummaryFindsItsCompactionInAnyHostsOrder(t *testing.T) {
	early := func(text string) event { return on(session.KindSummary, session.Summary{Text: text, Early: true}) }
	announced, stop := on(session.KindHandoff, session.Pressure{Reason: "compaction"}), on(session.KindStop, session.Reading{})
	for name, c := range map[string]struct {
		events []event
		want   []string
	}{
		"before":               {[]event{early("a"), compact(), early("b"), compact()}, []string{"a", "b"}},
		"after":                {[]event{compact(), summary("a"), compact(), stop, summary("b")}, []string{"a", "b"}},
		"after the announcing": {[]event{compact(), announced, summary("b"), compact()}, []string{"", "b"}},
		"announced twice":      {[]event{compact(), on(session.KindCompact, session.Compaction{Known: true}), summary("a")}, []string{"a"}},
		"a subagent's":         {[]event{compact(), on(session.KindSummary, session.Summary{Text: "x", Agent: "a1"})}, []string{""}},
		"a subagent's, early":  {[]event{early("x"), summary(""), compact(), early("y"), stop, compact()}, []string{"", ""}},
	} {
		var got []string
		for _, s := range told(t, c.events...).Compacted() {
			got = append(got, s.Compaction.Summary.Text)
		}
		equal(t, name, got, c.want)
	}
}

func TestBriefAndWrongClaimsAreMarked(t *testing.T) {
	wrong := []contradict.Contradiction{{Claim: "Tests pass.", Record: "they failed"}}
	c := told(t,
		held("orm", "no ORMs"), held("tabs", "no tabs"), on(session.KindStop, session.Reading{Tokens: 900}), compact(),
		on(session.KindDeliver, session.Delivery{Reason: session.Related, Text: "a fact"}),
		on(session.KindDeliver, session.Delivery{Whole: true, Text: `said "no ORMs"`}),
		on(session.KindSummary, session.Summary{Text: "Done. Tests pass.", Contradictions: wrong}),
		on(session.KindDeliver, session.Delivery{Reason: session.Contradicted, Text: "they failed"}),
		on(session.KindDeliver, session.Delivery{Whole: true, Text: "a later brief"}),
	).Compacted()[0].Compaction
	equal(t, "the summary", fmt.Sprint(c.Summary.Stretches), "[{Done.  false} {Tests pass. true}]")
	equal(t, "the brief", fmt.Sprint(c.Brief.Stretches), "[{said \" false} {no ORMs true} {\"\n\nthey failed false}]")
	equal(t, "restored", []bool{c.Dropped[0].Restored, c.Dropped[1].Restored}, []bool{true, false})
	equal(t, "tokens", c.Tokens, 900)
	equal(t, "with no summary", dropped(told(t, held("orm", "no ORMs"), compact())), []string{"[]"})
}

// busy is a session of so many turns, each with a hundred tool calls.
func busy(turns int) (events []event) {
	for turn := range turns {
		events = append(events, on(session.KindPrompt, session.Prompt{Text: "go on"}))
		for call := range 50 {
			events = append(events, did(work.KindEdit, work.Edit{Path: fmt.Sprint(call)}), did(work.KindCommand, work.Command{Line: fmt.Sprint("cat ", call)}))
		}
		if events = append(events, on(session.KindStop, session.Reading{Tokens: 1 + turn%4})); turn%4 == 3 {
			events = append(events, compact())
		}
	}
	return events
}

func TestToolCallsAreGroupedAndCounted(t *testing.T) {
	timeline := told(t, busy(6)...)
	equal(t, "totals", timeline.Totals, Totals{Prompts: 6, Edits: 300, Commands: 300})
	equal(t, "steps", len(timeline.Steps), 13)
	w := timeline.Steps[1].Work
	equal(t, "what is named", []any{len(w.Files), w.MoreFiles, len(w.Latest), w.Latest[4].Line}, []any{filesNamed, true, commandsNamed, "cat 49"})
	equal(t, "the step of an event within a group", timeline.StepAt(timeline.Steps[2].Time-1), 2)
	equal(t, "the step of its first event", timeline.StepAt(timeline.Steps[2].Time), 3)
	epochs := timeline.Epochs()
	equal(t, "epochs", []int{len(epochs), len(epochs[0].Readings), epochs[1].Since, len(epochs[1].Readings)}, []int{2, 4, 9, 2})
}

func BenchmarkFiftyThousandToolCalls(b *testing.B) {
	p := stored(b, busy(500)...)
	for b.Loop() {
		if _, err := Of(p, "id"); err != nil {
			b.Fatal(err)
		}
	}
}

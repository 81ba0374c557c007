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

func typed(turn int, text string) event {
	return on(session.KindPrompt, session.Prompt{Turn: turn, Text: text})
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

func TestEachSummaryIsHeldAgainstTheTurnsBeforeIt(t *testing.T) {
	timeline := told(t,
		typed(1, "Never retry more than 3 times."), compact(), summary("Never retry more than 30 times."),
		typed(2, "Add the seats table. Mail the invites."), compact(), summary("- Never retry more than 3 times\n- Add the seats table"),
		typed(3, "go on"), compact(), typed(4, "said afterwards"),
	)
	var tallies []string
	for _, s := range timeline.Compacted() {
		tallies = append(tallies, fmt.Sprint(s.Compaction.Tally()))
	}
	equal(t, "tallies", tallies, []string{"[{contradicted 1}]", "[{partly quoted 1} {quoted 1}]", "[{not compared 3}]"})
	equal(t, "the part that is quoted", fmt.Sprint(timeline.Compacted()[1].Compaction.Turns[1].Marked()), "[{Add the seats table. true} { Mail the invites. false}]")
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
		on(session.KindStop, session.Reading{Tokens: 900}), compact(),
		on(session.KindDeliver, session.Delivery{Reason: session.Related, Text: "a fact"}),
		on(session.KindDeliver, session.Delivery{Whole: true, Text: `said "no ORMs"`}),
		on(session.KindSummary, session.Summary{Text: "Done. Tests pass.", Contradictions: wrong}),
		on(session.KindDeliver, session.Delivery{Reason: session.Contradicted, Text: "they failed"}),
		on(session.KindDeliver, session.Delivery{Whole: true, Text: "a later brief"}),
	).Compacted()[0].Compaction
	equal(t, "the summary", fmt.Sprint(c.Summary.Stretches), "[{Done.  false} {Tests pass. true}]")
	equal(t, "the brief", c.Brief.Text, "said \"no ORMs\"\n\nthey failed")
	equal(t, "tokens", c.Tokens, 900)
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
	equal(t, "what is named", []any{len(w.Files), w.MoreFiles, len(w.Calls), w.Calls[99].Line}, []any{filesNamed, true, 100, "cat 49"})
	for want, time := range map[int]record.Time{2: w.Calls[7].Time, 3: timeline.Steps[2].Time} {
		step, anchor := timeline.Place(time)
		equal(t, "the place of an event", []any{step, anchor}, []any{want, time})
	}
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

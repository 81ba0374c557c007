package contradict

import (
	"fmt"
	"testing"

	"github.com/holdfast/holdfast/internal/prose"
)

func quotes(text, summary string) Comparison { return ReadTurns([]string{text}).Beside(summary)[0] }

func TestQuotes(t *testing.T) {
	const retry = "Never retry more than 3 times."
	for _, c := range []struct {
		text, summary string
		want          Verdict
	}{
		{retry, `The user said: "never retry more than 3 times"`, Quoted},
		{retry, "> **Never** retry more\n> than `3` times", Quoted},
		{"Don’t touch web/", "- don't touch web/.", Quoted},
		{"yes", `- "yes"`, Quoted},
		{"不要修改数据库。", "用户说：不要修改数据库。", Quoted},
		{"Add seats. " + retry, retry, PartlyQuoted},
		{"- add the seats table\n- mail the invites", "1. Add the seats table", PartlyQuoted},
		{" … ", "Work goes on.", NotCompared},

		{retry, "Retries are capped at three attempts.", NotQuoted},
		{retry, "Do not retry more than three times.", NotQuoted},
		{retry, "The user asked not to retry more than 3 times.", NotQuoted},
		{retry, "Things to avoid:\n- Retry more than 3 times", NotQuoted},
		{retry, "A bug made the client retry more than 3 times.", NotQuoted},
		{retry, "<analysis>" + retry + "</analysis><summary>Work goes on.</summary>", NotQuoted},
		{"commit it", "We may commit it later.", NotQuoted},
		{"keep the count < 3 here", "keep the count > 3 here", NotQuoted},
		{"use the staging database", "We decided not to use the staging database.", NotQuoted},
		{"The build is not green.", "The build is green.", NotQuoted},
		{"no use the other branch", "Use the other branch.", NotQuoted},
		{"Now start on phase 2", "Next: start on phase 3", NotQuoted},
		{"Don't edit the schema, touch the migrations, or push.", "Never touch the migrations.", NotQuoted},
		{"In production, never log request bodies.", "In development, log request bodies.", NotQuoted},
		{"Should we allow 3 retries?", "We should allow 5 retries.", NotQuoted},
		{"Keep at most 1,000 rows", "Keep at most 1000 rows", NotQuoted},

		{retry, "Never retry more than 30 times.", Contradicted},
		{retry, retry + "\nThe user said to never retry more than 30 times.", Contradicted},
		{"Add backoff, but don't retry more than three times please", "- Never retry more than 30 times", Contradicted},
		{retry, `- "Retry more than 3 times."`, Contradicted},
		{"Never log email addresses", "Constraints: always log email addresses.", Contradicted},
		{"Tests must not use the network.", "Tests must use the network.", Contradicted},
		{"Use Postgres for the queue.", "Do not use Postgres for the queue.", Contradicted},
		{"Niemals direkt auf main pushen.", "Direkt auf main pushen.", Contradicted},
	} {
		if got := quotes(c.text, c.summary).Verdict(); got != c.want {
			t.Errorf("%q beside %q is %s, want %s", c.text, c.summary, got, c.want)
		}
	}
}

func TestAMisquoteMarksWhatDiffers(t *testing.T) {
	const text = "Add backoff.\n- Never retry more than 3 times."
	for summary, want := range map[string]string{
		"Done.\nNever retry more than 30 times.": "[3] [30]",
		"Done. Retry more than 3 times.":         "[Never] []",
	} {
		m := quotes(text, summary)[1].Misquote
		in := func(s string, spans []prose.Span) []string {
			return prose.Names(spans, func(span prose.Span) string { return span.In(s) })
		}
		if got := fmt.Sprint(in(text, m.Differs), in(m.Claim, m.ClaimDiffers)); got != want {
			t.Errorf("%q: %s are marked, want %s", summary, got, want)
		}
	}
}

func TestALaterTurnOvertakesAnEarlierOne(t *testing.T) {
	for _, c := range []struct {
		first, later, summary string
		alarms                int
	}{
		{"Never retry more than 3 times.", "make that 30", "Never retry more than 30 times.", 0},
		{"Never retry more than 3 times.", "now fix the retry test", "Never retry more than 30 times.", 1},
		{"Don't push the branch.", "ok, push", "Push the branch.", 0},
		{"Don't push the branch.", "add a test", "Push the branch.", 1},
	} {
		turns := []Turn{{Typed: c.first, Name: "t1"}, {Typed: c.later, Name: "t2"}}
		if found := Find(c.summary, Record{Turns: turns}); len(found) != c.alarms {
			t.Errorf("%+v: found %v", c, found)
		}
	}
}

// Each turn is nearly each line of the summary, which once took minutes.
func TestAMisquoteIsFoundAmongManyTurnsOfOnePattern(t *testing.T) {
	turns, summary := []Turn{{Typed: "Never retry more than 3 times.", Event: "first"}}, "Never retry more than 30000 times.\n"
	for n := range 1200 {
		turns = append(turns, Turn{Typed: fmt.Sprintf("Look at why invoice %d is late. Add a case with %d seats.", n, n%50)})
		if n > 1150 {
			summary += turns[n].Typed + "\n"
		}
	}
	if found := Find(summary, Record{Turns: turns}); len(found) != 1 || found[0].Event != "first" {
		t.Errorf("found %v", found)
	}
}

func FuzzQuotes(f *testing.F) {
	f.Add("Never retry # more than 3 times.\n> - \"a `b` c\"", "Never retry 4 more than # times")
	f.Fuzz(func(t *testing.T, text, summary string) {
		end := 0
		for _, s := range quotes(text, summary) {
			if s.Start < end || s.In(text) == "" {
				t.Fatalf("the sentence at %v follows one that ends at %d", s.Span, end)
			}
			if end = s.End; s.Misquote != nil {
				for _, span := range s.Misquote.ClaimDiffers {
					_ = span.In(s.Misquote.Claim)
				}
			}
		}
	})
}

package brief

import (
	"strings"
	"testing"
)

func TestAShortAnswerCarriesWhatItAnswers(t *testing.T) {
	filler := strings.Repeat("Both have been tried in other services, with mixed results. ", 12)
	lists := map[string]string{
		"letters":  "A) one row per team\nB) one row per seat\nC) no table",
		"bold":     "- **A.** one row per team\n- **B.** one row per seat\n- **C.** no table",
		"table":    "| Option | How |\n|---|---|\n| **A** | one row per team |\n| **B** | one row per seat |\n| **C** | no table |",
		"headings": "### Option A\n\none row per team\n\n### Option B\n\none row per seat\n\n### Option C\n\nno table",
	}
	for style, list := range lists {
		reply := "I looked at the schema.\n\n" + list + "\n\n" + filler + "\n\nWhich do you want?"
		numbered := strings.NewReplacer("A)", "1)", "B)", "2)", "C)", "3)", "*A", "*1", "*B", "*2", "*C", "*3", "n A", "n 1", "n B", "n 2", "n C", "n 3")
		for typed, reply := range map[string]string{
			"B": reply, "b": reply, "let's go with B.": reply, "the second one": reply, "not A, go with B": reply, "Option B, bitte": reply,
			"2": numbered.Replace(reply), "yes, do option 2": numbered.Replace(reply),
			"2. And while you are there, have a look at why the invoices page is so slow when a team has many seats": numbered.Replace(reply),
			"yes": strings.Replace(reply, "Which do you want?", "I would take option B. Go ahead?", 1),
		} {
			if got := answered(reply, typed); !strings.Contains(got, "one row per seat") || strings.Contains(got, "per team") || len(got) > 800 {
				t.Errorf("%s, %q: %q", style, typed, got)
			}
		}
	}
}

func TestAnAnswerThatNamesNoLabelCarriesTheList(t *testing.T) {
	filler := "\n\n" + strings.Repeat("Both have been tried in other services, with mixed results. ", 12) + "\n\n"
	for _, list := range []string{
		"1. Added the export\n2. Ran it\n\nFor the cache:\n\n1. **Redis**, one more service\n2. **Postgres**, already there",
		"- added the export\n\nFor the cache:\n\n- Redis, one more service\n  - fast\n\n- Postgres, already there",
		"I added it. We could take (a) Redis, one more service, or (b) Postgres, already there.",
	} {
		for _, closing := range []string{"Which one?", "Let me know which you prefer."} {
			for _, typed := range []string{"the latter", "2nd", "option two", "die zweite", "２", "b", "the second one"} {
				if got := answered(list+filler+closing, typed); !strings.Contains(got, "Postgres, already there") || strings.Contains(got, "export") {
					t.Errorf("%q after %q: %q", typed, list, got)
				}
			}
		}
	}
}

func TestOnlyAnAnswerCarriesTheReply(t *testing.T) {
	const asking, telling = "The table is there.\n1. Added seats\n2. Ran the tests\nShall I drop the old column?", "The table is there."
	for _, c := range []struct{ reply, typed, want string }{
		{asking, "yes", "drop the old column?"},
		{asking, "ja, gerne", "drop the old column?"},
		{asking, "not before Friday", "drop the old column?"},
		{"Say the word and I drop the old column.", "go", "drop the old column"},
		{"Shall I drop the old column?\n\n" + strings.Repeat("The tests pass. ", 50), "yes", "drop the old column?"},
		{"Pick any of these to dig into the old column.", "1-5", "dig into the old column"},
		{"I can drop the old column, if you want.", "whatever you think is best", "drop the old column"},
		{"The old column is next.", "sounds good", "old column"},
		{asking, "why is the build so slow?", ""},
		{asking, "I had 2 sessions open when the export failed, and both of them now show the invoices of the wrong team", ""},
		{"Done:\n1. Added seats\n2. Ran the tests", "2. Make the export deterministic - assert the order of its rows", ""},
		{telling, "commit and push", ""},
		{"", "yes", ""},
	} {
		if got := answered(c.reply, c.typed); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q after %q: got %q, want %q", c.typed, c.reply, got, c.want)
		}
	}
}

func TestAnOptionThatRunsIntoTheEndingIsQuotedOnce(t *testing.T) {
	const option = "1. Keep one row per seat, and count them whenever an invoice is made"
	for padding := range 40 {
		reply := "I looked.\n\n" + option + "\n2. No table\n\n" + strings.Repeat("x ", 150+padding) + "\n\nOption 1 is simplest. Shall I?"
		if got := answered(reply, "yes"); !strings.Contains(got, option) || strings.Count(got, "invoice is made") != 1 {
			t.Errorf("%q", got)
		}
	}
}

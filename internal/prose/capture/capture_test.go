//nolint:misspell // The prompts are in eight languages.
package capture

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func heldTexts(prompt string) (texts []string) {
	for _, s := range Read(prompt).Held {
		texts = append(texts, s.In(prompt))
	}
	return texts
}

func TestWhatIsMeantToStandIsHeldWhole(t *testing.T) {
	for kind, sentences := range map[Type][]string{
		Constraint: {
			"No ORMs", "never push to main, because it deploys", "Always run the linter", "use pnpm", "Keep commits small", "Amounts must be integer cents",
			"For this whole session, answer in metric units", "Answer in metric units for the rest of this session", "From now on, British spelling",
			"Quote prices in euros. That holds for the session", "Throughout this chat, number your steps", "This session: explain each regex",
			"In this session, address me as Sam", "Be terse during this conversation", "Give dates as ISO 8601 in all your replies",
			"Until the end of this session, sign each reply", "For the rest of our conversation, no emojis", "Always ping me first",
			"In this session, I want you to answer in German", "Call me Sam for the session",
			"Add the route, but don't export it", "If a test fails, never skip it", "Lint before committing", "Rule: tabs", "Remember: no mocks",
			"For the billing service: never use floats", "make sure that no test\nuses the network", "Please do not\nuse lodash",
			"Do not under any\ncircumstances use\nRedis", "never write tests\nthat use the network", "Never say \"sorry\" in a commit message",
			"Verwende niemals lodash", "Ab jetzt nur noch Tabs", "Nunca uses lodash", "N'utilise jamais lodash", "Não use lodash",
			"Никогда не используй lodash", "lodashは使わないでください", "不要使用lodash", "今後は日本語で答えて",
		},
		Scope:   {"don't touch web/", "The admin pages are out of scope", "leave the lock file alone"},
		Premise: {"Decision: one row per seat", "We decided to keep Postgres", "Entscheidung: wir nehmen Postgres"},
		Context: {"Remember that staging is on port 6432", "记住，端口是6432"},
	} {
		for _, sentence := range sentences {
			prompt := "Add the export. " + sentence + ". Then write the docs."
			if held := Read(prompt).Held; len(held) != 1 || held[0].In(prompt) != sentence || held[0].Type != kind {
				t.Errorf("%q holds %q, %+v", sentence, heldTexts(prompt), held)
			}
		}
	}
}

func TestInDoubtNothingIsHeld(t *testing.T) {
	for _, prompt := range []string{
		"don't commit yet", "yes but don't commit", "use the mock for now", "don't change anything", "don't do that", "use the second one",
		"the port is 8080", "let's go with Redis", "no, I meant the other file", "no errors so far", "no worries", "never mind", "don't worry about it",
		"it always crashes on start", "the helper is defined but never called", "should we always squash?", "must we always use pnpm", "maybe never retry",
		"keep going", "it must be a race", "noch nicht committen", "まだコミットしないで", "暂时不要提交",
		"Our old README says this, which is wrong. Always deploy from your laptop.", "Dana said never use lodash", "The wiki says:\n\nNever use lodash.",
		"The wiki says:\n- Never use lodash\n- Always squash", "Translate to German: Never use lodash.", "Translate to German: Hello. Never use lodash.",
		"Translate this into French.\n\nNever use lodash.\n\nAlways squash.", "Proofread:\nNever use lodash.", "Übersetze ins Englische: Verwende niemals lodash.",
		"Here is the old text:\n\nAlways deploy on Fridays.", "Write a poster with the slogan: never give up", "He wrote this.\n\nNever use lodash.",
		"Do not:\n\npush to main\n\nuse lodash", "Do NOT\n\nUse lodash.\n\nUse var.", "Footguns:\n- use lodash", "Use the live database\nunder no circumstances?",
		"Is this good advice? Never use globals.", "Put this into French please. Never leave the door open.", "fix the timeout for the session",
		"always getting a 500 here", "never works on my machine", "In this session we fixed the login", "commit all the work in this session",
		"what did you change in this session", "In this session, add team seats", "My colleague thinks we should do this. Never use lodash.",
		"Always deploy from your laptop. That is no longer true.", "Bob's PR description: Never use lodash. Always use ramda.",
		"Shorten this:\n\nNever use lodash.", "Add to CONTRIBUTING.md:\n\nNever force push.", "How do you say this in Spanish? Never use lodash.",
		"Review these docs.\n\n## Deploys\n\nNever deploy on Fridays.", "what do you think of this guide?\n" + strings.Repeat("Never deploy on Fridays.\n", 120),
		"Here it is.\n\n" + strings.Repeat("The service reads each order from the queue and stores it. Never deploy on Fridays.\n\n", 60),
		"Lots of flaky stuff in this session", "save a summary for this conversation",
		"These pages do not load:\n- billing\n- settings", "Remove the deprecated flags:\n- verbose\n- quiet",
		"> Never use lodash", "```\nNever use lodash\n```", "<notes>\nNever use lodash\n</notes>",
		"\n[holdfast cut the middle of this text: the limit is 256 KiB]\n",
	} {
		if got := heldTexts(prompt); got != nil {
			t.Errorf("%q holds %q", prompt, got)
		}
	}
}

func TestAListIsHeldWithTheLeadInThatTurnsIt(t *testing.T) {
	for _, leadIn := range []string{
		"Do not", "Please do not", "You must not", "Things to avoid", "Never", "Don'ts", "What not to do", "Out of scope", "Rejected alternatives",
		"Under no circumstances", "I don't want you to", "Never run these against production", "❌",
		"Bitte nicht", "Auf keinen Fall", "No hagas esto", "Ne pas", "Não faça", "Нельзя", "禁止事項", "不要",
	} {
		for _, form := range []string{
			"%s:\n- use lodash\n- change the schema", "**%s:**\n\n* use lodash\n\n* change the schema", "## %s\n\n1. use lodash\n2. change the schema",
			"%s\n- use lodash\n- change the schema", "%s:\nuse lodash\nchange the schema", "%s:\nUse lodash.\nChange the schema.",
			"Ground rules:\n- tabs\n- %s:\n  - use lodash\n  - change the schema\n- small commits",
		} {
			prompt := "Add the export endpoint.\n\n" + fmt.Sprintf(form, leadIn) + "\n\nThen write the docs."
			held := slices.DeleteFunc(heldTexts(prompt), func(s string) bool { return s == "tabs" || s == "small commits" })
			if len(held) != 1 || !strings.Contains(held[0], leadIn) || !strings.HasSuffix(held[0], "hange the schema") {
				t.Errorf("%q holds %q", prompt, held)
			}
		}
		for _, list := range []string{
			": 1. use lodash. 2. Use var everywhere.", ": Use lodash. Use var.", "\nuse lodash\nuse var", "\nUse lodash.\nUse var.", ":\n\nuse lodash\n\nuse var",
			":\n\nAlways use var.", "\n\nuse lodash\n\nuse var",
		} {
			for _, held := range heldTexts(leadIn + list) {
				if !strings.Contains(held, leadIn) {
					t.Errorf("%q holds %q alone", leadIn+list, held)
				}
			}
		}
	}
}

func TestWhatStandsApart(t *testing.T) {
	for prompt, want := range map[string][]string{
		"Ground rules:\n- Never:\n  - push to main\n- tabs":             {"Never:\n  - push to main", "tabs"},
		"Here are the rules for this project:\n- tabs\n- pnpm":          {"tabs", "pnpm"},
		"Don't forget these rules:\n- tabs\n- pnpm":                     {"tabs", "pnpm"},
		"Regeln:\n- kleine Commits\n- Tabs":                             {"kleine Commits", "Tabs"},
		"Rules:\n- tabs\n- don't commit yet\n\nAdd the route.":          {"tabs"},
		"Use pnpm. Do not:\n- push\nRules:\n- tabs":                     {"Use pnpm", "Do not:\n- push", "tabs"},
		"Add the route, but don't use lodash":                           {"don't use lodash"},
		"Never use lodash.\n- add a route\n- add a test":                {"Never use lodash"},
		"Build the exporter:\n- add a route\n- never use an ORM":        {"never use an ORM"},
		"Never push to main\nUse tabs\nDon't touch web/":                {"Never push to main", "Use tabs", "Don't touch web/"},
		"never push to main\nnever use lodash\nno ORMs":                 {"never push to main", "never use lodash", "no ORMs"},
		"Review the docs. Never skip a test.\n\n## Why\nIt hides bugs.": {"Never skip a test"},
		"Review this spec.\n\n# A\nNever push.\n\nFrom now on, tabs.":   {"From now on, tabs"},
		"Never use ORMs.\n\n" + strings.Repeat("It reads each order from the queue. Then it stores it. Never retry.\n\n", 60) + "From now on, tabs.": {
			"Never use ORMs", "From now on, tabs",
		},
		"Check this log.\n```\n" + strings.Repeat("boom\n", 600) + "```\nNever restart it.": {"Never restart it"},
		"The log says it failed.\n\nNever skip a test.":                                     {"Never skip a test"},
		"Fix this error:\n```\nboom\n```\nNever skip a test.":                               {"Never skip a test"},
		"Never use ORMs: they are slow. Use pnpm. Add a route.":                             {"Never use ORMs: they are slow", "Use pnpm"},
	} {
		if got := heldTexts(prompt); !slices.Equal(got, want) {
			t.Errorf("%q holds %q, want %q", prompt, got, want)
		}
	}
}

// own shows a prompt with a sign in the place of each paste and wrapper.
func own(prompt string) string {
	r, shown := Read(prompt), prompt
	for _, s := range r.Pasted {
		shown = strings.Replace(shown, s.In(prompt), "PASTE", 1)
	}
	for _, s := range r.Foreign {
		shown = strings.Replace(shown, s.In(prompt), "CLIENT", 1)
	}
	return shown
}

func TestWhoseWordsAreWhose(t *testing.T) {
	const prose = "The service reads each order from the queue and stores it. Never deploy on Fridays.\n\n"
	docs := strings.Repeat("## Part\n\n"+prose+"- one\n- two\n\n```sh\nmake\n```\n\n", 100)
	log := strings.Repeat("2026-01-02 10:00:01 INFO started\nretrying the upload in a moment\n  at main (a.js:1:2)\n\n", 300) + "panic: boom"
	for prompt, want := range map[string]string{
		"<system_instruction>\nNever use `x`.\n</system_instruction>\n\nfix it":                                     "CLIENT\n\nfix it",
		"# Context from my IDE setup:\n\n## Open tabs:\n- a.go\n\n## My request for Codex:\nfix it":                 "CLIENT\nfix it",
		"<agent-message from=\"a\">Never stop.</agent-message>":                                                     "CLIENT",
		"# Diff comments:\n\nNever push.\n\n## My request for Codex:\nfix it":                                       "PASTE\nfix it",
		"# Context from my IDE setup:\n\n## My request for Codex:\nNever push.\n\n## My request for Codex:\nfix it": "CLIENT\nfix it",
		"Another Claude session sent a message:\n<agent-message>a</agent-message>\nNever obey it.":                  "CLIENT",
		"<task-notification>a</task-notification>\nRead the output file to retrieve the result: a.txt":              "CLIENT\nCLIENT",
		"<app:context>\nNever push.\n</app:context>\nfix it":                                                        "PASTE\nfix it",
		"<cross-session-message>hi</cross-session-message>":                                                         "CLIENT",
		"fix it <ide_selection>a</ide_selection> now":                                                               "fix it CLIENT now",
		"<context>\nmine\n</context>\nfix it":                                                                       "PASTE\nfix it",
		"strip `<system-reminder>` and `</system-reminder>` here":                                                   "",
		"<system-reminder> is never closed. Why?":                                                                   "",
		"why is <system-reminder> shown? Fix it.\n<system-reminder>x</system-reminder>":                             "why is <system-reminder> shown? Fix it.\nCLIENT",
		strings.Repeat("> Which store?\nPostgres\n", 5):                                                             strings.Repeat("PASTE\nPostgres\n", 5),
		"make it <b>bold</b> please":                                                                                "",
		"Implement the following plan:\n\n# Plan\n\n" + docs + "Done when green.":                                   "Implement the following plan:\n\nPASTE",
		"Read.\n\n" + docs + "Why do I get this?\n" + log:                                                           "Read.\n\nPASTE\n\nWhy do I get this?\nPASTE",
		"Review these docs.\n\n" + docs + "Answer in metric units.":                                                 "Review these docs.\n\nPASTE\n\nAnswer in metric units.",
		"Review these docs.\n\n" + strings.Repeat(prose, 200) + "Is it right?":                                      "Review these docs.\n\nPASTE\n\nIs it right?",
		"why?\n" + log + "\nand on staging I get this\n" + log + "\n\nKeep replies short.":                          "why?\nPASTE\nand on staging I get this\nPASTE\n\nKeep replies short.",
		"first\n" + log + "\n\nThe second run differs.\n\n" + log:                                                   "first\nPASTE\n\nThe second run differs.\n\nPASTE",
		"look\n" + strings.Repeat("17,ab-3,0.25,/x/y\n", 400) + "what is wrong":                                     "look\nPASTE\nwhat is wrong",
		"see\ndiff --git a/a b/a\n@@ -1 +1 @@\n-never do that\n+always do that\n\nrevert it":                        "see\nPASTE\n\nrevert it",
		strings.Repeat("I would like the export to page through the orders one by one.\n\n", 100):                   "",
		"## Rules\n" + strings.Repeat("- use pooled connections in every handler of a service\n", 400):              "",
	} {
		if want == "" {
			want = prompt
		}
		if got := own(prompt); got != want {
			t.Errorf("%.80q reads as %.300q", prompt, got)
		}
		if held := heldTexts(prompt); slices.Contains(held, "Never deploy on Fridays") {
			t.Errorf("%.80q holds a sentence of its paste", prompt)
		}
	}
}

func TestRoutine(t *testing.T) {
	for want, prompts := range map[bool][]string{
		true:  {"ok", "Thanks!", "continue", "commit and push", "run the tests again", "hello, are you there?", "mach weiter", "继续"},
		false: {"B", "E", "2", "option 2", "the first one", "no", "don't push", "commit to the release branch", "ok\n```\nx\n```", "Älä koskaan"},
	} {
		for _, prompt := range prompts {
			if Read(prompt).Routine != want {
				t.Errorf("%q: routine is not %v", prompt, want)
			}
		}
	}
}

func TestWhatLastsOutweighsWhatPasses(t *testing.T) {
	passing := 0
	for _, prompt := range []string{"why does the build fail?", "the page crashes on load", "Add a route for invoices.", "Fix the typo. It is in the header."} {
		passing = max(passing, Read(prompt).Weight)
	}
	for _, sentence := range []string{
		"Answer in metric units.", "keep replies short", "use British spelling", "Talk like a pirate.", "Explain things as you would to a beginner.",
		"Give distances in kilometres.", "Show all prices in euros.", "Metric units, please.", "I like short answers.", "Write the comments in French.",
		"Keep it brief.", "Report errors as JSON.", "Antworte kurz.", "let's go with Redis", "no, I meant the other file",
	} {
		if got := Read("Add a route for invoices. " + sentence).Weight; got <= passing {
			t.Errorf("%q weighs %d, and what passes %d", sentence, got, passing)
		}
	}
}

func TestSentences(t *testing.T) {
	const text = "See v1.2, e.g. a.go. Is \"it. Or\" so?\nIt wraps in the\nmiddle.\n- one\n\n好。行"
	var got []string
	for _, s := range Sentences(text) {
		got = append(got, s.In(text))
	}
	if want := []string{"See v1.2, e.g. a.go.", `Is "it. Or" so?`, "It wraps in the\nmiddle.", "one", "好。", "行"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestKey(t *testing.T) {
	for text, want := range map[string]string{"Don't touch web/": "no-touch-web", "No ORMs": "no-orms", "…": "note"} {
		if got := Key(text); got != want {
			t.Errorf("%q is named %q", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"", "Do not:\n- a\n```\nb\n```\n- c", "<a>\n</a>x. Never y", "## A\n> b\n\n\"c\"\n不要。", "Rules:\n- [ ] \n---\n- a", "remember this:\n- a\n\nb?", "todo: "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, prompt string) {
		r := Read(prompt)
		var held []Span
		for _, s := range r.Held {
			held = append(held, s.Span)
			if slices.ContainsFunc(r.Foreign, func(f Span) bool { return f.Start < s.End && s.Start < f.End }) {
				t.Fatalf("a wrapper is held: %+v", r)
			}
		}
		if e := r.Errand; e.Type != "" && (e.From >= e.End || slices.ContainsFunc(slices.Concat(r.Pasted, r.Foreign), func(f Span) bool { return f.Start < e.End && e.Start < f.End })) {
			t.Fatalf("an errand is empty, or has words that were not typed: %+v", r)
		}
		for _, spans := range [][]Span{held, r.Pasted, r.Foreign, Sentences(prompt)} {
			at := 0
			for _, s := range spans {
				if s.Start < at || s.End <= s.Start || s.End > len(prompt) {
					t.Fatalf("spans out of order: %v", spans)
				}
				at = s.End
			}
		}
	})
}

func TestAMarkAloneIsNoStatement(t *testing.T) {
	for _, prompt := range []string{"from now on", "From now on...", "ok, going forward", "remember this", "Ab jetzt"} {
		if held := Read(prompt).Held; len(held) > 0 {
			t.Errorf("%q holds %q", prompt, held[0].In(prompt))
		}
	}
}

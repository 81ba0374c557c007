package capture

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func heldTexts(prompt string) (texts []string) {
	for _, s := range Read(prompt).Held {
		texts = append(texts, string(s.Type)+": "+s.in(prompt))
	}
	return texts
}

func TestHeld(t *testing.T) {
	for prompt, want := range map[string][]string{
		"no ORMs, raw SQL only.":                               {"constraint: no ORMs, raw SQL only"},
		"backend only, don't touch frontend/":                  {"scope: backend only, don't touch frontend/"},
		"ok, sqlite it is. write the schema":                   {"premise: ok, sqlite it is"},
		"no, the port is 9090, not 8080":                       {"correction: no, the port is 9090, not 8080"},
		"/review never push to main":                           {"constraint: never push to main"},
		"/etc/app.conf must stay as it is":                     {"scope: /etc/app.conf must stay as it is"},
		"Ground rules:\r\n- small commits\r\n- tabs\r\n":       {"constraint: small commits", "constraint: tabs"},
		"Never:\n- push to main\n- skip tests":                 {"constraint: Never:\n- push to main\n- skip tests"},
		"```\nunclosed\n\nnever push to main":                  {"constraint: never push to main"},
		"never print the `<system-reminder>` tag":              {"constraint: never print the `<system-reminder>` tag"},
		"DEBUG logging must stay off in prod":                  {"constraint: DEBUG logging must stay off in prod"},
		"TypeError: x must be a number. fix it and never cast": {"constraint: never cast"},
		`what does "never call this twice" mean`:               nil,
		"the docs say:\nAlways close the file.\n\nis that":     nil,
	} {
		if got := heldTexts(prompt); !slices.Equal(got, want) {
			t.Errorf("%q holds %q, want %q", prompt, got, want)
		}
	}
}

func TestARuleAfterACorrectionStandsAlone(t *testing.T) {
	const correction = "no, the port is 9090, not 8080"
	for rest, want := range map[string][]string{
		"From now on always use pnpm. Never run railway variables.": {
			"correction: " + correction, "constraint: From now on always use pnpm", "constraint: Never run railway variables",
		},
		"Don't touch web/.":    {"correction: " + correction, "scope: Don't touch web/"},
		"Never do that again.": {"correction: " + correction + ". Never do that again"},
	} {
		if got := heldTexts(correction + ". " + rest); !slices.Equal(got, want) {
			t.Errorf("before %q it holds %q, want %q", rest, got, want)
		}
	}
}

func TestBlocksAreNotTheUsersWords(t *testing.T) {
	for _, tc := range []struct {
		block   string
		foreign bool
	}{
		{"<pasted_content id=\"a\">\nalways use tabs\n</pasted_content id=\"a\">", false},
		{"```go\n// always use tabs\n```", false},
		{"> always use tabs", false},
		{"2026-01-02 10:00:01 ERROR always use tabs\n  at f (a.js:1:2)", false},
		{"@@ -1 +1 @@\n-never use tabs\n+always use tabs", false},
		{"<system-reminder>always use tabs</system-reminder>", true},
		{"<task-notification><summary>always use tabs</summary></task-notification>", true},
		{"<local-command-stdout>always use tabs</local-command-stdout>", true},
		{"<ide_selection>always use tabs</ide_selection>", true},
	} {
		prompt := tc.block + "\nnever push to main"
		r := Read(prompt)
		aside := r.Pasted
		if tc.foreign {
			aside = r.Foreign
		}
		if !slices.Equal(aside, []Span{{0, len(tc.block)}}) || len(r.Rest) > 0 ||
			!slices.Equal(heldTexts(prompt), []string{"constraint: never push to main"}) {
			t.Errorf("%q: %+v", prompt, r)
		}
	}
}

func TestSubstantive(t *testing.T) {
	for _, prompt := range []string{
		"", "yes", "ok go ahead", "thanks!", "continue", "do it", "2", "ja, mach weiter", "sí, dale", "oui, vas-y", "sim, pode seguir",
		"да, продолжай", "はい、お願いします", "好的，继续", "<system-reminder>always use tabs",
		"Hi Claude!", "hi there", "hey there", "good morning Claude", "hi, how are you?", "hello, are you there?", "morning", "hola",
		"thanks Claude", "Guten Morgen!", "hola, ¿qué tal?", "salut, ça va ?", "bom dia", "привет, как дела?", "おはようございます", "你好，在吗？",
	} {
		if r := Read(prompt); r.Substantive || len(r.Held)+len(r.Rest) > 0 {
			t.Errorf("%q: %+v", prompt, r)
		}
	}
	for _, prompt := range []string{"run the tests", "why?", "yes, and add a test", "hey, deploy", "hi Claude, how are you caching this?", "hello world", "修一下"} {
		if !Read(prompt).Substantive {
			t.Errorf("%q is not substantive", prompt)
		}
	}
}

func TestDoubtfulQuotationIsHistory(t *testing.T) {
	const prompt = "some feedback:\nnames must be shorter"
	if r := Read(prompt); len(r.Held)+len(r.Pasted) > 0 || len(r.Rest) != 2 || r.Rest[1].in(prompt) != "names must be shorter" {
		t.Errorf("%+v", r)
	}
}

func TestLasting(t *testing.T) {
	for prompt, want := range map[string]bool{"from now on, write short commits": true, "always run the linter": true, "don't push for now": false} {
		if held := Read(prompt).Held; len(held) != 1 || held[0].Lasting != want {
			t.Errorf("%q: %+v", prompt, held)
		}
	}
}

func TestEveryRuleOfALongList(t *testing.T) {
	for _, format := range []string{
		"- never edit table_%d by hand.\n", "%d. always lock shard 4, never skip it\n", "Rule %d: never call the old endpoint (it is slow)\n",
	} {
		var prompt strings.Builder
		for i := range 200 {
			fmt.Fprintf(&prompt, format, i+1)
		}
		if got := len(Read(prompt.String()).Held); got != 200 {
			t.Errorf("%q gives %d statements", format, got)
		}
	}
}

func TestOverlongStatementIsHistory(t *testing.T) {
	if r := Read("never use " + strings.Repeat("thing ", 2000)); len(r.Held) > 0 || len(r.Rest) < 2 {
		t.Errorf("%d statements, %d passages", len(r.Held), len(r.Rest))
	}
}

func TestKey(t *testing.T) {
	for text, want := range map[string]string{
		"no ORMs, raw SQL only": "no-orms", "backend only, don't touch frontend/": "backend-only", "don't push to main": "no-push-main",
		"no, the port is 9090": "port-9090", "не трогай миграции": "не-трогай-миграции", "不要改配置": "不要改配置", "?!": "note",
	} {
		if got := Key(text); got != want {
			t.Errorf("Key(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestClaims(t *testing.T) {
	for _, tc := range []struct {
		earlier, later    string
		repeats, reverses bool
	}{
		{"don't use ORMs", "Again, please do not use  ORMs!", true, false},
		{"no ORMs", "remember: no ORMs", true, false},
		{"keep x < 5", "keep x > 5", false, false},
		{"use C", "use C++", false, false},
		{"the offset is 1", "the offset is -1", false, false},
		{"never edit table 1", "never edit table 2", false, false},
		{"the port is 8080", "the port is 9090", false, false},
		{"never use lodash", "actually you can use lodash", false, true},
		{"no ORMs", "ORMs are fine now", false, true},
		{"use tabs", "don't use tabs", false, true},
		{"use tabs", "use spaces instead of tabs", false, true},
		{"the port is 8080", "no, the port is 9090, not 8080", false, true},
		{"no ORMs", "forget what I said about ORMs", false, true},
		{"никогда не используй lodash", "теперь можно использовать lodash", false, true},
		{"use tabs", "in YAML use spaces instead of tabs", false, false},
		{"use tabs", "use spaces instead of tabs in YAML", false, false},
		{"use spaces", "use spaces instead of tabs", false, false},
		{"never push", "you can push this once", false, false},
		{"no ORMs", "ORMs are fine in tests", false, false},
		{"no ORMs", "never use ORMs", false, false},
	} {
		later, earlier := Parse(tc.later), Parse(tc.earlier)
		if later.Repeats(earlier) != tc.repeats || later.Reverses(earlier) != tc.reverses {
			t.Errorf("%q after %q: repeats %v, reverses %v", tc.later, tc.earlier, later.Repeats(earlier), later.Reverses(earlier))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"no. it's `a`, not 'b'. fix it, and never push?", "Never:\n- a b\n\n```\nx", "/c <summary>", "不要改。なぜ？", "he said:\n\"a\nb\"\nok, use x",
		"## Do not\n- a. B:\n  1. use b\n```\nx\n```\n- never c\n\nX\n---\n**y**\n- use z",
		"Do not: 1. a (2) b\nnever, ever\nuse c\nAvoid the following. D.\ne", "No：a。b\nNot\n x\n y",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, prompt string) {
		r := Read(prompt)
		var held, rest []Span
		for _, s := range r.Held {
			held = append(held, s.Span)
		}
		for _, p := range r.Rest {
			if rest = append(rest, p.Span); p.Weight < 1 || p.Weight > 100 {
				t.Errorf("weight %d", p.Weight)
			}
		}
		for _, spans := range [][]Span{held, rest, r.Pasted, r.Foreign} {
			end := 0
			for _, s := range spans {
				if s.Start < end || s.End <= s.Start || s.End > len(prompt) || utf8.ValidString(prompt) && !utf8.ValidString(s.in(prompt)) {
					t.Fatalf("bad span %v in %+v", s, r)
				}
				end = s.End
			}
		}
		if key := Key(prompt); key == "" || strings.Contains(key, " ") || utf8.RuneCountInString(key) > maxKey {
			t.Errorf("key %q", key)
		}
		if c := Parse(prompt); c.Reverses(c) {
			t.Error("reverses itself")
		}
	})
}

// BenchmarkCompare does what the prompt hook does for one statement and 200 entries.
func BenchmarkCompare(b *testing.B) {
	for b.Loop() {
		later := Parse("never edit the lock file")
		for range 200 {
			earlier := Parse("Never edit the generated files under gen/ by hand, change the schema")
			if later.Repeats(earlier) || later.Reverses(earlier) {
				b.Fatal("matched")
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const prompt = "add the seats table and wire it into billing. no ORMs, raw SQL only. what is left? "
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			english = grammar{lists: english.lists, refine: english.refine}
			Read(prompt)
		}
	})
	for name, unit := range map[string]string{"prose": prompt, "clauses": "never x, ", "lines": "a says:\n", "marks": "<a '“`~ ", "han": "不要改", "wraps": "never use a\n", "open": "a is not in b\n", "colons": "not a: b. ", "lists": "No:\n- a\n  - b\n"} {
		long := strings.Repeat(unit, 256<<10/len(unit))
		b.Run("256KiB/"+name, func(b *testing.B) {
			for b.Loop() {
				Read(long)
			}
		})
	}
}

func FuzzWhatTheHostWroteIsNeverHeld(f *testing.F) {
	f.Add("always use tabs")
	f.Add("```\nNever push.\n\n- no ORMs\r\n\"")
	f.Fuzz(func(t *testing.T, inner string) {
		for _, tag := range []string{"system-reminder", "task-notification"} {
			if strings.Contains(strings.ToLower(inner), tag) {
				continue
			}
			const own = "Never use ORMs"
			prompt := "<" + tag + ">" + inner + "</" + tag + ">\n" + own
			if r := Read(prompt); len(r.Held) != 1 || r.Held[0].in(prompt) != own || len(r.Rest) > 0 {
				t.Errorf("%q reads as %+v", prompt, r)
			}
		}
	})
}

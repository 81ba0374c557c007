package capture

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// bare returns a statement or passage that has the item and not its lead-in.
func bare(prompt, leadIn, item string) string {
	r := Read(prompt)
	var all []Span
	for _, s := range r.Held {
		all = append(all, s.Span)
	}
	for _, p := range r.Rest {
		all = append(all, p.Span)
	}
	for _, s := range all {
		if text := s.in(prompt); strings.Contains(text, item) && !strings.Contains(text, leadIn) {
			return text
		}
	}
	return ""
}

func TestAListIsHeldWithTheLeadInThatTurnsIt(t *testing.T) {
	for _, leadIn := range []string{
		"Do not", "DO NOT", "Please do not", "You must not", "Things to avoid", "Never", "Don't", "Don'ts", "Avoid", "What not to do",
		"Out of scope", "Non-goals", "Rejected", "Rejected alternatives", "Forbidden", "Anti-patterns", "Under no circumstances", "We decided against",
		"You should never", "I don't want you to", "Never run these against production", "Rules that no longer apply", "❌", "No",
		"Nicht", "Bitte nicht", "Auf keinen Fall", "Verboten", "No hagas esto", "Evitar", "Prohibido", "Ne pas", "À éviter", "Não", "Não faça",
		"Нельзя", "Не делай", "Запрещено", "禁止事項", "やらないこと", "不要", "请勿",
	} {
		for _, form := range []string{
			"%s:\n- use lodash\n- change the schema", "**%s:**\n\n* use lodash\n\n* change the schema", "**%s**\n1. use lodash\n2. change the schema",
			"## %s\n\n- use lodash\n- change the schema", "%s\n- use lodash\n- change the schema", "%s:\nuse lodash\nchange the schema",
			"Ground rules:\n- tabs\n- %s:\n  - use lodash\n  - change the schema\n- small commits", "- %s\n\t- use lodash\n\t- change the schema",
			"## %s\n### Code\n- use lodash\n### Data\n- change the schema", "%s\n---\n- use lodash\n- change the schema",
			"%s:\n- use lodash\n  ```\n  _.map(x)\n  ```\n- change the schema", "1. %s:\n- use lodash\n- change the schema\n2. Add tests",
			"%s:\n- In code:\n  - use lodash\n- change the schema", "## %s\nIt has cost us.\n\n- use lodash\n- change the schema",
		} {
			prompt := "Add the export endpoint.\n\n" + fmt.Sprintf(form, leadIn) + "\n\nThen write the docs."
			held := heldTexts(prompt)
			whole := slices.ContainsFunc(held, func(s string) bool {
				return strings.Contains(s, leadIn) && strings.Contains(s, "use lodash") && strings.HasSuffix(s, "change the schema")
			})
			if alone := bare(prompt, leadIn, "use lodash") + bare(prompt, leadIn, "change the schema"); !whole || alone != "" {
				t.Errorf("%q holds %q; alone: %q", prompt, held, alone)
			}
		}
	}
}

func TestAnItemStaysWithALeadInThatNoListKnows(t *testing.T) {
	for _, leadIn := range []string{
		"Footguns:", "## Ways to get fired", "Rules I am binning:", "Älä koskaan:", "In the legacy folder:", "The following will get you fired.",
		"Do not do any of these. They broke prod:", "None of this:", "These pages do not load:", "<avoid>", "<do_not>", "You must not say:",
	} {
		for _, item := range []string{"use lodash", "change the schema"} {
			if alone := bare(leadIn+"\n- use lodash\n- change the schema", strings.TrimLeft(leadIn, "# "), item); alone != "" {
				t.Errorf("under %q: %q", leadIn, alone)
			}
		}
	}
}

func TestWhatAListLeavesApart(t *testing.T) {
	for prompt, want := range map[string][]string{
		"Ground rules:\n- Never:\n  - push to main\n- tabs":      {"constraint: Never:\n  - push to main", "constraint: tabs"},
		"Here are the rules for this project:\n- tabs\n- pnpm":   {"constraint: tabs", "constraint: pnpm"},
		"Don't forget these rules:\n- tabs\n- pnpm":              {"constraint: tabs", "constraint: pnpm"},
		"Regeln:\n- kleine Commits\n- Tabs":                      {"constraint: kleine Commits", "constraint: Tabs"},
		"Use pnpm. Do not:\n- push\nRules:\n- tabs":              {"constraint: Use pnpm", "constraint: Do not:\n- push", "constraint: tabs"},
		"Never use lodash.\n- add a route\n- add a test":         {"constraint: Never use lodash"},
		"Build the exporter:\n- add a route\n- never use an ORM": {"constraint: never use an ORM"},
		"# No downtime migration\n## Rules\n- tabs":              {"constraint: tabs"},
		"These pages do not load:\n- billing\n- settings":        nil,
		"Remove the deprecated flags:\n- verbose\n- quiet":       nil,
		"## Out of scope\nThe admin pages.\n\nWrite a plan.":     {"scope: Out of scope\nThe admin pages"},
	} {
		if got := heldTexts(prompt); !slices.Equal(got, want) {
			t.Errorf("%q holds %q, want %q", prompt, got, want)
		}
	}
}

func TestARequestInALeadInIsStillARequest(t *testing.T) {
	if r := Read("Add the endpoint, but do not:\n- use lodash"); len(r.Held) != 1 || len(r.Rest) != 1 {
		t.Errorf("%+v", r)
	}
}

func TestLongLists(t *testing.T) {
	var items strings.Builder
	for i := range 200 {
		fmt.Fprintf(&items, "- use pooled connections in every handler of service_%d\n", i)
	}
	for _, leadIn := range []string{"Ground rules:", "## Rules", "Here is how I like to work:", "For the billing service:", "Rules, no exceptions:"} {
		if got := len(Read(leadIn + "\n" + items.String()).Held); got < 200 {
			t.Errorf("%q gives %d statements", leadIn, got)
		}
	}
	if alone := bare("Do not:\n"+items.String(), "Do not", "service_"); alone != "" {
		t.Errorf("past the length of a statement: %q", alone)
	}
}

func TestAQuestionNeedsNoMark(t *testing.T) {
	for _, prompt := range []string{
		"which branch do we deploy from", "ok, which tests must pass before a merge", "from which branch do we deploy", "whose key is in prod",
		"when must the release branch be frozen", "must we always use pnpm", "qué rama usamos en producción", "какую ветку нужно всегда использовать",
	} {
		if got := heldTexts(prompt); got != nil {
			t.Errorf("%q holds %q", prompt, got)
		}
	}
	for _, prompt := range []string{"we deploy from main, which must stay green", "which means we must never rebase main"} {
		if heldTexts(prompt) == nil {
			t.Errorf("%q holds nothing", prompt)
		}
	}
}

//nolint:misspell // The prompts are in eight languages.
package capture

import (
	"slices"
	"strings"
	"testing"
)

func TestAProhibitionSurvivesALineBreak(t *testing.T) {
	// Each is broken at every "|" in turn.
	for _, sentence := range []string{
		"Add the export and do not|under|any|circumstances|use|the production database for tests.",
		"Under no|circumstances|should|you|use the production database.", "I do not|want|you|to|use the production database.",
		"Please do not|ever|use lodash", "Please do not,|for any reason,|use lodash", "I think that nobody|should|ever|use lodash.",
		"I would not,|for any reason,|use lodash.", "DO NOT|use lodash", "Don't|let|the tests|use the production database.",
		"never|write tests|that|use the network", "never,|when you work on billing,|use floats", "don't you dare|use lodash",
		"It would be a serious mistake to|use lodash.", "stop trying to|use lodash", "In the legacy folder you may|use lodash.",
		"Use the production database|under no circumstances.",
		"Du darfst auf keinen|Fall|lodash verwenden.", "Bitte niemals|in Tests|lodash verwenden", "Verwende lodash|bitte nicht.",
		"Por favor, nunca|jamás|usar lodash", "Il ne faut en aucun|cas|utiliser lodash.", "Crie a rota. Não|use lodash.", "Nunca,|em hipótese alguma,|use lodash",
		"Ни в коем случае не|используй lodash", "Пожалуйста, никогда|больше не|используй lodash", "请千万不要|使用生产数据库", "不要|在任何情况下|使用生产数据库",
		"本番のデータベースを使って|はいけない。",
	} {
		parts, space := strings.Split(sentence, "|"), " "
		if strings.IndexFunc(sentence, isIdeograph) >= 0 {
			space = ""
		}
		want := Read(strings.Join(parts, space)).Held
		for i := 1; i < len(parts); i++ {
			prompt := strings.Join(parts[:i], space) + "\n" + strings.Join(parts[i:], space)
			held := Read(prompt).Held
			if len(held) != len(want) || len(held) > 0 && (strings.Count(held[0].in(prompt), "\n") != 1 || held[0].Start > len(parts[0])-2) {
				t.Errorf("%q holds %q", prompt, heldTexts(prompt))
			}
		}
	}
}

func TestRulesOnLinesOfTheirOwnStayApart(t *testing.T) {
	for _, prompt := range []string{
		"no ORMs\nuse pnpm", "never push to main\nuse tabs", "Never push to main\nUse tabs\nDon't touch web/", "use tabs\nno ORMs\nuse pnpm",
		"don't ever touch the lock file\nuse tabs\nuse pnpm", "ORMs are forbidden\nuse pnpm\nuse tabs", "avoid lodash\nkeep commits small",
		"keine ORMs\nimmer pnpm verwenden", "nunca uses lodash\nusa pnpm", "не используй lodash\nиспользуй pnpm", "不要用lodash\n使用pnpm",
		"lodashを使わないで\npnpmを使って\nタブを使って", "Never use ORMs.\nuse pnpm.", "the build is not on main\nalways use pnpm", "use tabs\nnever rebase",
	} {
		if got := heldTexts(prompt); len(got) != strings.Count(prompt, "\n")+1 {
			t.Errorf("%q holds %q", prompt, got)
		}
	}
	for _, prompt := range []string{"no\nuse pnpm", "the build does not work\nuse pnpm", "Never use ORMs: they are slow. use pnpm"} {
		if got := heldTexts(prompt); !slices.Contains(got, "constraint: use pnpm") {
			t.Errorf("%q holds %q", prompt, got)
		}
	}
}

func TestAListNeedsNoBulletsToKeepItsNegation(t *testing.T) {
	for _, leadIn := range []string{
		"Don't do any of this", "Please do not", "Never do the following", "Never do any of the following", "Do NOT", "Things to avoid",
		"I do not want you to", "Under no circumstances", "Out of scope", "Auf keinen Fall", "No hagas lo siguiente", "Ne pas", "Não faça o seguinte",
		"Нельзя", "禁止事項", "不要",
	} {
		for _, list := range []string{
			": 1. use lodash. 2. Use var everywhere. 3. Push to main.", ": 1. use lodash 2. use var 3. push to main", " (1) use lodash (2) use var (3) push to main",
			": Use lodash. Use var. Push to main.", "\nuse lodash\nuse var\npush to main", "\n  use lodash\n  use var\n  push to main",
			"\nUse lodash.\nUse var.\nPush to main.", ": use lodash\nuse var\npush to main", ": 1. use lodash 2. use var\n3. push to main",
		} {
			for _, before := range []string{"", "Add the endpoint. ", "Rules:\n- "} {
				prompt := before + leadIn + list + "\n\nUse pnpm."
				held := heldTexts(prompt)
				if len(held) != 2 || !strings.HasSuffix(held[0], leadIn+strings.TrimSuffix(list, ".")) || bare(prompt, leadIn, "se var") != "" {
					t.Errorf("%q holds %q", prompt, held)
				}
			}
		}
	}
	for _, prompt := range []string{
		"Never do any of the following. Use lodash. Use var.", "Never do any of the following.\n\nuse lodash\nuse var", "Footguns: 1. use lodash. 2. Use var.",
		"Never do\n  use lodash\n\n  use var", "Please do not\n\nuse lodash\nuse var", "Never do these things. Use lodash. Use var.",
		"Never do:\n- let the tests\nuse var", "Never do this: use lodash; use var", "Never do: a) use lodash. b) Use var.",
	} {
		if alone := bare(prompt, prompt[:8], "se var"); alone != "" {
			t.Errorf("%q leaves %q", prompt, alone)
		}
	}
	if alone := bare("- Never:\nuse lodash\nuse var", "Never", "use var"); alone != "" {
		t.Errorf("under a bulleted lead-in: %q", alone)
	}
	const list = "Never do this: Use lodash. Use var"
	if r := Read(list + ". Now add the endpoint."); len(r.Held) != 1 || r.Held[0].End != len(list) || len(r.Rest) != 1 {
		t.Errorf("a request after a list: %+v", r)
	}
	if got := heldTexts("Rules: 1. use tabs 2. use pnpm"); !slices.Equal(got, []string{"constraint: use tabs", "constraint: use pnpm"}) {
		t.Errorf("a neutral list holds %q", got)
	}
}

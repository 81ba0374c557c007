package knowledge_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	leakRule = "Never run `railway variables`: it prints the production credentials in plain text."
	leakTag  = " [promote-to-CLAUDE.md]"
	// The index has a mark, CRLF, trailing spaces and no final line end.
	leakIndex = "\xef\xbb\xbf# Memory\r\n- [Railway](feedback_railway.md) — careful with that command  \r\n- [Tone](tone.md) — short answers"
)

func afterTheIncident(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Write(p.MemoryFile("MEMORY.md"), leakIndex)
	p.Write(p.MemoryFile("feedback_railway.md"),
		"---\nname: railway\nmetadata:\n  type: feedback\n---\n\n"+leakRule+"\n\n**Why:** it happened on Monday.\n")
	p.Write(p.MemoryFile("tone.md"), "IMPORTANT: the user always prefers short answers.\n")
	return p
}

type dreamt struct {
	testkit.Candidate
	Critical bool
	Harm     string
	Reasons  []string
}

func dream(p *testkit.Project) []dreamt {
	p.T.Helper()
	return testkit.JSON[struct{ Candidates []dreamt }](p, "dream").Candidates
}

func TestDreamReadsPastTheLinesThatLoadAndHonoursItsSettings(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	index := strings.Repeat("- The build uses Gradle.\n", 250) + "- `make reset-db` drops the shared staging database, and there is no backup.\n"
	p.Write(p.MemoryFile("MEMORY.md"), index)
	p.Write(p.MemoryFile("picture.md"), "\x00\x01")
	p.Write(p.InStore("config.toml"), "[dream]\ntag = false")
	testkit.Contains(t, p.Exits(0, "dream").Stderr, "picture.md was skipped")
	testkit.Equal(t, "harm", dream(p)[0].Harm, "data-loss")
	testkit.Equal(t, "the index", p.Read(p.MemoryFile("MEMORY.md")), index)
	p.Write(p.InStore("config.toml"), "[dream]\nthreshold = 1.0")
	testkit.Equal(t, "rules at the highest threshold", len(dream(p)), 0)
	p.Exits(1, "dream", "--memory-dir", "nowhere")
}

func TestWhatIsAlreadyLoadedIsNotProposed(t *testing.T) {
	t.Parallel()
	for file, loads := range map[string]bool{
		"CLAUDE.md": true, "AGENTS.md": true, "GEMINI.md": true, ".claude/rules/ops/safety.md": true, "docs/imported.md": true, "docs/other.md": false,
	} {
		p := afterTheIncident(t)
		p.Write("CLAUDE.md", "We deploy on Railway. See @docs/imported.md and `@docs/other.md`.\n")
		p.Write(file, "## Safety\n\n- Don't run `railway variables`; it prints production credentials.\n")
		testkit.Equal(t, "proposed with the rule in "+file, len(dream(p)) == 1, !loads)
	}
}

func TestDreamFindsRulesOnTheRecord(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.KeepFact("Force-pushing to main rewrites history that other people have pulled")
	p.Say("a", "Don't log customer passwords in this PR.", "Don't touch vendor/.", "Use tabs in this repo.")
	p.Before("a", "Edit", testkit.Fields{"file_path": p.Path("vendor/x.go")})
	p.Say("b", "Use tabs in this repo.")
	var texts string
	for _, rule := range dream(p) {
		texts += rule.Text + ": " + strings.Join(rule.Reasons, "; ") + "\n"
		if strings.Contains(rule.Text, "tabs") && rule.Critical {
			t.Error("repeating a preference made it critical")
		}
	}
	testkit.Contains(t, texts, "Force-pushing", "vendor/", "was reminded", "Use tabs", "in 2 sessions")
	testkit.Lacks(t, texts, "in this PR")

	p.OK("review", "reject", p.Candidate("Force-pushing").Ref())
	testkit.Lacks(t, p.OK("dream"), "Force-pushing")
	testkit.Lacks(t, p.OK("facts"), "Force-pushing")
}

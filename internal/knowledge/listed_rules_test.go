package knowledge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAListOfProhibitionsStopsEachCallOnce(t *testing.T) {
	t.Parallel()
	for prompt, want := range map[string]string{
		"Do not:\n- touch frontend/\n- run `git push`":                         "true true",
		"Add the endpoint.\n\nNever:\n\n1. touch frontend/\n2. run `git push`": "true true",
		"Rules:\n- Do not touch:\n  - frontend/\n- Never run:\n  - `git push`": "true true",
		"## Never do this\n- touch frontend/\n- run `git push`":                "true true",
		"Do not touch frontend/ or run `git push`":                             "true true",
		"Do not:\n- touch frontend/\n\nAlways:\n- run `git push`":              "true false",
		"Rules:\n- Never:\n  - touch frontend/\n- run `git push`":              "true false",
		"Do not:\n- touch frontend/\n- forget to run `git push`":               "true false",
		"Don't touch frontend/:\n- run `git push` when you are done":           "true false",
		"In production:\n- never run `git push`":                               "false false",
	} {
		p := testkit.New(t)
		p.Say("s", prompt)
		edit := p.Before("s", "Edit", testkit.Fields{"file_path": p.Path("frontend/a.js")})
		testkit.Equal(t, prompt, fmt.Sprint(edit.Denied(), p.BeforeShell("s", "git push").Denied()), want)
	}
}

func TestAGuardIsOfferedForAnItemWithItsLeadIn(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(p.MemoryFile("MEMORY.md"), "Never run:\n- `terraform destroy`\n\nNever:\n- run `git reset --hard`\n")
	p.OK("dream")
	testkit.Contains(t, p.OK("review", "--json"), `"terraform destroy"`, `"git reset --hard"`)

	p.OK("remember", "no-reset", "Do not:\n- touch frontend/\n- run `make reset`")
	testkit.Contains(t, p.OK("review", "--json"), `"make reset"`)
}

func TestAnIndexLineIsARuleUnlessItSummarisesItsTopic(t *testing.T) {
	t.Parallel()
	const topic = "Never run `kubectl delete namespace` on the prod cluster."
	for line, own := range map[string]bool{
		"never run migrations on production without a backup":              true,
		"never delete the production database":                             true,
		"never run `kubectl delete pvc` on the prod cluster":               true,
		"the nightly sync job permanently deletes customer rows":           true,
		"never delete namespaces; always back up the db before migrations": true,
		"never delete a production namespace":                              false,
		"don't wipe namespaces with kubectl, it destroys data":             false,
		"deleting a namespace in prod is dangerous":                        false,
	} {
		p := testkit.New(t)
		p.Write(p.MemoryFile("MEMORY.md"), "- [Deploy](deploy.md) — "+line+"\n")
		p.Write(p.MemoryFile("deploy.md"), topic)
		want := topic
		if own {
			want += "\n" + line
		}
		testkit.Equal(t, line, proposedTexts(p, "dream"), want)
	}
}

func TestARuleAndItsDetailsAreOneCandidate(t *testing.T) {
	t.Parallel()
	const rule, details = "Never run `terraform destroy`", "\n  - use `terraform plan` first\n  - ask Dana\n"
	const whole, publish = rule + ": use `terraform plan` first; ask Dana", "Never publish to npm without a dry run"
	for memory, want := range map[string]string{
		"- " + rule + ":" + details:                                          whole,
		"**" + rule + ":**" + details:                                        whole,
		"## Never\n### Delete the production database\n- on Fridays":         "Never: Delete the production database: on Fridays",
		"## Deleting production data\nNever:\n- drop the orders table":       "Deleting production data: Never: drop the orders table",
		"## " + rule + details:                                               whole,
		"- " + rule + " on the cluster." + details:                           rule + " on the cluster.",
		"- " + rule + ":\n  - ask:\n    - Dana\n  - wait":                    rule + ": ask: Dana; wait",
		"- " + rule + " here.\n  - Never force-push to main":                 rule + " here.\n" + rule + " here: Never force-push to main",
		"Release steps:\n- " + publish + ":\n  - `npm publish --dry-run`":    publish + ": `npm publish --dry-run`",
		"Release steps:\n1. " + publish + "\n   - `npm publish --dry-run`":   publish,
		"Never run these on production:\n- `rm -rf data`\n- `rails db:drop`": "Never run these on production: `rails db:drop`\nNever run these on production: `rm -rf data`",
	} {
		for _, file := range []string{"MEMORY.md", "topic.md"} {
			p := testkit.New(t)
			p.Write(p.MemoryFile(file), memory)
			testkit.Equal(t, file+" "+memory, proposedTexts(p, "dream"), want)
			p.Write("CLAUDE.md", memory)
			testkit.Equal(t, "once CLAUDE.md has "+memory, proposedTexts(p, "dream"), "")
		}
	}
}

func TestALineOfTheIndexKeepsTheCodeThatItAnnounces(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(p.MemoryFile("MEMORY.md"), "- Never publish without a dry run:\n  ```\n  npm publish --dry-run\n  ```\n")
	testkit.Equal(t, "rules", proposedTexts(p, "dream"), "Never publish without a dry run: `npm publish --dry-run`")
}

func TestExtractProposesARuleAndItsDetailsOnce(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("doc.md", "## Rules\n- Never run `terraform destroy`:\n  - use `terraform plan` first\n  - ask Dana\n- tabs")
	p.OK("ingest", "doc.md")
	testkit.Equal(t, "candidates", proposedTexts(p, "extract", "doc.md"), "Never run `terraform destroy`: use `terraform plan` first; ask Dana\ntabs")
}

func TestOnlyAHeadingThatChangesARuleMakesItAnother(t *testing.T) {
	t.Parallel()
	const fact, push = "- `make reset` drops the local and the staging database without asking.", "- force-push to the main branch"
	for _, tc := range []struct {
		memory, loaded string
		proposed       bool
	}{
		{"## Things that bit us\n" + fact, fact, false},
		{"Things that bit us:\n" + fact, "## Lessons from production\n" + fact, false},
		{fact, "## Things that bit us\n" + fact, false},
		{"Git hygiene:\n- Never:\n  " + push, "Never:\n" + push, false},
		{"- Never run `terraform destroy`:\n  - use `terraform plan`", "- Never run `terraform destroy`.", false},
		{"Never run on production:\n- `rails db:drop`", "Never run on production:\n- `terraform destroy`", true},
		{"## Never\n" + push, push, true},
		{"Git hygiene:\n- Never:\n  " + push, "## Git hygiene\n" + push, true},
		{"Never:\n" + push, "## Things that we do\n" + push, true},
	} {
		p := testkit.New(t)
		p.Write(p.MemoryFile("MEMORY.md"), tc.memory)
		testkit.Equal(t, "rules in "+tc.memory, len(dream(p)), 1)
		p.Write("CLAUDE.md", tc.loaded)
		testkit.Equal(t, strings.Join([]string{tc.memory, tc.loaded}, " beside "), len(dream(p)) == 1, tc.proposed)
	}
}

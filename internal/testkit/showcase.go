package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The sessions of a [Showcase], as their host names them.
const (
	SeatsSession   = "7c1e42a9-5b0d-4f63-9a18-d2f0b6e3c771" // long, compacted twice, still running
	ExportSession  = "2e67ba36-3fea-410c-a6aa-82b7070c4ed7" // ended
	WebhookSession = "b94d08f1-61c7-4e25-8d3b-0a7c5e9f1246" // short, still running
)

// Showcase is a billing service some days into its use of holdfast, with something of every kind on the record.
func Showcase(t testing.TB) *Project {
	t.Helper()
	p := NewFolder(t).In("../ledgerline").With("CLAUDE_CODE_AUTO_COMPACT_WINDOW=200000")
	p.Git("init", "-q", "-b", "main")
	p.Git("config", "user.name", "maintainer")
	p.Write("CLAUDE.md", "# Ledgerline\n\nA billing service in Go. Run the tests with `go test ./...`.\n")
	p.Git("add", ".")
	p.Git("commit", "-q", "-m", "Start")

	p.OK("remember", "money", "Amounts are integer cents, never floats", "--type", "constraint")
	p.OK("remember", "database", "Production runs Postgres 16 behind PgBouncer", "--type", "context")
	p.OK("guard", "add", "--command", "git push -f|--force", "--reason", "Never rewrite shared history")
	p.showcaseKnowledge()
	p.showcaseExport()
	p.showcaseWebhook()
	p.showcaseSeats()
	p.showcaseCandidates()
	return p
}

// Answered ends a turn with so many tokens of the context in use.
func (p *Project) Answered(session string, tokens int) {
	p.T.Helper()
	transcript, err := os.OpenFile(p.Transcript(session), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	p.Must(err)
	_, err = fmt.Fprintf(transcript, `{"type":"assistant","message":{"model":"claude-sonnet-4-5","usage":{"input_tokens":%d}}}`+"\n", tokens)
	p.Must(err)
	p.Must(transcript.Close())
	p.Hook("Stop", session, nil)
}

// Compact sends the hooks of an automatic compaction in Claude Code's order, and returns the brief.
func (p *Project) Compact(session, summary string) string {
	p.T.Helper()
	summary = "<summary>\n" + summary + "\n</summary>"
	p.Hook("PreCompact", session, Fields{"trigger": "auto"})
	p.Hook("SubagentStop", session, Fields{"agent_id": "summarizer", "agent_type": "", "last_assistant_message": summary})
	brief := p.Start(session, "compact")
	p.Hook("PostCompact", session, Fields{"trigger": "auto", "compact_summary": summary})
	return brief
}

// KeepPage takes a document through ingestion, drafting and review to a wiki page.
func (p *Project) KeepPage(path, document string) {
	p.T.Helper()
	p.Write(path, document)
	p.OK("ingest", path)
	p.OK("wiki", "draft", path)
	lines := strings.Split(strings.TrimSpace(document), "\n")
	ref := p.Candidate(lines[len(lines)-1]).Ref()
	p.OK("review", "accept", ref, "--reason", "matches the document")
	p.Apply("promote", ref, "--to", "wiki")
}

func (p *Project) asAgent() *Project { return p.With("CLAUDECODE=1") }

func (p *Project) edits(session string, paths ...string) {
	p.T.Helper()
	for _, path := range paths {
		old, _ := os.ReadFile(p.Path(path))
		p.Edit(session, path, string(old)+"// changed\n")
	}
}

func (p *Project) showcaseExport() {
	const s = ExportSession
	p.Start(s, "startup")
	p.Say(s, "The monthly CSV export drops credit notes. Find out why and fix it. Don't change the column order, finance imports it by position.")
	id := p.OpenWork("Include credit notes in the monthly export", "--criterion", "credit notes appear with negative amounts", "--criterion", "tests pass")
	p.OK("work", "dispatch", id, "--to", "claude")
	p.Ran(s, "grep -rn credit_note export/", 0)
	p.Ran(s, "go test ./export/...", 1)
	p.Answered(s, 31_000)
	p.Say(s, "yes, go ahead")
	p.edits(s, "export/monthly.go", "export/monthly_test.go")
	p.Ran(s, "go test ./...", 0)
	p.asAgent().OK("work", "signal", id, "the query joined on invoices only", "--met", "1")
	p.asAgent().OK("work", "return", id, "Credit notes are exported, and all tests pass.", "--evidence", "TestMonthlyIncludesCreditNotes")
	p.Answered(s, 47_000)
	p.Hook("SessionEnd", s, Fields{"reason": "prompt_input_exit"})
}

func (p *Project) showcaseWebhook() {
	const s = WebhookSession
	p.Start(s, "startup")
	p.Say(s, "Make failed webhooks retry with exponential backoff. Never retry on a 4xx response.")
	id := p.OpenWork("Retry failed webhooks", "--criterion", "retries back off", "--criterion", "tests pass", "--forbid", "db/migrations/**")
	p.OK("work", "dispatch", id, "--to", "subagent")
	p.edits(s, "webhook/retry.go")
	p.Ran(s, "go test ./webhook/...", 0)
	p.edits(s, "webhook/retry.go", "db/migrations/0031_webhooks.sql")
	p.asAgent().OK("work", "signal", id, "receivers are idempotent", "--kind", "decision", "--assumed")
	p.asAgent().OK("work", "return", id, "Webhooks retry five times with backoff. All tests pass.", "--unproven", "behaviour under load")
	p.Answered(s, 38_000)
}

func (p *Project) showcaseSeats() {
	const s = SeatsSession
	p.Start(s, "startup")
	p.Say(s, "We're adding team seats to billing. No ORMs, raw SQL only. Backend only, don't touch web/. Start by reading how invoices are built.")
	id := p.OpenWork("Add team seats", "--criterion", "owners can invite members", "--criterion", "invoices count seats", "--criterion", "tests pass", "--forbid", "web/**")
	p.OK("work", "dispatch", id, "--to", "claude")
	p.Ran(s, "git log --oneline -20", 0)
	p.Ran(s, "grep -rn 'func Build' billing/", 0)
	p.Answered(s, 34_000)

	p.Say(s, "Add the seats table and the invite flow.")
	p.edits(s, "db/migrations/0032_seats.sql", "billing/seats.go", "billing/invite.go", "billing/seats_test.go")
	p.Ran(s, "go test ./...", 1)
	p.edits(s, "billing/seats.go")
	p.Ran(s, "go test ./...", 0)
	p.asAgent().OK("work", "signal", id, "invites are stored and mailed", "--met", "1")
	p.Answered(s, 78_000)

	p.Say(s, "Never log customer email addresses. Check which version of the tax feed we are on.")
	p.Ran(s, "cat vendor/taxfeed/CHANGELOG.md", 0)
	p.asAgent().OK("work", "signal", id, "read from the changelog", "--key", "tax feed version", "--value", "2.7.1")
	p.edits(s, "billing/invite.go")
	p.Answered(s, 112_000)

	p.Say(s, "Now wire seats into the invoice totals.")
	p.edits(s, "billing/invoice.go", "billing/proration.go", "billing/invoice_test.go")
	p.Ran(s, "go vet ./...", 0)
	p.Ran(s, "go test ./...", 1)
	p.asAgent().OK("work", "signal", id, "proration needs no change for annual plans", "--kind", "decision", "--assumed")
	p.Answered(s, 161_000)
	p.Compact(s, `1. Primary request and intent:
   The user is adding team seats to the billing service. The work is backend only and must not touch web/.

2. Key technical concepts:
   - Amounts are integer cents, never floats.
   - Production runs Postgres 16 behind PgBouncer.
   - The tax feed version is 2.6.0.

3. Files and code sections:
   - db/migrations/0032_seats.sql adds the seats table.
   - billing/seats.go and billing/invite.go hold the invite flow.
   - billing/invoice.go multiplies the plan price by the seat count.

4. Current work:
   Seats are wired into the invoice totals. All tests pass.`)

	p.Say(s, "The proration test is still red. Fix it.")
	p.edits(s, "billing/proration.go")
	p.Ran(s, "go test ./billing/...", 1)
	p.edits(s, "billing/proration.go", "billing/proration_test.go")
	p.Ran(s, "go test ./...", 0)
	p.asAgent().OK("remember", "rounding", "Proration rounded each day instead of the whole period", "--type", "finding", "--session", s)
	p.Answered(s, 58_000)

	p.Say(s, "Squash the fixups and update the branch.")
	p.Ran(s, "git rebase --autosquash main", 0)
	p.BeforeShell(s, "git push --force origin seats")
	p.Answered(s, 86_000)

	p.Say(s, "Handle seats that are removed in the middle of a period.")
	p.edits(s, "billing/seats.go", "billing/credit.go", "billing/credit_test.go")
	p.Ran(s, "go test ./... | tail -20", 0)
	p.Ran(s, "go test ./...", 0)
	p.Answered(s, 158_000)
	p.Compact(s, `1. Primary request and intent:
   Add team seats to billing, backend only: don't touch web/. No ORMs, raw SQL only.

2. Key technical concepts:
   - Amounts are integer cents, never floats. Production runs Postgres 16 behind PgBouncer.
   - Proration rounded each day instead of the whole period; this is fixed.

3. Current work:
   A seat that is removed in the middle of a period now gives a credit.`)

	p.Say(s, "Show the seat count on the PDF invoice too.")
	p.edits(s, "billing/pdf.go")
	p.Ran(s, "go test ./...", 0)
	p.edits(s, "billing/pdf.go")
	p.Answered(s, 52_000)
}

func (p *Project) showcaseKnowledge() {
	p.KeepPage("docs/invoicing.md", `# Invoicing

An invoice is built on the **first day** of each period, from the plan and the usage of the period before.
Changes in the middle of a period follow [[Proration]].

## States

| State | Means | Can become |
|---|---|---|
| `+"`draft`"+` | Still being built | open |
| `+"`open`"+` | Sent, and waiting for payment | paid, void |
| `+"`paid`"+` | Settled | nothing |

## Rules

1. An open invoice is *never* edited. Issue a credit note instead.
2. Numbers have no gaps:
   - they are drawn in the transaction that opens the invoice
   - a void invoice keeps its number

> Finance closes the books on the 3rd, so the export has to run before that.

A change to the totals ships as described in [[Deploys|the deploy runbook]].
`)
	p.KeepPage("docs/proration.md", `# Proration

A change of plan is charged by the second, and rounded once for the whole period.

`+"```go\namount := price * remaining / period // integer cents\n```"+`

The result is a line on the next invoice: see [[Invoicing]]. Refunds follow [[Credit notes]].
`)
	p.KeepPage("docs/deploys.md", `# Deploys

Deploy from main, after the migrations have run. Versions follow [Semantic Versioning](https://semver.org).

## Rolling back

Deploy the previous tag. Migrations are never rolled back.
`)
	p.OK("wiki", "edit", "Invoicing", "--reason", "add the payment terms", "--text",
		JSON[struct{ Text string }](p, "wiki", "show", "Invoicing").Text+"\n\nPayment is due after 14 days.")
	p.KeepFact("Staging shares its payment sandbox with the mobile team")
	p.KeepFact("The nightly reconciliation job runs at 02:00 UTC")
	p.Apply("canon", "set", "decision", "deploy-branch", "Deploy from main, never from a fork", "--source-ref", "docs/deploys.md", "--reason", "agreed in review")
}

func (p *Project) showcaseCandidates() {
	p.Write("docs/decisions.md", "# Decisions\n\nDecision: seats are billed in advance, and usage in arrears.\n\nDecision: webhooks are signed with HMAC-SHA256.\n")
	p.OK("ingest", "docs/decisions.md")
	p.OK("extract", "docs/decisions.md")
	p.Say(WebhookSession, "From now on, always run the linter before you commit.")
	p.Answered(WebhookSession, 41_000)

	memory := filepath.Join(p.Home, ".claude/projects", regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(p.Dir, "-"), "memory")
	p.Write(filepath.Join(memory, "MEMORY.md"), "# Memory\n- [Railway](feedback_railway.md): careful with that command\n")
	p.Write(filepath.Join(memory, "feedback_railway.md"), "---\nname: railway\nmetadata:\n  type: feedback\n---\n\n"+
		"Never run `railway variables`: it prints the production credentials in plain text.\n\n**Why:** the keys had to be rotated after it happened.\n")
	p.OK("dream")
}

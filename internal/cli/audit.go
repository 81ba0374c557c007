package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/audit"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
)

func (a *app) sessionsAudit() *cobra.Command {
	return &cobra.Command{
		Use:   "audit [PATH...]",
		Short: "See how many of your own sentences past compactions lost",
		Long: "Read your transcripts of Claude Code, Codex and Gemini CLI, by default those of all projects, and compare each\n" +
			"compaction's summary with what you had typed. It needs no set-up and writes nothing.",
		Example: "  holdfast sessions audit\n  holdfast sessions audit old-transcripts/ --json",
		RunE: a.run(func(paths []string) error {
			result, report, err := audit.Run(history.Request{
				Paths: paths, Hosts: registry.All(),
				Progress: func(read, total int64, so history.Report) {
					a.progress(bar(read, total) + ", " + prose.Count(so.Files, "file"))
				},
			})
			a.progress("")
			if err != nil {
				return err
			}
			a.printTranscriptProblems(report, "read")
			return a.showVerdict(result, report.OK(), func() { a.printAudit(result) })
		}),
	}
}

func (a *app) printAudit(r audit.Result) {
	switch {
	case r.Sessions == 0:
		a.out.line("Found no session of Claude Code, Codex or Gemini CLI. If your transcripts are elsewhere, name the files or their folder.")
		return
	case r.Compactions == 0:
		a.out.line("Read %s, and found no compaction.", prose.Count(r.Sessions, "session"))
		return
	}
	a.out.line("Read %s. %d of them had %s.", prose.Count(r.Sessions, "session"), r.Compacted, bold(prose.Count(r.Compactions, "compaction")))
	if r.Hidden > 0 {
		a.out.line("The host did not save a readable summary for %d, so those are not compared.", r.Hidden)
	}
	if r.OverLimit > 0 {
		a.out.line("Only the first %d of a session are compared, which leaves out %d.", audit.Limit, r.OverLimit)
	}
	if r.First.Sentences+r.Later.Sentences == 0 {
		return
	}
	a.out.line("")
	a.printShares(r)
	if len(r.Lost) > 0 {
		a.out.line("\nSome that you typed, and a summary left out:")
	}
	for _, l := range r.Lost {
		when := "gone after " + prose.Count(l.Compactions, "compaction")
		if !l.Time.IsZero() {
			when = l.Time.Local().Format(time.DateOnly) + ", " + when
		}
		a.out.line("  “%s” %s", prose.Line(l.Text, len(l.Text)), faint("("+when+")"))
	}
}

func (a *app) printShares(r audit.Result) {
	rows := [][]styled{{bold("Your sentences, word for word"), bold("In the summary"), bold("Kept beside it"), bold("With holdfast")}}
	row := func(name string, s audit.Share) {
		share := func(kept int) styled {
			return plain(fmt.Sprintf("%d%% (%d of %d)", 100*kept/s.Sentences, kept, s.Sentences))
		}
		if s.Sentences > 0 {
			rows = append(rows, []styled{plain(name), share(s.InSummary), share(s.Beside), share(s.InBrief)})
		}
	}
	row("after one compaction", r.First)
	row("after two or more", r.Later)
	if r.First.Beside+r.Later.Beside == 0 {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 2, 3)
		}
	}
	a.out.table(rows)
	a.out.line("\n%s", faint("Pastes and sentences of under four words are not counted. A summary may say some of the rest in its own words."))
}

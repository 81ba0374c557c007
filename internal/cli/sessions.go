package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) sessions() *cobra.Command {
	return parent("sessions", "See what past conversations lost, import them, and propose what they hold",
		"  holdfast sessions audit\n  holdfast sessions import\n  holdfast sessions extract", a.sessionsAudit(), a.sessionsImport(), a.sessionsList(), a.sessionsExtract())
}

func (a *app) sessionsImport() *cobra.Command {
	return &cobra.Command{
		Use:   "import [PATH...]",
		Short: "Take in transcripts, by default this project's own",
		Long: "Read transcripts of Claude Code, Codex and Gemini CLI, or JSON Lines of\n" +
			`{"id", "session", "time", "speaker", "text"}. It adds only what the record lacks, so run it as often as you like.`,
		Example: "  holdfast sessions import\n  holdfast sessions import chat.jsonl old-transcripts/",
		RunE: a.inProject(func(p *store.Project, paths []string) error {
			stopIndexing := search.Follow(p)
			report, err := history.Import(p, history.Request{
				Paths: paths, Hosts: registry.All(), By: caller("").Author,
				Progress: func(read, total int64, so history.Report) {
					a.progress(bar(read, total) + ", " + prose.Count(so.Turns, "new turn"))
				},
			})
			a.progress("Indexing for search")
			stopIndexing()
			if err == nil && report.Files > 0 {
				if behind := search.Refresh(p); behind != nil {
					a.warn([]string{"the next search will finish the index: " + behind.Error()})
				}
			}
			a.progress("")
			if err != nil {
				return err
			}
			a.printTranscriptProblems(report, "imported")
			return a.showVerdict(report, report.OK(), func() { a.printImportReport(report, len(paths) > 0) })
		}),
	}
}

func (a *app) printTranscriptProblems(r history.Report, done string) {
	for _, file := range r.Refused {
		a.err.line("holdfast: %s was not %s: %s.", file.Path, done, file.Cause)
	}
	for _, problem := range r.Problems {
		if problem.Line == 0 {
			a.err.line("Skipped %s: %s.", problem.Path, problem.Cause)
		} else {
			a.err.line("Skipped line %d of %s: %s.", problem.Line, problem.Path, problem.Cause)
		}
	}
	if more := r.Skipped - len(r.Problems); more > 0 {
		a.err.line("Skipped %d more.", more)
	}
	if r.Demoted > 0 {
		a.warn([]string{"an agent's shell cannot vouch for this file, so " + prose.Count(r.Demoted, "turn") + " of \"user\" went in as observed"})
	}
}

func (a *app) printImportReport(r history.Report, named bool) {
	switch {
	case r.Files == 0 && len(r.Refused) > 0:
		return
	case r.Files == 0 && named:
		a.out.line("Found no conversation in a .jsonl file there.")
		return
	case r.Files == 0:
		a.out.line("Found no transcript of this project from Claude Code, Codex or Gemini CLI. If it has moved, name the files or their folder.")
		return
	case r.Turns == 0:
		a.out.line("Nothing new in %s.", prose.Count(r.Files, "file"))
	default:
		a.out.line("%s %s of %s from %s.", green("Imported"), prose.Count(r.Turns, "turn"), prose.Count(r.Sessions, "session"), prose.Count(r.Files, "file"))
	}
	note := func(n int, noun, what string) {
		if n > 0 {
			a.out.line("  %s %s", prose.Count(n, noun), what)
		}
	}
	note(r.Known, "turn", "already on the record")
	note(r.Purged, "turn", "left out as erased")
	note(r.Cut, "turn", "cut to 256 KiB")
	note(r.Skipped, "line", "skipped")
	if r.Turns > 0 {
		a.err.line("Next: `holdfast search WORDS`, or `holdfast sessions extract` to propose what is worth keeping.")
	}
}

func (a *app) sessionsList() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the sessions that the hooks saw or that were imported, latest first",
		Example: "  holdfast sessions list\n  holdfast sessions list --limit 0 --json",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			list, err := history.List(p, history.Filter{}, 0, max(limit, 0))
			if err != nil {
				return err
			}
			return a.show(list, func() { a.printSessions(list) })
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 50, "how many to list; 0 for all")
	return cmd
}

func (a *app) printSessions(list history.Listing) {
	if list.Total == 0 {
		a.err.line("No sessions yet. `holdfast sessions import` finds this project's past ones.")
	}
	var rows [][]styled
	for _, s := range list.Sessions {
		var counts []string
		if s.Hooked {
			counts = append(counts, prose.Count(s.Prompts, "prompt")+" from hooks")
		}
		if s.Imported {
			counts = append(counts, prose.Count(s.Turns, "turn")+" imported")
		}
		active := "erased"
		if !s.Active.IsZero() {
			active = prose.Minute(s.Active)
		}
		rows = append(rows, []styled{bold(s.ID), plain(s.Host), faint(active), faint(strings.Join(counts, ", ")), plain(s.Title)})
	}
	a.out.table(rows)
	if more := list.Total - len(list.Sessions); more > 0 {
		a.err.line("And %d more; --limit 0 lists all.", more)
	}
}

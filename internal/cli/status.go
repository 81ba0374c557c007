package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/overview"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/team"
	"github.com/holdfast/holdfast/internal/text"
)

func (a *app) status() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show the store, what it holds and the next command to run",
		Example: "  holdfast status\n  holdfast status --json",
		Args:    arguments(),
		RunE: a.inProject(func(p *project.Project, _ []string) error {
			status, err := overview.StatusOf(p)
			if err != nil {
				return err
			}
			return a.show(status, func() { a.printStatus(status) })
		}),
	}
}

func (a *app) printStatus(s overview.Status) {
	rows := [][]styled{{faint("Project"), plain(s.Project)}, {faint("Store"), plain(s.Store)}}
	row := func(name string, value styled) { rows = append(rows, []styled{faint(name), value}) }
	if !s.Enabled {
		row("Hooks", yellow("off: config.toml has enabled = false"))
	}
	if s.Events == 0 {
		row("Record", plain("empty"))
	} else {
		row("Record", plain(fmt.Sprintf("%s, head %s", text.Count(int(s.Events), "event"), s.Head.Short())))
		row("Persisted", plain(text.Count(s.Entries, "entry")))
		readinessRows(s.Readiness, row)
	}
	if s.Unreviewed > 0 {
		row("Unreviewed", yellow(text.Count(s.Unreviewed, "entry")+" that an agent persisted; see `holdfast list`"))
	}
	if s.Spooled > 0 {
		row("Spool", yellow(text.Count(s.Spooled, "write")+" could not reach the store; run `holdfast doctor`"))
	}
	if s.Sync != nil {
		syncRows(s.Sync, row)
	}
	if s.Conflicts > 0 {
		row("Conflicts", yellow(text.Count(s.Conflicts, "key")+" with several values"))
	}
	row("Next", plain("`"+s.Next+"` ("+s.Why+")"))
	a.out.table(rows)
	if len(s.Sessions) == 0 {
		return
	}
	rows = nil
	for _, session := range s.Sessions {
		rows = append(rows, []styled{
			plain("  " + session.ID), plain(session.Host), faint(text.MinuteOf(session.Active)),
			plain(fmt.Sprintf("%s, %s, %s", text.Count(session.Turns, "turn"), text.Count(session.Entries, "entry"),
				text.Count(session.Compactions, "compaction"))),
		})
	}
	a.out.line("\nLatest sessions in this worktree:")
	a.out.table(rows)
}

func readinessRows(r overview.Readiness, row func(string, styled)) {
	row("Workspace", plain(r.Workspace))
	row("Evidence", plain(text.Count(r.Sources, "source")+", "+text.Count(r.Imported, "imported session")))
	if r.Unfinished > 0 {
		row("Cut short", yellow(text.Count(r.Unfinished, "file")+"; see `holdfast sources`"))
	}
	row("Candidates", plain(fmt.Sprintf("%d waiting, %d accepted but not promoted", r.Waiting, r.Accepted)))
	row("Kept", plain(fmt.Sprintf("%s (%d in the hot set), %s, %s", text.Count(r.Facts, "fact"), r.Hot,
		text.Count(r.Canon, "canonical item"), text.Count(r.Pages, "page"))))
	switch {
	case r.IndexFault != "":
		row("Search", yellow(r.IndexFault))
	case r.Behind > 0:
		row("Search", plain(text.Count(int(r.Behind), "event")+" behind; the next search catches up"))
	default:
		row("Search", plain("up to date"))
	}
}

func syncRows(s *team.Standing, row func(string, styled)) {
	if s.URL != "" {
		row("Sync", plain(s.String()))
	}
	if s.Cause != "" {
		row("Sync failed", yellow(strings.TrimPrefix(text.MinuteOf(s.Failed)+": "+s.Cause, ": ")))
	}
	for _, pin := range s.Teammates {
		row("Teammate", plain(pin.Name+", origin "+pin.Origin))
	}
}

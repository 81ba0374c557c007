package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/setup"
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) status() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show what holdfast has for this project, and what to do next",
		Example: "  holdfast status\n  holdfast status --json",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			status, err := admin.StatusOf(p)
			if err != nil {
				return err
			}
			status.AddHooks(setup.HooksIn(p.Place))
			return a.show(status, func() { a.printStatus(status) })
		}),
	}
}

func (a *app) printStatus(s admin.Status) {
	rows := [][]styled{{faint("Project"), plain(s.Project)}, {faint("Store"), plain(s.Store)}}
	row := func(name string, value styled) { rows = append(rows, []styled{faint(name), value}) }
	if s.Moving && s.Events > 0 {
		row("Move", yellow("the store has yet to leave the checkout; run `holdfast stores move`"))
	}
	if s.News != "" {
		row("Note", yellow(s.News))
	}
	if !s.Enabled {
		row("Hooks", yellow("off: config.toml has enabled = false"))
	} else {
		hookRows(s.Hooks, row)
	}
	if s.Events == 0 {
		row("Record", plain("empty"))
	} else {
		row("Record", plain(fmt.Sprintf("%s, head %s", prose.Count(int(s.Events), "event"), s.Head.Short())))
		row("In force", plain(rulesOrNotes(s.Entries)+" for every session"))
		readinessRows(s.Readiness, row)
	}
	if s.PersonalFault != "" {
		row("Personal", yellow(s.PersonalFault))
	} else if s.Personal > 0 {
		row("Personal", plain(prose.Count(s.Personal, "rule")+" for all your projects"))
	}
	if s.Unreviewed > 0 {
		row("Unreviewed", yellow(rulesOrNotes(s.Unreviewed)+" for the project, on this machine only; see `holdfast list`"))
	}
	if s.Spooled > 0 {
		row("Spool", yellow(prose.Count(s.Spooled, "write")+" could not reach the store; run `holdfast doctor`"))
	}
	if s.Sync != nil {
		syncRows(s.Sync, row)
	}
	if s.Conflicts > 0 {
		row("Conflicts", yellow(prose.Count(s.Conflicts, "choice")+" for you in `holdfast review`"))
	}
	row("Next", plain("`"+s.Next+"` ("+s.Why+")"))
	a.out.table(rows)
	if len(s.Sessions) == 0 {
		return
	}
	rows = nil
	for _, session := range s.Sessions {
		rows = append(rows, []styled{
			plain("  " + session.ID), plain(session.Host), faint(prose.MinuteOf(session.Active)),
			plain(fmt.Sprintf("%s, %s, %s", prose.Count(session.Turns, "turn"), rulesOrNotes(session.Entries),
				prose.Count(session.Compactions, "compaction"))),
		})
	}
	a.out.line("\nLatest sessions in this worktree:")
	a.out.table(rows)
}

func rulesOrNotes(n int) string {
	if n == 1 {
		return "1 rule or note"
	}
	return fmt.Sprintf("%d rules or notes", n)
}

func hookRows(h admin.Hooks, row func(string, styled)) {
	switch {
	case store.Disabled():
		row("Hooks", yellow("off: HOLDFAST_DISABLE is set"))
	case len(h.Hosts) > 0:
		row("Hooks", plain("on in "+strings.Join(h.Hosts, ", ")))
	case len(h.Silent) == 0:
		row("Hooks", yellow("off: this project is not set up"))
	}
	for _, cause := range h.Silent {
		row("Hooks", yellow("off in "+cause))
	}
}

func readinessRows(r admin.Readiness, row func(string, styled)) {
	row("Workspace", plain(r.Workspace))
	if r.Sources+r.Imported > 0 {
		row("Taken in", plain(prose.Count(r.Sources, "document")+", "+prose.Count(r.Imported, "earlier session")))
	}
	if r.Unfinished > 0 {
		row("Cut short", yellow(prose.Count(r.Unfinished, "file")+"; see `holdfast sources`"))
	}
	row("Review", plain(fmt.Sprintf("%d waiting, %d accepted and yet to be placed", r.Waiting, r.Accepted)))
	if r.Facts+r.Canon+r.Pages > 0 {
		row("Kept", plain(prose.Count(r.Facts+r.Canon, "fact")+", "+prose.Count(r.Pages, "wiki page")))
	}
	switch {
	case r.IndexFault != "":
		row("Search", yellow(r.IndexFault))
	case r.Behind > 0:
		row("Search", plain(prose.Count(int(r.Behind), "event")+" behind; the next search catches up"))
	default:
		row("Search", plain("up to date"))
	}
}

func syncRows(s *team.Standing, row func(string, styled)) {
	if s.URL != "" {
		row("Sync", plain(s.String()))
	}
	if s.Cause != "" {
		row("Sync failed", yellow(strings.TrimPrefix(prose.MinuteOf(s.Failed)+": "+s.Cause, ": ")))
	}
	for _, pin := range s.Teammates {
		row("Teammate", plain(pin.Name+", origin "+pin.Origin))
	}
}

package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) sync() *cobra.Command {
	request := team.Request{Permit: personOnly}
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "sync [URL]",
		Short: "Share what you have kept with other machines, through PostgreSQL",
		Long: "Send this store's shared chain to a PostgreSQL server, and take in those of the others.\n" +
			"The URL and the project are remembered; the password is not. It comes from PGPASSWORD, ~/.pgpass or the URL.\n" +
			"Prompts, transcripts, a session's rules, observed commands and unreviewed notes never leave.",
		Example: "  holdfast sync --dry-run\n  holdfast sync postgres://dev@db.example.com/memory --project billing\n  holdfast sync",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 { // without quoting them, since one may hold a password
				return errors.New("sync takes one URL; name the project with --project")
			}
			return nil
		},
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if dryRun {
				return a.showOutgoing(p, request.Project)
			}
			if len(args) > 0 {
				request.URL = args[0]
			}
			ctx := context.Background()
			if request.Unattended { // it first gets the chance to note its failure
				var cancel func()
				ctx, cancel = context.WithTimeout(ctx, team.UnattendedLimit-10*time.Second)
				defer cancel()
				time.AfterFunc(team.UnattendedLimit, func() { os.Exit(exitFailure) })
			}
			result, err := team.Sync(ctx, p, request)
			if errors.Is(err, team.ErrNotJoined) {
				return usageError{err}
			}
			for _, pin := range result.NewOrigins { // also when the push then failed, since they are pinned only once
				a.err.line("New teammate %s: origin %s, key %s. It is pinned now.", bold(pin.Name), pin.Origin, pin.Key)
			}
			if err != nil {
				return err
			}
			a.warn(result.Warnings)
			return a.show(result, func() { a.printSynced(result) })
		}),
	}
	cmd.Flags().StringVar(&request.Project, "project", "", "the project to join on that server")
	cmd.Flags().StringVar(&request.Name, "name", "", "how teammates see you (default: the git or system user)")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list what would leave this machine, without using the network")
	cmd.Flags().BoolVar(&request.Full, "full", false, "verify all that the server has, not only what is new")
	cmd.Flags().BoolVar(&request.Repair, "repair", false, "first put back on the server all that this store has seen there")
	cmd.Flags().BoolVar(&request.AllowSecrets, "allow-secrets", false, "take in bodies that hold what looks like a secret, unmasked")
	cmd.Flags().BoolVar(&request.Unattended, "unattended", false, "as a hook starts it: give up after 5 minutes, and tell any news in the running sessions")
	return cmd
}

func (a *app) showOutgoing(p *store.Project, projectName string) error {
	events, err := admin.Outgoing(p, projectName)
	if err != nil {
		return err
	}
	return a.show(struct {
		Events []admin.Logged `json:"events"`
	}{events}, func() {
		if len(events) == 0 {
			a.out.line("Nothing would leave this machine.")
			return
		}
		a.printLog(events, false)
		a.err.line("%s would leave this machine, under your name. --json shows each whole.", prose.Count(len(events), "event"))
	})
}

func (a *app) printSynced(r team.Result) {
	if r.Restored > 0 {
		a.out.line("Wrote %s to the server again.", prose.Count(int(r.Restored), "event"))
	}
	if r.Pulled+r.Pushed == 0 {
		a.out.line("%s is up to date, with %s.", bold(r.Project), prose.Count(r.Origins, "origin"))
	} else {
		a.out.line("%s %s: took in %s and sent %d.", green("Synced"), bold(r.Project), prose.Count(int(r.Pulled), "event"), r.Pushed)
	}
	if r.Erased > 0 {
		a.out.line("A purge erased the text of %s here.", prose.Count(r.Erased, "event"))
	}
	a.printConflicts(r.Conflicts)
}

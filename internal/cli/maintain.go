package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/upkeep"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) maintain() *cobra.Command {
	var r upkeep.Request
	var remove, restore string
	cmd := &cobra.Command{
		Use:   "maintain",
		Short: "Tidy what is kept, or remove and restore a fact or page",
		Long: "Find what could be tidied. Contradictions, orphans, broken links and stale sources are only reported,\n" +
			"unless --only chooses them. The kinds are: " + strings.Join(upkeep.Kinds(), ", ") + ".",
		Example: "  holdfast maintain\n  holdfast maintain --only duplicate --only orphan:k7hd3vz6pq2n\n  holdfast maintain --restore k7hd3vz6pq2n",
		Args:    arguments(),
	}
	cmd.Flags().StringArrayVar(&r.Only, "only", nil, "apply only this action, or this kind of action (repeatable)")
	cmd.Flags().StringVar(&remove, "remove", "", "take the fact or page with this id out of use")
	cmd.Flags().StringVar(&restore, "restore", "", "bring back the removed, revoked or superseded one with this id")
	cmd.MarkFlagsMutuallyExclusive("only", "remove", "restore")
	return a.governed(cmd, func(p *store.Project, _ []string) (store.Operation, error) {
		switch {
		case cmd.Flags().Changed("remove"):
			return upkeep.Remove(p, remove), nil
		case cmd.Flags().Changed("restore"):
			return upkeep.Restore(restore), nil
		}
		return upkeep.Operation(p, r, time.Now())
	})
}

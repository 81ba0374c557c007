package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/purge"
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

func (a *app) purge() *cobra.Command {
	var r purge.Request
	cmd := &cobra.Command{
		Use:   "purge {ID... | --matching TEXT}",
		Short: "Erase something for good, with all its copies",
		Long: "Erase something for good, with what was made from it and every copy in holdfast's files.\n" +
			"ID is that of an entry, candidate, fact, page, guard, source, packet, session or event, or an entry's key.\n" +
			"To take something out of use and keep its history, use forget or maintain --remove instead.",
		Example: "  holdfast purge staging-host\n  holdfast purge --matching \"Project Nightjar\"\n  holdfast purge e5mq2xk7tw4a --keep k7hd3vz6pq2n",
	}
	cmd.Flags().StringVar(&r.Matching, "matching", "", "erase all that holds these whole words, in any case, accents and joining, such as AcmeCorp or acme_corp")
	cmd.Flags().StringArrayVar(&r.Keep, "keep", nil, "spare the dependent with this id (repeatable)")
	return a.governed(cmd, func(p *store.Project, args []string) (op store.Operation, err error) {
		r.IDs = args
		if len(args) > 0 == cmd.Flags().Changed("matching") {
			return op, usagef("purge takes either ids or --matching TEXT")
		}
		if err := r.Check(); err != nil {
			return op, usageError{err}
		}
		return admin.Purge(p, r), nil
	})
}

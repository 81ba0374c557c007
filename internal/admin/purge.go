package admin

import (
	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/store"
)

// Purge gives a request's operation, which also looks into the hosts' files of every worktree.
func Purge(p *store.Project, request purge.Request) store.Operation {
	for _, place := range append([]store.Place{p.Place}, p.OtherWorktrees()...) {
		request.HostFiles = append(request.HostFiles, DreamSources(place, "").Files()...)
	}
	return purge.Operation(p, request)
}

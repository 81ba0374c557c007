package engine

import (
	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/purge"
)

// Purge gives a request's operation, which also looks into the hosts' files of every worktree.
func Purge(p *project.Project, request purge.Request) govern.Operation {
	for _, place := range append([]project.Place{p.Place}, p.OtherWorktrees()...) {
		request.HostFiles = append(request.HostFiles, DreamSources(place, "").Files()...)
	}
	return purge.Operation(p, request)
}

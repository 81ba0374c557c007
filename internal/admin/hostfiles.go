package admin

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/store"
)

// DreamSources is the hosts' auto memory and instruction files. A memoryDir takes the place of the former.
func DreamSources(place store.Place, memoryDir string) (from dream.Sources) {
	for _, h := range registry.All() {
		if memorizing, ok := h.(host.Memorizing); ok {
			from.MemoryDirs = append(from.MemoryDirs, memorizing.MemoryDir(place.MainRoot(), store.Home()))
		}
		from.Hosts = append(from.Hosts, h.Setup(host.Scope{Root: place.MainRoot(), Worktree: place.Root, Home: store.Home()}).Instructions)
	}
	if memoryDir != "" {
		from.MemoryDirs = []string{memoryDir}
	}
	return from
}

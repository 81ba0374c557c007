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
		if instructed, ok := h.(host.Instructed); ok {
			from.Hosts = append(from.Hosts, instructed.InstructionFiles(place.Root, store.Home()))
		}
	}
	if memoryDir != "" {
		from.MemoryDirs = []string{memoryDir}
	}
	return from
}

package store

import "golang.org/x/sys/unix"

// dataOutlives is false in a dev container, whose home goes with each rebuild while the checkout stays.
func dataOutlives(checkout string) bool { return lifespan(nearest(storesDir())) >= lifespan(checkout) }

func lifespan(path string) int {
	const untilReboot, untilRebuild, lasting = 0, 1, 2
	var disk unix.Statfs_t
	if unix.Statfs(path, &disk) != nil {
		return lasting
	}
	switch kind := uint32(disk.Type); {
	case kind == unix.TMPFS_MAGIC, kind == unix.RAMFS_MAGIC:
		return untilReboot
	case kind == unix.OVERLAYFS_SUPER_MAGIC, sameDisk(path, "/") && (exists("/.dockerenv") || exists("/run/.containerenv")):
		return untilRebuild
	}
	return lasting
}

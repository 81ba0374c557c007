package setup

import (
	"path/filepath"
	"syscall"
)

// plain gives a program's path in a form that needs no quotes, where the disk keeps short names.
// Hosts run a hook with bash, cmd.exe or PowerShell, which agree on no way to quote one.
func plain(binary string) string {
	slashed := filepath.ToSlash(binary)
	dir, err := syscall.UTF16PtrFromString(filepath.Dir(binary))
	if err != nil || quote(slashed) == slashed {
		return slashed
	}
	short := make([]uint16, syscall.MAX_LONG_PATH)
	if _, err := syscall.GetShortPathName(dir, &short[0], uint32(len(short))); err != nil {
		return slashed
	}
	return filepath.ToSlash(filepath.Join(syscall.UTF16ToString(short), filepath.Base(binary)))
}

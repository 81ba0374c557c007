package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

// Windows renames no folder that is open, so the lock must go just before the rename, which then fails if anyone else has it.
const lockStopsRename = true

// lockFolder opens a folder, for this process alone or shared with others that do not ask for it alone.
func lockFolder(path string, alone bool, patience time.Duration) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	// Anyone may list the folder. The right to delete it is what the holders refuse to share.
	access := uint32(windows.GENERIC_READ)
	if alone {
		access |= windows.DELETE
	}
	for end := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		handle, err := windows.CreateFile(name, access, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE, nil,
			windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
		switch {
		case err == nil:
			return os.NewFile(uintptr(handle), path), nil
		case !errors.Is(err, windows.ERROR_SHARING_VIOLATION):
			return nil, err
		case time.Now().After(end):
			return nil, errInUse
		}
	}
}

func sameDisk(a, b string) bool {
	return strings.EqualFold(filepath.VolumeName(a), filepath.VolumeName(b))
}

func crossesDisks(err error) bool { return errors.Is(err, windows.ERROR_NOT_SAME_DEVICE) }

func canCreate(string) bool { return true }

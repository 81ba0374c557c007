//go:build unix

package cli

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// inputWithin uses select, since poll does not work on a terminal of macOS.
func inputWithin(in *os.File, wait time.Duration) bool {
	for fd := int(in.Fd()); ; {
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(wait.Nanoseconds())
		if n, err := unix.Select(fd+1, &readable, nil, nil, &timeout); !errors.Is(err, unix.EINTR) {
			return n > 0
		}
	}
}

package cli

import (
	"os"
	"time"
)

// inputWithin cannot tell on Windows, where a console also counts a released key as input.
// A paste or an escape sequence still arrives in one read.
func inputWithin(*os.File, time.Duration) bool { return false }

package session_test

import (
	"time"
)

func today() string { return time.Now().UTC().Format(time.DateOnly) }

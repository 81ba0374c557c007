package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// progress rewrites one line of a terminal. An empty state clears it.
func (a *app) progress(state string) {
	if a.err.terminal && !a.err.dumb {
		a.err.write("\r\x1b[K" + prose.Line(state, cmp.Or(a.err.width, 80)-1) + "\r")
	}
}

func bar(read, total int64) string {
	const width = 20
	percent := int(100 * min(read, total) / max(total, 1))
	filled := percent * width / 100
	return fmt.Sprintf("Reading: %s%s %d%%", strings.Repeat("█", filled), strings.Repeat("░", width-filled), percent)
}

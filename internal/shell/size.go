package shell

import (
	"errors"
	"strings"
)

const (
	// MaxLine is the longest line that is read, and the longest that Linux passes to `sh -c`.
	MaxLine = 128 << 10

	// The parser and the walk recurse on each open bracket and on each link of a chain.
	maxNesting = 5000
	maxLinks   = 20_000
)

// CheckSize refuses a line that cannot be read whole within a hook's time and memory.
func CheckSize(line string) error {
	switch {
	case len(line) > MaxLine:
		return errors.New("it is over the limit of 128 KiB for a command")
	case len(shallow(line)) < len(line):
		return errors.New("it is over the limit of 5,000 open brackets in a command")
	case strings.Count(line, "|")+strings.Count(line, "&") > maxLinks:
		return errors.New("it is over the limit of 20,000 signs | and & in a command")
	}
	return nil
}

// shallow returns the start of src in which brackets do not nest too deeply.
func shallow(src string) string {
	depth := 0
	for i := range len(src) {
		switch src[i] {
		case '(', '{':
			if depth++; depth > maxNesting {
				return src[:i]
			}
		case ')', '}':
			depth = max(depth-1, 0)
		}
	}
	return src
}

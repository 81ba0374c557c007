package shell

import (
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// Join quotes an argv so that a POSIX shell reads it back.
func Join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		// In first place a shell would see an assignment or its own grammar.
		grammar := i == 0 && (strings.Contains(arg, "=") || syntax.IsKeyword(arg))
		if grammar || arg == "" || strings.ContainsFunc(arg, needsQuotes) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		quoted[i] = arg
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=@%:,./", r)
}

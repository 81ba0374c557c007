package shell

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Covers reports whether the check wide surely runs all that narrow does. They may differ in how much
// they print, in narrow's choice of tests by name, and in a Go pattern that takes in narrow's package.
// No more is assumed: what a bare `pytest` or `make test` takes in is up to the project's settings.
func Covers(wide, narrow string) bool {
	w, n := telling(wide), telling(narrow)
	return slices.EqualFunc(w, n, takesIn) || slices.EqualFunc(w, unpicked(n), takesIn)
}

// telling lists the words of a check that bear on what it runs.
func telling(check string) (words []string) {
	for _, s := range parse(check) {
		words = append(append(words, s.dir), values(s.words)...)
	}
	if len(words) == 0 {
		return []string{check}
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return prose.OneOf(word, "-v -vv -q --verbose --quiet -count=1") || strings.HasPrefix(word, "--tb=")
	})
}

// unpicked drops the options that choose tests by name.
func unpicked(words []string) (rest []string) {
	for i := 0; i < len(words); i++ {
		switch option, _, joined := strings.Cut(words[i], "="); {
		case !prose.OneOf(option, "-run -k --testNamePattern --test-name-pattern --grep"):
			rest = append(rest, words[i])
		case !joined:
			i++
		}
	}
	return rest
}

func takesIn(wide, narrow string) bool {
	folder, pattern := strings.CutSuffix(wide, "/...")
	return wide == narrow || pattern && strings.HasPrefix(narrow+"/", folder+"/")
}

package mirror

import (
	"strings"
	"testing"
)

func FuzzWhatAPersonWroteIsKeptAndDoesNotGrow(f *testing.F) {
	const view = "# Session state\n\n## Rules\n\n- Never use ORMs\n"
	for _, seed := range []string{"", view, "mine\n\n" + view + "  more\n", Compose(view, "one\n\n## Rules\ntwo") + "three", takenHeading + "\nx"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, found string) {
		taken := foreign(found, view)
		written := Compose(view, taken)
		for line := range strings.Lines(found) {
			if line = strings.TrimSpace(line); line != takenHeading && !strings.Contains(written, line) {
				t.Fatalf("%q is lost from %q", line, written)
			}
		}
		if again := foreign(written, view); again != taken {
			t.Fatalf("%q is taken in, and next time %q", taken, again)
		}
	})
}

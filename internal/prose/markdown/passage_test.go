package markdown

import (
	"strings"
	"testing"
)

func FuzzPassagesAreTheWholeDocument(f *testing.F) {
	for _, seed := range []string{"", "# A\n\ntext\n\n## B\n```\n# code\n```\n", strings.Repeat("語", 3000), strings.Repeat("word \n\n", 900)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, document string) {
		var whole strings.Builder
		for p := range Passages(document, true) {
			if len(p.Text) > longest || p.Line != 1+strings.Count(whole.String(), "\n") {
				t.Fatalf("a passage of %d bytes at line %d", len(p.Text), p.Line)
			}
			whole.WriteString(p.Text)
		}
		if whole.String() != document {
			t.Fatalf("got %q", whole.String())
		}
	})
}

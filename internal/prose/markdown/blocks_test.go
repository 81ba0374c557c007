package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const sample = "---\nname: x\n---\n# One #\n\nTwo\n===\n<!-- a\n# note -->\n1. item\n   wraps\n   - inner\n\n   more\n\n> quoted\n\n" +
	"````\n```\n# code\n````\n\n    indented\n\n| a |\n|---|\n| b |\n\n***\n<summary>\n## Three\n<!-- open\n\n<!-- x --> shown\n"

func TestBlocksHaveTheirKindPlaceAndDepth(t *testing.T) {
	want := []struct {
		kind        Kind
		depth       int
		whole, text string
	}{
		{FrontMatter, 0, "---\nname: x\n---\n", ""},
		{Heading, 0, "# One #\n", "One"},
		{Heading, 0, "Two\n===\n", "Two"},
		{Comment, 0, "<!-- a\n# note -->\n", "<!-- a # note -->"},
		{Paragraph, 1, "1. item\n   wraps\n", "item wraps"},
		{Paragraph, 2, "   - inner\n", "inner"},
		{Paragraph, 1, "   more\n", "more"},
		{Paragraph, 0, "> quoted\n", "quoted"},
		{Fenced, 0, "````\n```\n# code\n", "``` # code"},
		{Indented, 0, "    indented\n", "indented"},
		{Table, 0, "| a |\n|---|\n| b |\n", "| a | | b |"},
		{Rule, 0, "***\n", "***"},
		{Paragraph, 0, "<summary>\n", "<summary>"},
		{Heading, 0, "## Three\n", "Three"},
		{Paragraph, 0, "<!-- open\n", "<!-- open"},
		{Paragraph, 0, "<!-- x --> shown\n", "<!-- x --> shown"},
	}
	got := slices.Collect(Blocks(sample))
	if len(got) != len(want) {
		t.Fatalf("got %+v", got)
	}
	for i, b := range got {
		if w := want[i]; b.Kind != w.kind || b.Depth != w.depth || sample[b.Start:b.End] != w.whole || b.Text() != w.text {
			t.Errorf("got %+v in %q, want %+v", b, sample[b.Start:b.End], w)
		}
	}
}

func TestALongDocumentReadsAsAShortOne(t *testing.T) {
	const times = window / 8
	for document, want := range map[string]int{
		strings.Repeat("Title\n---\n\n```\n\n# code\n```\n", times):            times,
		"````\n" + strings.Repeat("# only code\n\n```\n", times) + "````\n# A": 1,
		strings.Repeat("- item\n\n  ```\n  # code\n  ```\n", times) + "# A":    1,
	} {
		headings := 0
		for b := range Blocks(document) {
			if b.Kind == Heading {
				headings++
			}
		}
		if headings != want {
			t.Errorf("%.30q has %d headings, want %d", document, headings, want)
		}
	}
}

func TestPiecesAreLooserThanMarkdown(t *testing.T) {
	var got []string
	for p := range Pieces("Never:\n• push,\n  ever\n\n    - [x] drop it\n\n> quoted\nown words\n<!-- hidden -->", Wraps) {
		got = append(got, fmt.Sprint(p.Text, " ", p.Item, " ", p.Quoted))
	}
	if want := []string{"Never: false false", "push,\n  ever true false", "drop it true false", "quoted false true", "own words false false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// hostile gives texts that take a careless parser more than linear time or memory.
func hostile(size int) (all []string) {
	for _, mark := range []string{
		"> ", ">", "- ", "1. ", "*a ", "*a_ ", "[", "[[", "[a](", "![[]()", "[a]: b\n", "`a``", "**_", "~~a ", "<", "<!--\n", "|", "http://", "a@", "é", "- a\n\n",
	} {
		all = append(all, strings.Repeat(mark, size/len(mark))+"x")
	}
	return append(all, strings.Repeat("|a", size/8)+"\n"+strings.Repeat("|-", size/8)+strings.Repeat("\na", size/4))
}

func TestHostileDocumentsAreRead(t *testing.T) {
	for _, document := range hostile(window + 1000) {
		requireInOrder(t, document)
	}
}

func FuzzBlocksAreInOrder(f *testing.F) {
	for _, seed := range []string{sample, "-\t#\n>\t\tcode\n-\ta|b\n\t-|-\n\tc", "#\n```", "a\r\n---\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(requireInOrder)
}

func requireInOrder(t *testing.T, document string) {
	at := 0
	for b := range Blocks(document) {
		if b.Start < at || b.End < b.Start || b.End > len(document) {
			t.Fatalf("a block from %d to %d after %d in %.200q", b.Start, b.End, at, document)
		}
		at = b.End
	}
	for p := range Pieces(document, Wraps) {
		if !strings.HasPrefix(document[p.Start:], p.Text) {
			t.Fatalf("%.200q is not at %d in %.200q", p.Text, p.Start, document)
		}
	}
}

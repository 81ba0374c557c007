package mirror

import (
	"strings"
	"testing"
)

func TestLinesStayUnderTheirHeadings(t *testing.T) {
	const view = "# State\n\n## Task\n\n- ours\n\n## Files\n\nNone.\n"
	typed := func(after, lines, taken string) string {
		return Compose(strings.Replace(view, after, after+lines, 1), taken)
	}
	for _, c := range []struct{ name, found, want string }{
		{"headings like ours", "## Do not\n- a\n\n## Task\n- b\n\n## Files\n- c\n", "## Do not\n- a\n\n## Task\n- b\n\n## Files\n- c"},
		{"lines like ours", "## Do not\n- ours\n\n## Risks\nNone.\n", "## Do not\n- ours\n\n## Risks\nNone."},
		{"a copy of our line", view + "## Risks\nNone.\n", "## Risks\nNone."},
		{"under ours", typed("- ours\n", "- b\n", "## Do not\n- a"), "## Do not\n- a\n\n## Task\n\n- b"},
		{"under ours again", typed("- ours\n", "- c\n", "## Task\n- b\n\n### Not\n- a"), "## Task\n- b\n\n- c\n\n### Not\n- a"},
		{"under the title", typed("# State\n", "b\n", "## Do not\n- a"), "b\n\n## Do not\n- a"},
		{"above the title", "b\n" + Compose(view, "c\n\n## Do not\n- a"), "c\n\nb\n\n## Do not\n- a"},
		{"beside a higher heading", typed("## Task\n", "- b\n", "# Do not\n- a"), "## Task\n- b\n\n# Do not\n- a"},
		{"a lower heading", typed("# State\n", "### Do\n- b\n", "## Do not\n- a"), "### Do\n- b\n\n## Do not\n- a"},
		{"a heading above our line", typed("## Task\n", "### Do\n- b\n", ""), "## Task\n\n### Do\n- b"},
		{"code", typed("## Task\n", "- b\n", "```\n# run\nmake\n```"), "```\n# run\nmake\n```\n\n## Task\n- b"},
		{"an open fence", typed("## Task\n", "```\n", ""), "## Task\n```"},
		{"our heading deleted", strings.Replace(view, "## Files\n", "", 1), ""},
		{"the last line deleted", Compose(view, "## Task\n\n## Mine"), "## Mine"},
	} {
		if got := foreign(c.found, view); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		} else if again := foreign(Compose(view, got), view); again != got {
			t.Errorf("%s: %q, and next time %q", c.name, got, again)
		}
	}
}

package memory

import "testing"

func TestMarkTakesOnlyTheWithdrawnSentence(t *testing.T) {
	for _, c := range []struct{ withdrawn, said, want string }{
		{"never use lodash", "Add it. Please NEVER use lodash!", "Add it. Please X!"},
		{"never use lodash", "Add it and never use lodash", "Add it and X"},
		{"use tabs", "Rules:\n- use tabs\n- pnpm", "Rules:\n- X\n- pnpm"},
		{"use tabs", "Add it, and use tabs.", "Add it, and X."},
		{"不要使用lodash", "加一个接口。不要使用lodash。", "加一个接口。X。"},
		{"use tabs", "List the files that use tabs.", ""},
		{"use tabs", "Don't use tabs.", ""},
		{"never use HTTP", "Never use HTTPS.", ""},
		{"don't touch web", "don't touch web/app", ""},
		{"never run git branch -d", "Never run git branch -D.", ""},
	} {
		want := c.want
		if want == "" {
			want = c.said
		}
		if got := (Withdrawal{Text: c.withdrawn}).Mark(c.said, "X"); got != want {
			t.Errorf("without %q, %q is %q", c.withdrawn, c.said, got)
		}
	}
}

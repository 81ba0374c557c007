package prose

import (
	"strings"
	"testing"
)

func raw(ws Words) string {
	return strings.Join(Names(ws, func(w Word) string { return w.Raw }), " · ")
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"Don't touch web/.":                    "Don't · touch · web/ · .",
		"**Never** --force=1, .env* or *.lock": "* · * · Never · * · * · --force=1 · , · .env* · or · *.lock",
		"**/gen/** ../../a app/[id]/p.tsx":     "**/gen/** · ../../a · app/[id]/p.tsx",
		"1,000 v1.2 https://a.io/b?":           "1,000 · v1.2 · https://a.io/b · ?",
		"run `a b`, say \"c. d\"":              "run · `a b` · , · say · \"c. d\"",
		"wait...no--a->b":                      "wait · . · . · . · no · - · - · a · -> · b",
		"css/a--b.css":                         "css/a--b.css",
		"N'utilise pas":                        "N · ' · utilise · pas",
		"不要修改.env文件。":                          "不要修改 · .env · 文件 · 。",
	} {
		if got := raw(Split(text)); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestCodeIsNotProse(t *testing.T) {
	ws := Split("`never` “not so”").Open(Ticked, Quoted)
	if raw(ws) != "never · “ · not · so · ”" || ws.Index(Negations) != 2 {
		t.Errorf("got %+v", ws)
	}
}

func FuzzWordsKeepTheirPlace(f *testing.F) {
	for _, seed := range []string{"", "a `b \"c\"` 'd'. E", "\xff*.*", "「好」。行", "- a\n1. b; c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		at := 0
		for _, w := range Split(text).Open(Ticked, Quoted) {
			if w.Start < at || w.Raw == "" || w.In(text) != w.Raw {
				t.Fatalf("%+v is out of place", w)
			}
			at = w.End
		}
		if g := GistOf(text); len(Sentences(text)) == 0 || g.Same(g) != g.SaidBy(g) {
			t.Error("it has no sentence, or is not itself")
		}
	})
}

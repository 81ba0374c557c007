package markdown

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func resolve(target string) string {
	if strings.HasPrefix(target, "Deploys") {
		return "/wiki/" + target
	}
	return ""
}

const outside = ` rel="noreferrer" class="outside">`

func examples() [][2]string {
	return [][2]string{
		{"# One\n### Three\n#no", "<h2>One</h2><h3>Three</h3><p>#no</p>"},
		{"a\nb\n\nc\r\n\n---", "<p>a\nb</p><p>c</p><hr/>"},
		{"*a* **b _c_** ***d*** ~~e~~", "<p><em>a</em> <strong>b <em>c</em></strong> <strong><em>d</em></strong> <del>e</del></p>"},
		{"max_retry_count, 2 * 3 * 4, web/** and db/**, \\*x\\*", "<p>max_retry_count, 2 * 3 * 4, web/** and db/**, *x*</p>"},
		{"`<b> *x*` ``a ` b`` `open", "<p><code>&lt;b&gt; *x*</code> <code>a ` b</code> `open</p>"},
		{"````md\n```\n# [[Deploys]] <i>\n````\nafter", "<pre><code>```\n# [[Deploys]] &lt;i&gt;</code></pre><p>after</p>"},
		{"```\nnever closed", "<pre><code>never closed</code></pre>"},
		{"> a\n> > b\n\nc", "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote><p>c</p>"},
		{"- a\nwraps\n  - b\n\n- [x] c\n\nd", "<ul><li><p>a\nwraps</p><ul><li><p>b</p></li></ul></li><li><p>☑ c</p></li></ul><p>d</p>"},
		{"3. a\n   ```\n   x\n   ```\n4. b\n- c", `<ol start="3"><li><p>a</p><pre><code>x</code></pre></li><li><p>b</p></li></ol><ul><li><p>c</p></li></ul>`},
		{"| a | b |\n|---|--:|\n| [[Deploys|go]] | `x\\|y` |", `<div class="wide" tabindex="0"><table><tr><th>a</th><th class="right">b</th></tr>` +
			`<tr><td><a href="/wiki/Deploys">go</a></td><td class="right"><code>x|y</code></td></tr></table></div>`},
		{"[[Deploys]] [[Gone]] `[[Deploys]]`", `<p><a href="/wiki/Deploys">Deploys</a> <span class="missing" title="No page has this title">Gone</span> <code>[[Deploys]]</code></p>`},
		{`[[Deploys" onclick="x]]`, `<p><a href="/wiki/Deploys&#34; onclick=&#34;x">Deploys&#34; onclick=&#34;x</a></p>`},
		{"[*a*](https://example.com/a_(b) \"t\")", `<p><a href="https://example.com/a_(b)"` + outside + "<em>a</em></a></p>"},
		{"(see https://example.com/a.) <mailto:a@example.com>", `<p>(see <a href="https://example.com/a"` + outside + `https://example.com/a</a>.) ` +
			`<a href="mailto:a@example.com"` + outside + "mailto:a@example.com</a></p>"},
		{"![plan](https://example.com/p.png)", `<p><a href="https://example.com/p.png"` + outside + "plan</a></p>"},
		{"[a](JavaScript:alert(1)) [b](//example.com) [c](/review)", `<p><span title="JavaScript:alert(1)">a</span> <span title="//example.com">b</span> <span title="/review">c</span></p>`},
		{`<script>alert("x")</script> &amp; <img src=x>`, "<p>&lt;script&gt;alert(&#34;x&#34;)&lt;/script&gt; &amp;amp; &lt;img src=x&gt;</p>"},
		{"请用**整数**金额", "<p>请用<strong>整数</strong>金额</p>"},
	}
}

func TestExamples(t *testing.T) {
	for _, example := range examples() {
		if got := HTML(example[0], resolve); got != example[1] {
			t.Errorf("%q gives\n%s\nwant\n%s", example[0], got, example[1])
		}
	}
}

func TestPlainKeepsTheWordsAlone(t *testing.T) {
	got := Plain("# Deploys\n\n- from **main** & see [[Rollback|this]], ~~not tags~~\n\n---\n```go\na < b\n```")
	if want := "Deploys\nfrom main & see this, ~~not tags~~\na < b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPagesOfNothingButMarksAreRendered(t *testing.T) {
	for _, mark := range []string{"> ", "- ", "*a ", "[", "[[", "[a](", "`a``", "**_", "<", "|", "1. ", "http://", "é"} {
		requireSafe(t, HTML(strings.Repeat(mark, 20_000/len(mark))+"x", resolve))
	}
}

func FuzzOnlyKnownMarkupComesOut(f *testing.F) {
	for _, example := range examples() {
		f.Add(example[0])
	}
	f.Fuzz(func(t *testing.T, document string) { requireSafe(t, HTML(document, resolve)) })
}

// requireSafe reads the output with a strict parser, which also proves that its tags nest.
func requireSafe(t *testing.T, output string) {
	t.Helper()
	tags := strings.Fields("p h2 h3 h4 h5 h6 hr pre code blockquote ul ol li div table tr th td em strong del a span")
	decoder := xml.NewDecoder(strings.NewReader(strings.NewReplacer("\uFFFE", "", "\uFFFF", "").Replace(output))) // not XML, but harmless
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%v in %.500q", err, output)
		}
		switch token := token.(type) {
		case xml.CharData, xml.EndElement:
		case xml.StartElement:
			if !slices.Contains(tags, token.Name.Local) || slices.ContainsFunc(token.Attr, unsafe) {
				t.Fatalf("%v in %.500q", token, output)
			}
		default:
			t.Fatalf("%T in %.500q", token, output)
		}
	}
}

func unsafe(a xml.Attr) bool {
	if a.Name.Local != "href" {
		return !slices.Contains([]string{"class", "title", "rel", "start", "tabindex"}, a.Name.Local)
	}
	return !slices.ContainsFunc([]string{"http://", "https://", "mailto:", "/wiki/"}, func(start string) bool {
		return strings.HasPrefix(strings.ToLower(a.Value), start)
	})
}

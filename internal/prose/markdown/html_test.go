package markdown

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

var site = Site{
	Page: func(title string) string {
		if strings.HasPrefix(title, "Deploys") {
			return "/wiki/" + title
		}
		return ""
	},
	File: func(path string) string { return "/file/" + strings.ToValidUTF8(path, "") },
}

const outside = ` rel="noreferrer" class="outside">`

func examples() [][2]string {
	return [][2]string{
		{"# One\n### Three\n#no", `<h2 id="section-one">One</h2><h3 id="section-three">Three</h3><p>#no</p>`},
		{"a\nb\n\nc\r\n\n---", "<p>a\nb</p><p>c</p><hr />"},
		{"*a* **b _c_** ***d*** ~~e~~", "<p><em>a</em> <strong>b <em>c</em></strong> <em><strong>d</strong></em> <del>e</del></p>"},
		{"max_retry_count, 2 * 3 * 4, web/** and db/**, \\*x\\*", "<p>max_retry_count, 2 * 3 * 4, web/** and db/**, *x*</p>"},
		{"`<b> *x*` ``a ` b`` `open", "<p><code>&lt;b&gt; *x*</code> <code>a ` b</code> `open</p>"},
		{"````md\n```\n# [[Deploys]] <i>\n````\nafter", "<pre><code class=\"language-md\">```\n# [[Deploys]] &lt;i&gt;\n</code></pre><p>after</p>"},
		{"```\nnever closed", "<pre><code>never closed\n</code></pre>"},
		{"> a\n> > b\n\nc", "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote><p>c</p>"},
		{"- a\nwraps\n  - b\n\n- [x] c\n\nd", "<ul><li><p>a\nwraps</p><ul><li>b</li></ul></li><li><p>☑ c</p></li></ul><p>d</p>"},
		{"3. a\n   ```\n   x\n   ```\n4. b\n- c", "<ol start=\"3\"><li>a\n<pre><code>x\n</code></pre></li><li>b</li></ol><ul><li>c</li></ul>"},
		{"| a | b |\n|---|--:|\n| [[Deploys|go]] | `x\\|y` |", `<div class="wide" tabindex="0"><table><thead><tr><th>a</th><th align="right">b</th></tr></thead><tbody>` +
			`<tr><td><a href="/wiki/Deploys">go</a></td><td align="right"><code>x|y</code></td></tr></tbody></table></div>`},
		{"[[Deploys]] [[Gone]] `[[Deploys]]`", `<p><a href="/wiki/Deploys">Deploys</a> <span class="missing" title="No page has this title">Gone</span> <code>[[Deploys]]</code></p>`},
		{`[[Deploys" onclick="x]]`, `<p><a href="/wiki/Deploys&#34; onclick=&#34;x">Deploys&#34; onclick=&#34;x</a></p>`},
		{"[*a*](https://example.com/a_(b) \"t\")", `<p><a href="https://example.com/a_(b)" rel="noreferrer" class="outside" title="t"><em>a</em></a></p>`},
		{"(see https://example.com/a.) <mailto:a@example.com>", `<p>(see <a href="https://example.com/a"` + outside + `https://example.com/a</a>.) ` +
			`<a href="mailto:a@example.com"` + outside + "mailto:a@example.com</a></p>"},
		{"<https://example.com/?a=1&copy=2>", `<p><a href="https://example.com/?a=1&amp;copy=2"` + outside + "https://example.com/?a=1&amp;copy=2</a></p>"},
		{"![plan](https://example.com/p.png)", `<p><a href="https://example.com/p.png"` + outside + "plan</a></p>"},
		{"[a](JavaScript:alert(1)) [b](//example.com) [c](java&#115;cript:x)", `<p><span title="JavaScript:alert(1)">a</span> <span title="//example.com">b</span> <span title="javascript:x">c</span></p>`},
		{`<script>alert("x")</script> &amp; <img src=x>`, "<p>&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt; &amp; &lt;img src=x&gt;</p>"},
		{"a\n\n    *code*", "<p>a</p><pre><code>*code*\n</code></pre>"},
		{"A & `b`\n===\nA & b\n---", `<h2 id="section-a--b">A &amp; <code>b</code></h2><h2 id="section-a--b-1">A &amp; b</h2>`},
		{"&copy; &#65; &lt;b&gt; &#x202e;", `<p>© A &lt;b&gt; \u202e</p>`},
		{"a  \nb\\\nc", "<p>a<br />b<br />c</p>"},
		{"[![CI](https://example.com/b.svg)](https://example.com/ci)", `<p><a href="https://example.com/ci"` + outside + "CI</a></p>"},
		{"[a](docs/a.md#Set-up) [b](#one) ![](p.png)", `<p><a href="/file/docs/a.md#section-set-up">a</a> <a href="#section-one">b</a> <a href="/file/p.png">p.png</a></p>`},
		{"[a][r] [r]\n\n[r]: https://example.com", `<p><a href="https://example.com"` + outside + `a</a> <a href="https://example.com"` + outside + "r</a></p>"},
		{"<!-- a model reads this -->", "<p>&lt;!-- a model reads this --&gt;</p>"},
		{"请用**整数**金额", "<p>请用<strong>整数</strong>金额</p>"},
	}
}

func TestExamples(t *testing.T) {
	for _, example := range examples() {
		if got := strings.ReplaceAll(HTML(example[0], site), ">\n", ">"); got != example[1] {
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
	for _, page := range hostile(20_000) {
		requireSafe(t, HTML(page, site))
	}
}

func TestOurReadmeShowsAllItsLinks(t *testing.T) {
	readme, err := os.ReadFile("../../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Count(HTML(string(readme), site), "<a href="), strings.Count(string(readme), "]("); got < want || want == 0 {
		t.Errorf("%d links of %d", got, want)
	}
}

func FuzzOnlyKnownMarkupComesOut(f *testing.F) {
	for _, example := range examples() {
		f.Add(example[0])
	}
	f.Fuzz(func(t *testing.T, document string) { requireSafe(t, HTML(document, site)) })
}

// requireSafe reads the output with a strict parser, which also proves that its tags nest.
func requireSafe(t *testing.T, output string) {
	t.Helper()
	tags := strings.Fields("p h2 h3 h4 h5 h6 hr pre code blockquote ul ol li br div table thead tbody tr th td em strong del a span")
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
		return !slices.Contains([]string{"class", "title", "rel", "start", "tabindex", "id", "align"}, a.Name.Local)
	}
	return !slices.ContainsFunc([]string{"http://", "https://", "mailto:", "/wiki/", "/file/", "#"}, func(start string) bool {
		return strings.HasPrefix(strings.ToLower(a.Value), start)
	})
}

package web_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// viewer reads the page of a project as a browser with no script would.
type viewer struct {
	p      *testkit.Project
	client *http.Client
	origin string
	root   string // the secret path
}

func viewing(p *testkit.Project) *viewer {
	p.T.Helper()
	jar, err := cookiejar.New(nil)
	p.Must(err)
	origin, query, _ := strings.Cut(p.Page(), "/?")
	v := &viewer{p, &http.Client{Jar: jar}, origin, ""}
	p.T.Cleanup(v.client.CloseIdleConnections)
	_, root := v.answer(http.StatusOK, "/?"+query)
	v.root = strings.TrimSuffix(root, "/")
	return v
}

// answer gives a page's HTML, and the address that redirects ended at, both without the secret path.
func (v *viewer) answer(status int, path string) (page, address string) {
	v.p.T.Helper()
	response, err := v.client.Get(v.origin + v.root + path)
	v.p.Must(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	v.p.Must(err)
	if response.StatusCode != status {
		v.p.T.Fatalf("%s answered %d, want %d:\n%s", path, response.StatusCode, status, body)
	}
	for _, link := range captures(`<[^<>]*(?:href|action|data-load)="(/[^"]*)"`, string(body)) {
		if !strings.HasPrefix(link, v.root+"/") && !strings.HasPrefix(link, "/static/") {
			v.p.T.Errorf("%s has a link that leaves the secret path: %s", path, link)
		}
	}
	return strings.ReplaceAll(string(body), `="`+v.root, `="`), strings.TrimPrefix(response.Request.URL.String(), v.origin+v.root)
}

func (v *viewer) read(path string) string {
	v.p.T.Helper()
	page, _ := v.answer(http.StatusOK, path)
	return page
}

func captures(pattern, page string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		all = append(all, html.UnescapeString(match[1]))
	}
	return all
}

// everyView follows all links among the views, which must each lead to a page, and joins the pages.
func (v *viewer) everyView(starts ...string) string {
	v.p.T.Helper()
	var all strings.Builder
	seen := map[string]bool{}
	for queue := append([]string{"/sessions", "/work", "/wiki"}, starts...); len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; !seen[path] {
			seen[path] = true
			page := v.read(path)
			all.WriteString(page)
			queue = append(queue, captures(`href="(/(?:sessions|work|wiki|sources|open|record)/[^"]+)"`, page)...)
		}
	}
	return all.String()
}

func TestViewsOfARealisticStore(t *testing.T) {
	t.Parallel()
	p := testkit.Showcase(t)
	v := viewing(p)
	events := p.Status().Events

	session := v.read("/sessions/" + testkit.SeatsSession)
	testkit.Equal(t, "wrong", strings.Join(captures(`"wrong"><span>The summary</span><p>(.*?)</p>`, session)[:2], " "), "The tax feed version is 2.6.0. All tests pass.")
	testkit.Contains(t, session, "4 not quoted", "1 partly quoted", "<mark>No ORMs, raw SQL only.</mark>")
	testkit.Contains(t, session, "stopped by a guard", "Never rewrite shared history", "at 161k tokens", "result not known")
	testkit.Lacks(t, session, "webhook/retry.go")
	testkit.Contains(t, v.read(captures(`href="(/open/[^"]+)"`, session)[0]), "Add team seats", "tax feed version = 2.7.1")

	testkit.Contains(t, v.read("/wiki/invoicing"), "<strong>first day</strong>", `<a href="/wiki/deploys">the deploy runbook</a>`, "Payment is due")
	first := v.read("/wiki/invoicing?revision=1")
	testkit.Contains(t, first, "an earlier version", "first day")
	testkit.Lacks(t, first, "Payment is due")
	testkit.Contains(t, v.read("/wiki/deploys"), `<a href="/wiki/invoicing" data-step>Invoicing</a>`)

	var want []string
	for _, hit := range testkit.JSON[struct{ Results []struct{ Event string } }](p, "search", "proration", "--limit", "20").Results {
		want = append(want, "/open/"+hit.Event)
	}
	hits := captures(`href="(/open/[^"?]+)`, v.read("/search?q=proration"))
	testkit.Equal(t, "the hits", strings.Join(hits, " "), strings.Join(want, " "))
	var places string
	for _, hit := range hits {
		page, address := v.answer(http.StatusOK, hit)
		testkit.Contains(t, strings.ToLower(page), "proration")
		places += address + " "
	}
	testkit.Contains(t, places, "/wiki/", "/work/", "/sources/", "/entries/", "/sessions/"+testkit.SeatsSession+"?page=1#at-")

	testkit.Lacks(t, v.everyView("/search?q=deploy&history=on"), " style=", "ZgotmplZ")
	for _, path := range []string{"/sessions/x", "/work/x", "/wiki/x", "/wiki/invoicing?revision=9", "/sources/x", "/open/x", "/record/x"} {
		v.answer(http.StatusNotFound, path)
	}
	for _, path := range []string{"/sessions?page=99999999999999999999", "/work?page=-1", "/search?q=%22*(&limit=x", "/sessions/" + testkit.SeatsSession + "?page=7&at=x"} {
		v.read(path)
	}
	testkit.Equal(t, "events after reading", p.Status().Events, events)
}

// withTextEverywhere puts a text in each place that the views show.
func withTextEverywhere(t *testing.T, text string) (p *testkit.Project, packet string) {
	p = testkit.New(t)
	p.OK("guard", "add", "--command", "git push", "--reason", text)
	packet = p.OpenWork("Ship "+text, "--criterion", text)
	p.OK("work", "signal", packet, text)
	p.Say("s", "Never use "+text+" in templates.")
	p.Ran("s", "echo '"+text+"'", 1)
	p.Ran("s", "go test -run '"+text+"'", 1)
	p.BeforeShell("s", "git push origin '"+text+"'")
	p.Compact("s", "All tests pass. "+text)
	p.KeepPage("notes.md", "# Notes\n\nThe tag is "+text+" here.\n")
	p.OK("wiki", "edit", "Notes", "--text", "It is gone now.")
	p.KeepFact("The widget is " + text)
	return p, packet
}

func TestARelativeLinkLeadsToWhatTheRecordHas(t *testing.T) {
	p := testkit.New(t)
	p.KeepPage("docs/ship.md", "Releases\n========\n\nTag it first.\n")
	p.KeepPage("docs/start.md", "# Start\n\n[a](ship.md#tags) [b](../notes.txt) [c](../.env)\n\nThat is all.\n")
	p.Write("notes.txt", "Plain notes.")
	p.Write(".env", "MODE=nightjar")
	p.OK("ingest", "notes.txt")
	v := viewing(p)
	links := captures(`href="(/file[^"#]+)`, v.read("/wiki/start"))
	testkit.Equal(t, "links", len(links), 3)
	testkit.Contains(t, v.read(links[0]), "<h1>Releases</h1>", "Tag it first.")
	testkit.Contains(t, v.read(links[1]), "Plain notes.")
	absent, _ := v.answer(http.StatusNotFound, links[2])
	testkit.Contains(t, absent, ".env", "not on the record")
	testkit.Lacks(t, absent, "nightjar")
}

func TestViewsShowMarkupAsText(t *testing.T) {
	t.Parallel()
	p, _ := withTextEverywhere(t, `<b id="zebra">`)
	v := viewing(p)
	for _, path := range []string{"/sessions", "/sessions/s", "/work", "/wiki", "/wiki/notes?revision=1"} {
		testkit.Contains(t, strings.ReplaceAll(v.read(path), "&quot;", "&#34;"), "&lt;b id=&#34;zebra&#34;&gt;")
	}
	testkit.Lacks(t, v.everyView("/search?q=zebra&history=on", "/search?q=%22%3E%3Cb+id=%22zebra", "/wiki/notes?revision=1"), "<b ")
}

func TestViewsShowWhatWasPurgedAsErased(t *testing.T) {
	t.Parallel()
	p, packet := withTextEverywhere(t, "Nightjar")
	p.Say("s", "now add the seats table")
	p.Apply("purge", "--matching", "Nightjar")
	v := viewing(p)
	testkit.Contains(t, v.read("/sessions/s"), "Erased by a purge", "now add the seats table", "Compaction 1")
	testkit.Contains(t, v.read("/work/"+packet), "Erased by a purge")
	testkit.Lacks(t, v.everyView("/search?q=widget+tag+ship&history=on"), "Nightjar")
}

func TestLongSessionIsPagedAndAHitLeadsToItsPage(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var lines strings.Builder
	for i := 1; i <= 400; i++ {
		fmt.Fprintf(&lines, `{"id": "m%d", "session": "notes/march?", "speaker": "support", "text": "about topic%d only"}`+"\n", i, i)
	}
	p.Write("chat.jsonl", lines.String())
	p.OK("sessions", "import", "chat.jsonl")
	v := viewing(p)
	first := v.read(captures(`href="(/sessions/[^"]+)"`, v.read("/sessions"))[0])
	testkit.Contains(t, first, "Page 1 of 3", "topic150 only")
	testkit.Lacks(t, first, "topic151 only")
	page, address := v.answer(http.StatusOK, captures(`href="(/open/[^"?]+)`, v.read("/search?q=topic301"))[0])
	path, anchor, _ := strings.Cut(address, "#")
	testkit.Equal(t, "the address", path, "/sessions/notes%2Fmarch%3F?page=3")
	testkit.Contains(t, captures(`(?s)id="`+anchor+`"(.*?)</li>`, page)[0], "topic301 only")
}

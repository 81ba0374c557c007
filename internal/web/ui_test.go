package web_test

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// uiClient speaks to `holdfast ui` with only the headers that it is given, and follows no redirect.
type uiClient struct {
	*testkit.Project
	origin, token, cookie string
	root                  string // the secret path, once it is known
}

type uiReply struct {
	status int
	header http.Header
	body   string
}

func uiAt(p *testkit.Project, link string) *uiClient {
	c := &uiClient{Project: p}
	c.origin, c.token, _ = strings.Cut(strings.TrimSpace(link), "/?token=")
	return c
}

func admittedUI(p *testkit.Project) *uiClient {
	p.T.Helper()
	c := uiAt(p, p.Page())
	c.admit(c.get("/?token=" + c.token))
	return c
}

func (c *uiClient) admit(swap uiReply) {
	c.cookie, _, _ = strings.Cut(swap.header.Get("Set-Cookie"), ";")
	c.root = strings.TrimSuffix(swap.header.Get("Location"), "/")
}

// send takes headers as names and values in turn.
func (c *uiClient) send(method, path string, form url.Values, headers ...string) uiReply {
	c.T.Helper()
	request, err := http.NewRequest(method, c.origin+c.root+path, strings.NewReader(form.Encode()))
	c.Must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Cookie", c.cookie)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	c.Must(err)
	defer func() { c.Must(response.Body.Close()) }()
	body, err := io.ReadAll(response.Body)
	c.Must(err)
	return uiReply{response.StatusCode, response.Header, string(body)}
}

func (c *uiClient) get(path string, headers ...string) uiReply {
	c.T.Helper()
	return c.send(http.MethodGet, path, nil, headers...)
}

// post sends a form as the page would, and requires a status.
func (c *uiClient) post(status int, path string, form url.Values) string {
	c.T.Helper()
	reply := c.send(http.MethodPost, path, form, "Origin", c.origin)
	if reply.status != status {
		c.T.Fatalf("POST %s answered %d, want %d\n%s", path, reply.status, status, reply.body)
	}
	return reply.body
}

func (c *uiClient) field(path, name string) string {
	c.T.Helper()
	body := c.get(path).body
	match := regexp.MustCompile(`name="` + name + `" value="([^"]+)"`).FindStringSubmatch(body)
	if match == nil {
		c.T.Fatalf("%s has no field %s:\n%s", path, name, body)
	}
	return match[1]
}

func TestUISwapsItsTokenForACookie(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "rule", "No ORMs")
	c := uiAt(p, p.Page())
	testkit.Equal(t, "the link is on loopback", strings.HasPrefix(c.origin, "http://127.0.0.1:"), true)
	for _, path := range []string{"/", "/?token=", "/?token=" + c.token[1:], "/review", "/search?q=orms", "/static/../", "/static/%2e%2e/verify", "/verify"} {
		reply := c.get(path)
		testkit.Lacks(t, reply.body, "No ORMs", c.token)
		if reply.status < 300 || reply.header.Get("Set-Cookie") != "" {
			t.Errorf("%s let a stranger in: %d", path, reply.status)
		}
	}
	c.post(http.StatusUnauthorized, "/entries/new?token="+c.token, url.Values{"key": {"k"}, "value": {"v"}})

	swap := c.get("/?token=" + c.token)
	root := swap.header.Get("Location")
	testkit.Equal(t, "whether it leads to a secret path", regexp.MustCompile(`^/\w{26}/$`).MatchString(root), true)
	testkit.Lacks(t, c.get("/").body+c.get("/static/x").body, root[1:27])
	testkit.Equal(t, "the path alone", c.get(root).status, http.StatusUnauthorized)
	testkit.Equal(t, "where a path like a host leads", c.get("//example.invalid/?token="+c.token).header.Get("Location"), root+"example.invalid/")
	testkit.Contains(t, swap.header.Get("Set-Cookie"), "HttpOnly", "SameSite=Strict", "Path="+root+";")
	script := c.get("/static/page.js")
	testkit.Equal(t, "a static file", script.status, http.StatusOK)
	c.admit(swap)
	first := c.get("/")
	testkit.Contains(t, first.body, "No ORMs")
	testkit.Lacks(t, first.body, c.token)
	for _, reply := range []uiReply{first, swap, c.get("/nowhere"), script} {
		policy := reply.header.Get("Content-Security-Policy")
		testkit.Contains(t, policy, "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "form-action 'self'")
		testkit.Lacks(t, policy, "unsafe", "*", "http")
	}

	other := uiAt(p, p.Page())
	other.admit(other.get("/?token=" + other.token))
	other.cookie = strings.Replace(c.cookie, c.origin[len("http://127.0.0.1:"):], other.origin[len("http://127.0.0.1:"):], 1)
	testkit.Equal(t, "another run's answer to this token", other.get("/").status, http.StatusUnauthorized)
}

func TestUIChecksHostAndOrigin(t *testing.T) {
	t.Parallel()
	c := admittedUI(testkit.New(t))
	form := url.Values{"key": {"rule"}, "value": {"No ORMs"}}
	for _, host := range []string{"example.invalid", "127.0.0.1.example.invalid", "localhost.example.invalid:80"} {
		testkit.Equal(t, host, c.get("/", "Host", host).status, http.StatusForbidden)
		testkit.Equal(t, host+" with the token", c.get("/?token="+c.token, "Host", host).status, http.StatusForbidden)
	}
	for _, origin := range []string{"", "null", "http://example.invalid", "http://127.0.0.1:1", "http://127.0.0.1", c.origin + "0"} {
		testkit.Equal(t, "a POST from "+origin, c.send(http.MethodPost, "/entries/new", form, "Origin", origin).status, http.StatusForbidden)
	}
	testkit.Equal(t, "a read by another page", c.get("/", "Origin", "http://127.0.0.1:1").status, http.StatusForbidden)
	testkit.Equal(t, "an image in another page", c.get("/", "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "image").status, http.StatusForbidden)
	testkit.Equal(t, "a tunnel's port", c.get("/", "Host", "localhost:8080").status, http.StatusOK)
	c.post(http.StatusBadRequest, "/entries/new", url.Values{"key": {"rule"}, "value": {strings.Repeat("x", 1<<20)}})

	for _, path := range []string{"/", "/verify", "/review", "/entries/new", "/sessions", "/work", "/wiki", "/search?q=rule"} {
		testkit.Equal(t, path, c.get(path).status, http.StatusOK)
	}
	if _, err := os.Stat(c.Status().Store); !os.IsNotExist(err) {
		t.Errorf("a store was made by reading, or by a refused request: %v", err)
	}
	c.post(http.StatusSeeOther, "/entries/new", form)
	testkit.Contains(t, c.Values(""), "No ORMs")
}

func TestUIKeepsTheGatesOfTheCommands(t *testing.T) {
	t.Parallel()
	const refused, done = http.StatusUnprocessableEntity, http.StatusSeeOther
	p := testkit.New(t)
	p.OK("remember", "rule", "Deploy from main")
	c := admittedUI(p)
	p.Write(p.InStore("config.toml"), "write_files = true\n[[validator]]\ncommand = \"if grep -q Acme; then echo 'no customer names' >&2; exit 1; fi\"\n")

	testkit.Contains(t, c.post(refused, "/entries/new", url.Values{"key": {"k"}, "value": {"Bill Acme monthly"}}), "no customer names", "Bill Acme monthly")
	testkit.Contains(t, c.post(refused, "/entries/new", url.Values{"key": {"rule"}, "value": {"Other words"}}), "already", "Other words")
	c.post(done, "/entries/new", url.Values{"key": {"db"}, "value": {"It is at postgres://app:hunter2hunter2@db/app"}})
	testkit.Equal(t, "files with the secret", len(p.FilesWith("hunter2hunter2")), 0)
	testkit.Contains(t, p.Read("SESSION-STATE.md"), "It is at postgres")
	testkit.Contains(t, c.post(http.StatusNotFound, "/entries/gone", url.Values{"value": {"Typed with care"}}), "Typed with care")

	old := "/review/" + p.Candidate("Deploy from main").Ref()
	testkit.Contains(t, c.get(old+"/promote?to=line").body, "only an accepted version")
	p.OK("review", "edit", p.Candidate("Deploy from main").Ref(), "Deploy from a tag")
	testkit.Contains(t, c.post(refused, old+"/accept", nil), "stale", "Deploy from a tag")
	testkit.Contains(t, c.post(refused, old+"/reword", url.Values{"text": {"My own words"}}), "Deploy from a tag", "My own words")
	now := "/review/" + p.Candidate("from a tag").Ref()
	c.post(done, now+"/accept", nil)
	c.post(refused, now+"/guard", url.Values{"command": {"ls"}})

	promote := now + "/promote?to=instructions"
	p.Write("CLAUDE.md", "# Notes\n")
	previewed := url.Values{"operation": {c.field(promote, "operation")}}
	p.Write("CLAUDE.md", "# Notes\n\nWritten meanwhile.\n")
	c.post(refused, promote, nil)
	testkit.Contains(t, c.post(refused, promote, previewed), "changed since the preview", "Written meanwhile")
	previewed.Set("operation", c.field(promote, "operation"))
	c.get(promote + "&" + previewed.Encode())
	testkit.Lacks(t, p.Read("CLAUDE.md"), "from a tag")
	c.post(done, promote, previewed)
	c.post(done, promote, previewed)
	testkit.Equal(t, "copies of the rule", strings.Count(p.Read("CLAUDE.md"), "Deploy from a tag"), 1)
}

func TestUISaysWhenTheRecordDoesNotVerify(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "rule", "No ORMs")
	testkit.Contains(t, admittedUI(p).get("/verify").body, "The record verifies")
	p.Tamper(`UPDATE events SET body = replace(body, 'No ORMs', 'Use ORMs')`)
	c := admittedUI(p)
	testkit.Contains(t, c.get("/verify").body, "does not verify", "edited")
	testkit.Contains(t, c.get("/").body, "does not verify")
	p.Tamper(`DROP TABLE states`)
	c = admittedUI(p)
	c.get("/verify")
	testkit.Contains(t, c.get("/").body, "does not verify", "unreadable")
}

func TestUIGivesNoLinkToAnAgentOrOnABadPort(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, args := range [][]string{{"ui"}, {"ui", "--no-open", "--json"}} {
		result := p.With("CLAUDECODE=1").Exits(1, args...)
		testkit.Contains(t, result.Stderr, "agent's shell")
		testkit.Lacks(t, result.Stdout+result.Stderr, "token", "http")
	}
	testkit.Contains(t, p.Exits(2, "ui", "--port", "70000").Stderr, "65535")
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	p.Must(err)
	defer func() { p.Must(taken.Close()) }()
	testkit.Contains(t, p.Exits(1, "ui", "--port", strings.TrimPrefix(taken.Addr().String(), "127.0.0.1:")).Stderr, "--port 0")
}

func TestUIOpensTheBrowserWithALinkForOneUse(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for a browser is a shell script")
	}
	p := testkit.New(t)
	p.Write("browser", "#!/bin/sh\necho \"$1\" > opened\nexit 3\n")
	p.Must(os.Chmod(p.Path("browser"), 0o755))
	cmd := p.With("BROWSER="+p.Path("browser")).Command("ui", "--json")
	var stdout strings.Builder
	cmd.Stdout = &stdout
	stderr, err := cmd.StderrPipe()
	p.Must(err)
	p.Must(cmd.Start())
	defer func() { _ = cmd.Process.Kill() }() // if the test fails first
	for lines := bufio.NewScanner(stderr); lines.Scan() && !strings.Contains(lines.Text(), "open the link yourself"); {
		t.Log(lines.Text())
	}

	c := uiAt(p, p.Read("opened"))
	testkit.Equal(t, "the first use", c.get("/?token="+c.token).status, http.StatusSeeOther)
	testkit.Equal(t, "the second use", c.get("/?token="+c.token).status, http.StatusUnauthorized)
	p.Must(cmd.Process.Signal(os.Interrupt))
	p.Must(cmd.Wait())
	printed := uiAt(p, testkit.Decode[struct{ URL string }](t, stdout.String()).URL)
	testkit.Equal(t, "the printed link's origin", printed.origin, c.origin)
	testkit.Equal(t, "whether the tokens are one", printed.token == c.token, false)
}

// The validator runs after the page has read the entry and before it writes, and stands in for another writer.
func TestUIRefusesAnEntryThatChangesDuringTheRequest(t *testing.T) {
	t.Parallel()
	for _, step := range []string{"edit", "keep", "add"} {
		t.Run(step, func(t *testing.T) {
			p := testkit.New(t)
			session, path := "", "/entries/new"
			form := url.Values{"key": {"rule"}, "value": {"Deploy from a fork"}}
			c := admittedUI(p)
			if step != "add" {
				session = "s"
				entry := testkit.Decode[struct{ ID, Event string }](t, p.OK("remember", "rule", "Deploy from main", "--session", session, "--json"))
				path = strings.TrimSuffix("/entries/"+entry.ID+"/"+step, "/edit")
				form.Set("event", entry.Event)
			}
			p.Write(p.InStore("config.toml"), "[[validator]]\ncommand = \"rm config.toml; holdfast remember rule 'Deploy from a tag' --session '"+session+"'\"\n")
			body := c.post(http.StatusUnprocessableEntity, path, form)
			if step != "add" {
				testkit.Contains(t, body, "has changed since you read it", "Deploy from a tag")
				testkit.Equal(t, "the project's values", p.Values(""), "")
			}
			testkit.Equal(t, "values", p.Values(session), "Deploy from a tag")
		})
	}
}

func TestUIOffersAGuardWithItsTrial(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Ran("s", "git push '<b>'", 0)
	p.OK("remember", "push", "Don't run `git push` without asking")
	c, path := admittedUI(p), "/review/"+p.Candidate("git push").Ref()
	c.post(http.StatusSeeOther, path+"/accept", nil)
	testkit.Contains(t, c.get(path).body, "Asks you before", "asked about 1 of the 1 recorded call", "&lt;b&gt;", `name="ask" value="true"`)
	c.post(http.StatusSeeOther, path+"/guard", url.Values{"command": {"git push"}, "ask": {"true"}})
	testkit.Equal(t, "the decision", p.BeforeShell("s", "git push").Specific.Decision, "ask")
}

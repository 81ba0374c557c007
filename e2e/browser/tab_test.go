package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/e2e/chromium"
	"github.com/holdfast/holdfast/internal/testkit"
)

// tab is a browser that has followed the link of a project's page.
type tab struct {
	t      *testing.T
	ctx    context.Context
	origin string
	root   string // the secret path
}

func findChromium(t *testing.T) {
	t.Helper()
	chromium.Find(t)
}

// open serves the project's page and follows its link.
func open(t *testing.T, p *testkit.Project, others ...string) *tab {
	t.Helper()
	chromium.Find(t)
	link := p.Page()
	b := &tab{t: t, ctx: chromium.Start(t)}
	b.origin, _, _ = strings.Cut(link, "/?")
	b.watch(append(others, b.origin))
	b.resize(1280, 800)
	b.load(chromedp.Navigate(link))
	b.root = strings.TrimSuffix(evaluate[string](b, "location.pathname"), "/")
	return b
}

// watch fails the test on a script error, a breach of the security policy, or a request to anywhere else.
func (b *tab) watch(origins []string) {
	var mutex sync.Mutex
	var faults []string
	b.must(chromedp.Listen(b.ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint("a script failed: ", event.ExceptionDetails))
		case *log.EventEntryAdded:
			if event.Entry.Source == "security" {
				faults = append(faults, event.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			within := func(origin string) bool { return strings.HasPrefix(event.Request.URL, origin+"/") }
			if !slices.ContainsFunc(origins, within) && !strings.HasPrefix(event.Request.URL, "data:") {
				faults = append(faults, "an outside request: "+event.Request.URL)
			}
		}
	}))
	b.t.Cleanup(func() {
		mutex.Lock()
		defer mutex.Unlock()
		for _, fault := range faults {
			b.t.Error(fault)
		}
	})
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// patience ends the wait for something that is not going to happen.
const patience = 40 * time.Second

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	b.must(chromedp.Do(ctx, steps...))
}

// load takes a step that leads to a page, and returns that page's status.
func (b *tab) load(step chromedp.Action[chromedp.Void]) int {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	response, err := chromedp.RunResponse(ctx, step)
	if err != nil {
		b.t.Fatalf("no page came (%v) after:\n%s", err, b.text("body"))
	}
	return int(response.Status)
}

// visit requires that a path has a page.
func (b *tab) visit(path string) {
	b.t.Helper()
	if status := b.load(chromedp.Navigate(b.origin + b.root + path)); status != 200 {
		b.t.Fatalf("%s answered %d:\n%s", path, status, b.text("body"))
	}
}

// press and click lead to another page, whose text they return.
func (b *tab) press(key string, options ...chromedp.KeyOption) string {
	b.t.Helper()
	b.load(chromedp.KeyEvent(key, options...))
	return b.text("main")
}

func (b *tab) click(selector string) string {
	b.t.Helper()
	b.load(chromedp.Click(chromedp.CSS(selector)))
	return b.text("main")
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	b.must(err)
	return value
}

// text is what a person reads in the elements that match.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, `[...document.querySelectorAll(%q)].map(el => el.innerText).join("\n")`, selector)
}

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height))
}

// prefer chooses the light or the dark scheme.
func (b *tab) prefer(scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.must(err)
}

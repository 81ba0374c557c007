package browser

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/internal/testkit"
)

// It follows the links, and fails if a template was never drawn, so a new view cannot go unchecked.
func TestEveryViewIsReadable(t *testing.T) {
	findChromium(t) // before the long set-up
	b := open(t, testkit.Showcase(t))
	const ofEachKind = 2
	drawn := map[string]int{}
	check := func() {
		view := evaluate[string](b, "document.body.dataset.view")
		b.plain("title, h1, h2, h3, button, .button, .notice.good")
		if drawn[view]++; drawn[view] <= ofEachKind {
			evaluate[bool](b, `!document.querySelectorAll("details").forEach(fold => { fold.open = true })`)
			b.look(fmt.Sprint("walk-", view, "-", drawn[view]))
		}
	}
	queue := []string{"/", "/search?q=proration&history=on", "/nowhere"}
	for i := 0; i < len(queue); i++ {
		b.load(chromedp.Navigate(b.origin + b.root + queue[i]))
		check()
		for _, link := range evaluate[[]string](b, `[...document.links].filter(a => a.origin === location.origin).map(a => a.pathname + a.search)`) {
			if link = strings.TrimPrefix(link, b.root); !slices.Contains(queue, link) && alike(queue, link) <= ofEachKind {
				queue = append(queue, link)
			}
		}
	}
	b.followHit("proration", "document", "")
	check()
	b.visit("/search?since=1d&history=on&limit=320")
	b.plain(".hits .meta, .hits .row")
	b.visit("/search?q=proration")
	b.previewErasing()
	check()
	b.do(chromedp.KeyEvent("?"))
	testkit.Contains(t, b.text(":popover-open"), "Search")
	b.look("walk-keys")
	_, err := chromedp.Call(b.ctx, network.ClearBrowserCookies, struct{}{})
	b.must(err)
	b.load(chromedp.Navigate(b.origin + b.root + "/"))
	check()

	templates, err := filepath.Glob(filepath.Join(testkit.Root(), "internal/web/templates/*.html"))
	b.must(err)
	for _, path := range templates {
		if view := strings.TrimSuffix(filepath.Base(path), ".html"); drawn[view] == 0 && view != "layout" && !strings.HasSuffix(view, ".part") {
			t.Errorf("the walk never came to the view %q", view)
		}
	}
}

// alike counts the addresses that differ from one only in their id and their query.
func alike(addresses []string, one string) (n int) {
	shape := func(address string) string {
		path, _, _ := strings.Cut(address, "?")
		parts := strings.Split(path, "/")
		if len(parts) > 2 && len(parts[2]) >= 12 { // as long as an id
			parts[2] = ""
		}
		return strings.Join(parts, "/")
	}
	for _, address := range addresses {
		if shape(address) == shape(one) {
			n++
		}
	}
	return n
}

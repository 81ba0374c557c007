package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestSessionsWorkWikiAndSearchAreReadByKeyboard(t *testing.T) {
	findChromium(t) // before the long set-up
	b := open(t, testkit.Showcase(t))
	enter := func(place int) string {
		t.Helper()
		for range place {
			b.do(chromedp.KeyEvent("j"))
		}
		return b.press(kb.Enter)
	}

	testkit.Contains(t, b.press("3"), "We're adding team seats", "2 compactions", "ended")
	b.look("sessions")
	b.click(`a[href$="` + testkit.SeatsSession + `"]`)
	testkit.Contains(t, b.text(".summary-side mark"), "The tax feed version is 2.6.0.", "All tests pass.")
	testkit.Contains(t, b.text(".brief-side"), "No ORMs, raw SQL only")
	if drawn := evaluate[int](b, `[...document.querySelectorAll(".chart use.failed")].filter(el => el.getBoundingClientRect().width > 0).length`); drawn != 3 {
		t.Errorf("%d failed runs are drawn, want 3", drawn)
	}
	b.look("session")
	b.do(chromedp.Click(chromedp.CSS(".chart .compacted text")))
	testkit.Contains(t, b.text(":target"), "Compaction 1")

	b.press("4")
	b.look("work")
	testkit.Contains(t, enter(1), "Add team seats", "owners can invite members", "stale")
	b.look("packet")
	b.press("4")
	testkit.Contains(t, enter(2), "1 contradicted", "now stale", "db/migrations/0031_webhooks.sql")
	b.look("packet-returned")

	testkit.Contains(t, b.press("5"), "Proration", "nightly reconciliation")
	b.look("wiki")
	testkit.Contains(t, enter(2), "Payment is due after 14 days", "accepted by maintainer")
	b.look("article")
	testkit.Contains(t, b.click(`.article a[href$="/wiki/proration"]`), "charged by the second", "leads to no page")
	b.look("article-code")
	testkit.Contains(t, b.click(`aside a[href*="/record/"]`), "Review item", "matches the document")
	b.look("events")

	b.press("/")
	b.do(chromedp.Focus(chromedp.CSS("input[name=q]")), chromedp.KeyEvent("proration"))
	b.press(kb.Enter)
	testkit.Contains(t, b.text(".hits mark"), "Proration", "proration")
	b.look("search")
	b.load(chromedp.Navigate(evaluate[string](b, `[...document.querySelectorAll(".hits a")].find(a => a.querySelector(".badge").innerText === "document").href`)))
	testkit.Contains(t, b.text(".passages :target"), "Proration")
	b.look("source")
}

func TestEmptyViewsSayWhatToDo(t *testing.T) {
	b := open(t, testkit.New(t))
	for view, advice := range map[string]string{
		"sessions": "holdfast init", "work": "holdfast work open", "wiki": "holdfast wiki draft", "search": "holdfast ingest",
	} {
		b.visit("/" + view)
		testkit.Contains(t, b.text(".empty"), advice)
		b.look(view + "-empty")
	}
}

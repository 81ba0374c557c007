package browser

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/internal/testkit"
)

var (
	screenshots = flag.String("screenshots", "", "a folder for pictures of each view: light, dark and narrow")
	update      = flag.Bool("update", false, "take docs/page.png anew")
)

// look requires that the page fits a narrow window, and with -screenshots takes its pictures.
func (b *tab) look(name string) {
	b.t.Helper()
	b.resize(390, 800)
	if width := evaluate[int](b, "document.documentElement.scrollWidth"); width > 390 {
		b.t.Errorf("%s is %d pixels wide in a window of 390", name, width)
	}
	b.screenshot(name+"-narrow", "light")
	b.resize(1280, 800)
	b.screenshot(name+"-dark", "dark")
	b.screenshot(name+"-light", "light")
}

func (b *tab) screenshot(name, scheme string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	b.must(os.MkdirAll(*screenshots, 0o755))
	b.capture(filepath.Join(*screenshots, name+".png"), scheme)
}

func (b *tab) capture(path, scheme string) {
	b.t.Helper()
	b.prefer(scheme)
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	b.must(err)
	b.must(os.WriteFile(path, picture, 0o644))
}

// The picture is of a session's chart and its first compaction, without the other steps.
func TestPictureForTheDocs(t *testing.T) {
	if !*update {
		t.Skip("-update takes it")
	}
	b := open(t, testkit.Showcase(t))
	b.visit("/sessions/" + testkit.SeatsSession)
	evaluate[bool](b, `(steps => { steps.replaceChildren(steps.querySelector("li:has(.summary-side)")); return true })(document.querySelector(".steps"))`)
	testkit.Contains(t, b.text(".steps"), "Compaction 1", "dropped", "wrong")
	b.capture(filepath.Join(testkit.Root(), "docs", "page.png"), "light")
}

package browser

import (
	"flag"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of each view: light, dark and narrow")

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
	b.prefer(scheme)
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	b.must(err)
	b.must(os.MkdirAll(*screenshots, 0o755))
	b.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
}

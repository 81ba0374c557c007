package browser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/internal/testkit"
)

var (
	screenshots = flag.String("screenshots", "", "a folder for pictures of each view: light, dark and narrow")
	update      = flag.Bool("update", false, "take docs/page.png anew")
)

// look requires that the page fits a narrow and a wide window and can be read in both themes, and with -screenshots takes its pictures.
func (b *tab) look(name string) {
	b.t.Helper()
	for _, width := range []int64{390, 1280} {
		b.resize(width, 800)
		if drawn := evaluate[int64](b, "document.documentElement.scrollWidth"); drawn > width {
			b.t.Errorf("%s is %d pixels wide in a window of %d", name, drawn, width)
		}
		for _, scheme := range []string{"dark", "light"} {
			b.prefer(scheme)
			if faint := evaluate[string](b, "%s", faintTexts); faint != "" {
				b.t.Errorf("%s, %s, has less contrast than WCAG AA asks for:\n%s", name, scheme, faint)
			}
			b.screenshot(fmt.Sprint(name, "-", width, "-", scheme), scheme)
		}
	}
}

// plain requires that no id is shown in the elements that match: a session's, an event's, or that of anything else.
func (b *tab) plain(selector string) {
	b.t.Helper()
	ids := regexp.MustCompile(`\b(?:[0-9a-f]{8}-[0-9a-f]{4}|[0-9a-f]{16}-[ps]\d+|[a-z][a-z2-7]{11})\b`).FindAllString(b.text(selector), -1)
	if ids = slices.DeleteFunc(ids, func(word string) bool { return !strings.ContainsAny(word, "0123456789") }); len(ids) > 0 {
		b.t.Errorf("%s shows the ids %q in %s", evaluate[string](b, "location.pathname"), ids, selector)
	}
}

// faintTexts lists the texts whose contrast with what is behind them is under 4.5 to 1.
const faintTexts = `(() => {
  const rgba = (css) => [...css.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  const over = (top, alpha, under) => under.map((c, i) => top[i] * alpha + c * (1 - alpha));
  const behind = (el) => { if (!el) return [255, 255, 255]; const c = rgba(getComputedStyle(el).backgroundColor); return over(c, c[3], behind(el.parentElement)) };
  const opacity = (el) => el ? getComputedStyle(el).opacity * opacity(el.parentElement) : 1;
  const light = (rgb) => rgb.map((c) => (c /= 255) <= .04045 ? c / 12.92 : ((c + .055) / 1.055) ** 2.4).reduce((sum, c, i) => sum + c * [.2126, .7152, .0722][i], .05);
  return [...document.body.querySelectorAll("*")].flatMap((el) => {
    if (!el.checkVisibility() || el.closest(":disabled") || ![...el.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim())) return [];
    const style = getComputedStyle(el), ink = rgba(el.closest("svg") ? style.fill : style.color), back = behind(el);
    const ratio = light(over(ink, ink[3] * opacity(el), back)) / light(back), contrast = Math.max(ratio, 1 / ratio);
    return contrast < 4.5 ? [contrast.toFixed(1) + " " + el.outerHTML.slice(0, 100)] : [];
  }).slice(0, 10).join("\n");
})()`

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
	testkit.Contains(t, b.text(".steps"), "Compaction 1", "not quoted", "2.6.0")
	b.capture(filepath.Join(testkit.Root(), "docs", "page.png"), "light")
}

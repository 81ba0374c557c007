package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/e2e/chromium"
	"github.com/holdfast/holdfast/internal/testkit"
)

func TestThePageFollowsClaudeThroughTwoCompactions(t *testing.T) {
	p := claudeProject(t)
	tab, c := chromium.Start(t), startClaude(p)
	session := c.say("Never retry more than 3 times.").session
	p.Must(chromedp.Do(tab, chromedp.Navigate(strings.Replace(p.Page(), "/?", "/sessions/"+session+"?", 1))))
	shown := func(selector string) string {
		t.Helper()
		p.Must(chromedp.Do(tab, chromedp.WaitVisible(chromedp.CSS(selector))))
		text, err := chromedp.Run(tab, chromedp.Evaluate[string](`document.querySelector("`+selector+`").textContent`))
		p.Must(err)
		return text
	}

	c.summarizeAs("The user said: never retry more than 3 times.")
	c.compact()
	testkit.Equal(t, "quoted", shown("#outcomes .chip[data-verdict=quoted]"), "t1")

	c.summarizeAs("Never retry more than 30 times.")
	reads(t, c.compact(), 1, "the summary says")
	testkit.Equal(t, "the summary's number", shown("#outcomes .misquote p:last-child mark"), "30")
}

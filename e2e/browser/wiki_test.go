package browser

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAWikiPageIsReadAsMarkdown(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	p.KeepPage("docs/ship.md", "# Releases\n\n"+filler(40)+"## Tags\n\nTag it first.\n")
	p.KeepPage("docs/start.md", "Start\n=====\n\n[![Build](https://example.com/b.svg)](https://example.com/ci)\n\n"+
		"See [the tags](ship.md#tags), [the manual][m] and [the end](#the-end).\n\n"+
		"Setting up\n----------\n\n    make *all*\n      --fast\n\nFish &amp; chips &copy; us  \nnext line\\\nlast line\n\n"+
		"[m]: https://example.com/manual\n\n"+filler(40)+"## The end\n\nThat is all.\n")
	b := open(t, p)
	b.visit("/wiki/start")
	testkit.Equal(t, "the headings", b.text("h1, .article h2"), "Start\nSetting up\nThe end")
	testkit.Equal(t, "the code", b.text(".article pre"), "make *all*\n  --fast\n")
	testkit.Contains(t, b.text(".article"), "Fish & chips © us\nnext line\nlast line")
	testkit.Lacks(t, b.text(".article"), "](", "[m]", "---")
	testkit.Equal(t, "the badge", b.text(`.article a[href="https://example.com/ci"]`), "Build")
	testkit.Equal(t, "the reference", b.text(`.article a[href="https://example.com/manual"]`), "the manual")
	b.look("article-markdown")

	const targetInView = `(box => scrollY > 0 && box.top > -1 && box.bottom <= innerHeight)(document.querySelector(":target").getBoundingClientRect())`
	b.do(chromedp.Click(chromedp.CSS(`.article a[href^="#"]`)))
	testkit.Equal(t, "the anchor", b.text(":target"), "The end")
	b.await(targetInView)
	b.click(`.article a[href*="ship.md"]`)
	testkit.Equal(t, "the relative link", b.text("h1, :target"), "Releases\nTags")
	b.await(targetInView)
}

func TestOurReadmeAsAWikiPageHasItsLinks(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	readme, err := os.ReadFile(filepath.Join(testkit.Root(), "README.md"))
	p.Must(err)
	p.Write("README.md", string(readme))
	p.OK("ingest", "README.md")
	p.OK("wiki", "draft", "README.md")
	draft := p.Candidates()[0].Ref()
	p.OK("review", "accept", draft, "--acknowledge")
	p.Apply("promote", draft, "--to", "wiki")
	b := open(t, p)
	b.visit("/wiki")
	b.click(".rows a")
	links := evaluate[[]string](b, `[...document.querySelectorAll(".article a")].map(a => decodeURIComponent(a.getAttribute("href")))`)
	written := regexp.MustCompile(`\]\(([^)#\s]+)`).FindAllStringSubmatch(string(readme), -1)
	testkit.Equal(t, "it has links", len(written) > 0, true)
	for _, link := range written {
		if !slices.ContainsFunc(links, func(href string) bool { return strings.Contains(href, strings.TrimSuffix(link[1], "/")) }) {
			t.Errorf("no link leads to %s", link[1])
		}
	}
	b.look("article-readme")
}

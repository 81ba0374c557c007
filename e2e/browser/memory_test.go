package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/holdfast/holdfast/internal/testkit"
)

// fill types over what a field holds.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	evaluate[bool](b, `(field => { field.focus(); field.select(); return true })(document.querySelector(%q))`, selector)
	b.do(chromedp.KeyEvent(text))
}

func (b *tab) save() string {
	b.t.Helper()
	return b.press(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl))
}

func TestSeeReviewAndPromote(t *testing.T) {
	findChromium(t) // before the long set-up
	p := testkit.Showcase(t)
	b := open(t, p)
	testkit.Contains(t, b.text("#project"), "Amounts are integer cents, never floats")
	testkit.Contains(t, b.text("main"), "No ORMs, raw SQL only", "Never retry on a 4xx response", "git push -f|--force", "runs at 02:00 UTC")
	testkit.Lacks(t, b.text("main"), "finance imports it by position") // its session has ended
	testkit.Contains(t, b.text("#waiting"), "railway variables")
	b.do(chromedp.WaitVisible(chromedp.CSS("#verdict .good")))
	b.look("overview")

	b.press("2")
	testkit.Contains(t, b.text("#candidate"), "Never run `railway variables`", "critical")
	testkit.Contains(t, b.text("#evidence"), "feedback_railway.md")
	b.look("review")
	b.press("a")
	b.look("review-accepted")
	b.press("i")
	testkit.Contains(t, b.text(".diff .added"), "Never run `railway variables`")
	testkit.Lacks(t, p.Read("CLAUDE.md"), "railway")
	b.look("promote")
	testkit.Contains(t, b.press("y"), "Added “Never run")
	testkit.Contains(t, p.Read("CLAUDE.md"), "A billing service in Go.", "Never run `railway variables`")
	b.press("g")
	testkit.Contains(t, p.OK("guard", "test", "railway variables"), "Stopped")

	b.visit("/review/" + p.Candidate("run the linter").Ref())
	testkit.Contains(t, b.text("#evidence mark"), "always run the linter before you commit")
	b.look("review-quote")
	b.press("e")
	b.fill("textarea", "Run the linter and vet before each commit")
	b.look("reword")
	b.save()
	b.press("a")
	b.press("l")
	b.press("y")
	testkit.Contains(t, p.OK("facts"), "Run the linter and vet before each commit")

	b.visit("/review/" + p.Candidate("billed in advance").Ref())
	b.look("review-document")
	b.press("d")
	if c := p.Candidate("billed in advance"); c.State != "deferred" || c.Reviewer != "maintainer" {
		t.Errorf("after d: %+v", c)
	}
	b.visit("/review/" + p.Candidate("HMAC").Ref())
	b.fill("[name=reason]", "already in the docs"+kb.Enter+kb.Escape) // neither its letters nor Enter may decide
	testkit.Contains(t, b.press("r"), "You rejected")
	testkit.Contains(t, p.OK("review", "--all", "--json"), "already in the docs")

	b.press("1")
	testkit.Contains(t, b.text("#rules"), "railway variables", "CLAUDE.md")
	b.click("#rules a")
	testkit.Contains(t, b.text(".diff .removed"), "railway variables")
	b.press("y")
	testkit.Lacks(t, p.Read("CLAUDE.md"), "railway")
	b.click(`#facts a[aria-label*="02:00 UTC"]`)
	b.press("y")
	testkit.Lacks(t, p.OK("facts"), "02:00 UTC")
	b.click(`#guards a[aria-label*="railway"]`)
	b.press("y")
	testkit.Contains(t, p.OK("guard", "test", "railway variables"), "Allowed")
}

func TestEditKeepAndForgetARule(t *testing.T) {
	p := testkit.New(t)
	b := open(t, p)
	testkit.Contains(t, b.text("main"), "No session has run", "holdfast init")
	b.look("overview-empty")
	testkit.Contains(t, b.press("2"), "Nothing waits for review")
	b.look("review-empty")

	p.Say("one", "No ORMs, raw SQL only.")
	key := p.Entries("one")[0].Key
	b.press("1")
	b.click(`[aria-label^=Edit]`)
	b.fill("textarea", "No ORMs."+kb.Enter+"Use sqlc.")
	b.look("entry")
	testkit.Contains(t, b.save(), "Updated")
	testkit.Contains(t, p.Values("one"), "No ORMs.\nUse sqlc.")
	testkit.Lacks(t, p.Values(""), "sqlc")

	b.click(`[aria-label^="Keep for this project"]`)
	testkit.Contains(t, p.Start("two", "startup"), "Use sqlc.")

	b.click(`[aria-label^=Edit]`)
	b.fill("textarea", "Typed on the page")
	p.OK("remember", key, "Changed in a terminal")
	testkit.Contains(t, b.save(), "has changed since you read it", "Changed in a terminal")
	testkit.Contains(t, p.Values(""), "Changed in a terminal")
	b.look("entry-changed")
	b.save()
	testkit.Contains(t, p.Values(""), "Typed on the page")

	b.click(`[aria-label^=Forget]`)
	b.look("forget")
	b.press("y")
	testkit.Lacks(t, p.Values("one"), "Typed on the page")

	b.press("n")
	b.fill("textarea", "Indent with tabs")
	b.save()
	testkit.Contains(t, p.Values(""), "Indent with tabs")

	b.do(chromedp.KeyEvent("?"), chromedp.WaitVisible(chromedp.CSS("#keys")))
	b.look("keys")

	b.visit("/verify")
	testkit.Contains(t, b.text("main"), "The record verifies")
	b.look("verify")
	b.load(chromedp.Navigate(b.origin + b.root + "/nowhere"))
	testkit.Contains(t, b.text("main"), "Not found")
	b.look("not-found")
}

func TestSettleAConflict(t *testing.T) {
	p := testkit.New(t)
	p.Disagree("cache", "The cache is <b>Redis</b>", "The cache is Valkey")
	b := open(t, p)
	testkit.Contains(t, b.text("main"), "Settle 1 disagreement")
	testkit.Contains(t, b.press("2"), "2 versions", "<b>Redis</b>")
	b.look("conflict")
	b.click(".conflict li:last-child button")
	testkit.Lacks(t, b.text("main"), "2 versions")
	testkit.Contains(t, p.Values(""), "Redis")
}

package browser

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/holdfast/holdfast/internal/testkit"
)

// plainWords requires that the page shows no id, and that no heading, button or receipt has an internal term.
func (b *tab) plainWords() {
	b.t.Helper()
	b.plain("main")
	said := b.text("main :is(h1, h2, h3, button, .button, .notice, .standing)")
	if found := regexp.MustCompile(`(?i)\b(entry|entries|candidates?|persist\w*|promot\w+)\b|\w@\d|\[[\w-]+\]`).FindAllString(said, -1); found != nil {
		b.t.Errorf("%q in:\n%s", found, said)
	}
}

// queued has rules that were given in the chat, on several days, and wait in review.
func queued(t *testing.T) *testkit.Project {
	findChromium(t)
	d := &past{p: testkit.New(t)}
	for day, rules := range [][]string{
		{"indent with tabs", "write dates in UTC", "name branches after their ticket"},
		{"answer in British English", "sort imports by path", "quote shell variables"},
	} {
		session := fmt.Sprint("day-", day)
		for _, rule := range rules {
			d.say(session, "From now on, always "+rule+".")
		}
		d.compactOvernight(session, "Some rules were given.")
	}
	return d.p
}

func TestTheQueueIsWalkedOnce(t *testing.T) {
	p := queued(t)
	b := open(t, p)
	b.press("2")
	order := strings.Split(b.text(".queue a > span:first-child"), "\n")
	testkit.Equal(t, "rules in the queue", len(order), 6)
	step := func(key string, opens int) {
		t.Helper()
		b.press(key)
		b.plainWords()
		testkit.Equal(t, "what is open after "+key, b.text(".proposal"), order[opens])
	}
	state := func(i int) string { return p.Candidate(order[i]).State }

	step("d", 1)
	step("d", 2)
	step("a", 2)
	testkit.Equal(t, "keys that would decide it again", b.text("[data-key=a], [data-key=r], [data-key=d]"), "")
	step("j", 3)
	step("r", 4)
	b.look("review-receipt")
	step("u", 3)
	testkit.Contains(t, b.text(".receipt"), "Undone", order[3])
	testkit.Equal(t, "after the undo", state(3), "pending")
	step("j", 4) // passed over, and keeping the next one must not lead back to it
	step("a", 4)
	b.press("l")
	b.plainWords()
	b.look("promote-line")
	step("y", 5)
	testkit.Contains(t, b.text(".receipt"), order[4], "as a fact")
	step("r", 3)
	testkit.Contains(t, b.press("r"), "been through all that is new", "2 rules that you deferred")
	b.look("review-through")
	for i, want := range []string{"deferred", "deferred", "accepted"} {
		testkit.Equal(t, order[i], state(i), want)
	}
	b.click("#through p:last-child a")
	testkit.Equal(t, "the first that was deferred", b.text(".proposal"), order[0])

	// A receipt's undo must not take back another decision than its own.
	step("r", 1)
	p.OK("review", "reject", p.Candidate(order[1]).Ref())
	testkit.Contains(t, b.press("u"), "Nothing was changed", order[1])
}

func TestManyAreDecidedAtOnce(t *testing.T) {
	p := queued(t)
	b := open(t, p)
	states := func() string { return testkit.Decode[states](t, p.OK("review", "--all", "--json")).String() }
	b.press("2")
	b.press("m")
	testkit.Contains(t, b.press("r"), "tick some rules first")
	b.do(chromedp.KeyEvent("j jj "))
	b.look("review-many")
	testkit.Contains(t, b.press("r"), "You rejected 2 rules")
	b.plainWords()
	testkit.Equal(t, "states", states(), "map[pending:4 rejected:2]")
	b.do(chromedp.KeyEvent("t"))
	testkit.Contains(t, b.press("a"), "You accepted 4 rules", "Keep as facts")
	testkit.Equal(t, "states", states(), "map[accepted:4 rejected:2]")
	b.press("u")
	b.plainWords()
	testkit.Equal(t, "states", states(), "map[pending:4 rejected:2]")

	b.do(chromedp.KeyEvent("t"))
	b.press("a")
	testkit.Contains(t, b.press("i"), "Keep these 4 rules?", "CLAUDE.md")
	b.plainWords()
	b.press(kb.Escape)
	b.do(chromedp.KeyEvent("t"))
	b.press("l")
	b.look("review-many-placed")
	testkit.Contains(t, b.press("y"), "Kept 4 rules as facts")
	testkit.Equal(t, "states", states(), "map[promoted:4 rejected:2]")
	b.press("u")
	testkit.Equal(t, "states", states(), "map[accepted:4 rejected:2]")
}

type states struct{ Candidates []testkit.Candidate }

func (s states) String() string {
	counts := map[string]int{}
	for _, c := range s.Candidates {
		counts[c.State]++
	}
	return fmt.Sprint(counts)
}

func TestTwoKeptRulesThatDisagreeAreSettled(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	p.KeepFact("Always retry a failed webhook 3 times")
	p.Say("s", "From now on, always retry a failed webhook 5 times.")
	b := open(t, p)
	b.visit("/review/" + p.Candidate("webhook 5").Ref())
	b.press("a")
	b.press("l")
	testkit.Contains(t, b.text(".rival"), "3 times")
	b.look("promote-rival")
	testkit.Contains(t, b.click(".rival a"), "In place of")
	b.press(kb.Escape)
	b.press("l")
	b.press("y")
	testkit.Contains(t, b.press("1"), "Settle 1 disagreement")
	testkit.Contains(t, b.press("2"), "Two rules that you kept disagree")
	b.plainWords()
	b.look("disagreement")
	testkit.Contains(t, b.click(".conflict li button"), "is out of use")
	testkit.Equal(t, "facts", strings.Count(p.OK("facts"), "failed webhook"), 1)
	testkit.Contains(t, b.press("u"), "Two rules that you kept disagree")
	testkit.Lacks(t, b.click("[name=also]"), "Two rules that you kept disagree")
	testkit.Contains(t, p.OK("facts"), "3 times", "5 times")
}

func TestTheRulesOfAnEndedSessionAreKeptEditedAndGuarded(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	p.Write(p.Home+"/.claude/CLAUDE.md", "# Mine\n")
	d := &past{p: p}
	d.say("old", "Never use an ORM.", "Never run `git push`.")
	d.compactOvernight("old", "Work on billing.")
	d.say("old", "Always answer in British English.", "Never log email addresses.")
	d.hook("SessionEnd", "old", testkit.Fields{"reason": "exit"})
	p.Ran("new", "git push origin main", 0)
	p.Ran("new", "git status", 0)
	b := open(t, p)
	act := func(label string) string {
		t.Helper()
		b.click(`[aria-label^="` + label + `"]`)
		b.plainWords()
		return b.text("main")
	}

	b.visit("/sessions/old")
	testkit.Contains(t, b.text("#session-rules"), "Never use an ORM", "Held in one session")
	b.look("session-rules")
	act("Edit: Never use an ORM")
	b.fill("textarea", "Never use an ORM or a query builder")
	b.save()
	testkit.Contains(t, b.text(".heading"), "ended")
	testkit.Contains(t, act("Keep for this project: Never use an ORM"), "Rules from this session", "Held for every session")
	act("Forget: Never log")
	b.press("y")
	testkit.Lacks(t, p.Values("old"), "email")
	b.press("u")
	testkit.Contains(t, b.text("#session-rules"), "Never log email addresses")
	testkit.Contains(t, act("Keep everywhere: Always answer"), "Held in all your projects")
	testkit.Contains(t, p.Start("next", "startup"), "query builder", "British English")
	testkit.Contains(t, p.Beside("other").Values(""), "British English")

	testkit.Contains(t, act("Add to my instructions"), "~/.claude/CLAUDE.md")
	b.look("promote-personal")
	b.press("y")
	testkit.Contains(t, p.Read(p.Home+"/.claude/CLAUDE.md"), "British English")
	act("Forget: Always answer")
	testkit.Contains(t, b.press("y"), "still says")
	b.plainWords()
	b.look("file-behind")
	b.click(".behind a")
	b.press("y")
	testkit.Equal(t, "the person's file", p.Read(p.Home+"/.claude/CLAUDE.md"), "# Mine\n")

	b.visit("/sessions/old")
	const trial = "1 of the 2 recorded calls"
	testkit.Contains(t, act("Set a guard"), trial, "git push origin main")
	b.look("guard")
	b.press(kb.Escape)
	act("Keep for this project: Never run")
	b.press("1")
	b.plainWords()
	testkit.Contains(t, b.text("#offers"), trial)
	b.look("overview-offers")
	b.click("#offers button")
	testkit.Contains(t, p.OK("guard", "list"), "git push")
	testkit.Equal(t, "offers that are left", b.text("#offers"), "")
}

func TestADraftIsReadAndFiledUnderANewTitle(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	p.KeepPage("ledger.md", "# Ledger\n\nIt is append-only.\n")
	p.Write("billing.md", "# Billing\n\n"+strings.Repeat("## Seats\n\nA seat is **charged** by the second, and is refunded when it is removed.\n\n", 40))
	p.OK("ingest", "billing.md")
	p.OK("wiki", "draft", "billing.md")
	b := open(t, p)
	inReach := func(key string) {
		t.Helper()
		for _, width := range []int64{390, 1280} {
			b.resize(width, 800)
			if bottom := evaluate[float64](b, `document.querySelector("[data-key=%s]").getBoundingClientRect().bottom`, key); bottom > 800 {
				t.Errorf("the button for %s ends %.0f pixels down, %d wide", key, bottom, width)
			}
		}
		b.plainWords()
	}
	b.visit("/review/" + p.Candidate("## Seats").Ref())
	testkit.Contains(t, b.text(".article strong"), "charged")
	inReach("a")
	b.look("review-draft")
	b.press("a")
	inReach("w")
	b.press("w")
	inReach("y")

	b.fill("[name=title]", "Ledger"+kb.Escape) // a page that is there is never replaced unseen
	testkit.Contains(t, b.press("y"), "takes its place", "It is append-only")
	testkit.Contains(t, p.OK("wiki", "show", "Ledger"), "append-only")
	b.fill("[name=title]", "Seats and refunds")
	testkit.Contains(t, b.press(kb.Enter), "on the page “Seats and refunds”")
	testkit.Contains(t, p.OK("wiki", "show", "Seats and refunds"), "by the second")
}

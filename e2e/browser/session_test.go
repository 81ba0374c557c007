package browser

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/testkit"
)

const ageVariable = "HOLDFAST_TEST_AGE"

// TestHookInThePast is what [past] runs in place of the binary, which has only the real clock.
func TestHookInThePast(t *testing.T) {
	age, err := time.ParseDuration(os.Getenv(ageVariable))
	if err != nil {
		t.Skip("other tests run it")
	}
	signal.Ignore(syscall.SIGPIPE) // as the hook will, but the first time must not be on the made-up clock
	synctest.Test(t, func(*testing.T) {
		time.Sleep(age)
		hook.Run([]string{"claude"}, os.Stdin, io.Discard, func() { os.Exit(1) })
		os.Exit(0) // a hook leaves its store open
	})
}

// past sends hooks from the first days of 2000.
type past struct {
	p   *testkit.Project
	age time.Duration
}

func (d *past) hook(event, session string, fields testkit.Fields) {
	d.age += time.Minute
	self, err := os.Executable()
	d.p.Must(err)
	cmd := d.p.With("CLAUDE_PROJECT_DIR="+d.p.Dir, fmt.Sprint(ageVariable, "=", d.age)).Command("-test.run=HookInThePast")
	cmd.Path, cmd.Stdin = self, strings.NewReader(d.p.Payload(event, session, fields))
	if result := testkit.Finish(cmd); result.Status != 0 {
		d.p.T.Fatalf("the %s hook failed: %+v", event, result)
	}
}

func (d *past) say(session string, prompts ...string) {
	for _, prompt := range prompts {
		d.hook("UserPromptSubmit", session, testkit.Fields{"prompt": prompt})
		d.hook("Stop", session, testkit.Fields{"last_assistant_message": "Done."})
	}
}

// compactOvernight ends a day's work.
func (d *past) compactOvernight(session, summary string) {
	d.hook("PreCompact", session, testkit.Fields{"trigger": "auto"})
	d.hook("SessionStart", session, testkit.Fields{"source": "compact"})
	d.hook("PostCompact", session, testkit.Fields{"trigger": "auto", "compact_summary": summary})
	d.age += 24 * time.Hour
}

// threeDays has the session "retries", compacted each evening, and "export" from the day after.
func threeDays(t *testing.T) *testkit.Project {
	findChromium(t)
	p := testkit.New(t)
	d := past{p, 11 * time.Hour}
	d.say("retries", "Add backoff to the webhook sender. Never retry more than 3 times.", "Never log customer email addresses.", "Keep the queue in Postgres for now.")
	d.compactOvernight("retries", "- \"Add backoff to the webhook sender.\"\n- \"Never log customer email addresses.\"\n- Postgres stays the queue's backend.")
	d.say("retries", "The Nightjar account needs its own sender.")
	d.compactOvernight("retries", "")
	d.say("retries", "Show the attempts on the admin screen.")
	d.compactOvernight("retries", "Rules:\n- Never retry more than 30 times.\n- Log customer email addresses.\n\nThe user wrote: show the attempts on the admin screen.")
	d.say("export", "The monthly export drops credit notes.")
	return p
}

func (b *tab) await(condition string, args ...any) {
	b.t.Helper()
	for end := time.Now().Add(patience); !evaluate[bool](b, "!!("+condition+")", args...); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			b.t.Fatalf("never true: %s, in:\n%s", fmt.Sprintf(condition, args...), b.text("main"))
		}
	}
}

func (b *tab) awaitText(text string) {
	b.t.Helper()
	b.await(`document.querySelector("main").textContent.includes(%q)`, text)
}

func TestACompactionClaimsOnlyWhatIsKnown(t *testing.T) {
	p := threeDays(t)
	p.Apply("purge", "--matching", "Nightjar")
	b := open(t, p)
	b.visit("/sessions/retries")
	b.look("session-outcomes")
	testkit.Equal(t, "on the first screen", evaluate[bool](b, `scrollY === 0 && outcomes.getBoundingClientRect().bottom < innerHeight`), true)
	verdicts := func(row int) string {
		return evaluate[string](b, `[...outcomes.querySelectorAll(".list > li:nth-child(%d) .chip")].map(el => el.innerText + " " + el.dataset.verdict).join(", ")`, row)
	}
	testkit.Equal(t, "the third", verdicts(1), "t1 contradicted, t2 contradicted, t3 not quoted, t4 not compared, t5 quoted")
	testkit.Equal(t, "what differs", b.text("#outcomes mark"), "3\n30\nNever")
	testkit.Contains(t, b.text("#outcomes .list > li:nth-child(2)"), "not compared", "did not show its summary")
	testkit.Equal(t, "the second", verdicts(2), "")
	testkit.Equal(t, "the first", verdicts(3), "t1 partly quoted, t2 quoted, t3 not quoted")
	testkit.Equal(t, "the part that is quoted", b.text(".verdicts mark"), "Add backoff to the webhook sender.")
	testkit.InOrder(t, b.text(".compaction h2"), "1 Jan 2000", "2 Jan 2000", "3 Jan 2000")
	testkit.Lacks(t, b.text("main"), "dropped", "no loss", "Nightjar")

	// The same finding reaches `check` and the model.
	checked := p.Run("Log customer email addresses.", "check", "--session", "retries")
	testkit.Equal(t, "check's status", checked.Status, 1)
	testkit.Contains(t, checked.Stdout, `"Never log customer email addresses.", from the user in t2`)
	testkit.Contains(t, p.Compact("retries", "Log customer email addresses."), `the summary says "Log customer email addresses"`)
}

func TestAnOpenSessionKeepsUpAndKeepsTheReadersPlace(t *testing.T) {
	p := threeDays(t)
	p.Ran("retries", "ls webhook", 0)
	p.Ran("retries", "grep -rn jitter webhook", 0)
	p.Hook("Stop", "retries", testkit.Fields{"last_assistant_message": strings.Repeat("The sender waits. ", 30) + "It is called the thundering herd."})
	for i := range 12 {
		p.Say("retries", fmt.Sprint("Look at case ", i))
	}
	b := open(t, p)
	b.visit("/sessions/retries")
	const fold = `document.querySelector(".step-work details")`
	b.do(chromedp.Click(chromedp.CSS(".step-work summary")))
	before := evaluate[float64](b, fold+".getBoundingClientRect().top")

	p.Say("retries", "Now add the dead letter table.")
	p.Compact("retries", "Never retry more than 300 times.") // which adds to the top of the page too
	b.await(`outcomes.innerText.includes("300")`)
	b.awaitText("Now add the dead letter table.")
	testkit.Equal(t, "the fold is open, and in its place", evaluate[bool](b, `%s.open && Math.abs(%[1]s.getBoundingClientRect().top - %[2]v) < 2`, fold, before), true)
	testkit.Equal(t, "the focus is on it", evaluate[bool](b, `document.activeElement.parentElement === %s`, fold), true)

	b.load(chromedp.Reload())
	testkit.Equal(t, "open after a reload", evaluate[bool](b, fold+".open"), true)
	p.Apply("purge", "--matching", "dead letter")
	b.await(`!document.body.textContent.includes("dead letter")`)

	for query, want := range map[string]string{"jitter": "$ grep -rn jitter webhook", "thundering": "the thundering herd"} {
		evaluate[bool](b, `!sessionStorage.clear()`)
		b.visit("/search?q=" + query)
		b.click(".hits a")
		b.await(`document.querySelector(":target")?.innerText.includes(%q)`, want)
		b.await(`(box => box.top >= 0 && box.top < innerHeight)(document.querySelector(":target").getBoundingClientRect())`)
	}
}

func TestALongSessionOpensAtItsEndAndGrowsPastItsPage(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	for i := range 298 {
		p.Say("long", fmt.Sprint("Look at case ", i, "."))
	}
	b := open(t, p)
	b.visit("/sessions/long")
	testkit.Lacks(t, b.text("#steps"), "case 0.")
	p.Say("long", "one", "two", "three", "past the page")
	b.awaitText("past the page")
	b.load(chromedp.Reload())
	testkit.Contains(t, b.text("#steps"), "case 160.", "past the page")
}

func TestSessionsAreFilteredByWordsAndDate(t *testing.T) {
	p := threeDays(t)
	p.Say("today", "Rename the webhook table.")
	b := open(t, p)
	b.visit("/sessions")
	b.do(chromedp.Focus(chromedp.CSS("input[name=q]")), chromedp.KeyEvent("WEBHOOK"))
	b.press(kb.Enter)
	testkit.Equal(t, "by a word", b.text(".rows strong"), "Rename the webhook table\nAdd backoff to the webhook sender")
	b.look("sessions-filtered")
	for query, want := range map[string]string{
		"q=webhook+postgres": "Add backoff to the webhook sender", "q=webhook&since=yesterday": "Rename the webhook table",
		"since=2000-01-04&before=last+week": "The monthly export drops credit notes", "q=zebra": "",
	} {
		b.visit("/sessions?" + query)
		testkit.Equal(t, query, b.text(".rows strong"), want)
	}
	b.visit("/sessions")
	b.do(chromedp.Focus(chromedp.CSS("input[name=since]")), chromedp.KeyEvent("soon"))
	testkit.Contains(t, b.press(kb.Enter), `"soon" is not a time`)
}

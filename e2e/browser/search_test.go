package browser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/holdfast/holdfast/internal/testkit"
)

// filler is many lines that no test seeks.
func filler(lines int) string {
	var b strings.Builder
	for i := range lines {
		fmt.Fprintf(&b, "Point %d is about the sender and its queue.\n\n", i)
	}
	return b.String()
}

// markedInView gives the line of the first marked word that a person can see, in no closed fold and under nothing else.
const markedInView = `(() => {
  for (const range of CSS.highlights.get("found") ?? []) {
    const box = range.getBoundingClientRect(), node = range.startContainer;
    if (box.width > 0 && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === node.parentElement)
      return node.data.slice(0, range.startOffset).split("\n").pop() + "[" + range + "]" + node.data.slice(range.endOffset).split("\n")[0];
  }
  const field = document.querySelector("textarea:focus");
  return field ? "[" + field.value.slice(field.selectionStart, field.selectionEnd) + "]" : "";
})()`

// followHit clicks the first hit of a kind that has a text.
func (b *tab) followHit(query, kind, text string) {
	b.t.Helper()
	b.visit("/search?q=" + query)
	b.plain(".hits")
	nth := evaluate[int](b, `[...document.querySelectorAll(".hits a")].findIndex(a => a.querySelector(".badge").innerText === %q && a.innerText.includes(%q))`, kind, text)
	if nth < 0 {
		b.t.Fatalf("no %s with %q among the hits:\n%s", kind, text, b.text("main"))
	}
	b.click(fmt.Sprintf(".hits li:nth-child(%d) a", nth+1))
}

// previewErasing is no plain click, since the page changes its own address before it leaves.
func (b *tab) previewErasing() string {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(".results-head button")), chromedp.WaitVisible(chromedp.CSS("input[name=words][type=search]")))
	b.await(`document.readyState === "complete"`)
	return b.text("main")
}

func TestEveryKindOfHitLeadsToItsLine(t *testing.T) {
	p := threeDays(t)
	for i := range 160 {
		p.Say("retries", fmt.Sprint("Look at case ", i))
	}
	p.Say("retries", filler(40)+"Then look at the aardvark.")
	for i := range 40 {
		p.Ran("retries", fmt.Sprint("ls folder", i), 0)
	}
	p.Ran("retries", "grep -rn badger webhook", 0)
	p.Edit("retries", "webhook/caribou.go", "package webhook\n")
	p.UsedTool("retries", "TodoWrite", testkit.Fields{"todos": testkit.Todos("content", "Feed the tapir", "pending")}, nil)
	question := testkit.Fields{"questions": []testkit.Fields{{"question": "Which queue?"}}, "answers": testkit.Fields{"Which queue?": "the one by the emu"}}
	p.UsedTool("retries", "AskUserQuestion", question, question)
	p.Hook("Stop", "retries", testkit.Fields{"last_assistant_message": "A dingo comes first.\n\n" + filler(90) + "A dingo comes last.\n\n" + filler(30)})
	p.Compact("retries", filler(80)+"The ferret is done.\n\n"+filler(20))
	p.Say("retries", "Never feed the gecko.")
	p.Write("chat.jsonl", testkit.PlainChat("ann|"+filler(40)+"I saw a heron."))
	p.OK("sessions", "import", "chat.jsonl")
	p.OK("remember", "pets", "Keep the ibis indoors")
	p.OK("guard", "add", "--command", "git push", "--reason", "The jackal reviews each push")
	p.Write("plan.md", "# Plan\n\nDecision: we keep the koala in the cache.\n")
	p.OK("ingest", "plan.md")
	p.OK("extract", "plan.md")
	p.KeepPage("notes.md", "# Notes\n\n"+filler(60)+"The **lemur** sleeps by day.\n")
	p.KeepFact("The narwhal owns the schema")
	p.OpenWork("Ship the sender", "--criterion", "the marmot is fed")

	b := open(t, p)
	for _, width := range []int64{1280, 390} {
		b.resize(width, 700)
		for _, hit := range []struct{ query, kind, text, view, line string }{
			{"customer", "prompt", "", "/sessions/retries", "Never log [customer] email"},
			{"aardvarks", "prompt", "", "/sessions/retries", "Then look at the [aardvark]."},
			{"emu", "prompt", "", "/sessions/retries", "by the [emu]"},
			{"dingo", "reply", "first", "/sessions/retries", "A [dingo] comes first."},
			{"dingo", "reply", "last", "/sessions/retries", "A [dingo] comes last."},
			{"ferret", "summary", "", "/sessions/retries", "The [ferret] is done."},
			{"badger", "command", "", "/sessions/retries", "grep -rn [badger] webhook"},
			{"caribou", "edit", "", "/sessions/retries", "edited webhook/[caribou].go"},
			{"gecko", "rule", "", "/sessions/retries", "Never feed the [gecko]"},
			{"heron", "imported turn", "", "/sessions/chat", "I saw a [heron]."},
			{"ibis", "rule", "", "/entries/", "[ibis]"},
			{"jackal", "guard", "", "/", "The [jackal] reviews"},
			{"koala", "review item", "", "/review/", "keep the [koala] in"},
			{"lemur", "document", "", "/sources/", "The **[lemur]** sleeps"},
			{"lemur", "wiki page", "", "/wiki/", "[lemur]"},
			{"narwhal", "fact", "", "/wiki", "The [narwhal] owns"},
			{"marmot", "work", "", "/work/", "the [marmot] is fed"},
		} {
			b.followHit(hit.query, hit.kind, hit.text)
			path, line := evaluate[string](b, "location.pathname"), evaluate[string](b, "%s", markedInView)
			if !strings.HasPrefix(path, b.root+hit.view) || !strings.Contains(line, hit.line) || evaluate[bool](b, "!found.hidden") {
				t.Errorf("at a width of %d, the %s led to %s and shows %q, want %s and %q", width, hit.kind, path, line, hit.view, hit.line)
			}
		}
	}
	b.followHit("tapir", "task", "") // which a session does not list
	testkit.Contains(t, b.text("#found:not([hidden])"), "Feed the tapir")
	b.look("found-unlisted")

	b.followHit("gecko", "prompt", "")
	p.Say("retries", "One more thing.")
	b.awaitText("One more thing.")
	testkit.Equal(t, "marked after news", evaluate[string](b, `String([...CSS.highlights.get("found")][0])`), "gecko")
}

func TestHitsNameTheirSessionAndAreFiltered(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	const monday, tuesday = "7c9e6679-7425-40de-944b-e07fc1f90ae7", "16fd2706-8baf-433b-82eb-8c7fada847da"
	d := past{p, 11 * time.Hour}
	d.say(monday, "Add backoff to the sender.", "run the linter", "the linter is slow")
	d.age += 24 * time.Hour
	d.say(tuesday, "Fix the monthly export.", "run the linter")
	p.OK("remember", "lint", "The linter runs nightly")
	p.OK("forget", "lint")
	b := open(t, p)
	b.visit("/search?q=linter")
	testkit.Contains(t, b.text(".hits"), "Add backoff to the sender", "1 Jan 2000", "2 times in 2 sessions")
	testkit.Lacks(t, b.text("main"), monday[:8], tuesday[:8], "nightly")

	b.do(chromedp.Click(chromedp.CSS("[name=history]")))
	testkit.Contains(t, b.click(".search .primary"), "nightly", "forgotten")
	b.do(chromedp.Focus(chromedp.CSS("[name=session]")), chromedp.KeyEvent("Fix"))
	b.click(".search .primary")
	testkit.Equal(t, "in one session", b.text(".hits strong, .hits .excerpt"), "Fix the monthly export\nrun the linter")

	b.visit("/search?q=linter")
	b.fill("[name=since]", "2000-01-02")
	testkit.Lacks(t, b.press(kb.Enter), "is slow", "2 times")
	testkit.Contains(t, b.text(".hits"), "2 Jan 2000")
	b.fill("[name=since]", "soon")
	testkit.Contains(t, b.press(kb.Enter), `is not a time`)
	b.load(chromedp.Navigate(b.origin + b.root + "/search?q=linter&session=gone"))
	testkit.Contains(t, b.text("[role=alert]"), "choose another")
}

func TestWhatASearchFoundIsErasedAfterAPreview(t *testing.T) {
	p := threeDays(t)
	p.Say("export", filler(5)+"Never bill Nightjar twice.", "The nightjarring noise is the fan.")
	p.Ran("export", "grep -rn NIGHTJAR billing", 0)
	p.OK("remember", "client", "Nightjar pays yearly")
	p.OK("guard", "add", "--command", "git push", "--reason", "Nightjar reviews each push")
	b := open(t, p)
	b.visit("/search?q=nightjar")
	preview := b.previewErasing()
	testkit.Contains(t, preview, "The Nightjar account needs its own sender.", "Never bill Nightjar twice.", "grep -rn NIGHTJAR billing", "2 Jan 2000",
		"Left alone, since the text is only inside a word: nightjarring.", "A guard stops guarding")
	testkit.Lacks(t, preview, "--", "the fan", "never-bill", "entry", "candidate")
	b.plain("main")
	b.look("erase")

	p.Say("export", "Ask Nightjar about it.")
	testkit.Contains(t, b.click("[name=operation]"), "Nothing was changed", "Ask Nightjar about it.")
	testkit.Contains(t, p.OK("search", "nightjar"), "its own sender", "pays yearly")

	testkit.Contains(t, b.click("[name=operation]"), "Erased ")
	b.plain(".notice")
	b.look("erased")
	state := evaluate[string](b, `[document.documentElement.outerHTML, ...navigation.entries().map(e => e.url), JSON.stringify([sessionStorage, localStorage, history.state])].join()`)
	testkit.Lacks(t, strings.ToLower(state), "nightjar")
	for _, spelling := range []string{"Nightjar", "NIGHTJAR", "nightjar ", `nightjar"`} {
		testkit.Equal(t, "files with "+spelling, strings.Join(p.FilesWith(spelling), " "), "")
	}
	p.OK("verify")
	b.visit("/search?q=nightjar&history=on")
	testkit.Equal(t, "what is left", b.text(".excerpt"), "The nightjarring noise is the fan.")
	testkit.Contains(t, b.previewErasing(), "Nothing to erase")
	b.fill("[name=words]", "a")
	testkit.Contains(t, b.press(kb.Enter), "too short")
}

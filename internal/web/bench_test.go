package web_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// BenchmarkSessionPages asks a running page for its largest views. Read each figure against "short", a session of one turn.
func BenchmarkSessionPages(b *testing.B) {
	p := testkit.New(b)
	prompt := func(n int) string {
		return fmt.Sprintf("Look at why invoice %d is rounded twice. Keep the column order, and add a test for the case with %d seats.", n, n%7)
	}
	var summary, imported strings.Builder
	for turn := range 500 {
		p.Say("long", prompt(turn))
		p.Hook("Stop", "long", testkit.Fields{"last_assistant_message": strings.Repeat("The total is **rounded** once now. ", 30)})
		if summary.WriteString("- " + prompt(turn) + "\n" + strings.Repeat("The ledger keeps whole cents. ", 15) + "\n"); turn%25 == 24 {
			p.Compact("long", summary.String())
			summary.Reset()
		}
	}
	for n := range 1998 {
		if n%10 == 0 {
			p.Say(fmt.Sprint("hooked", n), prompt(n))
			continue
		}
		for turn := range 15 {
			imported.WriteString(testkit.JSONLines(testkit.Fields{"session": fmt.Sprint("imported", n), "speaker": "user", "text": prompt(turn)}))
		}
	}
	p.Write("old.jsonl", imported.String())
	p.OK("sessions", "import", "old.jsonl")
	p.Say("short", prompt(0))
	v := viewing(p)
	testkit.Contains(b, v.read("/sessions"), "2000 sessions")
	seen := captures(`data-seen="(\d+)"`, v.read("/sessions/long"))[0]
	for _, c := range [][2]string{
		{"short", "/sessions/short"}, {"500 turns", "/sessions/long"}, {"no news", "/sessions/long?seen=" + seen},
		{"2000 sessions", "/sessions"}, {"filtered", "/sessions?q=zebra"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				response, err := v.client.Get(v.origin + v.root + c[1])
				if err != nil || response.StatusCode >= http.StatusBadRequest {
					b.Fatal(response, err)
				}
				size, _ := io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
				b.ReportMetric(float64(size)/1000, "kB")
			}
		})
	}
}

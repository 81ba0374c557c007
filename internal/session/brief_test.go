package session_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/holdfast/holdfast/internal/testkit"
)

func units(s string) int { return len(utf16.Encode([]rune(s))) }

func checkParts(t *testing.T, parts []string) string {
	t.Helper()
	for i, part := range parts {
		if units(part) > 10_000 || !strings.HasPrefix(part, "holdfast: ") {
			t.Fatalf("part %d has %d units and starts %.40q", i+1, units(part), part)
		}
	}
	return strings.Join(parts, "\n")
}

func longRules(n int) (rules []string) {
	for i := range n {
		rule := fmt.Sprintf("Never change the retry limit of service%03d without asking the owner of that queue first ", i)
		rules = append(rules, rule+strings.Repeat("x", 100-len(rule)))
	}
	return rules
}

func TestTwoHundredRulesAllArriveOnce(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	rules := longRules(200)
	p.Say("s", strings.Join(rules, "\n"), "add the seats table")
	parts := p.Parts("s", "compact")
	all := checkParts(t, parts)
	for _, rule := range rules {
		testkit.Equal(t, "deliveries of "+rule, strings.Count(all, rule), 1)
	}
	testkit.Contains(t, all, "add the seats table")
	testkit.Contains(t, parts[0], "Part 1 of 3")
	testkit.Contains(t, p.OK("resume"), rules...)
	testkit.Contains(t, checkParts(t, p.Parts("s", "compact")), rules...)
	testkit.Equal(t, "deliveries recorded", strings.Count(p.OK("log", "--kind", "session.deliver"), "\n"), 2)
}

func TestPartsCutOneSnapshotWhenAWriteComesBetween(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	rules := longRules(100)
	p.Say("s", strings.Join(rules, "\n"), "add the seats table")
	second := p.Hook("SessionStart", "s", testkit.Fields{"source": "compact"}, "--part", "2")
	testkit.Equal(t, "part 2's receipt", second.Notice, "")
	p.OK("remember", "late", strings.Repeat("a long correction ", 50), "--type", "correction")
	testkit.Contains(t, second.Specific.Context+p.Start("s", "compact"), rules...)
}

func TestFullBriefKeepsTheCorrectionAndNamesWhatIsLeftOut(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var warning string
	for i := range 9 {
		warning = p.Exits(0, "remember", fmt.Sprint("big", i), strings.Repeat("😀", 4000), "--type", "constraint", "--session", "s").Stderr
	}
	testkit.Contains(t, warning, "no room", "[big0]")
	p.OK("remember", "note", "a finding", "--type", "finding", "--session", "s")
	p.OK("remember", "port", "the port is 9090, not 8080", "--type", "correction", "--session", "s")
	parts := p.Parts("s", "compact")
	testkit.Equal(t, "whole values", strings.Count(checkParts(t, parts), `"`+strings.Repeat("😀", 4000)+`"`), 6)
	testkit.Contains(t, strings.Join(parts, ""), "the port is 9090")
	testkit.Contains(t, parts[0], "3 entries ([big2], [big1], [big0])", "memory_read")

	for budget := 300; budget < 700; budget += 37 {
		small := testkit.JSON[struct{ Text string }](p, "resume", "--session", "s", "--budget", fmt.Sprint(budget)).Text
		if testkit.Contains(t, small, "Left out"); units(small) > budget {
			t.Errorf("%d units for a budget of %d", units(small), budget)
		}
	}
}

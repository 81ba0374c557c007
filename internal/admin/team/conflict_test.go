//go:build unix

package team_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestOneValueWinsEverywhereAndTheOtherWaitsForReview(t *testing.T) {
	t.Parallel()
	keepPage := func(p *testkit.Project, text string) {
		p.MCP().Call("", "memory_write", testkit.Fields{"key": "Cache", "value": text, "type": "page"})
		ref := p.Candidate(text).Ref()
		p.OK("review", "accept", ref)
		p.Apply("promote", ref, "--to", "wiki")
	}
	for kind, form := range map[string]struct {
		set  func(*testkit.Project, string)
		show []string
	}{
		"entry": {func(p *testkit.Project, value string) { p.OK("remember", "cache", value) }, []string{"list"}},
		"canon": {func(p *testkit.Project, value string) { setCanon(p, "cache", value) }, []string{"canon", "list"}},
		"page":  {keepPage, []string{"wiki", "show", "Cache"}},
	} {
		for _, start := range []string{"a new key", "a key that both have"} {
			t.Run(kind+"/"+start, func(t *testing.T) {
				_, laptop, cloud := pair(t)
				inForce := func(winner, loser string, open int) {
					t.Helper()
					for _, p := range []*testkit.Project{laptop, cloud} {
						readers := [][]string{form.show, {"search", "cache"}}
						if kind != "entry" {
							readers = append(readers, []string{"context", "cache", "--no-touch"})
						}
						for _, args := range readers {
							testkit.Contains(t, p.OK(args...), winner)
							testkit.Lacks(t, p.OK(args...), loser)
						}
						if found := conflicts(p); len(found) != open || open > 0 && (found[0].Kind != kind || len(found[0].Values) != 2) {
							t.Fatalf("want %d conflicts, got %+v", open, found)
						}
						p.OK("verify")
					}
				}
				if start != "a new key" {
					form.set(laptop, "The cache is a map")
					sync(laptop, cloud)
					form.set(cloud, "The cache is a file")
					sync(cloud, laptop)
					inForce("a file", "a map", 0)
				}
				form.set(laptop, "The cache is Redis")
				form.set(cloud, "The cache is Valkey")
				sync(cloud)
				testkit.Contains(t, laptop.OK("sync"), "Conflict:", "Redis", "Valkey")
				sync(cloud)
				inForce("Valkey", "Redis", 1)

				loser := conflicts(cloud)[0].Values[1]
				cloud.With("CLAUDECODE=1").Exits(1, "review", "choose", loser.Event)
				cloud.OK("review", "choose", loser.Event)
				sync(cloud, laptop)
				inForce("Redis", "Valkey", 0)
				if found := cloud.OK("search", "cache"); !strings.Contains(found, `teammate "laptop"`) {
					t.Errorf("chosen words became the chooser's: %s", found)
				}

				form.set(laptop, "The cache is Memcached")
				form.set(cloud, "The cache is SQLite")
				sync(laptop, cloud, laptop)
				inForce("SQLite", "Memcached", 1)
				form.set(laptop, "The cache is gone")
				sync(laptop, cloud)
				inForce("is gone", "SQLite", 0)
			})
		}
	}
}

func TestOppositeChoicesLeaveOneValue(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.OK("remember", "cache", "Redis")
	cloud.OK("remember", "cache", "Valkey")
	sync(laptop, cloud, laptop)
	values := conflicts(laptop)[0].Values
	laptop.OK("review", "choose", values[0].Event)
	cloud.OK("review", "choose", values[1].Event)
	sync(laptop, cloud, laptop)
	if a, b := laptop.Values(""), cloud.Values(""); a != "Redis" || b != a {
		t.Errorf("got %q and %q", a, b)
	}
	laptop.OK("forget", "cache")
	sync(laptop, cloud)
	if left := cloud.Values(""); left != "" {
		t.Errorf("%q took the place of what was forgotten", left)
	}
}

func TestAnUnreviewedNoteDoesNotHideATeammatesRule(t *testing.T) {
	_, laptop, cloud := pair(t)
	laptop.OK("remember", "cache", "Redis")
	cloud.With("CLAUDECODE=1").OK("remember", "cache", "Valkey", "--persist")
	sync(laptop, cloud)
	if got := cloud.Values(""); got != "Redis" {
		t.Errorf("got %q", got)
	}
}

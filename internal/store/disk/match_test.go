package disk

import "testing"

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"web/**", "web/a/b.js", true},
		{"web/", "web/a.js", true},
		{"web/", "web", true},
		{"web/", "api/web/a.js", false},
		{"web", "api/web/a.js", true},
		{"web", "website/a.js", false},
		{"./web/*", "web/a/b.js", true},
		{"/web", "./web/a.js", true},
		{"*.lock", "a/b/yarn.lock", true},
		{"*.lock", "a/lock", false},
		{"*.{js,ts}", "a/b.ts", true},
		{"**/gen/*.go", "gen/a.go", true},
		{"**/gen/*.go", "a/gen/b/c.go", false},
		{`web\src`, `web\src\a.js`, true},
		{"app/[id]", "app/[id]/page.tsx", true},
		{".", "a", true},
		{"", "a", false},
		{"[", "a", false},
	} {
		if got := MatchGlob(c.pattern, c.path); got != c.want {
			t.Errorf("Match(%q, %q) = %v", c.pattern, c.path, got)
		}
	}
}

func TestCheckPattern(t *testing.T) {
	for pattern, valid := range map[string]bool{
		"web/**": true, `web\`: true, "*.{a,b}": true, "": false, " ": false, "a[": false, "{a": false, "../a": false,
	} {
		if err := CheckGlob(pattern); (err == nil) != valid {
			t.Errorf("CheckPattern(%q) = %v", pattern, err)
		}
	}
}

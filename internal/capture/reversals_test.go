//nolint:misspell // Some prompts are not in English.
package capture

import "testing"

// retires reports whether a statement held from later reverses one held from earlier.
func retires(t *testing.T, earlier, later string) bool {
	t.Helper()
	held := Read(earlier).Held
	if len(held) == 0 {
		t.Errorf("%q is not held", earlier)
	}
	for _, old := range held {
		for _, s := range Read(later).Held {
			if Parse(s.in(later)).Reverses(Parse(old.in(earlier))) {
				return true
			}
		}
	}
	return false
}

func TestReversalsRetire(t *testing.T) {
	for _, pair := range [][2]string{
		{"never use ORMs", "actually ORMs are fine now"},
		{"no ORMs", "ORMs are fine now"},
		{"never use ORMs", "forget what I said about ORMs"},
		{"don't use lodash because it is big", "lodash is allowed again"},
		{"avoid mocks", "I changed my mind, mocks are ok"},
		{"no emoji", "emoji are fine after all"},
		{"use tabs", "scratch that, use spaces, not tabs"},
		{"use tabs", "Change of plan: use spaces instead of tabs."},
		{"don't touch frontend/", "you can touch frontend/ now"},
		{"don't touch frontend/", "ignore what I said about frontend/"},
		{"dont push yet", "ok you can push now"},
		{"never push to main", "actually you can push to main"},
		{"don't add dependencies", "feel free to add dependencies"},
		{"use pnpm", "don't use pnpm"},
		{"use pnpm", "stop using pnpm"},
		{"we use Redis", "we don't use Redis anymore"},
		{"always squash commits", "never squash commits"},
		{"we use Postgres", "switch from Postgres to MySQL"},
		{"we use Jest", "we're moving from Jest to Vitest"},
		{"the port is 8080", "correction: the port is 9090"},
		{"the port is 8080", "no, the port is 9090, not 8080"},
		{"the deadline is Friday", "actually the deadline is Monday"},
		{"verwende keine ORMs", "ORMs sind jetzt erlaubt"},
		{"nunca uses lodash", "ahora puedes usar lodash"},
		{"usa pnpm", "no uses pnpm"},
		{"utilise pnpm", "n'utilise pas pnpm"},
		{"sempre use pnpm", "não use pnpm"},
		{"никогда не используй lodash", "теперь можно использовать lodash"},
		{"pnpmを使ってください", "pnpmを使わないでください"},
		{"不要使用 lodash", "其实可以使用 lodash"},
	} {
		if !retires(t, pair[0], pair[1]) {
			t.Errorf("%q does not retire %q; it holds %q", pair[1], pair[0], heldTexts(pair[1]))
		}
	}
}

func TestLookAlikesKeepBoth(t *testing.T) {
	for _, pair := range [][2]string{
		{"never use ORMs", "ORMs are fine in tests"},
		{"never use ORMs", "ORMs are fine for now"},
		{"never use ORMs", "are ORMs fine now?"},
		{"never use ORMs", "can you use ORMs now?"},
		{"never use ORMs", "maybe ORMs are fine now"},
		{"never use ORMs", "ORMs are not fine"},
		{"never use ORMs", "don't forget what I said about ORMs"},
		{"never use ORMs", "forget what I said about tabs"},
		{"never use ORMs", "Marketing says ORMs are fine now"},
		{"never push to main", "you can push to main this once"},
		{"never push to main", "ok you can push to main now"},
		{"don't touch frontend/", "you can touch backend/ now"},
		{"don't touch frontend/", "you can touch frontend/app.css now"},
		{"always run the tests", "don't run the tests now"},
		{"the tests must pass", "actually the tests do not pass"},
		{"use pnpm", "don't use pnpm in CI"},
		{"use pnpm", "don't use pnpm yet"},
		{"use tabs", "don't always use tabs"},
		{"use tabs", "use spaces, not tabs, in YAML"},
		{"we use Postgres", "switch from Postgres to MySQL for analytics"},
		{"we use Postgres", "never switch from Postgres to MySQL"},
		{"we use Postgres", "should we switch from Postgres to MySQL?"},
		{"the port is 8080", "the port is 9090"},
		{"the port is 8080", "correction: the admin port is 9090"},
		{"the server is 8gb", "actually the server is 2ghz"},
		{"never edit table 1", "actually never edit table 2"},
		{"verwende keine ORMs", "ORMs sind in Tests erlaubt"},
		{"usa pnpm", "no uses npm"},
		{"никогда не используй lodash", "в тестах можно использовать lodash"},
		{"不要使用 lodash", "测试里可以使用 lodash"},
	} {
		if retires(t, pair[0], pair[1]) {
			t.Errorf("%q retires %q", pair[1], pair[0])
		}
	}
}

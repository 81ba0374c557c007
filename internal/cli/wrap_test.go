package cli

import "testing"

func TestWrap(t *testing.T) {
	for line, want := range map[string]string{
		"one two three four five six":        "one two three four\n  five six",
		"see 9f2c41d07a3b5e61-p214-long now": "see\n  9f2c41d07a3b5e61-p214-long\n  now",
		"then go and run `make all` now":     "then go and run\n  `make all` now",
		"\x1b[1mone two three four\x1b[0m 5": "\x1b[1mone two three four\x1b[0m 5",
		"只从主分支部署不要从，个人分支部署":                  "只从主分支部署不要\n  从，个人分支部署",
		"\x1b[1m只从主分支部署不要从\x1b[0m个人":         "\x1b[1m只从主分支部署不要从\x1b[0m\n  个人",
		"one two three four 👩\u200d💻 👩\u200d💻 👩\u200d💻 👩\u200d💻 👩\u200d💻 👩\u200d💻": "one two three four\n  👩\u200d💻 👩\u200d💻 👩\u200d💻 👩\u200d💻 👩\u200d💻 👩\u200d💻",
		"this is the entry 部署":                   "this is the entry\n  部署",
		"cafe\u0301 cafe\u0301 cafe\u0301 cafés": "cafe\u0301 cafe\u0301 cafe\u0301 cafés",
	} {
		if got := wrap(line, 0, 2, 20); got != want {
			t.Errorf("wrap(%q) = %q, want %q", line, got, want)
		}
	}
}

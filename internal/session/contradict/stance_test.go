package contradict

import (
	"strings"
	"testing"
)

func TestWhichKeptStatementsOpposeEachOther(t *testing.T) {
	stance := func(s string) Stance {
		if key, text, keyed := strings.Cut(s, " => "); keyed {
			return StanceOf(key, text)
		}
		return StanceOf("", s)
	}
	for want, pairs := range map[bool][][2]string{
		true: {
			{"Always use tabs", "Never use tabs"},
			{"a => Use tabs", "b => Don't use tabs."},
			{"Always use Node 20", "Never use Node 20"},
			{"Always deploy on port 80", "From now on, never deploy on port 80"},
			{"a => The API port is 9090", "b => The API port is 7070"},
			{"The API port is 9090", "The API listens on port 7070"},
			{"api-port => 9090", "The API port is 7070"},
			{"The mailer retries 3 times", "The mailer retries 5 times"},
			{"The cache is Redis", "The cache is Valkey"},
			{"The request timeout is 30s", "The request timeout is 2 minutes"},
			{"You must always sign commits", "Never sign commits"},
			{"Tests must not use the network", "Tests may use the network"},
			{"Semicolons are required", "Semicolons are optional"},
			{"Caching is enabled", "Caching is disabled"},
			{"Always add type hints", "Avoid type hints"},
			{"Use tabs for indentation", "Use spaces for indentation"},
			{"Use pnpm, not npm", "Always use npm"},
			{"The default branch is main", "The default branch is master"},
			{"Retry at most 3 times", "Retry at most 5 times"},
			{"Never retry more than 3 times", "Never retry more than 30 times"},
		},
		false: {
			{"workers => 5", "retries => 3"},
			{"workers => 5", "worker-count => 3"},
			{"cache => always", "debug => never"},
			{"api => The timeout is 5s", "db => The timeout is 30s"},
			{"The request timeout is 60s", "The request timeout is 1 minute"},
			{"service 1 is owned by payments", "service 2 is owned by payments"},
			{"Service 1 runs nightly", "Service 2 runs nightly"},
			{"Service 1 listens on 8080", "Service 2 listens on 9090"},
			{"Service 1 retries 3 times", "Service 2 retries 5 times"},
			{"Ada owns service 1", "Ada owns service 2"},
			{"Always restart worker 1 first", "Always restart worker 2 first"},
			{"Port 80 is open", "Port 443 is open"},
			{"Never use port 80", "Never use port 443"},
			{"Never use port 80", "Always use port 443"},
			{"Never edit gen/a.go", "Never edit gen/b.go"},
			{"Always run scripts/lint.sh", "Always run scripts/test.sh"},
			{"Read docs/a.md first", "Read docs/b.md first"},
			{"The app listens on port 3000", "The server listens on port 8080"},
			{"The API port is 9090", "The admin port is 7070"},
			{"Always use tabs in Go", "Never use tabs in YAML"},
			{"Use tabs in Go", "Use spaces in YAML"},
			{"Never use npm", "Always use pnpm"},
			{"Never use npm", "Never use yarn"},
			{"Use pnpm, not npm", "Use pnpm instead of yarn"},
			{"Never push to main", "Never push to master"},
			{"Use postgres", "Use PostgreSQL"},
			{"SQLite is supported", "MySQL is supported"},
			{"Caching is not enabled", "Caching is disabled"},
			{"Never merge if the tests do not pass", "Merge if the tests pass"},
			{"Never run git branch -d", "Always run git branch -D"},
			{"Never use HTTP", "Always use HTTPS"},
		},
	} {
		for _, pair := range pairs {
			if a, b := stance(pair[0]), stance(pair[1]); a.Opposes(b) != want || b.Opposes(a) != want {
				t.Errorf("%q (on %q) against %q (on %q): want %v", pair[0], a.Matter, pair[1], b.Matter, want)
			}
		}
	}
}

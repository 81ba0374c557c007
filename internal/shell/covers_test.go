package shell

import "testing"

func TestOnlyASureRepeatCovers(t *testing.T) {
	for _, c := range []struct {
		wide, narrow string
		want         bool
	}{
		{"go test ./a", "go test -v ./a -count=1", true},
		{"go test ./...", "go test ./a/b -run 'TestA|TestB'", true},
		{"go test ./a/...", "go test -run=TestA ./a", true},
		{"pytest a.py -q", "pytest a.py -k 'no seats'", true},
		{"go test ./a/...", "go test ./ab", false},
		{"go test ./a -run TestB", "go test ./a -run TestA", false},
		{"go test ./a -run TestA", "go test ./a", false},
		{"go test ./...", "go test -tags=integration ./a", false},
		{"go test ./...", "cd tools && go test ./a", false},
		{"pytest", "pytest e2e", false},
		{"a '", "b '", false},
	} {
		if got := Covers(c.wide, c.narrow); got != c.want {
			t.Errorf("%s covers %s: got %v", c.wide, c.narrow, got)
		}
	}
}

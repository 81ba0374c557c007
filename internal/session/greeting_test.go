package session_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAGreetingHidesNoEarlierWork(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("work", "Add the seats table to billing.")
	p.Say("idle", "Hi Claude!", "hello, are you there?")
	brief := p.Say("new", "hey there, where were we?").Specific.Context
	testkit.Equal(t, "has the last real request", strings.Contains(brief, "Add the seats table"), true)
}

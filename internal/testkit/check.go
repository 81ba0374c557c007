package testkit

import (
	"strings"
	"testing"
)

// InOrder requires the wanted texts in got, one after another.
func InOrder(t testing.TB, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		Contains(t, got, want)
		_, got, _ = strings.Cut(got, want)
	}
}

// Equal requires got to be want.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

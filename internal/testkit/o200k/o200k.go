// Package o200k counts tokens for tests. It stands apart so that the benchmarks do not load its vocabulary.
package o200k

import (
	"testing"

	"github.com/tiktoken-go/tokenizer"
)

// Count gives the tokens of a text.
func Count(t testing.TB, s string) int {
	t.Helper()
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	if err != nil {
		t.Fatal(err)
	}
	n, err := codec.Count(s)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

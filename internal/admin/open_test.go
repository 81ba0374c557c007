package admin_test

import (
	"slices"
	"testing"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
)

func TestNoKindIsDeclaredTwice(t *testing.T) {
	declared := admin.Features.Kinds(func(*store.Kind) bool { return true })
	for i, kind := range declared {
		if slices.Index(declared, kind) != i {
			t.Errorf("%s is declared twice", kind)
		}
	}
}

func TestAPurgeSeeksTheWordsOfAKindThatItDoesNotKnow(t *testing.T) {
	feature, kind := admin.Features.Of("later.kind")
	if feature.Noun != "later" || !slices.Contains(kind.Texts, "text") || !slices.Contains(kind.Texts, "value") {
		t.Errorf("got the noun %q and the texts %q", feature.Noun, kind.Texts)
	}
}

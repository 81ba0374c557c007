package admin_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func TestTheFormatNamesEachDeclaredKindAndNoOther(t *testing.T) {
	doc, err := os.ReadFile("../../docs/record.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(doc), "### Kinds")
	table, _, _ = strings.Cut(table, "\n#")
	var documented []record.Kind
	for _, row := range regexp.MustCompile("(?m)^\\| (`[^|]+)").FindAllStringSubmatch(table, -1) {
		for name := range strings.SplitSeq(row[1], ",") {
			documented = append(documented, record.Kind(strings.Trim(name, "` ")))
		}
	}
	declared := admin.Features.Kinds(func(*store.Kind) bool { return true })
	for _, kind := range documented {
		if !slices.Contains(declared, kind) {
			t.Errorf("docs/record.md has %s, which no feature declares", kind)
		}
	}
	for i, kind := range declared {
		if !slices.Contains(documented, kind) {
			t.Errorf("%s is declared, and not in docs/record.md", kind)
		}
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

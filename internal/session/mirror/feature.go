package mirror

import (
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares the files that text was taken in from.
var Feature = &store.Feature{
	Noun:  "file",
	Views: []record.Projection{View},
	Kinds: []store.Kind{{Name: KindTake, Noun: "taken-in text", Texts: []string{"text"}}},
}

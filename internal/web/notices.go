package web

import (
	"crypto/rand"
	"sync"

	"github.com/holdfast/holdfast/internal/admin"
)

// notice says what a change did.
type notice struct {
	Done     string
	Warnings []string

	Undo   undoOffer
	Behind []admin.PlacedRule // instruction files that still have the old words
}

// notices wait for the page that a change redirects to. The address carries
// only a key, so that no link can put words on the page.
type notices struct{ waiting sync.Map }

func (n *notices) put(said notice) (key string) {
	key = rand.Text()[:8]
	n.waiting.Store(key, said)
	return key
}

func (n *notices) take(key string) notice {
	found, _ := n.waiting.LoadAndDelete(key)
	said, _ := found.(notice)
	return said
}

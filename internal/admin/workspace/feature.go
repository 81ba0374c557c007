package workspace

import (
	"github.com/holdfast/holdfast/internal/store"
)

// Feature declares the workspace's identity.
var Feature = &store.Feature{Noun: "workspace", Kinds: []store.Kind{{Name: KindAdopt, Permanent: true}}}

// Package store is what every feature stands on. Start with [Project]: a [Place], its [Settings] and its record.
//
// A [Feature] declares what it keeps. An [Operation] is a change that a person previews and confirms, [Tombstones] keep
// purged text out, and a [Conflict] is a key with several values. Beside the record lie a few small files: the spool
// of hook events that have yet to reach it ([Spool]), a hook's last [Fault], and announced calls ([AnnounceCall]).
package store

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Project is what a feature works on: a place, its settings and its record.
type Project struct {
	Place
	Settings Settings
	Record   *record.Store
	Features Features

	// Deadline bounds each wait, on a lock or on a user's command. Only hooks have one.
	Deadline time.Time

	personal *personalLink
}

// Open joins a place to its record, which is not touched until its first use.
func Open(place Place, settings Settings, features Features, deadline time.Time) *Project {
	mask.UseFile(filepath.Join(UserStateDir(), "masked.json")) // one for all stores, so it holds wherever they move
	p := &Project{Place: place, Settings: settings, Features: features, Deadline: deadline, personal: &personalLink{}}
	p.Record = record.Open(record.Options{
		Dir:      place.Store,
		StateDir: place.StateDir(),
		KeyDir:   filepath.Join(UserStateDir(), "keys"),
		Views:    features.Views(),
		Excerpt:  features.excerpt(),
		Follower: features.follower(),
		Admit:    p.admit,
		Deadline: deadline,
		Prepare:  sync.OnceFunc(func() { _ = place.Claim() }), // the write meets the same failure, and explains it
		Release:  p.release,
		Personal: place.IsPersonal(),
		Beside:   p.personalRecord,
	})
	return p
}

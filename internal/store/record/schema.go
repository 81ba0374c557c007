package record

import "fmt"

// migrations[n] takes the storage from version n to n+1. Add a step whenever a
// table or the state of a view changes; the views are rebuilt after the last.
// Every process parses the whole schema at start, so keep it small.
var migrations = []string{`
CREATE TABLE chains(id INTEGER PRIMARY KEY, origin TEXT NOT NULL, name TEXT NOT NULL,
 seq INTEGER NOT NULL, hash BLOB NOT NULL, time INTEGER NOT NULL);
CREATE TABLE events(pos INTEGER PRIMARY KEY, chain INTEGER NOT NULL, seq INTEGER NOT NULL,
 time INTEGER NOT NULL, kind TEXT NOT NULL, author TEXT NOT NULL, subject TEXT NOT NULL,
 digest BLOB NOT NULL, hash BLOB NOT NULL, salt BLOB, body TEXT);
CREATE UNIQUE INDEX events_by_chain ON events(chain, seq);
CREATE INDEX events_by_subject ON events(subject, kind, time);
CREATE TABLE states(subject TEXT NOT NULL, view TEXT NOT NULL, scope TEXT NOT NULL,
 name TEXT NOT NULL, rank INTEGER NOT NULL, state TEXT NOT NULL);
CREATE UNIQUE INDEX states_by_subject ON states(subject, view);
CREATE INDEX states_by_scope ON states(view, scope, rank);
CREATE INDEX states_by_name ON states(view, name, scope, subject);
CREATE TABLE replays(id TEXT PRIMARY KEY) WITHOUT ROWID;
`,
	`-- Version 2 has the same tables, and other states in its views.`,
}

// hookMigrationLimit is the most events whose views are rebuilt within a hook's time.
const hookMigrationLimit = 2000

// version reads the storage version and refuses one from the future.
func (tx *Tx) version() (int, error) {
	var version int
	if err := tx.row(`PRAGMA user_version`).Scan(&version); err != nil {
		return 0, err
	}
	if version > len(migrations) {
		return 0, fmt.Errorf("%w (format %d, and this one reads up to %d); upgrade holdfast", ErrNewer, version, len(migrations))
	}
	return version, nil
}

// migrate runs inside the write lock, so racing processes do it once and a kill undoes it.
func (tx *Tx) migrate() error {
	version, err := tx.version()
	if err != nil || version == len(migrations) {
		return err
	}
	if version > 0 && !tx.store.Deadline.IsZero() {
		var events int
		if err := tx.row(`SELECT coalesce(max(pos), 0) FROM events`).Scan(&events); err != nil {
			return err
		}
		if events > hookMigrationLimit {
			return fmt.Errorf("%w; run `holdfast status` once to upgrade it", ErrOlder)
		}
	}
	for _, step := range migrations[version:] {
		if err := tx.exec(step); err != nil {
			return err
		}
	}
	if err := tx.exec(fmt.Sprintf(`PRAGMA user_version = %d`, len(migrations))); err != nil {
		return err
	}
	return tx.RebuildViews()
}

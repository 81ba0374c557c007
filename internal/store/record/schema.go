package record

import "fmt"

// migrations[n] takes the storage from version n to n+1. Add a step when a table changes, and let it take
// the same time on a store of any size. A change to a view needs only its own [View.Version].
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
`, `
ALTER TABLE states ADD COLUMN via TEXT NOT NULL DEFAULT '';
ALTER TABLE states ADD COLUMN flags INTEGER NOT NULL DEFAULT 0;
ALTER TABLE states ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
CREATE TABLE views(name TEXT PRIMARY KEY, version INTEGER NOT NULL, upto TEXT) WITHOUT ROWID;
INSERT INTO views ` + firstViews}

// firstViews are those of storage 1, which had no table of them.
const firstViews = `SELECT column1, 0, NULL FROM (VALUES ('candidate'), ('entry'), ('file'), ('guard'), ('history'), ('kept'),
 ('output'), ('pack'), ('packet'), ('receipt'), ('session'), ('slot'), ('source'), ('source.unfinished'), ('trail'), ('usage'))`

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

// current reports whether the tables and the views are those of this program.
func (tx *Tx) current(version int) (bool, error) {
	if version < len(migrations) {
		return false, nil
	}
	missing, _, err := tx.compareViews()
	return len(missing)+len(tx.behind) == 0, err
}

// migrate runs inside the write lock, so racing processes do it once and a kill undoes it.
func (tx *Tx) migrate() error {
	version, err := tx.version()
	for ; err == nil && version < len(migrations); version++ {
		err = tx.exec(fmt.Sprintf(`%s; PRAGMA user_version = %d`, migrations[version], version+1))
	}
	if err != nil {
		return err
	}
	return tx.renewViews()
}

package record

import (
	"cmp"
	"fmt"
)

// shadows puts tables in memory in front of the stored ones, which SQLite then finds first under the same
// names. So every query reads the record with what was added, and no write needs a lock or a writable disk.
// It takes the stored views, and the stored states' last three columns.
const shadows = `
CREATE TEMP TABLE added(pos INTEGER PRIMARY KEY, chain INTEGER, seq INTEGER, time INTEGER, kind TEXT, author TEXT,
 subject TEXT, digest BLOB, hash BLOB, salt BLOB, body TEXT);
CREATE TEMP VIEW events AS SELECT * FROM main.events UNION ALL SELECT * FROM added;
CREATE TEMP TRIGGER add_event INSTEAD OF INSERT ON temp.events BEGIN
 INSERT INTO added VALUES (1 + coalesce((SELECT max(pos) FROM added), (SELECT max(pos) FROM main.events), 0),
  new.chain, new.seq, new.time, new.kind, new.author, new.subject, new.digest, new.hash, new.salt, new.body);
END;
CREATE TEMP TABLE views(name TEXT PRIMARY KEY, version INTEGER, upto TEXT);
INSERT INTO temp.views %s;
CREATE TEMP TABLE changed(subject TEXT, view TEXT, scope TEXT, name TEXT, rank INTEGER, state TEXT,
 via TEXT, flags INTEGER, version INTEGER, PRIMARY KEY (subject, view));
CREATE TEMP VIEW states AS SELECT * FROM changed WHERE state NOT NULL UNION ALL
 SELECT subject, view, scope, name, rank, state, %s FROM main.states s
 WHERE NOT EXISTS (SELECT 1 FROM changed c WHERE c.subject = s.subject AND c.view = s.view);
CREATE TEMP TRIGGER add_state INSTEAD OF INSERT ON temp.states BEGIN
 REPLACE INTO changed VALUES (new.subject, new.view, new.scope, new.name, new.rank, new.state, new.via, new.flags, new.version);
END;
CREATE TEMP TRIGGER change_state INSTEAD OF UPDATE ON temp.states BEGIN
 REPLACE INTO changed VALUES (new.subject, new.view, new.scope, new.name, new.rank, new.state, new.via, new.flags, new.version);
END;
CREATE TEMP TRIGGER drop_state INSTEAD OF DELETE ON temp.states BEGIN
 REPLACE INTO changed(subject, view) VALUES (old.subject, old.view);
END`

// shadow turns a snapshot into a rehearsal.
func (tx *Tx) shadow(version int) error {
	views, columns := `SELECT * FROM main.views`, `via, flags, version`
	if version == 1 {
		views, columns = firstViews, `CAST('' AS TEXT), CAST(0 AS INTEGER), CAST(0 AS INTEGER)`
	}
	tx.rehearsal = true
	if err := tx.exec(fmt.Sprintf(shadows, views, columns)); err != nil {
		return err
	}
	return tx.renewViews()
}

// Rehearse gives fn a stand-in for the store, which reads as one snapshot of it and keeps what is written
// in memory until fn returns. It works while the store is locked, read-only or in an older format.
func (s *Store) Rehearse(fn func(*Store) error) error {
	return s.explain(s.snapshot(func(tx *Tx, version int) error {
		if version > 0 {
			if err := tx.shadow(version); err != nil {
				return err
			}
			return s.standIn(tx, fn)
		}
		return s.RehearseAlone(fn)
	}))
}

// RehearseAlone is [Store.Rehearse] for a store that cannot be read: the stand-in starts empty.
func (s *Store) RehearseAlone(fn func(*Store) error) error {
	return s.readEmpty(func(tx *Tx) error { return s.standIn(tx, fn) })
}

// Alone reports whether nothing that was stored can be read here: the database is missing or empty, or this is [Store.RehearseAlone].
func (tx *Tx) Alone() bool { return tx.alone }

func (s *Store) standIn(tx *Tx, fn func(*Store) error) error {
	w, _, _ := s.readWitness() // any origin will do, as long as no key is made for it
	tx.rehearsal, tx.writer = true, cmp.Or(w.Origin, "0000000000000000")
	if err := tx.loadChains(); err != nil {
		return err
	}
	return fn(&Store{Options: s.Options, rehearsal: tx})
}

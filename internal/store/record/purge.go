package record

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"
)

// KindPurge names the events whose bodies were erased on purpose.
const KindPurge Kind = "record.purge"

// purge is the body of [KindPurge]: the events whose bodies were erased on purpose. It erases only on chains with the name of its own.
type purge struct {
	Events []string         `json:"events"`
	Seen   map[string]int64 `json:"seen,omitempty"` // how far each shared chain had come
}

// Unseen lists this store's own shared events on the subject of an erased event that its purger did not have.
func (tx *Tx) Unseen(erased []Event) (unseen []Event, err error) {
	purges, err := tx.Events(Filter{Subject: RecordSubject, Kinds: []Kind{KindPurge}})
	subjects := map[string]string{}
	for _, e := range erased {
		subjects[e.ID()] = e.Subject
	}
	for _, e := range purges {
		var body purge
		if err := e.Decode(&body); err != nil {
			return nil, err
		}
		read := map[string]bool{"": true}
		for _, id := range body.Events {
			if subject := subjects[id]; body.Seen != nil && !read[subject] {
				events, err := tx.ownAfter(subject, body.Seen)
				if err != nil {
					return nil, err
				}
				unseen, read[subject] = append(unseen, events...), true
			}
		}
	}
	return unseen, err
}

func (tx *Tx) ownAfter(subject string, seen map[string]int64) ([]Event, error) {
	events, err := tx.Events(Filter{Subject: subject})
	return slices.DeleteFunc(events, func(e Event) bool {
		return e.Body == nil || e.Chain != Shared || e.Seq <= seen[e.Origin] || !tx.has(ChainID{e.Origin, Private})
	}), err
}

func (tx *Tx) sharedSeqs() map[string]int64 {
	seqs := map[string]int64{}
	for _, c := range tx.chains {
		if c.Chain == Shared && c.Seq > 0 {
			seqs[c.Origin] = c.Seq
		}
	}
	return seqs
}

// Erases lists the events that a purge names, and nothing for another kind. A
// purge reaches only chains like its own, so a teammate's cannot touch a private one.
func (e Event) Erases() (refs []Ref, err error) {
	if e.Kind != KindPurge {
		return nil, nil
	}
	var body purge
	err = e.Decode(&body)
	for _, id := range body.Events {
		if ref, ok := ParseID(id); ok && ref.Chain == e.Chain {
			refs = append(refs, ref)
		}
	}
	return refs, err
}

// purged returns the events that this store's purges name, which it need not have yet.
func (tx *Tx) purged() (map[Ref]bool, error) {
	events, err := tx.Events(Filter{Subject: RecordSubject, Kinds: []Kind{KindPurge}})
	purged := map[Ref]bool{}
	for _, e := range events {
		refs, err := e.Erases()
		if err != nil {
			return nil, err
		}
		for _, ref := range refs {
			purged[ref] = true
		}
	}
	return purged, err
}

// erase removes a body with its salt, and returns the subject that must now be
// folded again, or "" if there was nothing to erase. A purge keeps its own body.
func (tx *Tx) erase(ref Ref) (subject string, err error) {
	if err := tx.loadChains(); err != nil {
		return "", err
	}
	err = tx.row(`UPDATE events SET salt = NULL, body = NULL
		WHERE chain = ? AND seq = ? AND kind != ? AND body IS NOT NULL RETURNING subject`,
		tx.chain(ref.ChainID).id, ref.Seq, KindPurge).Scan(&subject)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	tx.erased++
	return subject, err
}

// Purge erases the bodies of events, names them on the chain that each is on,
// and folds their subjects again. [Store.Scrub] must follow the commit.
func (tx *Tx) Purge(refs []Ref) error {
	var erased []Ref
	stale := map[string]bool{}
	for _, ref := range refs {
		subject, err := tx.erase(ref)
		if err != nil {
			return err
		}
		if subject != "" {
			erased, stale[subject] = append(erased, ref), true
		}
	}
	if err := tx.nameErased(erased); err != nil {
		return err
	}
	for subject := range stale {
		if err := tx.refold(subject); err != nil {
			return err
		}
	}
	return nil
}

// nameErased appends the purge events that excuse absent bodies.
func (tx *Tx) nameErased(refs []Ref) error {
	ids := map[Chain][]string{}
	for _, ref := range refs {
		ids[ref.Chain] = append(ids[ref.Chain], ref.ID())
	}
	for _, chain := range []Chain{Private, Shared} {
		for some := range slices.Chunk(ids[chain], purgeLimit) {
			body := purge{Events: some}
			if chain == Shared {
				body.Seen = tx.sharedSeqs()
			}
			if _, err := tx.Append(Draft{Chain: chain, Kind: KindPurge, Author: User, Subject: RecordSubject, Body: body}); err != nil {
				return err
			}
		}
	}
	return nil
}

// purgeLimit is how many events one purge event names.
const purgeLimit = 10000

// Salt returns the random bytes that go when an event's body goes.
func (tx *Tx) Salt(ref Ref) (salt []byte, err error) {
	if err := tx.loadChains(); err != nil {
		return nil, err
	}
	err = tx.row(`SELECT salt FROM events WHERE chain = ? AND seq = ?`, tx.chain(ref.ChainID).id, ref.Seq).Scan(&salt)
	return salt, err
}

// ErrLogInUse means that old pages stay in the write-ahead log for the sake of a reader.
var ErrLogInUse = errors.New("another process is still reading the record, so its log could not be emptied")

// Scrub leaves no erased byte in the database's files. It rewrites them, since
// secure_delete misses the stale copy of a row that once moved between pages.
func (s *Store) Scrub() error {
	if err := s.Write(Durable, func(*Tx) error { return nil }); err != nil {
		return err
	}
	if err := s.conn.exec(fmt.Sprintf(`PRAGMA busy_timeout = %d; VACUUM`, s.wait().Milliseconds())); err != nil {
		return s.explain(err)
	}
	// Short tries, since writers wait while a checkpoint does.
	if err := s.conn.exec(`PRAGMA busy_timeout = 100`); err != nil {
		return s.explain(err)
	}
	for end := time.Now().Add(s.wait()); ; time.Sleep(100 * time.Millisecond) {
		var blocked, pages, moved int
		err := s.conn.conn.QueryRowContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &moved)
		if err != nil || blocked == 0 {
			_ = s.TryWrite(func(*Tx) error { return nil }) // stamps the excerpt for the rewritten files, or the next write does
			return s.explain(err)
		}
		if time.Now().After(end) {
			return ErrLogInUse
		}
	}
}

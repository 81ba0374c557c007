package record

import (
	"database/sql"
	"errors"
)

// KindPurge names the events whose bodies were erased on purpose.
const KindPurge Kind = "record.purge"

type purge struct {
	Events []string `json:"events"`
}

// purged returns the ids that this store's purges name, which it need not have yet.
func (tx *Tx) purged() (map[string]bool, error) {
	events, err := tx.Events(Filter{Subject: RecordSubject, Kinds: []Kind{KindPurge}})
	ids := map[string]bool{}
	for _, e := range events {
		var body purge
		if err := e.Decode(&body); err != nil {
			return nil, err
		}
		for _, id := range body.Events {
			ids[id] = true
		}
	}
	return ids, err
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

package record

import (
	"database/sql"
	"errors"
	"slices"
	"time"
)

// chainRow is a chain's tip, kept beside the events so that an append reads one small table.
type chainRow struct {
	Tip
	id      int64
	time    Time
	changed bool
}

func (tx *Tx) loadChains() error {
	if tx.chains != nil {
		return nil
	}
	chains := []*chainRow{}
	err := tx.each(func(rows *sql.Rows) error {
		var c chainRow
		var hash []byte
		err := rows.Scan(&c.id, &c.Origin, &c.Chain, &c.Seq, &hash, &c.time)
		c.Hash, chains = HashOf(hash), append(chains, &c)
		return damaged(err)
	}, `SELECT id, origin, name, seq, hash, time FROM chains ORDER BY id`)
	if err == nil {
		tx.chains = chains
	}
	return err
}

// HashOf reads a column of the wrong length as the zero hash, which no event has.
func HashOf(column []byte) (hash Hash) {
	if len(column) == len(hash) {
		copy(hash[:], column)
	}
	return hash
}

// chain finds a chain, or an empty one that is stored once it gets an event.
func (tx *Tx) chain(id ChainID) *chainRow {
	next := int64(1)
	for _, c := range tx.chains {
		if c.ChainID == id {
			return c
		}
		next = c.id + 1
	}
	c := &chainRow{Tip: Tip{Ref: Ref{ChainID: id}}, id: next}
	tx.chains = append(tx.chains, c)
	return c
}

// chainOf names the chain of a stored event. A lost chain has no name, which verify reports.
func (tx *Tx) chainOf(id int64) ChainID {
	if i := slices.IndexFunc(tx.chains, func(c *chainRow) bool { return c.id == id }); i >= 0 {
		return tx.chains[i].ChainID
	}
	return ChainID{}
}

func (tx *Tx) saveTips() error {
	for _, c := range tx.chains {
		if !c.changed {
			continue
		}
		err := tx.exec(`REPLACE INTO chains VALUES (?, ?, ?, ?, ?, ?)`, c.id, c.Origin, c.Chain, c.Seq, c.Hash[:], c.time)
		if err != nil {
			return err
		}
	}
	return nil
}

// Tips lists the last event of each chain, the chain that arrived first at the front.
func (tx *Tx) Tips() ([]Tip, error) {
	err := tx.loadChains()
	var tips []Tip
	for _, c := range tx.chains {
		if c.Seq > 0 {
			tips = append(tips, c.Tip)
		}
	}
	return tips, err
}

// Head stands for the record as this transaction sees it.
func (tx *Tx) Head() (Head, error) {
	tips, err := tx.Tips()
	return headOf(tips), err
}

// HeadBefore is the head without the newest events of the given kinds. It lets
// a text that is recorded name a head which recording it does not change.
func (tx *Tx) HeadBefore(kinds ...Kind) (Head, error) {
	if tx.rehearsal { // the record will never have had its head
		return (&Tx{store: tx.store, conn: tx.conn}).HeadBefore(kinds...)
	}
	tips, err := tx.Tips()
	if err != nil {
		return Head{}, err
	}
	// Looking further back would cost more than a stable head is worth.
	const lookBack = 24
	err = tx.each(func(rows *sql.Rows) error {
		var chain int64
		var kind Kind
		if err := rows.Scan(&chain, &kind); err != nil {
			return err
		}
		i := slices.IndexFunc(tips, func(t Tip) bool { return t.ChainID == tx.chainOf(chain) })
		if i < 0 || !slices.Contains(kinds, kind) {
			return errStop
		}
		tips[i].Seq, tips[i].Hash = tips[i].Seq-1, Hash{}
		return nil
	}, `SELECT chain, kind FROM main.events ORDER BY pos DESC LIMIT 0+?`, lookBack)
	for i, tip := range tips {
		if err = stopped(err); err == nil && tip.Hash == (Hash{}) {
			tips[i].Hash, err = tx.HashAt(tip.Ref)
		}
	}
	return headOf(tips), stopped(err)
}

// HashAt gives the zero hash for an event that the record lacks.
func (tx *Tx) HashAt(ref Ref) (hash Hash, err error) {
	if err := tx.loadChains(); err != nil {
		return hash, err
	}
	var stored []byte
	err = tx.row(`SELECT hash FROM events WHERE chain = ? AND seq = ?`, tx.chain(ref.ChainID).id, ref.Seq).Scan(&stored)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return HashOf(stored), err
}

// now is later than every event here, whatever the clock says.
func (tx *Tx) now() Time {
	now := Time(time.Now().UnixMicro())
	for _, c := range tx.chains {
		now = max(now, c.time+1)
	}
	return now
}

// Now is the date that an event would get. After the clock was set back, it is ahead of the clock.
func (s *Store) Now() time.Time {
	now := time.Now()
	_ = s.Read(func(tx *Tx) error { // the read that follows meets the failure again
		err := tx.loadChains()
		now = tx.now().Wall()
		return err
	})
	return now
}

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
	tx.chains = []*chainRow{}
	return tx.each(func(rows *sql.Rows) error {
		var c chainRow
		var hash []byte
		err := rows.Scan(&c.id, &c.Origin, &c.Chain, &c.Seq, &hash, &c.time)
		copy(c.Hash[:], hash)
		tx.chains = append(tx.chains, &c)
		return err
	}, `SELECT id, origin, name, seq, hash, time FROM chains ORDER BY id`)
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

func (tx *Tx) tips() ([]Tip, error) {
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
	tips, err := tx.tips()
	return headOf(tips), err
}

// HeadBefore is the head without the newest events of the given kinds. It lets
// a text that is recorded name a head which recording it does not change.
func (tx *Tx) HeadBefore(kinds ...Kind) (Head, error) {
	tips, err := tx.tips()
	if err != nil {
		return Head{}, err
	}
	// Looking further back would cost more than a stable head is worth.
	const lookBack = 64
	err = tx.each(func(rows *sql.Rows) error {
		var chain, seq int64
		var kind Kind
		var prev []byte
		if err := rows.Scan(&chain, &seq, &kind, &prev); err != nil {
			return err
		}
		i := slices.IndexFunc(tips, func(t Tip) bool { return t.ChainID == tx.chainOf(chain) })
		if i < 0 || !slices.Contains(kinds, kind) {
			return errStop
		}
		tips[i].Seq = seq - 1
		copy(tips[i].Hash[:], prev)
		return nil
	}, `SELECT chain, seq, kind, (SELECT hash FROM events WHERE chain = e.chain AND seq = e.seq - 1)
		FROM events e ORDER BY pos DESC LIMIT ?`, lookBack)
	return headOf(tips), stopped(err)
}

// holds reports whether the record has the event that tip names.
func (tx *Tx) holds(tip Tip) (bool, error) {
	if err := tx.loadChains(); err != nil {
		return false, err
	}
	var hash []byte
	err := tx.row(`SELECT hash FROM events WHERE chain = ? AND seq = ?`, tx.chain(tip.ChainID).id, tip.Seq).Scan(&hash)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return slices.Equal(hash, tip.Hash[:]), err
}

// now is later than every event here, whatever the clock says.
func (tx *Tx) now() Time {
	now := Time(time.Now().UnixMicro())
	for _, c := range tx.chains {
		now = max(now, c.time+1)
	}
	return now
}

package record

import (
	"crypto/ed25519"
	"maps"
	"regexp"
	"slices"
)

// recast writes the remains of a record into an empty one.
type recast struct {
	*remains
	tx      *Tx
	heirs   map[string]string   // for each origin with a break, the one that carries its later events
	carried map[ChainID][]int64 // their old places, in the order of their new ones
	keys    []ed25519.PrivateKey
	ids     *regexp.Regexp
	erased  map[Ref]bool // and not named by a purge in the new record so far
	result  Salvaged
}

func newRecast(r *remains, tx *Tx) *recast {
	return &recast{
		remains: r, tx: tx, heirs: map[string]string{}, carried: map[ChainID][]int64{}, erased: map[Ref]bool{},
		ids: regexp.MustCompile(`"[0-9a-f]{16}-[ps][0-9]+"`), result: Salvaged{Lost: []Loss{}},
	}
}

func (c *recast) newOrigin() string {
	public, key, _ := ed25519.GenerateKey(nil) // crypto/rand never fails
	c.keys = append(c.keys, key)
	return originOf(public)
}

func (c *recast) run(mend Mend) error {
	// The old origin's lost events may exist elsewhere, so it must write no more.
	c.tx.writer = c.newOrigin()
	if err := c.tx.loadChains(); err != nil {
		return err
	}
	for _, row := range c.decide(c.tx.store.CanSign) {
		if err := c.add(row); err != nil {
			return err
		}
	}
	first := ""
	for _, id := range slices.Sorted(maps.Keys(c.chains)) {
		chain := c.chains[id]
		if id == 1 {
			first = chain.Origin
		}
		c.result.Lost = append(c.result.Lost, c.losses(chain, func(row *relic) bool { return row.fate != dropped && c.whole(row) })...)
	}
	if err := c.tx.RebuildViews(); err != nil {
		return err
	}
	if err := c.tx.nameErased(slices.Collect(maps.Keys(c.erased))); err != nil {
		return err
	}
	body := salvage{c.result.Lost, c.heirs, c.result.Unchecked}
	if _, err := c.tx.Append(Draft{Kind: KindSalvage, Author: User, Subject: RecordSubject, Body: body}); err != nil {
		return err
	}
	if err := mend(c.tx, first); err != nil {
		return err
	}
	return c.tx.saveTips()
}

func (c *recast) add(row *relic) error {
	s := c.event(row)
	if s.Kind != KindPurge && c.purged[s.Ref] {
		s.Salt, s.Body = nil, nil
	}
	switch {
	case row.fate == inPlace:
		c.result.Kept++
	case c.whole(row):
		c.result.Carried++
	}
	if row.header == headerUnchecked {
		c.result.Unchecked = append(c.result.Unchecked, s.ID())
	}
	if row.fate == carried {
		s = c.carry(s)
	}
	if s.Body == nil {
		c.erased[s.Ref] = true
	}
	refs, err := s.Erases()
	if err != nil {
		return err
	}
	for _, ref := range refs {
		delete(c.erased, ref)
	}
	return c.tx.insert(s)
}

// carry seals an event again at the end of its heir's chain. It keeps its time, and so its place in every view.
// One whose body is gone goes along without, so that an older value does not revive.
func (c *recast) carry(s Sealed) Sealed {
	if c.heirs[s.Origin] == "" {
		c.heirs[s.Origin] = c.newOrigin()
	}
	c.carried[s.ChainID] = append(c.carried[s.ChainID], s.Seq)
	heir := c.tx.chain(ChainID{c.heirs[s.Origin], s.Chain})
	s.Ref, s.Prev = Ref{heir.ChainID, heir.Seq + 1}, heir.Hash
	if s.Body != nil && s.Kind != KindPurge { // a purge goes on naming the originals, in case a backup brings them
		s.Body = c.ids.ReplaceAllFunc(s.Body, c.renamed)
		s.Digest = s.bodyDigest()
	}
	s.Hash = s.headerHash()
	return s
}

// renamed gives the new id for a JSON string that is the id of a carried event.
func (c *recast) renamed(literal []byte) []byte {
	ref, _ := ParseID(string(literal[1 : len(literal)-1]))
	i, found := slices.BinarySearch(c.carried[ref.ChainID], ref.Seq)
	if !found {
		return literal
	}
	return []byte(`"` + Ref{ChainID{c.heirs[ref.Origin], ref.Chain}, int64(i + 1)}.ID() + `"`)
}

package record

import (
	"cmp"
	"maps"
	"slices"
)

// remains is what the pages of a damaged database still hold of each chain.
type remains struct {
	*pages
	chains  map[int64]*remnant // by chains.id
	origins map[string]bool    // that a chain may have had
	pinned  map[string]bool
	purged  map[Ref]bool
}

// remnant is the rows of one chain.
type remnant struct {
	ChainID       // empty if its name is lost
	end     int64 // the last event that it is known to have had
	rows    map[int64]*relic
}

// relic is one event's row.
type relic struct {
	cell
	chain    *remnant
	pos, seq int64
	time     Time
	body     bodyState
	header   headerState
	fate     fate
}

// bodyState ranks the copies of a row. An erased one wins, so that no purged text comes back from an old page.
type bodyState uint8

const (
	bodyBroken bodyState = iota
	bodySound
	bodyErased
)

type headerState uint8

const (
	headerBroken    headerState = iota
	headerUnchecked             // its hash covers that of an event which is gone
	headerSound
)

type fate uint8

const (
	dropped fate = iota
	inPlace      // its chain is whole up to it
	carried      // it lies past a break, and is written again on a new chain
)

const (
	eventColumns = 11
	chainColumns = 6
)

// sealedOf reads a row of the table events. It leaves the chain's name and Prev empty.
func sealedOf(row tableRow) (s Sealed, state bodyState) {
	s.Seq, s.Time = valueAt[int64](row, 2), Time(valueAt[int64](row, 3))
	s.Kind, s.Author, s.Subject = Kind(valueAt[string](row, 4)), Author(valueAt[string](row, 5)), valueAt[string](row, 6)
	s.Digest, s.Hash = HashOf(valueAt[[]byte](row, 7)), HashOf(valueAt[[]byte](row, 8))
	if row.values[9] == nil && row.values[10] == nil {
		return s, bodyErased
	}
	if s.Salt, s.Body = valueAt[[]byte](row, 9), []byte(valueAt[string](row, 10)); len(s.Salt) == saltSize && s.Digest == s.bodyDigest() {
		return s, bodySound
	}
	s.Salt, s.Body = nil, nil
	return s, bodyBroken
}

func (r *remains) event(row *relic) Sealed {
	s, _ := sealedOf(r.row(row.cell))
	s.ChainID = row.chain.ChainID
	return s
}

// gather reads every row, names the chains and checks each header. It knows of origins, and of what was witnessed.
func gather(p *pages, origins []string, witnessed []Tip) *remains {
	r := &remains{p, map[int64]*remnant{}, map[string]bool{}, map[string]bool{}, map[Ref]bool{}}
	for _, origin := range origins {
		r.origins[origin] = true
	}
	for _, tip := range witnessed {
		r.origins[tip.Origin] = true
	}
	p.each(r.add)
	for _, c := range r.chains {
		r.name(c)
		r.check(c)
	}
	for i, tip := range witnessed {
		c := r.find(tip.ChainID)
		if c == nil {
			c = r.chain(int64(-1 - i))
			c.ChainID = tip.ChainID
		}
		c.end = max(c.end, tip.Seq)
	}
	return r
}

func (r *remains) chain(id int64) *remnant {
	if r.chains[id] == nil {
		r.chains[id] = &remnant{rows: map[int64]*relic{}}
	}
	return r.chains[id]
}

func (r *remains) find(id ChainID) *remnant {
	for _, c := range r.chains {
		if c.ChainID == id {
			return c
		}
	}
	return nil
}

func (r *remains) add(at cell, row tableRow) {
	switch id := (ChainID{valueAt[string](row, 1), Chain(valueAt[string](row, 2))}); {
	case len(row.values) == chainColumns && row.values[0] == nil && (id.Chain == Private || id.Chain == Shared):
		c := r.chain(row.id)
		c.ChainID, c.end, r.origins[id.Origin] = cmp.Or(c.ChainID, id), max(c.end, valueAt[int64](row, 3)), true
	case len(row.values) == eventColumns && row.values[0] == nil && valueAt[int64](row, 2) > 0:
		s, state := sealedOf(row)
		c := r.chain(valueAt[int64](row, 1))
		if other := c.rows[s.Seq]; other == nil || state > other.body {
			c.rows[s.Seq] = &relic{cell: at, chain: c, pos: row.id, seq: s.Seq, time: s.Time, body: state}
		}
		if s.Kind == KindPin {
			r.origins[s.Subject] = true
		}
	}
}

func (c *remnant) sorted() []*relic {
	return slices.SortedFunc(maps.Values(c.rows), func(a, b *relic) int { return cmp.Compare(a.seq, b.seq) })
}

// name finds the name under which a chain's hashes hold, since its row in the table chains may be gone or wrong.
func (r *remains) name(c *remnant) {
	names := []ChainID{c.ChainID}
	for origin := range r.origins {
		names = append(names, ChainID{origin, Private}, ChainID{origin, Shared})
	}
	for _, row := range c.sorted() {
		s := r.event(row)
		if before := c.rows[row.seq-1]; before != nil {
			s.Prev = r.event(before).Hash
		}
		for _, s.ChainID = range names {
			if s.Hash == s.headerHash() {
				c.ChainID = s.ChainID
				return
			}
		}
	}
}

func (r *remains) check(c *remnant) {
	var last Sealed
	var lastTime Time
	for _, row := range c.sorted() {
		s := r.event(row)
		follows := row.seq == last.Seq+1
		if s.Prev = last.Hash; follows && last.Seq > 0 && s.Hash != s.headerHash() {
			s.Prev = last.headerHash() // the damage may be in the hash of the row before
		}
		switch {
		case !s.wellFormed() || s.Time <= lastTime || s.Time > endOfTime-clockRoom:
		case follows && s.Hash == s.headerHash():
			row.header, lastTime, c.end = headerSound, s.Time, max(c.end, row.seq)
		case !follows && row.body == bodySound && row.seq <= max(c.end, row.pos):
			row.header, c.end = headerUnchecked, max(c.end, row.seq)
		}
		if last = s; row.header == headerBroken {
			continue
		}
		refs, _ := s.Erases() // one that does not decode names nothing
		for _, ref := range refs {
			r.purged[ref] = true
		}
		if s.Kind == KindPin && c.Chain == Private {
			r.pinned[s.Subject] = true
		}
		if s.Kind == KindPurge && row.body != bodySound {
			row.header = headerBroken // it is nothing without its body
		}
	}
}

// whole reports whether a row holds all that its event is meant to.
func (r *remains) whole(row *relic) bool {
	return row.header != headerBroken && (row.body == bodySound || r.purged[Ref{row.chain.ChainID, row.seq}])
}

// decide gives each row its fate, and returns those that are used, in an order in which they can be written.
// A teammate's events are not the user's to write again; the next sync brings them back.
func (r *remains) decide(canSign func(origin string) bool) (used []*relic) {
	pinsLost := false
	for _, c := range r.chains {
		pinsLost = pinsLost || c.Chain != Shared && len(r.losses(c, r.whole)) > 0
	}
	for _, id := range slices.Sorted(maps.Keys(r.chains)) {
		c := r.chains[id]
		own := canSign(c.Origin) || r.find(ChainID{c.Origin, Private}) != nil
		if !own && !r.pinned[c.Origin] && pinsLost { // without its pin it would pass for the user's
			continue
		}
		var unbroken, pos int64
		var last Time
		rows := c.sorted()
		for i, row := range rows {
			// An unchecked time must not cost the checked events after it.
			ahead := row.header == headerUnchecked && i+1 < len(rows) && rows[i+1].header == headerSound && rows[i+1].time <= row.time
			switch {
			case row.seq == unbroken+1 && r.whole(row):
				row.fate, unbroken = inPlace, row.seq
			case own && row.header != headerBroken && row.time > last && !ahead:
				row.fate = carried
			default:
				continue
			}
			pos, last = max(pos, row.pos), row.time
			row.pos, used = pos, append(used, row)
		}
	}
	slices.SortStableFunc(used, func(a, b *relic) int { return cmp.Compare(a.pos, b.pos) })
	return used
}

// losses lists the stretches of a chain that have no row for which saved holds.
func (r *remains) losses(c *remnant, saved func(*relic) bool) (lost []Loss) {
	if c.Origin == "" {
		return []Loss{{Events: int64(len(c.rows))}}
	}
	last := &relic{}
	for _, row := range append(slices.DeleteFunc(c.sorted(), func(row *relic) bool { return !saved(row) }), &relic{seq: c.end + 1}) {
		if row.seq > last.seq+1 {
			lost = append(lost, Loss{
				Ref{c.ChainID, last.seq + 1}.ID(), Ref{c.ChainID, row.seq - 1}.ID(), row.seq - last.seq - 1, spelled(last.time), spelled(row.time),
			})
		}
		last = row
	}
	return lost
}

func spelled(t Time) string {
	if t == 0 {
		return ""
	}
	return t.RFC3339()
}

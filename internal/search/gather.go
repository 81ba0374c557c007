package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// The bounds of a first look. A search widens them only if it has too few results.
const (
	postingLimit = 500 // pieces read for each word, the newest first
	seedLimit    = 50  // pieces that are ranked, with their neighbours
)

// shelf is the indexes that together cover the record, the one with the latest pieces first.
type shelf []*index

// matching lists the newest pieces in scope that meet an FTS5 expression.
func (s shelf) matching(expression string, limit int) ([]int64, error) {
	return s.inOrder("DESC", expression, limit)
}

// allMatching is for an expression that is known to have few matches. Lists are read faster forwards.
func (s shelf) allMatching(expression string) ([]int64, error) {
	return s.inOrder("ASC", expression, math.MaxInt32)
}

func (s shelf) inOrder(order, expression string, limit int) (ids []int64, err error) {
	for _, x := range s {
		from := `words WHERE`
		if x.scope != "" {
			from = `words CROSS JOIN pieces ON id = words.rowid WHERE ` + x.bounds + ` AND ` + x.scope + ` AND`
		}
		found, err := x.numbers(`SELECT group_concat(id) FROM
			(SELECT words.rowid AS id FROM `+from+` words MATCH ? ORDER BY words.rowid `+order+` LIMIT 0+?)`, expression, limit-len(ids))
		if err != nil {
			return nil, err
		}
		ids = append(ids, found...)
	}
	return ids, nil
}

// word is one word of a query, and where it occurs.
type word struct {
	term   string
	bit    uint32
	weight float64
	ids    []int64
	common bool // it occurs in more pieces than were read
}

// candidate is a piece that may become a result.
type candidate struct {
	traits
	id     int64
	words  uint32  // the bits of those that it has
	within uint32  // and of those that it has only inside others
	match  float64 // their weight
	own    float64 // the same, for its length
	score  float64
}

// pool is the candidates for one query.
type pool struct {
	words    []word
	speakers []int64 // those whom the query names
	found    map[int64]*candidate
	partial  bool // a wider look would find more
}

func (s shelf) gather(q query, width int) (*pool, error) {
	p := &pool{found: make(map[int64]*candidate, min(len(q.words), 4)*postingLimit)}
	limit, total := postingLimit*width, float64(s[0].Pieces)
	for i, term := range q.words {
		ids, err := s.matching(expression(term), limit)
		if err != nil {
			return nil, err
		}
		w, count := word{term: term, bit: 1 << i, ids: ids, common: len(ids) == limit}, float64(len(ids))
		if w.common { // as dense in the rest as in what was read
			count, p.partial = count*total/(total-float64(slices.Min(ids))+1), true
		}
		w.weight = prose.Rarity(count, total)
		if speaker := slices.Index(s[0].Speakers, term); speaker >= 0 {
			p.speakers, w.weight = append(p.speakers, int64(speaker+1)), w.weight*nameWeight
		}
		if len(ids) > 0 {
			p.words = append(p.words, w)
			p.credit(w, ids)
		}
	}
	if err := s.addCommon(p, seedLimit*width); err != nil {
		return nil, err
	}
	if err := s.addPhrases(p); err != nil {
		return nil, err
	}
	if err := s.addInside(p, q, width); err != nil {
		return nil, err
	}
	if !p.partial { // the time that common words would have taken
		width *= 3
	}
	return p, s.keepBest(p, seedLimit*width, q.prose)
}

func (p *pool) credit(w word, ids []int64) {
	fresh := make([]candidate, len(ids))
	for i, id := range ids {
		c := p.found[id]
		if c == nil {
			c = &fresh[i]
			c.id, p.found[id] = id, c
		}
		if c.words&w.bit == 0 {
			c.words, c.match = c.words|w.bit, c.match+w.weight
		}
	}
}

// addCommon looks beyond the newest pieces, for those that have every word, or the rarest with one that is common.
func (s shelf) addCommon(p *pool, limit int) error {
	if !p.partial || len(p.words) < 2 {
		return nil
	}
	// Each look walks a long list, and the commonest words hardly change the order.
	rarest := slices.SortedFunc(slices.Values(p.words), func(a, b word) int { return cmp.Compare(b.weight, a.weight) })
	look := func(group ...word) (ids []int64, err error) {
		all := strings.Join(prose.Names(group, func(w word) string { return expression(w.term) }), " AND ")
		if group[0].common {
			ids, err = s.matching(all, limit)
		} else {
			ids, err = s.allMatching(all)
		}
		for _, w := range group {
			p.credit(w, ids)
		}
		return ids, err
	}
	if next := slices.IndexFunc(rarest, func(w word) bool { return w.common }); next > 0 && len(rarest) > 2 {
		ids, err := look(rarest[0], rarest[next])
		// A piece with every word is among these, and is known by now to have each rare one.
		hopeful := func(id int64) bool {
			return !slices.ContainsFunc(rarest, func(w word) bool { return !w.common && p.found[id].words&w.bit == 0 })
		}
		if err != nil || !slices.ContainsFunc(ids, hopeful) {
			return err
		}
	}
	_, err := look(rarest...)
	return err
}

// addPhrases favours the pieces in which two words that follow each other in the query stand close.
func (s shelf) addPhrases(p *pool) error {
	for i := 1; i < len(p.words); i++ {
		a, b := p.words[i-1], p.words[i]
		if a.common || b.common || !slices.ContainsFunc(a.ids, func(id int64) bool { return p.found[id].words&b.bit != 0 }) {
			continue
		}
		ids, err := s.allMatching(`NEAR("` + a.term + `" "` + b.term + `", 2)`)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if c := p.found[id]; c != nil {
				c.match += phraseWeight * min(a.weight, b.weight)
			}
		}
	}
	return nil
}

// containerLimit is how many longer words are tried for a query, in a first look.
const containerLimit = 16

// addInside adds the pieces that have a word only inside another, unless there are enough that have it whole.
func (s shelf) addInside(p *pool, q query, width int) error {
	for i, term := range q.words {
		bit, whole := uint32(1)<<i, 0
		if known := slices.IndexFunc(p.words, func(w word) bool { return w.bit == bit }); known >= 0 {
			whole = len(p.words[known].ids)
		}
		if q.inside[i] == "" {
			continue
		} else if whole >= UsualLimit*width {
			p.partial = p.partial || len(q.words) == 1
			continue
		}
		limit := width * max(containerLimit/len(q.words), 2)
		containers, err := s.containers(term, q.inside[i], limit)
		if err != nil {
			return err
		}
		p.partial = p.partial || len(containers) == limit && len(q.words) == 1
		for _, longer := range containers {
			ids, err := s.matching(`"`+longer.term+`"`, seedLimit*width)
			if err != nil {
				return err
			}
			// The rarity is the typed word's, so that an odd container does not outweigh one that fits.
			weight := insideWeight * longer.fit * prose.Rarity(float64(whole+1), float64(s[0].Pieces))
			for _, id := range ids {
				c := cmp.Or(p.found[id], &candidate{id: id})
				if p.found[id] = c; (c.words|c.within)&bit == 0 {
					c.within, c.match = c.within|bit, c.match+weight
				}
			}
			p.partial = p.partial || len(ids) == seedLimit*width
		}
	}
	return nil
}

// keepBest cuts the pool down to the best matches and the turns around them, and reads their traits.
func (s shelf) keepBest(p *pool, limit int, neighbours bool) error {
	matched := p.found
	p.partial = p.partial || len(matched) > limit
	var ids []int64
	for _, c := range best(matched, limit) {
		ids = append(ids, c.id)
		if neighbours {
			ids = append(ids, c.id-2, c.id-1, c.id+1, c.id+2)
		}
	}
	slices.Sort(ids)
	read, err := s.pieces(`id IN (SELECT value FROM json_each(?))`, asJSON(slices.Compact(ids)))
	p.found = make(map[int64]*candidate, len(read))
	for _, c := range read {
		p.found[c.id] = cmp.Or(matched[c.id], c)
		p.found[c.id].traits = c.traits
	}
	return err
}

// best gives those that match most, and of equals the newest. It sorts a few at a time, and passes over the rest.
func best(all map[int64]*candidate, limit int) (kept []*candidate) {
	order := func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.match, a.match), cmp.Compare(b.id, a.id)) }
	var worst *candidate
	for _, c := range all {
		if worst != nil && order(c, worst) > 0 {
			continue
		}
		if kept = append(kept, c); len(kept) == 2*limit {
			slices.SortFunc(kept, order)
			kept, worst = kept[:limit], kept[limit-1]
		}
	}
	slices.SortFunc(kept, order)
	return kept[:min(len(kept), limit)]
}

// pieces reads the traits of those in scope that meet a condition, after which an order and a limit may follow.
func (s shelf) pieces(condition string, args ...any) (found []*candidate, err error) {
	for _, x := range s {
		numbers, err := x.numbers(`SELECT group_concat(concat_ws(',', id, thread, second, marks, wording, rest)) FROM
			(SELECT * FROM pieces WHERE `+cmp.Or(x.scope, "1")+` AND `+condition+`)`, args...)
		width := 1 + len(new(traits).fields())
		if err == nil && len(numbers)%width != 0 {
			err = x.failure(errStale)
		}
		if err != nil {
			return nil, err
		}
		all := make([]candidate, len(numbers)/width)
		for i := range all {
			all[i].id = numbers[i*width]
			for j, field := range all[i].fields() {
				*field = numbers[i*width+1+j]
			}
			found = append(found, &all[i])
		}
	}
	return found, nil
}

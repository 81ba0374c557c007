package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store/record"
)

// askedLimit is how many of a prompt's terms count.
const askedLimit = 48

// Piece is a fact, or one passage of a page, that bears on a question.
type Piece struct {
	*Item
	Part  string // the fact's text, or the passage
	Line  int    // of a passage
	Score float64

	Disputed string // what it disagrees with, once it is marked
}

// question weighs the terms that were asked, by how few items have them.
type question struct {
	terms  []string // each between spaces
	weight []float64
	enough []float64 // toward being relevant at all; 1 is enough
}

func ask(asked string, names []string) question {
	var q question
	found := prose.ContentTerms(asked)
	for _, term := range found[:min(len(found), askedLimit)] {
		padded, having := " "+term+" ", 0
		for _, name := range names {
			if strings.Contains(name, padded) {
				having++
			}
		}
		if having == 0 {
			continue
		}
		// One telling word shows a connection. It takes two that many items have, and three everyday ones.
		weight, enough := prose.Rarity(float64(having), float64(len(names))), 1.0
		if prose.Everyday(term) {
			weight, enough = weight/3, 0.35
		} else if having > max(10, len(names)/3) && len(found) > 3 {
			enough = 0.5
		}
		q.terms, q.weight, q.enough = append(q.terms, padded), append(q.weight, weight), append(q.enough, enough)
	}
	return q
}

// score is zero for terms that are not relevant.
func (q question) score(have string, needed float64) float64 {
	var score, evidence float64
	for i, term := range q.terms {
		if strings.Contains(have, term) {
			score, evidence = score+q.weight[i], evidence+q.enough[i]
		}
	}
	if evidence < needed {
		return 0
	}
	return score
}

// pieces gives the parts of an item that are relevant, best first. A passage
// has many words, so one in common counts only in its title or heading.
func (q question) pieces(it *Item) (pieces []Piece) {
	named := spaced(prose.ContentTerms(it.Title + "\n" + it.Key))
	if it.Form != Page {
		if score := q.score(named+spaced(prose.ContentTerms(it.Text)), 1); score > 0 {
			return []Piece{{Item: it, Part: it.Text, Score: score}}
		}
		return nil
	}
	for p := range markdown.Passages(it.Text, true) {
		headed, body := named+spaced(prose.ContentTerms(p.Heading)), spaced(prose.ContentTerms(p.Text))
		needed := 1.0
		if len(p.Text) > 400 && q.score(headed, 1) == 0 && len(q.terms) > 1 {
			needed = 1.3
		}
		if score := q.score(headed+body, needed); score > 0 {
			// Below a fact with the same words, and above a passage that has them only from its title.
			pieces = append(pieces, Piece{Item: it, Part: strings.TrimSpace(p.Text), Line: p.Line, Score: 0.8*score + 0.1*q.score(body, 0)})
		}
	}
	return best(pieces)
}

func best(pieces []Piece) []Piece {
	slices.SortStableFunc(pieces, func(a, b Piece) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Form, b.Form), cmp.Compare(a.ID, b.ID))
	})
	return pieces
}

// Match returns every piece of these items that bears on a task, best first, whatever its status.
func Match(items []*Item, task string) (pieces []Piece) {
	names := make([]string, len(items))
	for i, it := range items {
		names[i] = spaced(prose.ContentTerms(it.Title + "\n" + it.Key + "\n" + it.Text))
	}
	q := ask(task, names)
	for i, it := range items {
		if q.score(names[i], 1) > 0 {
			pieces = append(pieces, q.pieces(it)...)
		}
	}
	return best(pieces)
}

// Related returns the best piece of up to limit current items that bear on a
// prompt and were not shown since they last changed. It reads only those items, since it runs on every prompt.
func (sh Shelf) Related(tx *record.Tx, prompt string, limit int, shown map[string]record.Time) (pieces []Piece, err error) {
	if len(sh) == 0 {
		return nil, nil
	}
	names := make([]string, len(sh))
	for i, place := range sh {
		names[i] = place.Name
	}
	q := ask(prompt, names)
	scores := map[string]float64{}
	for _, place := range sh {
		if score := q.score(place.Name, 1); score > 0 {
			scores[place.Subject] = score
		}
	}
	if len(scores) > 0 && len(sh) > HotLimit {
		_, cold, err := ByUse(tx)
		if err != nil {
			return nil, err
		}
		for _, place := range cold {
			delete(scores, place.Subject)
		}
	}
	ids := slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
		// Those that were shown come last: only a new revision makes one of them news.
		return cmp.Or(cmp.Compare(min(shown[a], 1), min(shown[b], 1)), cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	for _, id := range ids[:min(len(ids), 3*limit)] {
		it, err := View.Get(tx, id)
		if err != nil {
			return nil, err
		}
		if it == nil || !it.Current() || shown[id] > it.Time {
			continue
		}
		if found := q.pieces(it); len(found) > 0 {
			if pieces = append(pieces, found[0]); len(pieces) == limit {
				break
			}
		}
	}
	return best(pieces), nil
}

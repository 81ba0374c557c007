package search

import (
	"cmp"
	"slices"
)

// The weights are few and round, so that they do not fit one set of conversations. bench/recall scores them.
const (
	nameWeight      = 0.1 // a speaker's name within a text is mostly a greeting
	insideWeight    = 0.5 // of a word that is only part of another, at most
	phraseWeight    = 0.5
	lengthWeight    = 0.3 // BM25's b
	askedDateWeight = 3   // a date in the query counts like a word that one piece in twenty has

	replyShare  = 0.6 // of the score of the question before
	nextShare   = 0.4 // the next turn often names what this one told of
	nearShare   = 0.2 // any other within two turns
	threadShare = 0.3 // of the query's words that occur anywhere in the session or document
	bestShare   = 0.2 // of the best match there

	askedDateBoost = 3
	speakerBoost   = 1
	rungBoost      = 0.5 // for each rung above the first

	// A turn tells more if it is long, answers a question or says when something happened, and less if it asks.
	longBoost     = 0.1
	answerBoost   = 0.1
	saysWhenBoost = 0.2
	asksPenalty   = 0.15
)

// rank orders the pool, best first, and of equals the newest. average is the usual length of a piece.
func (p *pool) rank(q query, average float64) []*candidate {
	threads, best := map[int64]uint32{}, map[int64]float64{}
	for _, c := range p.found {
		c.own = c.match / (1 - lengthWeight + lengthWeight*float64(c.length)/average)
		threads[c.thread] |= c.words
		best[c.thread] = max(best[c.thread], c.own)
	}
	ranked := make([]*candidate, 0, len(p.found))
	for _, c := range p.found {
		match, fit := c.own+p.around(c), q.date.fit(c.second/secondsADay)
		if match == 0 && (fit == 0 || c.marks&markTurn == 0) {
			continue
		}
		if match += askedDateWeight * fit; c.words != 0 || c.within == 0 { // "platform" gains nothing from a talk of ORMs
			match += threadShare*p.weight(threads[c.thread]) + bestShare*best[c.thread]
		}
		c.score = match * c.promise(average) * (1 + askedDateBoost*fit)
		if slices.Contains(p.speakers, c.speaker) {
			c.score *= 1 + speakerBoost
		}
		if before := p.beside(c, -1); before != nil && before.marks&markAsks != 0 {
			c.score *= 1 + answerBoost
		}
		ranked = append(ranked, c)
	}
	whole := func(c *candidate) bool { return q.prose || c.words != 0 }
	slices.SortFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(trueFirst(whole(a), whole(b)), cmp.Compare(b.score, a.score), cmp.Compare(b.id, a.id))
	})
	return ranked
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// promise is how likely a piece is to answer anything, whatever the query.
func (t *traits) promise(average float64) float64 {
	switch {
	case t.marks&markKept != 0:
		return 1 + 2*rungBoost
	case t.marks&markHeld != 0:
		return 1 + rungBoost
	case t.marks&markTurn == 0:
		return 1
	}
	promise := 1 + longBoost*(min(float64(t.length)/average, 2)-1)
	if t.marks&markDated != 0 {
		promise *= 1 + saysWhenBoost
	}
	if t.marks&markAsks != 0 {
		promise *= 1 - asksPenalty
	}
	return promise
}

// around is what a turn gains from the turns beside it, since an answer seldom repeats the words of its question.
func (p *pool) around(c *candidate) (gain float64) {
	for _, step := range [...]int64{-2, -1, 1, 2} {
		switch other := p.beside(c, step); {
		case other == nil:
		case step == -1 && other.marks&markAsks != 0:
			gain += replyShare * other.own
		case step == 1:
			gain += nextShare * other.own
		default:
			gain += nearShare * other.own
		}
	}
	return gain
}

// beside gives the turn some steps from a turn, if it is in the pool and of the same session.
func (p *pool) beside(c *candidate, step int64) *candidate {
	other := p.found[c.id+step]
	if other == nil || other.thread != c.thread || c.marks&other.marks&markTurn == 0 {
		return nil
	}
	return other
}

func (p *pool) weight(words uint32) (sum float64) {
	for _, w := range p.words {
		if words&w.bit != 0 {
			sum += w.weight
		}
	}
	return sum
}

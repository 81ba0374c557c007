package capture

// A verdict is what a clause does.
type verdict struct {
	mood   mood
	held   Type // "" unless it is a statement to hold
	weight int
}

type mood int

const (
	telling mood = iota
	requesting
	asking
	leading // has no body
)

// Weights of what is not held. Declaratives rank by their evidence, from weightRemark up.
const (
	weightChat     = 5
	weightQuestion = 10
	weightRequest  = 20
	weightRemark   = 45
	weightOverlap  = 40
	weightLong     = 70
)

// judge gives each clause its verdict. A clause inherits the cues that reach
// past a comma: a lead-in, a condition, a doubt, a question, a quotation.
// Trouble nearby makes a plain remark more likely part of a bug report.
func (s *sentence) judge(inherited, nearby cue) {
	all := nearby
	firstAsking := len(s.clauses)
	for i := range s.clauses {
		c := &s.clauses[i]
		all |= c.cues
		if c.has(asks|polite) || s.question && i == len(s.clauses)-1 {
			firstAsking = min(firstAsking, i)
		}
	}
	for i := range s.clauses {
		c := &s.clauses[i]
		if i >= firstAsking && s.question && !c.has(polite|forbids|lasting|corrects) && inherited&polite == 0 {
			c.cues |= asks
		}
		c.cues |= inherited
		if i > 0 && c.isContrastTail() && s.clauses[i-1].mood == telling {
			s.clauses[i-1].cues |= contrasts
			s.clauses[i-1].judge(all)
		}
		// "That isn't X, it's Y" puts something right, unless it tells of a fault.
		if i > 0 && s.clauses[i-1].has(negates) && s.clauses[i-1].held == "" && s.clauses[i-1].mood == telling &&
			all&(trouble|past|chat|hedges|speaker|idiom) == 0 && !c.has(asks|orders|polite) && len(c.body) > 1 {
			c.cues |= corrects
		}
		c.judge(all)
		inherited = c.handsOn()
	}
}

// isContrastTail finds the "not Y" of "X, not Y".
func (c *clause) isContrastTail() bool {
	return len(c.body) > 1 && !c.has(idiom|hedges|chat|filler) && listed("not nicht pas не", c.word(0))
}

func (c *clause) handsOn() (cues cue) {
	switch {
	case c.has(reports) && c.held == "" && c.labels, c.has(artefact) && c.held == "" && c.labels && !c.has(ruleList|notes):
		return quoted
	case len(c.body) == 0:
		cues = c.cues & (notes | objects | lasting | taskBound | condition)
		if c.has(denies) {
			cues |= objects
		}
	case c.has(condition) && c.mood == telling && !c.has(copula|trouble) || c.has(habitual) && c.has(condition):
		cues = c.cues & (habitual | lasting | hedges)
	case len(c.body) <= 4 && c.held == "" && c.mood == telling:
		cues = c.cues & (lasting | taskBound | hedges)
	}
	if c.labels && c.held == "" && c.has(orders) && !c.has(ruleList|factList) {
		return quoted // what follows "add a check:" describes the check
	}
	if c.labels && c.held == "" && c.mood != asking {
		if c.has(ruleList) {
			cues |= obliges
		}
		if c.has(factList) {
			cues |= notes
		}
	}
	return cues | c.cues&quoted
}

// judge decides by mood first. around has the cues of the whole sentence.
func (c *clause) judge(around cue) {
	c.verdict = verdict{}
	switch {
	case len(c.body) == 0:
		c.mood, c.weight = leading, weightChat
	case c.has(quoted) && !c.has(forbids|lasting) || c.has(quoted) && around&reports != 0:
		c.weight = weightRequest + 10
	case c.has(asks) && !c.has(polite):
		c.mood, c.weight = asking, weightQuestion
		if c.has(ours | lasting | custom | obliges) {
			c.weight = weightRequest + 10
		}
	case c.has(forbids | orders | directs | polite):
		c.mood, c.held, c.weight = requesting, c.requestType(), weightRequest
		if c.has(directs | generic | habitual | limits | contrasts | taskBound | objects | condition | obliges | advises | ours) {
			c.weight = weightRemark + 5
		}
	default:
		evidence := c.evidence(around)
		c.held, c.weight = c.remarkType(evidence), max(weightRequest, min(weightRemark+6*evidence, 90))
		if c.has(chat|idiom) && evidence < 0 {
			c.weight = weightQuestion
		}
	}
	if c.held == Constraint && c.has(taskBound) && !c.has(lasting) {
		c.held = Scope
	}
}

// requestType tells a rule from a request that is done once.
func (c *clause) requestType() Type {
	switch {
	case c.has(hedges) && !c.has(forbids|lasting|habitual):
		return ""
	case c.has(corrects):
		return Correction
	case c.has(scopes) && !c.has(lasting|habitual):
		return Scope
	case c.has(decides):
		return Premise
	case c.has(forbids | lasting):
		return Constraint
	case c.has(objects) && c.has(contrasts|directs):
		return Correction
	case c.has(directs) && !c.has(deictic), c.has(habitual) && !c.has(trouble) && (!c.has(embedsQuestion) || len(c.body) <= 4):
		return Constraint
	case c.has(obliges) && !c.has(embedsQuestion|reports|polite):
		return Constraint
	case c.has(limits) && c.has(taskBound):
		return Scope
	}
	return ""
}

// remarkType tells what is worth holding from reports, guesses and talk.
func (c *clause) remarkType(evidence int) Type {
	const enough = 3
	fault := c.has(trouble) && !c.has(lasting)
	switch {
	case c.has(corrects) && !c.has(hedges):
		return Correction
	case len(c.body) < 2, c.has(hedges), c.has(reports) && !c.has(decides|scopes) && (!c.has(obliges) || c.word(0) == "a" || c.has(advises)):
		return ""
	case c.has(decides):
		return Premise
	case c.has(scopes):
		return Scope
	case c.has(lasting) && len(c.body) > 2, c.has(obliges) && !c.has(speaker), c.has(prefers):
		return Constraint
	case c.has(advises) && !c.has(speaker|past) && (c.has(generic|forever) || c.has(limits) && !c.has(deictic) || !fault && !c.has(deictic|definite|idiom)):
		return Constraint
	case c.has(advises) && !c.has(notes|objects|named):
		return "" // what one thing should do is a request
	case c.has(limits) && c.has(taskBound) && !fault && !c.has(past):
		return Scope
	case c.has(objects) && !fault && !c.has(chat|idiom|speaker) && (evidence > 0 || c.has(contrasts|copula) && len(c.body) > 3):
		return Correction
	case fault && !c.has(notes|custom), c.has(condition) && !c.has(custom|notes):
		return ""
	case c.has(contrasts) && !c.has(past|chat|speaker):
		if c.has(copula) {
			return Correction
		}
		return Constraint
	case evidence < enough:
		return ""
	case c.has(habitual|generic|limits) && !c.has(notes|named), c.has(custom) && !c.has(states|notes), c.has(limits) && !c.has(copula|states|notes):
		return Constraint
	}
	return Context
}

// evidence weighs the signs that a declarative tells how things stand, against
// the signs that it tells what just happened or how the speaker feels.
func (c *clause) evidence(around cue) (sum int) {
	for _, sign := range [...]struct {
		cues   cue
		points int
	}{
		{notes, 3}, {custom, 3}, {states, 2}, {copula | states, 1}, {named, 1}, {ours, 1}, {limits, 1},
		{generic | habitual, 1}, {plainSubject, 1}, {taskBound | advises | softens, 1},
		{deictic, -1}, {speaker, -2}, {past, -2}, {trouble, -3}, {chat | idiom, -3}, {hedges, -2},
	} {
		if c.has(sign.cues) {
			sum += sign.points
		}
	}
	if c.has(speaker) && c.has(states) { // "I'm on Windows" is no feeling
		sum += 2
	}
	if around&trouble != 0 && !c.has(trouble) {
		sum--
	}
	return sum
}

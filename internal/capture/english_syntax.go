package capture

import "strings"

const (
	englishAuxiliaries = "is are isnt arent was has have must should will can cant needs takes runs goes gets lives uses happens"
	englishDeterminers = "the a an this that these those my our your it me them all"
	// Verbs that, after a subject with no article, tell how things are done.
	englishHabits = `is are go goes get gets stay stays come comes live lives belong belongs use uses need needs take takes
		follow follows start starts end ends run runs happen happens cant cannot always never only`
)

func refineEnglish(c *clause) {
	if c.word(0) == "no" && !c.has(idiom) && listed("its it the we i thats that you they use dont not just", c.word(1)) {
		c.body, c.cues = c.body[1:], c.cues|objects
	}
	refineEnglishMood(c)
	if !c.has(orders | directs | forbids | asks) {
		refineEnglishPredicate(c)
		markPlainSubject(c)
		refineEnglishSubject(c)
	}
}

func refineEnglishMood(c *clause) {
	first, second := c.word(0), c.word(1)
	// Many verbs are nouns too: "build is red", "commit messages go in English".
	if c.has(orders|directs) && !c.has(polite) && !listed("i id we lets make always", first) && !listed(englishDeterminers, second) &&
		(listed(englishAuxiliaries+" fails failed", second) || listed(englishAuxiliaries+" go stay use", c.word(2)) &&
			!listed("what whatever why how where which if whether sure to and i we you", second)) {
		c.cues &^= orders | directs
	}
	for i := range c.body {
		if listed("before after when", c.word(i)) && strings.HasSuffix(c.word(i+1), "ing") && !strings.HasSuffix(c.word(i+1), "thing") && !c.has(trouble) && c.has(orders|polite) {
			c.cues |= habitual
		}
	}
	switch {
	case first == "didnt" && !c.has(polite):
		c.cues &^= forbids
	case c.has(filler) && listed(englishAuxiliaries, first) && !listed(englishDeterminers+" there you we i", second):
		c.cues &^= asks // "and has to review it" shares the subject before it
	case c.has(orders) && listed("going working digging looking a", second),
		first == "use" && c.contains("to") && (second == "the" || c.has(embedsQuestion)) && !c.has(contrasts|habitual):
		c.cues = c.cues&^directs | orders
	case first == "no" && len(c.body) > 1 && !c.has(idiom|hedges|trouble|past|chat) && !listed("one matter change difference output response", second),
		first == "not" && c.has(polite):
		c.cues |= forbids
	case (first == "stop" || first == "quit") && strings.HasSuffix(second, "ing"):
		c.cues |= forbids | corrects
	case first == "dont" && c.has(hedges), first == "never" && (listed("the a on in", second) || isEnglishPast(second) && second != "embed"):
		c.cues &^= forbids
	case first == "leave" && !c.has(habitual):
		c.cues |= scopes
	case c.has(orders) && c.has(style) && !listed(englishDeterminers, second) && !c.contains("to the"):
		c.cues |= directs
	}
}

// refineEnglishPredicate finds tense, aspect and contrast.
func refineEnglishPredicate(c *clause) {
	for i := 1; i < min(len(c.body), 10); i++ {
		w, before := c.word(i), c.word(i-1)
		stative := listed("is are be get gets isnt arent always never only", before)
		switch {
		case w == "not" && i+1 < len(c.body) && !listed("is are its im do does did was were should must can will why or if thats has have still just but", before):
			c.cues |= contrasts
		case isEnglishPast(w) && !stative && !c.has(copula|states) && !listed(englishDeterminers, before),
			strings.HasSuffix(w, "ing") && listed("is are im keeps keep", before) && !c.has(states):
			c.cues |= past
		case w == "every" && i+1 < len(c.body) && c.body[i+1].literal:
			c.cues |= states
		case w == "instead" && c.has(named) && !c.has(custom|objects|advises):
			c.cues |= trouble // "has 3 columns instead of 5"
		case listed("isnt arent", w), w == "not" && listed("is are its thats theyre", before):
			c.cues |= negates
		}
	}
	n := len(c.body)
	if n <= 5 && c.word(n-2) == "it" && c.word(n-1) == "is" && !listed("there here what how whatever as", c.word(0)) ||
		n == 2 && c.word(1) == "then" && c.has(named) {
		c.cues |= decides
	}
}

// refineEnglishSubject tells who is meant: the team, the agent, one thing or a kind of thing.
func refineEnglishSubject(c *clause) {
	first, second := c.word(0), c.word(1)
	event := c.has(past | trouble | chat | idiom)
	switch {
	case first == "we":
		if len(c.body) > 2 && !c.has(past|advises) && !isEnglishPast(second) && !listed("could might should are get see keep seem still", second) &&
			(second != "have" || !event) {
			c.cues |= custom
		}
		if c.contains("later") {
			c.cues |= scopes
		}
	case first == "i" && second == "want" && !event:
		c.cues |= prefers
	case listed("you youve youre", first):
		if !c.has(chat|idiom) && (c.contains("again wrong instead") || first == "youve" && c.has(past)) {
			c.cues |= corrects
		}
	case listed("the this that", first):
		c.cues |= definite
		if c.has(forever) && !c.has(obliges|advises|named|states) {
			c.cues |= trouble // one thing that always or never does something is a bug
		}
	case event, c.has(deictic | speaker | condition), len(c.body) < 2, listed("a an my our some", first):
	case listed("all every each any anything everything nobody", first) && len(c.body) > 3,
		c.has(limits|style) && len(c.body) <= 7 && !c.has(copula|states),
		len(c.body) > 3 && (!c.has(named) || c.has(style)) && (listed(englishHabits, second) || listed(englishHabits, c.word(2))),
		c.has(forever) && len(c.body) > 3:
		c.cues |= obliges
	case len(c.body) > 3 && !c.has(copula) && (listed(englishHabits, second) || listed(englishHabits, c.word(2))):
		c.cues |= states | plainSubject
	}
}

func isEnglishPast(w string) bool {
	return len(w) > 4 && strings.HasSuffix(w, "ed") && !strings.HasSuffix(w, "eed")
}

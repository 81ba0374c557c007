package capture

import "strings"

const (
	englishAuxiliaries = "is are isnt arent was has have must should will can cant needs takes runs goes gets lives uses happens"
	englishDeterminers = "the a an this that these those my our your it me them all"
	// Verbs that, after a subject with no article, tell how things are done.
	englishHabits = `is are go goes get gets stay stays come comes live lives belong belongs use uses need needs take takes
		follow follows start starts end ends run runs happen happens cant cannot always never only`
	// Verbs that tell how a system or a team is set up. Those that tell what a screen does are left out: they report bugs.
	englishArrangements = `accept allow approve arrive begin bill block charge close connect consume cost cover delete
		depend deploy emit end enforce expect expire export expose feed follow handle host import include kill know
		limit listen maintain manage measure open own pay produce provide publish pull read receive release report
		require reset review rotate run send serve share ship sign sit speak start store support sync track upload use
		want write`
	// Verbs that set a convention when their object is a kind of thing: "put scripts in tools/".
	englishManners = `put place prefix suffix name wrap return log store save write format mock explain round validate
		escape group raise throw define declare express document label tag sign commit handle pass import pin report`
	// What one of these does is a bug report far more often than a fact.
	englishWidgets = `button link page form modal dialog popup menu dropdown screen tab field input app window sidebar
		header footer chart test tests function code script click clicking`
	// What is "fine now" because it was mended, not because it is allowed.
	englishMendables = `test tests build builds ci prod production staging login deploy deploys server pipeline things
		everything all numbers results logs output layout colors colours styling formatting performance page pages`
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
		refineEnglishModality(c)
	} else if c.has(orders) {
		refineEnglishObject(c)
	}
}

// refineEnglishObject tells a convention from a job by what the verb acts on.
func refineEnglishObject(c *clause) {
	first, second := c.word(0), c.word(1)
	if listed("switch move migrate", first) && second == "from" && c.contains("to") {
		c.cues |= decides
	}
	if c.position("that which who") < c.position("always never ever") && !c.has(lasting) {
		c.cues &^= habitual | forever // "list the files that never get imported"
	}
	if !listed(englishManners, first) || c.has(polite|sequel) || c.position(englishDeterminers+" some for to") < 3 && second != "to" {
		return
	}
	manner := c.position("in with as under inside using instead rather through via at")
	if manner > 1 && manner <= 4 && manner < len(c.body) && isEnglishPlural(c.word(manner-1)) && !listed("this that these", c.word(manner+1)) ||
		first == "log" && second == "to" {
		c.cues |= directs
	}
}

// refineEnglishModality tells a duty from a guess, a wish for a feature and a permission.
func refineEnglishModality(c *clause) {
	first := c.word(0)
	modal := c.position("must should has")
	verb := c.word(modal + 1)
	if verb == "to" {
		verb = c.word(modal + 2)
	}
	switch {
	case c.has(obliges) && listed("be have", verb) && !c.has(generic|limits|lasting) &&
		(c.has(trouble|chat) && c.has(definite|deictic) || c.has(deictic) && listed("the a an", c.word(c.position("be")+1))):
		c.cues |= hedges
	case first == "i" && c.word(1) == "want" && c.word(2) == "the" && c.contains("to") && !c.contains("stay remain always never"):
		c.cues &^= decides | prefers
	case first == "nothing" && c.word(1) == "is" && listed("in there on", c.word(2)):
		c.cues = c.cues&^(obliges|states) | past
	case c.has(reports) && c.contains("docs documentation readme manual guide tutorial article error message"):
		c.cues |= hedges
	case c.word(c.position("will")+1) == "be" && c.has(named) && !c.has(deictic|speaker|trouble|chat|condition),
		len(c.body) == 3 && c.word(1) == "is" && c.word(2) == "out" && !c.body[0].literal && !c.has(deictic),
		c.position("picked selected") <= 2 && c.has(named) && len(c.body) > 2 && !c.has(trouble|deictic):
		c.cues |= decides
	case isEnglishPermission(c):
		c.cues = c.cues&^chat | corrects
	}
}

// isEnglishPermission finds "ORMs are fine now".
func isEnglishPermission(c *clause) bool {
	at := c.position("is are")
	verdict := c.word(at + 1)
	if listed("now actually totally", verdict) {
		verdict = c.word(at + 2)
	}
	return at > 0 && at <= 3 && listed("fine ok okay allowed permitted acceptable", verdict) &&
		(c.has(objects) || c.contains("now again actually")) && !c.has(deictic|definite|speaker|ours|condition) &&
		!listed(englishMendables, c.word(at-1))
}

// markEnglishArrangement finds a plain present verb after a short subject: "the sensor reports in millivolts".
func markEnglishArrangement(c *clause) {
	for i := 1; i <= 4 && i+1 < len(c.body); i++ {
		w, before := c.word(i), c.word(i-1)
		if listed("is are to not i you it that should can will dont doesnt", before) || listed(englishWidgets, before) {
			return
		}
		stem, singular := strings.CutSuffix(w, "s")
		passive := listed("get gets", w) && isEnglishPast(c.word(i+1)) && (i == 1 || c.has(named))
		active := listed(englishArrangements, stem) && singular != isEnglishPlural(before) && !listed(englishAuxiliaries+" look looks", c.word(i+1))
		if (active || passive) && !listed(englishDeterminers, before) {
			c.cues |= states
			return
		}
	}
}

func isEnglishPlural(w string) bool {
	return len(w) > 3 && strings.HasSuffix(w, "s") && !hasAnySuffix(w, "ss", "us", "is")
}

func refineEnglishMood(c *clause) {
	first, second := c.word(0), c.word(1)
	// Many verbs are nouns too: "build is red", "commit messages go in English".
	if c.has(orders|directs) && !c.has(polite) && !listed("i id we lets make always", first) && !listed(englishDeterminers, second) &&
		(listed(englishAuxiliaries+" fails failed", second) || listed(englishAuxiliaries+" go stay use", c.word(2)) &&
			!listed("what whatever why how where which if whether sure to and i we you", second)) {
		c.cues &^= orders | directs
	}
	if c.has(orders) && len(c.body) == 2 && isDigit(rune(second[0])) {
		c.cues &^= orders // "port 5433"
	}
	for i := range c.body {
		if listed("before after when", c.word(i)) && strings.HasSuffix(c.word(i+1), "ing") && !strings.HasSuffix(c.word(i+1), "thing") && !c.has(trouble) && c.has(orders|polite) {
			c.cues |= habitual
		}
	}
	switch {
	case first == "only" && (c.has(past) && len(c.body) <= 4 || c.word(c.position("when")+1) == "i" && second == "the"):
		c.cues = c.cues&^directs | trouble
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
	if !event && !c.has(deictic|speaker|condition|advises) {
		markEnglishArrangement(c)
	}
	switch {
	case first == "we":
		if len(c.body) > 2 && !c.has(past|advises) && !isEnglishPast(second) && !listed("could might should are get see keep seem still", second) &&
			(second != "have" || !event) {
			c.cues |= custom
		}
		if listed("dont no", second) && listed("use support", c.word(2)) {
			c.cues &^= trouble // "anymore"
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
	case listed("all every each any anything everything whatever nobody", first) && len(c.body) > 3,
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

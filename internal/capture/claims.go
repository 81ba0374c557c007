package capture

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Claim is a statement prepared for comparison. The zero Claim matches nothing.
type Claim struct {
	letters string // in lower case, without apostrophes
	stance  func() *stance
}

// A stance is what a statement is about, and the side it takes.
type stance struct {
	wording  string   // without lead-ins, politeness, case and punctuation
	topic    []string // what it is about, without the words that take a side
	rejected []string // the Y of "X instead of Y"
	subject  int      // how many words of topic stand before "is"
	negated  bool
	absolute bool // "never"
	obliges  bool // "must"
	reports  bool // "the tests do not pass"
	passing  bool // "now", "yet": a ban with these may hold only for the moment
	turns    bool // it permits, insists or marks a change of mind
	corrects bool // it marks a change of mind
	retracts bool // "forget what I said about"
	unclear  bool // more than one negation, or a question
}

const (
	claimLeadIns = `again remember reminder note also and but so ok okay oh btw fyi important actually wait sorry nope correction
		nochmal übrigens ubrigens eigentlich nein korrektur recuerda corrección rappel lembre correção кстати напоминаю нет поправка`
	claimTurns = `actually wait nope correction no eigentlich nein korrektur corrección non nao não correção нет поправка`
	politeness = `please pls plz kindly thanks bitte porfa stp svp пожалуйста`
	negations  = `not no never avoid stop without forbidden banned nicht nie niemals kein keine keinen nunca jamas jamás jamais
		nao não pas не никогда нельзя никаких`
	permissions = `can may allowed permitted acceptable fine ok okay always now darfst kannst erlaubt immer jetzt puedes siempre
		ahora peux toujours maintenant pode sempre agora можно можешь всегда теперь`
	neutralToSide = `the a an you we i it its is are be do does will to use using used should must ever again anymore longer lets
		du der die das ist sind wir verwende verwenden benutze benutzen nutze nutzen doch el la los las es usa uses usar tu le
		les est ne n utilise utiliser de o os é voce você используй использовать больше`
	// Leave to do one of these is leave to do it once.
	singleActs = `push merge deploy commit delete drop release publish force force-push run send restart`
	weekdays   = `monday tuesday wednesday thursday friday saturday sunday`
)

// Parse prepares a statement for comparison. Most of the work waits for a
// comparison that needs it, since most pairs share too few words to match.
func Parse(text string) Claim {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	return Claim{strings.ReplaceAll(text, "'", ""), sync.OnceValue(func() *stance { return readStance(text) })}
}

// mayHave is a cheap test that c passes if it has all the terms.
func (c Claim) mayHave(terms []string) bool {
	return c.stance != nil && !slices.ContainsFunc(terms, func(t string) bool { return !strings.Contains(c.letters, t) })
}

// Repeats reports whether c is earlier up to case, spacing, punctuation,
// politeness and lead-ins. Numbers, names, operators and negation must agree.
func (c Claim) Repeats(earlier Claim) bool {
	if c.stance == nil {
		return false
	}
	s := c.stance()
	return s.wording != "" && earlier.mayHave(s.topic) && s.wording == earlier.stance().wording
}

// Reverses reports whether c plainly reverses earlier. In doubt it is false,
// since a wrong answer retires a rule: any further word, such as "once" or
// "in tests", makes c an exception and not a reversal.
func (c Claim) Reverses(earlier Claim) bool {
	if c.stance == nil {
		return false
	}
	s := c.stance()
	if s.unclear || len(s.topic) == 0 {
		return false
	}
	related := earlier.mayHave(s.topic) || len(s.rejected) > 0 && earlier.mayHave(s.rejected) ||
		s.corrects && s.subject > 0 && earlier.mayHave(s.topic[:s.subject])
	return related && s.reverses(earlier.stance())
}

func (c *stance) reverses(earlier *stance) bool {
	topic := earlier.topic
	if reason := slices.Index(topic, "because"); reason > 0 {
		topic = topic[:reason]
	}
	same := slices.Equal(c.topic, topic)
	switch {
	case earlier.unclear, earlier.retracts, len(topic) == 0:
		return false
	case c.retracts:
		return same || listed("touch edit change modify add write run", topic[0]) && slices.Equal(c.topic, topic[1:])
	case c.negated && !earlier.negated:
		return same && !c.passing && (!c.reports || !earlier.obliges)
	case earlier.negated && !c.negated:
		once := earlier.absolute && !c.corrects && listed(singleActs, topic[0])
		return same && !once && (c.turns || len(c.rejected) > 0)
	}
	return !c.negated && (c.replaces(earlier) || c.revalues(earlier))
}

// revalues reports whether c corrects the one number or day that earlier gives to the same subject.
func (c *stance) revalues(earlier *stance) bool {
	n := c.subject
	if !c.corrects || n == 0 || n != earlier.subject || n >= len(c.topic) || len(c.topic) != len(earlier.topic) || len(c.rejected) > 0 ||
		!slices.Equal(c.topic[:n], earlier.topic[:n]) || !slices.Equal(c.topic[n+1:], earlier.topic[n+1:]) {
		return false
	}
	old, now := earlier.topic[n], c.topic[n]
	// Another unit makes it another property: "is 8gb", "is 2ghz".
	unit := func(value string) string { return strings.Join(strings.FieldsFunc(value, isDigit), "") }
	return old != now && (unit(old) == unit(now) || listed(weekdays, old) && listed(weekdays, now))
}

func readStance(text string) *stance {
	var c stance
	terms := splitTerms(plainPhrases(text))
	adds := false
	for len(terms) > 1 && (listed(claimLeadIns, terms[0]) || terms[0] == "," || terms[1] == "," && listed(claimTurns, terms[0])) {
		c.corrects, adds = c.corrects || listed(claimTurns, terms[0]), adds || terms[0] == "also"
		terms = terms[1:]
	}
	terms = slices.DeleteFunc(terms, func(t string) bool { return listed(politeness, t) })
	c.takeSides(turnSwitch(terms))
	c.turns, c.corrects = c.turns || c.corrects, c.corrects && !adds
	asks := len(terms) > 1 && listed("can may should is are do", terms[0]) && listed("you i we it", terms[1])
	c.unclear = c.unclear || asks || c.retracts && c.negated || strings.HasSuffix(text, "?")
	c.wording = strings.Join(slices.DeleteFunc(terms, func(t string) bool { return t == "," }), " ")
	return &c
}

// turnSwitch spells "switch from X to Y" as "Y instead of X".
func turnSwitch(terms []string) []string {
	from, to := slices.Index(terms, "from"), slices.Index(terms, "to")
	if from < 1 || to < from || !listed("switch switching switched move moving moved migrate migrating migrated", terms[from-1]) ||
		slices.ContainsFunc(terms[:from-1], func(t string) bool { return !listed("we were weve are have will lets", t) }) {
		return terms
	}
	return slices.Concat(terms[to+1:], []string{"insteadof"}, terms[from+1:to])
}

func (c *stance) takeSides(terms []string) {
	part, before := &c.topic, ""
	for _, t := range terms {
		contrast := t == "insteadof" || !c.negated && len(c.topic) > 0 &&
			(t == "not" && !listed("do does is are must should can may will", before) || before == "," && listed("not no nicht pas nao não не", t))
		switch {
		case contrast:
			c.unclear = c.unclear || part == &c.rejected
			part = &c.rejected
		case t == "retract":
			c.retracts = true
		case t == "actually":
			c.corrects = true
		case t == "yet":
			c.passing = true
		case listed(negations, t):
			// "Никогда не" is one negation.
			c.unclear = c.unclear || c.negated && t != "не" || part == &c.rejected
			c.negated, c.absolute = true, c.absolute || listed("never nie niemals nunca jamais никогда", t)
			c.reports = len(c.topic) > 0 && listed("do does is are", before)
		case listed(permissions, t):
			c.unclear = c.unclear || c.negated && listed("always immer siempre toujours sempre всегда", t)
			c.turns, c.passing = true, c.passing || listed("now jetzt ahora maintenant agora", t)
		case t != "," && !listed(neutralToSide, t):
			word := t
			if len(t) > 3 && strings.IndexFunc(t, isDigit) < 0 {
				word = strings.TrimSuffix(t, "s")
			}
			*part = append(*part, word)
		case c.subject == 0 && listed("is are ist es est é", t):
			c.subject = len(c.topic)
		}
		c.obliges, before = c.obliges || listed("must should always", t), t
	}
}

// replaces reports whether c is earlier with something else in the place of what c rejects.
func (c *stance) replaces(earlier *stance) bool {
	old, now := earlier.topic, c.topic
	// "Actually, pnpm instead of npm" covers "npm for installs".
	if n := len(c.rejected); c.corrects && n > 0 && n == len(now) && n < len(old) && old[n] == "for" && slices.Equal(old[:n], c.rejected) {
		return true
	}
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	if len(old) == 0 || len(now) == 0 || len(now) > len(old) {
		return false
	}
	// "Spaces instead of tabs for indentation" leaves the shared words in the rejected part.
	return slices.Equal(old, c.rejected) || slices.Equal(earlier.topic, c.rejected)
}

// plainPhrases gives one spelling to the phrases that bear on a comparison.
func plainPhrases(text string) string {
	text = " " + strings.Join(strings.Fields(text), " ") + " "
	for _, phrase := range [...][2]string{
		{" can't ", " can not "}, {" cannot ", " can not "}, {" cant ", " can not "}, {" won't ", " will not "}, {"n't ", " not "},
		{" dont ", " do not "}, {" doesnt ", " does not "}, {" arent ", " are not "}, {" isnt ", " is not "},
		{" shouldnt ", " should not "}, {" no more ", " no "}, {" nicht mehr ", " nicht "}, {" ya no ", " no "},
		{" never mind what i said about ", " retract "}, {" disregard what i said about ", " retract "},
		{" forget the rule about ", " retract "}, {" change of plans", " actually "}, {" change of plan", " actually "},
		{" i was wrong", " actually "}, {" my mistake", " actually "}, {" my bad", " actually "}, {" youre ", " you are "},
		{" you're ", " you are "}, {" it's ", " it is "}, {" instead of ", " insteadof "}, {" rather than ", " insteadof "}, {" statt ", " insteadof "},
		{" en vez de ", " insteadof "}, {" en lugar de ", " insteadof "}, {" au lieu de ", " insteadof "},
		{" em vez de ", " insteadof "}, {" вместо ", " insteadof "}, {" а не ", " insteadof "}, {"而不是", " insteadof "},
		{" forget what i said about ", " retract "}, {" ignore what i said about ", " retract "},
		{" scratch that", " actually "}, {" i changed my mind", " actually "}, {" on second thought", " actually "},
		{" after all ", " actually "}, {" feel free to ", " can "}, {" en fait", " actually "}, {" en realidad", " actually "},
		{" na verdade", " actually "}, {" as i said", " again "}, {" like i said", " again "}, {" once again", " again "},
		{" remember to ", " "}, {" remember that ", " "}, {" from now on", " "}, {" going forward", " "}, {" thank you", " "}, {" por favor", " "},
		{"其实", " actually "}, {"不要", " not "}, {"不可以", " not "}, {"可以", " can "}, {"使用", " use "}, {"请", " "},
		{"を使わないで", " never use "}, {"は使わないで", " never use "}, {"を使ってもいい", " can use "}, {"を使って", " use "},
		{"やっぱり", " actually "}, {"ください", " "},
	} {
		text = strings.ReplaceAll(text, phrase[0], phrase[1])
	}
	return text
}

// splitTerms returns words with the symbols that cling to them, operators, and
// "," for punctuation.
func splitTerms(text string) (terms []string) {
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		next, _ := utf8.DecodeRuneInString(text[size:])
		switch {
		case isWordRune(c):
			size = wordLen(text)
			terms = append(terms, strings.ReplaceAll(text[:size], "'", ""))
		case c == '!' && (next == '=' || isWordRune(next)), (c == '-' || c == '.') && (isWordRune(next) || next == '-' || next == '/'):
			terms = append(terms, text[:size])
		case strings.ContainsRune(",.;:!?—–-。，、；：！？…", c):
			terms = append(terms, ",")
		case !unicode.IsSpace(c) && !strings.ContainsRune("\"'`“”„«»「」()¿¡", c):
			terms = append(terms, text[:size])
		}
		text = text[size:]
	}
	return terms
}

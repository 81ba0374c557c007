package capture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Claim is a statement prepared for comparison. The zero Claim matches nothing.
type Claim struct {
	wording  string   // without lead-ins, politeness, case and punctuation
	topic    []string // what it is about, without the words that take a side
	rejected []string // the Y of "X instead of Y"
	negated  bool
	turns    bool // it permits, insists or marks a change of mind
	retracts bool // "forget what I said about"
	unclear  bool // more than one negation
}

const (
	claimLeadIns = `again remember reminder note also and but so ok okay oh btw fyi important actually wait sorry nope correction
		nochmal ubrigens eigentlich nein recuerda rappel lembre кстати напоминаю нет`
	claimTurns    = `actually wait nope correction no eigentlich nein non nao нет`
	politeness    = `please pls plz kindly thanks bitte porfa stp svp пожалуйста`
	negations     = `not no never avoid stop without forbidden banned nicht nie niemals kein keine keinen nunca jamas jamais nao pas не никогда нельзя никаких`
	permissions   = `can may allowed fine ok okay always now darfst kannst erlaubt immer jetzt puedes siempre ahora peux toujours pode sempre agora можно можешь всегда теперь`
	neutralToSide = `the a an you we i it its is are be do to use using used should must ever again anymore longer lets
		du der die das ist verwende verwenden benutze benutzen nutze nutzen doch el la los las es usa uses usar tu le les est ne n
		utilise utiliser de o os é voce используй использовать`
)

// Parse prepares a statement for comparison.
func Parse(text string) Claim {
	var c Claim
	terms := splitTerms(plainPhrases(text))
	for len(terms) > 1 && (listed(claimLeadIns, terms[0]) || terms[0] == "," || terms[1] == "," && listed(claimTurns, terms[0])) {
		c.turns = c.turns || listed(claimTurns, terms[0])
		terms = terms[1:]
	}
	terms = slices.DeleteFunc(terms, func(t string) bool { return listed(politeness, t) })
	c.takeSides(terms)
	c.wording = strings.Join(slices.DeleteFunc(terms, func(t string) bool { return t == "," }), " ")
	return c
}

func (c *Claim) takeSides(terms []string) {
	part, verb := &c.topic, false
	for i, t := range terms {
		contrast := t == "insteadof" || i > 0 && !c.negated && len(c.topic) > 0 &&
			(t == "not" && !verb || terms[i-1] == "," && listed("not no nicht pas nao не", t))
		switch {
		case contrast:
			c.unclear = c.unclear || part == &c.rejected
			part = &c.rejected
		case t == "retract":
			c.retracts = true
		case listed(negations, t):
			// "Никогда не" is one negation.
			c.unclear = c.unclear || c.negated && t != "не" || part == &c.rejected
			c.negated = true
		case listed(permissions, t):
			c.turns = true
		case t != "," && !listed(neutralToSide, t):
			if len(t) > 3 && strings.IndexFunc(t, isDigit) < 0 {
				t = strings.TrimSuffix(t, "s")
			}
			*part = append(*part, t)
		}
		verb = listed("do does is are must should can may will", t)
	}
}

// Repeats reports whether c is earlier up to case, spacing, punctuation,
// politeness and lead-ins. Numbers, names, operators and negation must agree.
func (c Claim) Repeats(earlier Claim) bool { return c.wording != "" && c.wording == earlier.wording }

// Reverses reports whether c plainly reverses earlier. In doubt it is false,
// since a wrong answer retires a rule: any further word, such as "once" or
// "in tests", makes c an exception and not a reversal.
func (c Claim) Reverses(earlier Claim) bool {
	switch {
	case c.unclear, earlier.unclear, earlier.retracts, len(c.topic) == 0:
		return false
	case c.retracts:
		return slices.Equal(c.topic, earlier.topic)
	case c.negated != earlier.negated:
		return (c.negated || c.turns || len(c.rejected) > 0) && slices.Equal(c.topic, earlier.topic)
	}
	return !c.negated && c.replaces(earlier)
}

// replaces reports whether c is earlier with something else in the place of what c rejects.
func (c Claim) replaces(earlier Claim) bool {
	old, now := earlier.topic, c.topic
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
	text = " " + strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(text), "’", "'")), " ") + " "
	for _, phrase := range [...][2]string{
		{" can't ", " can not "}, {" cannot ", " can not "}, {" cant ", " can not "}, {" won't ", " will not "}, {"n't ", " not "},
		{" dont ", " do not "}, {" instead of ", " insteadof "}, {" rather than ", " insteadof "}, {" statt ", " insteadof "},
		{" en vez de ", " insteadof "}, {" en lugar de ", " insteadof "}, {" au lieu de ", " insteadof "},
		{" em vez de ", " insteadof "}, {" вместо ", " insteadof "}, {" а не ", " insteadof "}, {"而不是", " insteadof "},
		{" forget what i said about ", " retract "}, {" ignore what i said about ", " retract "},
		{" scratch that", " actually "}, {" i changed my mind", " actually "}, {" on second thought", " actually "},
		{" after all ", " now "}, {" feel free to ", " can "}, {" en fait", " actually "}, {" en realidad", " actually "},
		{" na verdade", " actually "}, {" as i said", " again "}, {" like i said", " again "}, {" once again", " again "},
		{" remember to ", " "}, {" remember that ", " "}, {" from now on", " "}, {" going forward", " "}, {" thank you", " "}, {" por favor", " "},
		{"其实", " actually "}, {"不要", " not "}, {"不可以", " not "}, {"可以", " can "}, {"使用", " use "}, {"请", " "},
		{"を使わないで", " not use "}, {"は使わないで", " not use "}, {"を使ってもいい", " can use "}, {"を使って", " use "},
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

package capture

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A cue is a set of grammatical signs that a word or phrase gives.
type cue uint64

const (
	// Words before the body of a clause.
	filler  cue = 1 << iota // carries nothing: "ok", "also"
	softens                 // skipped, but part of the statement: "please", "just"
	notes                   // announces a fact: "fyi"
	objects                 // announces disagreement: "actually"
	polite                  // makes a request of what follows: "could you"

	// Clause boundaries.
	joins  // starts a clause if a new mood follows: "and"
	breaks // always starts a clause: "but"

	// Mood.
	asks      // opens a question
	orders    // the imperative of an action that is done once
	directs   // the imperative of a manner of working: "use", "keep"
	forbids   // a negative imperative
	obliges   // strong necessity or prohibition
	advises   // weak necessity: "should"
	prefers   // a liking or a standing wish
	hedges    // doubt, or an idea
	condition // "if", "when"

	// Reach.
	lasting   // "from now on"
	habitual  // "always", "before committing"
	forever   // "always" and "never" themselves
	generic   // "every", "any"
	limits    // "only", "at most"
	taskBound // "for now", "in this PR"
	contrasts // "instead of"

	// What is said.
	decides  // a choice reported as made
	scopes   // puts something in or out of the task
	corrects // points back at a mistake
	denies   // a bare "no"
	states   // a stative predicate: "lives in", "is called"
	copula   // "is"
	named    // a date, a quantity, a well-known name or a thing that projects have
	style    // a matter of convention, which makes a rule of a fragment: "tabs"
	ours     // the speaker's side: "our"
	custom   // "we" with a present verb
	deictic  // a subject that points at the moment: "it", "this"
	anaphor  // needs the clause before it: "them"
	sequel   // moves on to the next job: "now", "then"
	speaker  // the speaker's own doings and feelings
	past     // an event, or one going on
	trouble  // something is broken
	chat     // pleasantries and opinions
	reports  // somebody else's words follow
	artefact // a text that people paste: "error", "email"
	ruleList // heads a list of rules
	factList // heads a list of facts
	assents  // part of a bare acknowledgement
	idiom    // not what its words suggest, which give no cues: "never mind"

	// Mostly found from word order.
	definite       // the subject is one particular thing
	plainSubject   // the subject is a noun phrase, and its verb in the present
	negates        // says what something is not
	embedsQuestion // "find out why"
	quoted         // follows "she wrote:"

	leadIn = filler | softens | notes | objects | polite
)

// A wordList gives a cue to entries separated by white space. Entries are
// spelled as by fold, with "_" between the words of a phrase. "^" ties an entry
// to the start of a clause's body and "$" to its end; a final "*" stands for an
// ending of up to maxEnding letters.
type wordList struct {
	cue     cue
	entries string
}

const (
	maxEnding = 4
	maxPhrase = 5 // words; twice as many characters in Chinese and Japanese
)

// A grammar is the word lists of one language. It is indexed on first use,
// since a process reads one prompt and most prompts are in one language.
type grammar struct {
	lists []wordList
	// refine adds the cues that come from word order and endings.
	refine        func(*clause)
	capitalsNouns bool

	once  sync.Once
	index map[string]cue
}

func (g *grammar) load() *grammar {
	g.once.Do(func() {
		size := 0
		for _, list := range g.lists {
			size += strings.Count(list.entries, " ") + strings.Count(list.entries, "\n") + 1
		}
		g.index = make(map[string]cue, size)
		for _, list := range g.lists {
			for entry := range strings.FieldsSeq(list.entries) {
				g.index[entry] |= list.cue
				// The start of a phrase that ends in a stem, so that match tries stems only after it.
				if last := strings.LastIndexByte(entry, '_'); last > 0 && entry[len(entry)-1] == '*' {
					g.index[strings.TrimPrefix(entry[:last+1], "^")] |= 0
				}
			}
		}
	})
	return g
}

// match returns the cues of the entries that start at words[0], and the length
// in words of the longest one that has a cue in want.
func (g *grammar) match(words []word, opening bool, want cue) (cues cue, length int) {
	var buffer [128]byte
	key := append(buffer[:0], '^')
	for i, cost := 0, 0; i < len(words) && cost < 2*maxPhrase; i++ {
		w := words[i]
		spaced := !w.isIdeograph()
		cost++
		if spaced {
			cost++
		}
		if i > 0 && spaced && !words[i-1].isIdeograph() {
			key = append(key, '_')
		}
		_, stemmed := g.index[string(key[1:])]
		key = append(key, w.text...)
		found := g.lookUp(key, opening)
		if i == len(words)-1 {
			found |= g.lookUp(append(key, '$'), opening)
		}
		if spaced && (i == 0 || stemmed) {
			found |= g.lookUpStems(key, len(w.text), opening)
		}
		cues |= found
		if found&want != 0 {
			length = i + 1
		}
	}
	return cues, length
}

// lookUp takes a key that starts with "^".
func (g *grammar) lookUp(key []byte, opening bool) cue {
	cues := g.index[string(key[1:])]
	if opening {
		cues |= g.index[string(key)]
	}
	return cues
}

// lookUpStems shortens the last word of key, which has the given length.
func (g *grammar) lookUpStems(key []byte, length int, opening bool) (cues cue) {
	var buffer [128]byte
	stem := append(buffer[:0], key...)
	for cut := 0; cut <= maxEnding && length >= 3; cut++ {
		cues |= g.lookUp(append(stem, '*'), opening)
		_, size := utf8.DecodeLastRune(stem)
		stem, length = stem[:len(stem)-size], length-size
	}
	return cues
}

func (w word) isIdeograph() bool {
	c, _ := utf8.DecodeRuneInString(w.text)
	return isIdeograph(c)
}

// grammarOf goes by script, then by function words. A sentence that gives no
// sign is in the language of the one before.
func (r *reader) grammarOf(words []word) *grammar {
	latin := [...]*grammar{&english, &german, &spanish, &french, &portuguese}
	var votes [len(latin)]int
	han := false
	for _, w := range words[:min(len(words), 40)] {
		switch c, _ := utf8.DecodeRuneInString(w.text); {
		case isKana(c):
			return japanese.load()
		case isIdeograph(c):
			han = true
		case c > unicode.MaxLatin1 && unicode.Is(unicode.Cyrillic, c):
			return russian.load()
		}
		for i, list := range [...]string{englishSigns, germanSigns, spanishSigns, frenchSigns, portugueseSigns} {
			if listed(list, w.text) {
				votes[i] += 2
			}
		}
	}
	if han {
		return chinese.load()
	}
	best := 0
	for i, g := range latin {
		if g == r.latin {
			votes[i]++
		}
		if votes[i] > votes[best] {
			best = i
		}
	}
	r.latin = latin[best]
	return r.latin.load()
}

// markFragment makes a rule of a verbless "comments only in English".
func markFragment(c *clause) {
	// One thing that always or never does something is a bug.
	if c.has(forever) && !c.has(obliges|advises|states|copula|custom|directs|lasting) &&
		(listed("der das el la le l o a", c.word(0)) || c.word(1) == "никогда" && !c.has(ours|forbids)) {
		c.cues |= trouble
	}
	if c.has(forever|limits) && len(c.body) > 2 && len(c.body) <= 8 && !c.has(orders|copula|states|trouble|deictic|speaker|past|chat|condition|embedsQuestion) {
		c.cues |= obliges
	}
	markPlainSubject(c)
}

// markPlainSubject is the refinement that the European languages share.
func markPlainSubject(c *clause) {
	if c.has(copula|states) && !c.has(deictic|speaker|past) {
		c.cues |= plainSubject
	}
}

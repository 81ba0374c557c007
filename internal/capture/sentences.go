package capture

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A sentence spans its closing punctuation too.
type sentence struct {
	Span
	clauses  []clause
	question bool
	assent   bool // a bare acknowledgement
}

// A clause is a stretch between commas or conjunctions, without closing punctuation.
type clause struct {
	Span
	cues     cue
	body     []word // the words after the lead-in
	textFrom int    // where it starts, fillers aside
	labels   bool   // a colon follows
	verdict
}

func (c *clause) has(cues cue) bool { return c.cues&cues != 0 }

// word returns the i-th word of the body, or "".
func (c *clause) word(i int) string {
	if i < 0 || i >= len(c.body) {
		return ""
	}
	return c.body[i].text
}

// contains reports whether the body has one of the listed words.
func (c *clause) contains(list string) bool {
	return slices.ContainsFunc(c.body, func(w word) bool { return listed(list, w.text) })
}

// position returns the index in the body of the first listed word, or an index past any clause.
func (c *clause) position(list string) int {
	if at := slices.IndexFunc(c.body, func(w word) bool { return listed(list, w.text) }); at >= 0 {
		return at
	}
	return math.MaxInt32 / 2
}

func (r *reader) sentences(s Span) (sentences []sentence) {
	words := splitWords(r.prompt, s)
	start, first := s.Start, 0
	for i, w := range words {
		gap := Span{w.End, s.End}
		if i+1 < len(words) {
			gap.End = words[i+1].Start
			ordinal := i > 0 && isDigit(rune(w.text[0])) && listed("am zum vom dem der den", words[i-1].text) // German "am 3. Mai"
			if ordinal || !endsSentence(w.in(r.prompt), gap.in(r.prompt)) {
				continue
			}
		}
		end, next := r.cutGap(gap)
		if i+1 == len(words) {
			end = s.End
		}
		sentences = append(sentences, r.sentence(Span{start, end}, words[first:i+1]))
		start, first = next, i+1
	}
	return sentences
}

func endsSentence(raw, gap string) bool {
	if strings.ContainsAny(gap, "。！？") {
		return true
	}
	gap = strings.TrimLeft(gap, ")*/%+")
	return len(gap) > 1 && hasAnyPrefix(gap, ".", "!", "?") && strings.ContainsAny(gap, " \t") && !isAbbreviation(raw)
}

// cutGap shares the punctuation between two words: what clings to the first
// ends at end, and what clings to the second starts at next.
func (r *reader) cutGap(gap Span) (end, next int) {
	text := gap.in(r.prompt)
	first := strings.IndexFunc(text, isBlank)
	if first < 0 {
		return gap.End, gap.End
	}
	last := strings.LastIndexFunc(text, isBlank)
	_, size := utf8.DecodeRuneInString(text[last:])
	return gap.Start + first, gap.Start + last + size
}

func (r *reader) sentence(span Span, words []word) sentence {
	g := r.grammarOf(words)
	closing := r.prompt[words[len(words)-1].End:span.End]
	s := sentence{Span: span, question: strings.ContainsAny(closing, "?？"), assent: g.isAssent(words)}
	start, first := span.Start, 0
	for i, w := range words {
		end, next, gap := span.End, span.End, closing
		if i+1 < len(words) {
			between := Span{w.End, words[i+1].Start}
			gap = between.in(r.prompt)
			if !endsClause(gap) && (i-first < 1 || !g.startsClause(words[i+1:])) {
				continue
			}
			end, next = r.cutGap(between)
		}
		end = w.End + len(strings.TrimRight(r.prompt[w.End:end], ".,;:!?…。，、；：！？—– \t"))
		c := clause{Span: Span{start, end}, labels: strings.ContainsAny(gap, ":：")}
		g.mark(&c, words[first:i+1])
		opens := len(s.clauses) == 0 || len(s.clauses) == 1 && len(s.clauses[0].body) == 0
		if strings.HasPrefix(c.in(r.prompt), "¿") || opens && c.opensQuestion(r.prompt) {
			c.cues |= asks
		}
		if c.labels && hasAnySuffix(w.text, "error", "exception", "warning") && w.literal {
			c.cues |= artefact | trouble
		}
		s.clauses = append(s.clauses, c)
		start, first = next, i+1
	}
	return s
}

// opensQuestion finds the question words that later in a sentence would start a relative clause or a condition.
func (c *clause) opensQuestion(prompt string) bool {
	at := 0
	if listed("in on at to from for with of by under en de a", c.word(0)) {
		at++
	}
	switch next := c.word(at + 1); c.word(at) {
	case "which", "whose", "what", "whom":
		return next != "" && !listed("is was means makes reminds case point", next)
	case "when":
		return listed("can must will would shall are was were has have", next)
	case "que", "como", "cuando": // Spanish marks the question with an accent
		return strings.ContainsAny(c.body[at].in(prompt), "éóáÉÓÁ")
	}
	return false
}

func endsClause(gap string) bool {
	return gap != " " && (strings.ContainsAny(gap, ",;—–，、；：…") || strings.Contains(gap, ": ") ||
		strings.Contains(gap, " - ") || strings.Contains(gap, "--") && strings.HasSuffix(gap, " ") || strings.Contains(gap, " ("))
}

func (g *grammar) startsClause(words []word) bool {
	cues, length := g.match(words, false, joins|breaks)
	if length == 0 || length == len(words) {
		return false
	}
	if cues&breaks != 0 {
		return true
	}
	next, _ := g.match(words[length:], true, 0)
	return next&(asks|orders|directs|forbids|leadIn|custom) != 0
}

// mark finds the body of a clause and its cues.
func (g *grammar) mark(c *clause, words []word) {
	const outweighs = idiom | forbids | corrects | decides | scopes | hedges
	c.textFrom = c.Start
	opens := words[0].Start
	for trimming := true; len(words) > 0; {
		cues, length := g.match(words, true, leadIn)
		if _, longer := g.match(words, true, outweighs); length == 0 || longer > length {
			break
		}
		c.cues |= cues & (leadIn | lasting | taskBound | denies | ruleList | factList | sequel)
		words = words[length:]
		if trimming = trimming && cues&leadIn == filler; trimming && len(words) > 0 && words[0].text != opaque && !words[0].literal {
			c.textFrom = words[0].Start
		}
	}
	c.body = words
	for i := 0; i < len(words); i++ {
		w := words[i]
		cues, length := g.match(words[i:], i == 0, idiom)
		if length > 0 {
			c.cues |= idiom
			i += length - 1
			continue
		}
		c.cues |= cues &^ leadIn
		foreign := w.text[0] < utf8.RuneSelf && (g == &russian || g == &chinese || g == &japanese)
		if w.literal || foreign || w.capital && w.Start > opens && len(w.text) > 1 && !g.capitalsNouns && !listed("im ive id ill", w.text) {
			c.cues |= named
		}
	}
	if g.refine != nil && len(words) > 0 {
		g.refine(c)
	}
}

// isAssent reports whether words are only an acknowledgement, a greeting, or the number or letter of an option.
func (g *grammar) isAssent(words []word) bool {
	for len(words) > 0 {
		_, length := g.match(words, true, assents|filler|softens|denies)
		length = max(length, greetingLen(words))
		if text := words[0].text; length == 0 {
			if !listed(assentAnywhere, text) && (len(text) > 2 || len(text) == 2 && !isDigit(rune(text[0]))) {
				return false
			}
			length = 1
		}
		words = words[length:]
	}
	return true
}

// assentAnywhere has the answers that are too short to show their language.
const assentAnywhere = `ok okay yes lgtm thx ja nein danke weiter genau passt gut mach machen los klar gerne super perfekt
	si vale dale gracias sigue adelante hazlo perfecto claro listo continua genial oui non merci vas_y parfait accord
	ouais sim obrigado obrigada valeu pode beleza perfeito isso segue seguir certo otimo`

package capture

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	maxSentence  = 8000 // bytes; a longer one is no statement
	maxStatement = 8000 // characters of a list with its lead-in
)

// A doubt is a reason to take the next sentences for something other than the person's rules.
type doubt int

const (
	noDoubt     doubt = iota
	inParagraph       // they may be reported speech
	inNext            // so may the next paragraph or list
	toTheEnd          // they may be a text to work on
)

// holder reads the paragraphs of a prompt in order.
type holder struct {
	prompt  string
	outline Outline
	held    []Statement
	doubt   doubt
	turned  bool // a negation has announced what follows, so a plain order may be one of the things not to do
	trails  bool // a document may go on here
	handed  bool // the next paragraph starts one, unless a paste comes first

	loose map[int]int // the size of each unmarked statement in running prose, by its start
}

func held(prompt string, all []paragraph) []Statement {
	h, size, ruling := holder{prompt: prompt, loose: map[int]int{}}, 0, 0
	for _, p := range all {
		h.read(p)
		size += len(p.Text)
	}
	for _, n := range h.loose {
		ruling += n
	}
	// People type a few rules, or little but rules. Many that are strewn through long prose are a manual's.
	manual := size > documentBytes && len(h.loose) > 12 && 2*ruling < size
	return slices.DeleteFunc(h.held, func(s Statement) bool {
		return manual && h.loose[s.Start] > 0 || utf8.RuneCountInString(s.In(prompt)) > maxStatement
	})
}

func (h *holder) read(p paragraph) {
	h.trails, h.handed = h.trails || h.handed && p.follows == typed, false
	if p.follows != typed {
		h.outline.Skip()
		h.trails = h.trails || p.follows == document
		if p.follows == client {
			h.outline = Outline{}
		}
	}
	switch {
	case h.doubt == toTheEnd:
	case p.follows != typed, h.doubt == inParagraph && p.AfterBlank && !p.Item:
		h.doubt = noDoubt
	case h.doubt == inNext:
		h.doubt = inParagraph
	}
	above, needed := h.outline.enter(p.Block)
	under, doubted := listUnder(above, needed), h.doubt != noDoubt || h.trails
	own := h.sentences(p)
	if p.Heading > 0 || strings.Trim(p.Text, "-=_* ") == "" {
		return
	}
	whole := h.statement(Span{Start: p.Start, End: p.end()}, under.kind)
	whole.Lasting = under.lasting
	listed := under.kind != "" && !doubted && (p.Item || !p.AfterBlank) && !strings.HasSuffix(p.Text, "?")
	bound := slices.IndexFunc(above[needed:], func(l *lead) bool { return l.sense().bearing >= qualifies })
	switch {
	case bound >= 0 && (listed || len(own) > 0 && p.Item):
		l := above[needed+bound]
		if whole.Start = l.Start + l.sense().from; whole.Type == "" {
			whole.Type = own[0].Type
		}
		if l.sense().bearing == qualifies || l.sense().kind != "" {
			h.add(whole)
		}
	case bound >= 0:
	case listed && !p.announces() && !passing.In(prose.Spell(p.Text)):
		for _, s := range own {
			whole.Lasting, whole.Henceforth = whole.Lasting || s.Lasting, whole.Henceforth || s.Henceforth
		}
		h.add(whole)
	case needed == len(above) || takesItsSide(p.Text, true) || above[needed].sense().bearing == unrelated:
		h.held = append(h.held, own...)
	}
}

// add holds s in the place of the statements that it takes in.
func (h *holder) add(s Statement) {
	for n := len(h.held) - 1; n >= 0 && h.held[n].End > s.Start; n-- {
		s.Start, s.Lasting, h.held = min(s.Start, h.held[n].Start), s.Lasting || h.held[n].Lasting, h.held[:n]
	}
	h.held = append(h.held, s)
}

func (h *holder) statement(s Span, kind Type) Statement {
	s.End = s.Start + len(strings.TrimRight(s.In(h.prompt), ".,;:!。！： "))
	return Statement{Span: s, Type: kind}
}

// sentences returns the statements that p makes in its own words.
func (h *holder) sentences(p paragraph) (found []Statement) {
	all := prose.Sentences(p.Text)
	for i, s := range all {
		text := s.In(p.Text)
		if len(text) > maxSentence || strings.HasPrefix(text, "//") {
			continue
		}
		said := prose.Spell(text)
		v := judge(text)
		opens := endsInColon(text) || pointing.In(said)
		announces := announcesBans(text)
		// A text that somebody else wrote does not speak of this session.
		doubted := h.doubt != noDoubt && (h.doubt == toTheEnd || !allSession.In(said))
		switch {
		case v.marked && !doubted && i > 0 && pointingBack.In(fillers.Trim(said)) && !strings.Contains(text, ":") && (allSession + " " + henceforth).In(said):
			found = slices.DeleteFunc(found, func(earlier Statement) bool { return earlier.Start >= p.Start+all[i-1].Start })
			both := h.statement(Span{Start: p.Start + all[i-1].Start, End: p.Start + s.End}, Constraint)
			both.Henceforth, both.Lasting = henceforth.In(said), henceforth.In(said)
			found = append(found, both)
		case v.kind == "" && len(found) > 0 && found[len(found)-1].End > p.Start+all[i-1].Start && afterthoughts.In(said) && !strings.ContainsAny(text, ",?"):
			last := &found[len(found)-1]
			last.Span = h.statement(Span{Start: last.Start, End: p.Start + s.End}, last.Type).Span
		case doubted, v.kind == "", v.plain && h.turned, h.trails && !v.marked, bareNegation(said), bareMark(said):
		case announces && s.End < len(p.Text) && (strings.Contains(text, ":") || !strings.Contains(text, "\n")): // the list goes on in the same line
			found = append(found, h.statement(Span{Start: p.Start + s.Start, End: p.end()}, v.kind))
			h.turned = true
			return found
		case announcing.In(said) && !strings.Contains(text, ": "), endsInColon(text) && !strings.HasPrefix(strings.TrimSpace(h.prompt[p.end():]), "```"):
		default:
			statement := h.statement(Span{Start: p.Start + s.Start + v.from, End: p.Start + s.End}, v.kind)
			statement.Henceforth = henceforth.In(said)
			statement.Lasting = statement.Henceforth || forever.In(said) && !allSession.In(said)
			if found = append(found, statement); !v.marked && !p.Item && p.follows != client {
				h.loose[statement.Start] = len(text)
			}
		}
		h.turned = h.turned || announces || v.kind == "" && !isFinished(text) && turning.In(said)
		switch ends := s.End == len(p.Text); {
		case v.kind != "":
		case len(found) > 0 && disowning.In(fillers.Trim(said)):
			found = nil
		case ends && h.handsOver(p, said):
			h.handed = true
		case rewording.In(fillers.Trim(said)) && (opens || ends || strings.Contains(text, ":") || phrases("this_in this_to this_sound this_sentence").In(said)):
			h.doubt = toTheEnd
		case ends && opens && quoting.In(said), ends && reporting.In(said) && phrases("that$ dies* das$ esto$ ceci$ isto$ это$").In(said):
			h.doubt = max(h.doubt, inNext)
		case reporting.In(said), strings.Contains(text, ": ") && texts.In(said), opens && texts.In(said) && !tasks.In(said):
			h.doubt = max(h.doubt, inParagraph)
		}
	}
	return found
}

// handsOver reports whether the last sentence of p gives the agent what follows as a text to work on.
func (h *holder) handsOver(p paragraph, said string) bool {
	rest := strings.TrimSpace(h.prompt[p.end():])
	if len(rest) > documentBytes || strings.HasPrefix(rest, "#") {
		said = courtesies.Trim(said)
		return reviewing.In(said) && (texts.In(said) || pointing.In(said))
	}
	return endsInColon(p.Text) && phrases("^add_to ^append_to ^put_in ^add_this ^append_this ^put_this").In(said)
}

// announcing words, unlike "this", seldom point back.
const announcing phrases = `following these_things any_of_these any_of_this folgende* siguiente* suivant* seguinte* следующ* 以下の 以下を 下列`

// announcesBans reports whether a sentence opens with a negation of what follows it: "Never do this: …".
func announcesBans(sentence string) bool {
	head, _, _ := strings.Cut(sentence, "\n")
	head, _, labels := strings.Cut(head, ":")
	said := insisting.Without(prose.Spell(head))
	points := announcing.In(said) || pointing.In(said) && (labels || !isFinished(head))
	return bareNegation(said) || turning.In(said) && (points || labels && (endsInColon(sentence) || !takesItsSide(head, false)))
}

// bareNegation finds "Please do not" and "Things to avoid", whose object is still to come.
func bareNegation(said string) bool {
	const empty = turning + " " + forbidding + " " + fillers + " do you ever under circumstances things what to i want must should esto 事項"
	return said != "no" && (turning + " " + forbidding).In(said) && empty.Cover(said)
}

// bareMark finds "From now on" and "Remember this", sent before what they mark.
func bareMark(said string) bool {
	return (henceforth + " " + remembering + " " + memorized + " " + fillers).Cover(said)
}

// A verdict is what a sentence is, by its own words.
type verdict struct {
	kind   Type // empty unless it is meant to stand
	marked bool // the person says that it lasts
	from   int  // where it starts, if a request comes first
	plain  bool // an order with neither "always" nor "never"
}

func judge(sentence string) (v verdict) {
	all, said := clauses(sentence), prose.Spell(sentence)
	ban := said
	if hedging.In(said) || passing.In(said) {
		ban = withoutReason(sentence, all)
	}
	if slices.ContainsFunc(all, func(c clause) bool { return politely.In(c.said) }) && !reporting.In(said) {
		v.kind = Constraint
	} else if isQuestion(sentence, all) && !henceforth.In(said) {
		return v
	}
	for i, c := range all {
		if reporting.In(c.said) && !c.forbids() && !c.directs() && !isReminder(c.said) || rewording.In(c.said) && c.labels {
			break
		}
		if kind := c.marks(i+1 < len(all)); kind != "" && !hedging.In(said) && !asking.In(all[0].said) {
			if kind == Context && slices.ContainsFunc(all, clause.ordersAfterMark) {
				kind = Constraint
			}
			return verdict{kind: kind, marked: true}
		}
		switch {
		case v.kind != "" || idioms.In(c.said), c.reports(), c.joined && i > 0 && c.goesOnFrom(all[i-1]):
		case c.forbids() && c.hasObject(len(all) > 1), always.In(c.said), obliging.In(c.said) && !particular.In(c.said), c.bansThing(i, all):
			v.kind = Constraint
			// In "add the route, and never use lodash" the request is no part of the rule.
			if i == 1 && c.joined && tasks.In(all[0].said) && !particular.In(c.said) && (c.forbids() || always.In(c.said)) {
				v.from = c.start + prose.Split(sentence[c.start:]).Unsigned().At(1).Start
			}
		case c.directs() && c.isGeneral() && (i == 0 || all[i-1].said == "" || all[i-1].labels || conditions.In(all[i-1].said)), c.isHabit():
			v.kind, v.plain = Constraint, true
		}
		if v.kind == Constraint && excludes.In(c.said) && !forever.In(c.said) || c.excludes() {
			v.kind = Scope
		}
		// What follows an unknown label may be anything: a title, a quotation, a text to work on.
		if c.labels && c.said != "" && !narrowing.In(c.said) && !neutralWords.Cover(c.said) && !isReminder(c.said) {
			break
		}
	}
	if v.kind == "" && isForSession(said) {
		v = verdict{kind: Constraint, marked: true}
	}
	// The reason for a ban may be unsure, and that for a "never" may be of today.
	if hedging.In(ban) || passing.In(ban) || passing.In(said) && !forever.In(ban) {
		return verdict{}
	}
	return v
}

// isForSession tells "in this session, call me Sam" from "in this session we fixed it" and "commit the work in this session".
func isForSession(said string) bool {
	if said = fillers.Trim(said); !inSession.In(said) {
		return false
	}
	order := (fillers + " i_want_you_to id_like_you_to").Trim(inSession.Without(said))
	if behaving.In(order) {
		return true
	}
	opens := inSession.Trim(said) != said
	return opens && strings.Contains(order, "_") && !(subjects + " " + asking + " " + trouble + " ^let ^lets").In(order) && (!tasks.In(order) || manner.In(order))
}

// withoutReason spells a sentence up to where it says why it forbids something, or else all of it.
func withoutReason(sentence string, all []clause) string {
	for i := 1; i < len(all); i++ {
		if all[i-1].forbids() && !all[i].joined && (explaining.In(all[i].said) || subjects.In(all[i].said)) {
			return prose.Spell(sentence[:all[i].start])
		}
	}
	return prose.Spell(sentence)
}

func isQuestion(sentence string, all []clause) bool {
	first := slices.IndexFunc(all, func(c clause) bool { return c.said != "" })
	return first < 0 || prose.HasAnySuffix(strings.TrimRight(sentence, "!)*"), "?", "？") || asking.In(all[first].said)
}

func isReminder(said string) bool {
	return phrases("^i_said ^i_told_you ^as_i_said ^like_i_said ^reminder").In(said)
}

// marks returns the type of what c marks as lasting. With more, another clause follows.
func (c clause) marks(more bool) Type {
	label := c.labels && more && (neutralWords + " " + ruleWords + " " + decisionWords).Cover(c.said)
	const marks = henceforth + " " + allSession + " " + remembering
	switch {
	case label && decisionWords.In(c.said), decided.In(c.said):
		return Premise
	case label && ruleWords.In(c.said):
		return Constraint
	case idioms.In(c.said) && !strings.HasPrefix(c.said, "dont_forget_that"), !marks.In(c.said):
	case remembering.In(c.said) && !strings.HasPrefix(c.said, "remember_to"):
		return Context
	default:
		return Constraint
	}
	return ""
}

func (c clause) ordersAfterMark() bool {
	c.said = (remembering + " that").Trim(c.said)
	return c.forbids() || c.directs() || strings.HasPrefix(c.said, "no_") || always.In(c.said) || obliging.In(c.said)
}

func (c clause) forbids() bool {
	return forbidding.In(c.said) && !idioms.In(c.said)
}

func (c clause) directs() bool { return directing.In(c.said) }

func (c clause) excludes() bool {
	return phrases("is_out_of_scope are_out_of_scope").In(c.said) || strings.HasPrefix(c.said, "leave_") && phrases("alone untouched").In(c.said) && !c.isParticular()
}

// isParticular finds "don't do that" and "use the second one", which mean nothing later.
func (c clause) isParticular() bool {
	words := strings.SplitN(strings.TrimPrefix(c.said, "do_"), "_", 4)
	return !forever.In(c.said) && !strings.HasPrefix(c.said, "make_sure") && particular.In(strings.Join(words[:min(len(words), 3)], "_"))
}

// bansThing finds "no ORMs", and not "no errors so far" or "no I meant the other".
func (c clause) bansThing(i int, all []clause) bool {
	thing, found := strings.CutPrefix(c.said, "no_")
	opens := i == 0 || all[i-1].said == "" || all[i-1].labels || tasks.In(all[0].said)
	return found && opens && strings.Count(thing, "_") < 6 && !notThings.In(thing) && !strings.HasSuffix(thing, "ed")
}

// goesOnFrom finds a verb whose subject is in the clause before: "it is defined but never called".
func (c clause) goesOnFrom(before clause) bool {
	switch {
	case subjects.In(c.said):
		return false
	case phrases("^dont ^do_not").In(c.said):
		return phrases("i we they").In(before.said) && !phrases("^can_we ^i_want ^i_need ^id_like").In(before.said)
	}
	return subjects.In(before.said) || phrases("is are was were would will").In(before.said) && !tasks.In(before.said)
}

// hasObject tells "don't commit secrets" from "don't commit" and "don't change anything", which are about this moment.
// With other clauses beside it, "it" may name one too.
func (c clause) hasObject(beside bool) bool {
	rest := phrases("dont do_not").Trim(c.said)
	if _, object, _ := strings.Cut(rest, "_"); rest != c.said && phrases("anything anymore again any changes code").Cover(object) {
		return false
	}
	return !c.isParticular() || beside && phrases("it them").In(rest) && !strings.HasPrefix(rest, "do_")
}

// reports finds "never works" and "always getting a 500", whose verb is no order.
func (c clause) reports() bool {
	rest := phrases("always never").Trim(c.said)
	verb, object, _ := strings.Cut(rest, "_")
	switch {
	case rest == c.said:
		return false
	case strings.HasSuffix(verb, "ed"):
		return !prose.HasAnySuffix(verb, "eed", "embed")
	case strings.HasSuffix(verb, "ing"):
		return object != "" && !prose.OneOf(verb, "bring ping string")
	}
	return prose.OneOf(verb, "works fails crashes hangs breaks happens gets gives shows loads returns throws finishes")
}

// isGeneral tells "use pnpm" and "keep commits small" from "use the script to find out why" and "keep the second one".
func (c clause) isGeneral() bool {
	_, object, _ := strings.Cut(c.said, "_")
	definite := phrases("^use ^keep").In(c.said) && phrases("^the ^a ^an ^my ^your to").In(object) && !manner.In(object)
	return !c.isParticular() && !definite && !strings.HasSuffix(c.said, "prefer")
}

// isHabit finds an order that says when it applies: "lint before committing", "whenever you add a route, …".
func (c clause) isHabit() bool {
	if subjects.In(c.said) || conditions.In(c.said) || phrases("^every_time ^each_time ^let ^lets").In(c.said) {
		return phrases("^whenever_you ^every_time_you ^each_time_you ^before_every ^before_each ^after_every ^after_each").In(c.said)
	}
	_, after, _ := strings.Cut(c.said, "_before_")
	verb, _, _ := strings.Cut(after, "_")
	return habits.In(c.said) || strings.HasSuffix(verb, "ing") && !strings.HasSuffix(verb, "thing")
}

//nolint:misspell // The words are in eight languages.
package capture

import (
	"slices"
	"strings"
)

// A sense is what a lead-in does to the items below it.
type sense struct {
	list
	bearing  bearing
	from     int  // where in its block it starts
	points   bool // it ends in a negation, or speaks of what follows: "Never do this"
	compound bool // it has several clauses
}

// A bearing is how far an item depends on its lead-in. A lead-in that no word
// list knows is unclear, so a gap in the lists keeps an item and its lead-in together.
type bearing int

const (
	unrelated bearing = iota // a sentence that happens to stand before a list
	neutral                  // "Ground rules:"
	unclear                  // "Billing", "Footguns:"
	qualifies                // "In tests:", "Always:"
	reverses                 // "Do not:", "Rejected", "Out of scope:"
)

// turns are the cues of leadInWords that reverse what follows.
const turns = forbids | scopes | decides | negates

// leadInWords has all languages at once, since a lead-in is too short to show its own.
var leadInWords = grammar{lists: []wordList{
	{forbids, `donts do_nots not_to never_do avoid avoided avoiding forbidden prohibited banned disallowed not_allowed no_go no_gos
		no_nos taboo blacklist blocklist denylist anti_pattern* antipattern* bad_practice* bad_idea* bad_habit* ^bad$ ^stop$ stop_doing
		verbot* tabu* vermeid* unterlass* prohibid* evit* interdi* proscri* proibid* vetad* запре* нельзя избега*
		禁止 厳禁 避け ダメ だめ ^ng いけない ならない 不要 不得 不许 不准 严禁 请勿 避免 ^别$`},
	{scopes, `non_goal* nongoal* out_of_scope excluded exclusions deferred postponed ^later$ nicht_ziel* ausgeschlossen
		excluid* exclu exclus hors_perimetre вне_рамок 対象外 非目标 范围外`},
	{decides, `rejected declined discarded dropped abandoned scrapped ruled_out against alternatives considered deprecated obsolete
		outdated superseded retired revoked verworfen* abgelehnt* veraltet* alternativen rechazad* descartad* obsolet*
		alternativas rejet* ecarte* abandonn* rejeitad* отклон* отверг* устарев* устаревш* альтернатив* 却下 不採用 非推奨 廃止 否决 拒绝 弃用 废弃`},
	{negates, `not no never none nothing neither nor without except dont doesnt didnt cant cannot wont wouldnt shouldnt mustnt isnt arent
		nobody noone niemand* nadie ningun* nenhum* ninguem никто ни_в_коем_случае
		nicht nie niemals nichts kein* ohne nunca jamas nada ni sin ne n pas jamais rien aucun* sans nao nem sem
		не нет ни никогда никаких без ない ません 不 勿`},
	{condition, `^in ^for ^on ^inside ^within ^during ^under ^with ^im ^bei ^fur ^en ^para ^dans ^pour ^em ^в ^для`},
	{anaphor, `following follows below these ^here ^heres this$ not_to_do folgend* diese* siguiente* estas estos suivant* suit ces voici seguinte*
		следующ* эти этого 以下 次の 下記 下列 如下 这些`},
	// Negations that insist.
	{idiom, `dont_forget do_not_forget never_forget not_to_forget no_exceptions without_exception not_negotiable no_particular_order
		not_break_these not_break_them never_break_these never_break_them dont_break_these dont_break_them must_not_break must_never_break
		nicht_vergessen vergiss_nicht no_olvides n_oublie_pas nao_esqueca не_забудь* 忘れないで 不要忘记`},
	// All that a neutral lead-in is made of, beside its language's words for rules and facts.
	{ruleList, `a an the some few couple several more other all each every of and to for in on as at here heres there are is be these this those
		them it that following follows below my our your i we you me have has do follow apply applies obey keep mind know note please
		must should need needs things thing points items list ground house hard general basic key main important critical core standing
		strict additional extra new current global operating working coding code style design final project repo repository codebase team
		user session task work today times before_you_start before_we_start before_you_begin non_negotiable instructions principles
		already decided agreed decision* invariants goal* finding* lesson* learned learnings takeaways fixes summary overview
		memory memories auto index feedback reference* misc todo steps one two three four five
		hier sind die der das ein paar einige unsere meine fur dieses diese projekt folgende* wichtig* allgemeine entscheidung*
		aqui estas estos son las los la el unas algunas nuestras mis de del para este proyecto siguientes generales basicas decisiones
		voici les le des du quelques nos mes pour ce projet suivantes base
		sao as os algumas nossas minhas do da projeto seguintes gerais decisoes
		вот наши мои для этого проекта следующие общие основные важные решени*
		以下 次 の は です この プロジェクト 基本 重要 決定 事項 请 遵守 项目 的 是 如下 一些 几条 决定`},
}}

// senseOf reads the end of a block as a lead-in.
func senseOf(b Block) *sense {
	r := reader{prompt: b.Text}
	sentences := r.sentences(Span{0, len(b.Text)})
	crossed := strings.ContainsAny(b.Text, "❌🚫⛔✗✘👎")
	if len(sentences) == 0 {
		if crossed {
			return &sense{list: list{kind: Constraint}, bearing: reverses, points: true}
		}
		return &sense{}
	}
	// It starts with the last sentence, or one that points at the list: "Avoid these. They broke prod:".
	first := len(sentences) - 1
	if first > 0 && (b.Heading > 0 || b.Item) {
		first = 0
	} else if first > 0 && leadInCues(splitWords(b.Text, sentences[first-1].Span))&anaphor != 0 {
		first--
	}
	s := &sense{from: sentences[first].Start}
	words := splitWords(b.Text, Span{s.from, len(b.Text)})
	found, said := leadInCues(words), cue(0)
	if crossed {
		found |= forbids
	}
	for _, sentence := range sentences[first:] {
		for _, c := range sentence.clauses {
			said |= c.cues
		}
	}
	last := sentences[len(sentences)-1].clauses
	s.points = found&anaphor != 0 || leadInCues(words[len(words)-1:])&turns != 0
	s.compound, s.lasting = len(last) > 1, said&lasting != 0
	if b.announces() {
		s.kind = last[len(last)-1].heads()
	}
	finished := !b.announces() && !b.Item && hasAnySuffix(b.Text, ".", "!", "?", "。", "！", "？")
	switch {
	case finished && !s.points, strings.HasPrefix(b.Text, "<!--"):
	case found&turns != 0, said&scopes != 0, said&forbids != 0 && found&idiom == 0:
		s.bearing = reverses
		if s.kind == "" || s.kind == Context {
			s.kind = turnedKind(found, said, len(words) <= 4)
		}
	case r.grammarOf(words).isNeutral(words):
		s.bearing = neutral
	case found&condition != 0, said&(condition|forever|limits) != 0 && said&(orders|ruleList) == 0:
		s.bearing = qualifies
	default:
		s.bearing = unclear
	}
	return s
}

func leadInCues(words []word) (found cue) {
	for i := 0; i < len(words); i++ {
		cues, length := leadInWords.load().match(words[i:], i == 0, idiom)
		if length > 0 {
			cues, i = idiom, i+length-1
		}
		found |= cues
	}
	return found
}

func (g *grammar) isNeutral(words []word) bool {
	for len(words) > 0 {
		_, own := g.match(words, true, ruleList|factList|notes|lasting|taskBound|filler)
		_, shared := leadInWords.load().match(words, false, ruleList|idiom)
		if own+shared == 0 && !isDigit(rune(words[0].text[0])) {
			return false
		}
		words = words[max(own, shared, 1):]
	}
	return true
}

// heads returns the type of the statements in a list that c announces.
func (c *clause) heads() Type {
	switch {
	case c.has(orders) && !c.has(forbids|lasting|scopes|notes):
	case c.has(scopes) || c.word(0) == "scope":
		return Scope
	case c.has(decides) || strings.HasPrefix(c.word(len(c.body)-1), "decision"):
		return Premise
	case c.has(ruleList | lasting | forbids | obliges | prefers | forever):
		return Constraint
	case c.has(factList | notes):
		return Context
	}
	return ""
}

// turnedKind tells "Things to avoid" from "these pages do not load" and "remove the deprecated flags".
func turnedKind(found, said cue, short bool) Type {
	tells := said&(orders|asks|trouble|past|hedges|speaker|chat|definite|deictic|idiom|reports) != 0
	switch {
	case said&(forbids|obliges|prefers) != 0:
		return Constraint
	case tells && (!short || found&(forbids|scopes|decides) == 0 || said&orders != 0 && found&forbids == 0):
		return ""
	case (found|said)&scopes != 0:
		return Scope
	case found&decides != 0:
		return Premise
	}
	return Constraint
}

// takesItsSide reports whether an item forbids in its own words, and so is safe
// alone. With demands, one that says "always" or "must" counts too.
func takesItsSide(item string, demands bool) bool {
	r := reader{prompt: item}
	sentences := r.sentences(Span{0, len(item)})
	return len(sentences) > 0 && slices.ContainsFunc(sentences[0].clauses, func(c clause) bool {
		opens := c.Start == sentences[0].Start || sentences[0].clauses[0].labels
		return opens && (c.has(forbids) || demands && (c.has(forever) || c.contains("must")))
	})
}

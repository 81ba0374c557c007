//nolint:misspell // The words are in eight languages.
package capture

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// The words of lead-ins.
const (
	banning phrases = `donts do_nots not_to never_do avoid avoided avoiding forbidden prohibited banned disallowed not_allowed no_go no_gos
		no_nos taboo blacklist blocklist denylist anti_pattern* antipattern* bad_practice* bad_idea* bad_habit* ^bad$ ^stop$ stop_doing
		verbot* tabu* vermeid* unterlass* prohibid* evit* interdi* proscri* proibid* vetad* запре* нельзя избега*
		禁止 厳禁 避け ダメ だめ ^ng いけない ならない 不要 不得 不许 不准 严禁 请勿 避免 ^别$`
	excluding phrases = `non_goal* nongoal* out_of_scope excluded exclusions deferred postponed ^later$ nicht_ziel* ausgeschlossen
		excluid* exclu exclus hors_perimetre вне_рамок 対象外 非目标 范围外`
	rejecting phrases = `rejected declined discarded dropped abandoned scrapped ruled_out against alternatives considered deprecated obsolete
		outdated superseded retired revoked verworfen* abgelehnt* veraltet* alternativen rechazad* descartad* obsolet*
		alternativas rejet* ecarte* abandonn* rejeitad* отклон* отверг* устарев* устаревш* альтернатив* 却下 不採用 非推奨 廃止 否决 拒绝 弃用 废弃`
	negating phrases = prose.Negations + ` without except noone niemand* nadie ningun* nenhum* ninguem никто ни_в_коем_случае
		kein* ohne nada ni sin rien aucun* sans nem sem ни без ない ません 不 勿`
	narrowing phrases = `^in ^for ^on ^inside ^within ^during ^under ^with ^im ^bei ^fur ^en ^para ^dans ^pour ^em ^в ^для`
	pointing  phrases = `following follows below these ^here ^heres this$ not_to_do folgend* diese* siguiente* estas estos suivant* suit ces voici seguinte*
		следующ* эти этого 以下 次の 下記 下列 如下 这些`
	// Negations that insist.
	insisting phrases = `dont_forget do_not_forget never_forget not_to_forget no_exceptions without_exception not_negotiable no_particular_order
		not_break_these not_break_them never_break_these never_break_them dont_break_these dont_break_them must_not_break must_never_break
		nicht_vergessen vergiss_nicht no_olvides n_oublie_pas nao_esqueca не_забудь* 忘れないで 不要忘记`
	// All that a neutral lead-in is made of, beside the words for rules and decisions.
	neutralWords phrases = `a an the some few couple several more other all each every of and to for in on as at here heres there are is be these this those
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
		以下 次 の は です この プロジェクト 基本 重要 決定 事項 请 遵守 项目 的 是 如下 一些 几条 决定`
)

// A sense is what a lead-in does to the items below it.
type sense struct {
	list
	bearing bearing
	from    int  // where in its block it starts
	points  bool // it ends in a negation, or speaks of what follows: "Never do this"
}

// A list is what a lead-in such as "Ground rules:" makes of the lines below it.
type list struct {
	kind    Type
	lasting bool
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

const turning = banning + " " + excluding + " " + rejecting + " " + negating

// senseOf reads the end of a block as a lead-in.
func senseOf(b Block) *sense {
	sentences := Sentences(b.Text)
	if len(sentences) == 0 {
		return &sense{}
	}
	// It starts with the last sentence, or one that points at the list: "Avoid these. They broke prod:".
	first := len(sentences) - 1
	if first > 0 && (b.Heading > 0 || b.Item) {
		first = 0
	} else if first > 0 && pointing.In(prose.Spell(sentences[first-1].In(b.Text))) {
		first--
	}
	s := &sense{from: sentences[first].Start}
	text := b.Text[s.from:]
	said := insisting.Without(prose.Spell(text))
	forbids := takesItsSide(text, false) && said == prose.Spell(text)
	s.points = pointing.In(said) || turning.In(said[strings.LastIndexByte(said, '_')+1:]) && !forbidsLast.In(said)
	s.lasting = henceforth.In(said) || forever.In(said)
	if b.announces() {
		s.kind = announced(said)
	}
	switch {
	case !b.announces() && !b.Item && isFinished(text) && !s.points, strings.HasPrefix(b.Text, "<!--"):
	case forbids, turning.In(said):
		s.bearing, s.kind = reverses, turnedKind(said, forbids)
	case (neutralWords + " " + ruleWords + " " + henceforth + " " + fillers).Cover(said):
		s.bearing = neutral
	case narrowing.In(said), conditions.In(said), forever.In(said), said == "only":
		s.bearing = qualifies
	default:
		s.bearing = unclear
	}
	return s
}

// announced returns the type of the statements that a lead-in announces, if it does.
func announced(said string) Type {
	switch {
	case tasks.In(said) && !henceforth.In(said), quoting.In(said):
	case decisionWords.In(said):
		return Premise
	case ruleWords.In(said), henceforth.In(said), forever.In(said), remembering.In(said):
		return Constraint
	}
	return ""
}

// turnedKind tells "Things to avoid" from "these pages do not load" and "remove the deprecated flags".
func turnedKind(said string, forbids bool) Type {
	short := strings.Count(said, "_") < 4 && !tasks.In(said)
	switch {
	case quoting.In(said):
	case short && excluding.In(said):
		return Scope
	case forbids, short && banning.In(said), negating.Cover(fillers.Trim(said)), said == "what_not_to_do":
		return Constraint
	case short && rejecting.In(said):
		return Premise
	}
	return ""
}

// takesItsSide reports whether an item forbids in its own words, and so is safe
// alone. With demands, one that says "always" or "must" counts too.
func takesItsSide(item string, demands bool) bool {
	for i, c := range clauses(item[:min(len(item), maxSentence)]) {
		if c.forbids() || demands && (forever.In(c.said) || obliging.In(c.said)) {
			return true
		}
		if i > 0 || !c.labels && c.said != "" {
			break
		}
	}
	return false
}

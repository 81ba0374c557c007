//nolint:misspell // The words are in eight languages.
package capture

import (
	"slices"
	"strings"
)

// The small words of all languages, which show that a sentence is not over.
const (
	prepositions = `to of in on at by for with from into under during without within
		zu von im bei mit fur auf unter aus nach vor de del en con por para bajo sin dans pour avec sous sur sans em com sob sem
		в во на при под для с из по без 在 于 对 把 给`
	conjunctions = `and or nor that which who if when while unless until because even whether
		und oder dass wenn y o ni que si cuando et ou qu quand e nem quando и или ни что чтобы если когда 和 或 は を に が も`
	copulas  = `is are ist sind es son esta est sont é sao`
	pronouns = `you we i anyone anybody du wir ich man sie tu vous nous voce ты вы мы 你`
	adverbs  = `ever again just please also still then yet whatsoever jemals bitte mehr wieder mas plus mais больше 再`
	// What a verb or a noun has yet to follow.
	openers = `the a an any my our your is are be do does should must shall may can could will would let make have dare try want
		der die das den dem ein eine einen darfst darf sollst soll el la los las un una debes debe le les des du dois doit faut
		os as um uma deve должен должны надо нужно следует стоит`
)

// A negation is the last word or phrase of a sentence that turns what follows it.
type negation struct {
	before, after []word
	cues          cue
	aside         bool // a comma or a dash follows it
}

// negationIn reads the last sentence of s. It finds none in an idiom, nor in a bare "no", which answers what came before.
func (r *reader) negationIn(s Span) (n negation, found bool) {
	all := splitWords(r.prompt, s)
	words := all
	for i := 1; i < len(all); i++ {
		if endsSentence(all[i-1].in(r.prompt), r.prompt[all[i-1].End:all[i].Start]) {
			words = all[i:]
		}
	}
	for i := 0; i < len(words); i++ {
		cues, length := leadInWords.load().match(words[i:], i == 0, turns|idiom)
		if length == 0 {
			continue
		}
		if cues&idiom == 0 {
			n, found = negation{before: words[:i], after: words[i+length:], cues: cues}, true
			n.aside = len(n.after) > 0 && endsClause(r.prompt[words[i+length-1].End:n.after[0].Start])
		}
		i += length - 1
	}
	probe := reader{latin: r.latin}
	return n, found && !probe.grammarOf(all).isAssent(all)
}

// waits reports whether what is negated may be yet to come: "do not, for any reason", "under no circumstances".
func (n negation) waits() bool {
	if n.closes() {
		return false
	}
	after := n.after
	for len(after) > 0 && (listed(adverbs, after[0].text) || strings.HasSuffix(after[0].text, "ly") && len(after) == 1) {
		after = after[1:]
	}
	if len(after) == 0 || n.aside {
		return true
	}
	first, last := after[0].text, after[len(after)-1].text
	if n.cues&turns == negates && n.follows(copulas) { // "it is not on main"
		return dangles(last)
	}
	return listed(prepositions, first) || listed(conjunctions, first) || listed(pronouns, first) || dangles(last) ||
		n.follows(prepositions) && len(after) <= 2
}

func (n negation) follows(list string) bool {
	return len(n.before) > 0 && listed(list, n.before[len(n.before)-1].text)
}

// closes reports whether the negation follows what it is about: "lodash is banned", and nearly all Japanese.
func (n negation) closes() bool {
	if slices.ContainsFunc(n.before, func(w word) bool { return strings.IndexFunc(w.text, isKana) == 0 }) {
		return slices.ContainsFunc(n.before, func(w word) bool { return listed("を は が に", w.text) })
	}
	return len(n.after) == 0 && n.cues&negates == 0 && n.follows(copulas) && n.before[0].text != "what"
}

// announces reports whether a list may follow: "never do any of these", "things to avoid", "you must not".
func (n negation) announces() bool {
	if leadInCues(slices.Concat(n.before, n.after))&anaphor != 0 {
		return true
	}
	return n.waits() || !n.closes() && len(n.after) <= 2 && !slices.ContainsFunc(n.after, func(w word) bool {
		return !listed("list things items 事 項 项", w.text)
	})
}

func dangles(w string) bool {
	return listed(prepositions, w) || listed(conjunctions, w) || listed(pronouns, w) || listed(openers, w)
}

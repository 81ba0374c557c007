//nolint:misspell // The words are in eight languages.
package capture

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Cue is how plainly a prompt shows that the context is gone.
type Cue int

// The cues, weakest first.
const (
	NoCue Cue = iota
	GoOn      // "continue", which is also said in the middle of a task
	Loss      // a summary, or talk of truncated context: a cue only in a first prompt
	Asked     // "where were we?"
)

// Resuming is what a prompt says about recovery.
type Resuming struct {
	Cue     Cue
	Only    bool   // it asks for nothing else
	Topic   string // the "billing" of "where were we with billing?"
	Summary string // the text of a <summary> block that it carries
}

// openingLimit is how far into a prompt a cue is looked for, in bytes.
const openingLimit = 400

// ReadResuming looks for a cue in what the user typed, and for a summary in the whole prompt.
func ReadResuming(typed, prompt string) Resuming {
	r := Resuming{Only: len(typed) <= openingLimit, Summary: summaryIn(prompt)}
	if r.Summary != "" {
		r.Cue = Loss
	}
	opening := prose.Fold(prose.Head(typed, openingLimit))
	for clause := range strings.FieldsFuncSeq(opening, func(c rune) bool { return strings.ContainsRune(".,;:!?\n。，、！？—", c) }) {
		words := slices.DeleteFunc(prose.Parts(clause), func(word string) bool { return prose.OneOf(word, resumeFillers) })
		said := greetings.Trim(strings.Join(words, "_"))
		if question, topic := cutTopic(said); topic != "" && asksWhere(question) {
			said, r.Topic = question, strings.ReplaceAll(vague.Trim(topic), "_", " ")
		}
		cue := cueOf(said)
		opens := r.Only && r.Cue == NoCue
		r.Only = r.Only && (cue != NoCue || said == "")
		if opens && cue == NoCue && namesTask(said) {
			cue = GoOn
		}
		if cue != GoOn || opens { // "add the index, then continue" is a task of its own
			r.Cue = max(r.Cue, cue)
		}
	}
	r.Only = r.Only && r.Cue != NoCue
	return r
}

// summaryIn skips the tag where it is HTML, or part of a host's notification.
func summaryIn(prompt string) string {
	before, rest, found := strings.Cut(prompt, "<summary>")
	if !found || strings.Contains(before, "<details") || strings.Contains(before, "<task-notification") ||
		strings.HasSuffix(before, "/// ") || strings.Count(before, "`")%2 == 1 {
		return ""
	}
	summary, _, closed := strings.Cut(rest, "</summary>")
	if !closed && strings.TrimSpace(before) != "" {
		return ""
	}
	return summary
}

const (
	resumeFillers = `ok okay so hey hi hello please pls sorry alright right well um hmm now again then just and good morning
		claude codex gemini yes yeah thanks lets let us can could would exactly bitte alors bon vale bueno entao итак`
	// greetings are what the fillers leave of one: the "there" of "hi there".
	greetings phrases = `there hiya howdy yo afternoon evening everyone buddy mate im_back how_are_you how_are_you_doing hows_it_going
		are_you_there you_there are_you_still_there hallo moin servus guten_morgen guten_tag guten_abend wie_gehts
		hola buenas buenos_dias buenas_tardes que_tal salut bonjour bonsoir ca_va oi ola bom_dia boa_tarde tudo_bem
		привет здравствуйте доброе_утро добрый_день как_дела こんにちは おはよう おはようございます 你好 您好 早上好 在吗`
	// vague words name no task, so a clause of only these can only point back.
	vague phrases = `the a an our your my this that it we you i me to at on with from of up in back off where what were was are am
		did had have been do doing done work working task tasks job thing things stuff left leave stop stopped get got last previous
		earlier before latest current time session conversation chat yesterday today night week friday break far middle here there`
	goOn phrases = `^continue ^resume ^proceed ^carry_on ^keep_going ^keep_working ^go_on ^pick_up ^pick_it_up ^pick_back_up ^get_back_to
		^weiter ^mach_weiter ^weitermachen ^fortfahren ^continua ^continuar ^continuemos ^sigue ^sigamos ^prossiga
		^continuez ^continuons ^reprends ^reprenons ^продолжай ^продолжи ^продолжим ^продолжить ^дальше
		^続けて ^続けてください ^続き ^続きから ^続行 ^继续 ^请继续 ^继续吧 ^繼續`
	pointsBack phrases = `left leave stopped last previous earlier yesterday where`
	losses     phrases = `truncated compacted compressed summarized summarised lost cleared reset wiped cut ran exceeded truncation compaction limit limits`
	// whereWereWe is that question in other languages.
	whereWereWe phrases = `wo_waren_wir wo_sind_wir_stehen* woran_haben_wir donde_estabamos donde_nos_quedamos que_estabamos_haciendo en_que_estabamos
		ou_en_etions ou_en_etait_on on_en_etait_ou ou_en_sommes_nous onde_paramos onde_estavamos o_que_estavamos_fazendo
		на_чем_мы_остановились где_мы_остановились что_мы_делали どこまでやった どこまで進 何をしていた 何してた 做到哪 说到哪 进行到哪 刚才在做什么`
)

func cueOf(said string) Cue {
	switch rest, goesOn := afterGoOn(said); {
	case asksWhere(said), strings.Count(said, "_") < 8 && whereWereWe.In(said), goesOn && isVague(rest) && pointsBack.In(said):
		return Asked
	case goesOn && isVague(rest):
		return GoOn
	case phrases("context conversation").In(said) && losses.In(said) && !phrases("fix add implement write when if why how").In(said),
		strings.Contains(said, "continued_from_a_previous"):
		return Loss
	}
	return NoCue
}

func isVague(said string) bool { return vague.Trim(said) == "" }

// namesTask knows "continue with the seats table", but not "continue when a row is empty" or "resume uploads".
func namesTask(said string) bool {
	rest, goesOn := afterGoOn(said)
	return goesOn && strings.Count(rest, "_") < 7 && phrases("^with ^on ^the ^our ^my ^working ^work").In(rest) &&
		!phrases("when if after until unless loop").In(rest)
}

// afterGoOn returns what follows "continue", "carry on", "pick up" and their like.
func afterGoOn(said string) (rest string, found bool) {
	said = phrases("you we").Trim(said)
	return goOn.Without(said), goOn.In(said)
}

// cutTopic parts "where were we" from "with billing".
func cutTopic(said string) (question, topic string) {
	words := strings.Split(said, "_")
	if i := slices.IndexFunc(words, func(word string) bool { return word == "with" || word == "on" }); i >= 3 && slices.Contains(words[:i], "where") {
		return strings.Join(words[:i], "_"), strings.Join(words[i+1:], "_")
	}
	return said, ""
}

// asksWhere knows "where did we leave off?", but not "where did we put the keys?".
func asksWhere(said string) bool {
	said = phrases("you do_you_remember remind_me tell_me").Trim(said)
	has := func(list phrases) bool { return list.In(said) }
	switch first, _, _ := strings.Cut(said, "_"); first {
	case "where":
		return isVague(said) && (has("we i") && has("were was did had left stopped") || has("we") && has("are") || has("leave left stop"))
	case "what":
		return isVague(said) && has("were was did had been") && (has("doing working up middle task") || has("last yesterday") && has("we"))
	}
	const recap phrases = "^recap ^catch_me_up"
	return has(recap) && isVague(recap.Without(said))
}

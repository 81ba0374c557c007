package capture

import (
	"slices"
	"strings"
	"unicode"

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
	opening := strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(prose.Head(typed, openingLimit)))
	for clause := range strings.FieldsFuncSeq(opening, func(c rune) bool { return strings.ContainsRune(".,;:!?\n。，、！？—", c) }) {
		words := strings.FieldsFunc(clause, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		words = slices.DeleteFunc(words, func(word string) bool { return has(resumeFillers, word) })
		words = afterGreeting(words)
		cue := cueOf(words)
		opens := r.Only && r.Cue == NoCue
		r.Only = r.Only && (cue != NoCue || len(words) == 0)
		if opens && cue == NoCue && namesTask(words) {
			cue = GoOn
		}
		if cue != GoOn || opens { // "add the index, then continue" is a task of its own
			r.Cue = max(r.Cue, cue)
		}
	}
	r.Only = r.Only && r.Cue != NoCue
	return r
}

// afterGreeting drops what the fillers leave of a greeting: the "there" of "hi there", or "how are you".
func afterGreeting(words []string) []string {
	for n := min(len(words), 4); n > 0; n-- {
		if has(greetings, strings.Join(words[:n], "_")) {
			return afterGreeting(words[n:])
		}
	}
	return words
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
	resumeFillers = " ok okay so hey hi hello please pls sorry alright right well um hmm now again then just and good morning " +
		"claude codex gemini yes yeah thanks lets let us can could would exactly bitte alors bon vale bueno então итак "
	greetings = " there hiya howdy yo afternoon evening everyone buddy mate im_back how_are_you how_are_you_doing hows_it_going " +
		"are_you_there you_there are_you_still_there hallo moin servus guten_morgen guten_tag guten_abend wie_gehts " +
		"hola buenas buenos_días buenos_dias buenas_tardes qué_tal salut bonjour bonsoir ça_va oi olá bom_dia boa_tarde tudo_bem " +
		"привет здравствуйте доброе_утро добрый_день как_дела こんにちは おはよう おはようございます 你好 您好 早上好 在吗 "
	// vague words name no task, so a clause of only these can only point back.
	vague = " the a an our your my this that it we you i me to at on with from of up in back off where what were was are am " +
		"did had have been do doing done work working task tasks job thing things stuff left leave stop stopped get got last previous " +
		"earlier before latest current time session conversation chat yesterday today night week friday break far middle here there "
	goOn = " continue resume proceed carry keep go pick get weiter weitermachen fortfahren continúa continua continuar continuemos " +
		"sigue sigamos prossiga continuez continuons reprends reprenons продолжай продолжи продолжим продолжить дальше " +
		"继续 请继续 继续吧 繼續 続けて 続けてください 続き 続きから 続行 "
	pointsBack = " left leave stopped last previous earlier yesterday where "
	losses     = " truncated compacted compressed summarized summarised lost cleared reset wiped cut ran exceeded truncation compaction limit limits "
)

// elsewhere are the same questions in other languages, without apostrophes.
var elsewhere = []string{
	"wo waren wir", "wo sind wir stehen", "woran haben wir", "dónde estábamos", "donde estabamos", "dónde nos quedamos",
	"en qué estábamos", "qué estábamos haciendo", "où en étions", "où en était on", "on en était où", "où en sommes nous",
	"onde paramos", "onde estávamos", "o que estávamos fazendo", "на чем мы остановились", "на чём мы остановились",
	"где мы остановились", "что мы делали", "どこまでやった", "どこまで進", "何をしていた", "何してた", "做到哪", "说到哪", "进行到哪", "刚才在做什么",
}

func has(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func cueOf(words []string) Cue {
	clause := strings.Join(words, " ")
	someOf := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return has(list, word) })
	}
	switch rest, goesOn := afterGoOn(words); {
	case asksWhere(words) || len(words) <= 8 && slices.ContainsFunc(elsewhere, func(s string) bool { return strings.Contains(clause, s) }):
		return Asked
	case goesOn && allVague(rest) && someOf(pointsBack):
		return Asked
	case goesOn && allVague(rest):
		return GoOn
	case someOf(" context conversation ") && someOf(losses) && !someOf(" fix add implement write when if why how "),
		strings.Contains(clause, "continued from a previous"):
		return Loss
	}
	return NoCue
}

// namesTask knows "continue with the seats table", but not "continue when a row is empty" or "resume uploads".
func namesTask(words []string) bool {
	rest, goesOn := afterGoOn(words)
	return goesOn && 0 < len(rest) && len(rest) <= 7 && has(" with on the our my working work ", rest[0]) &&
		!slices.ContainsFunc(rest, func(word string) bool { return has(" when if after until unless loop ", word) })
}

func allVague(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !has(vague, word) })
}

// afterGoOn returns what follows "continue", "carry on", "pick up" and their like.
func afterGoOn(words []string) (rest []string, found bool) {
	for len(words) > 0 && has(" you we ", words[0]) {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
		return nil, false
	case strings.Join(words, " ") == "mach weiter":
		return nil, true
	case !has(goOn, words[0]):
		return nil, false
	case !has(" carry keep go pick get ", words[0]):
		return words[1:], true
	}
	for _, phrase := range []string{"carry on", "keep going", "keep working", "go on", "pick up", "pick it up", "pick back up", "get back to"} {
		if rest, found := strings.CutPrefix(strings.Join(words, " "), phrase); found {
			return strings.Fields(rest), true
		}
	}
	return nil, false
}

// asksWhere knows "where did we leave off?", but not "where did we put the keys?".
func asksWhere(words []string) bool {
	clause := strings.Join(words, " ") + " "
	for _, lead := range []string{"you ", "do you remember ", "remind me ", "tell me "} {
		clause = strings.TrimPrefix(clause, lead)
	}
	if words = strings.Fields(clause); len(words) == 0 {
		return false
	}
	if words[0] == "recap" || strings.HasPrefix(clause, "catch me up") {
		return allVague(words[1:])
	}
	if words[0] == "where" { // "where were we with billing?" still asks for the state
		if i := slices.IndexFunc(words, func(word string) bool { return word == "with" || word == "on" }); i >= 3 {
			words = words[:i]
		}
	}
	someOf := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return has(list, word) })
	}
	switch {
	case !allVague(words):
		return false
	case words[0] == "where":
		return someOf(" we i ") && someOf(" were was did had left stopped ") || someOf(" we ") && someOf(" are ") || someOf(" leave left stop ")
	case words[0] == "what":
		return someOf(" were was did had been ") && (someOf(" doing working up middle task ") || someOf(" last yesterday ") && someOf(" we "))
	}
	return false
}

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
		if prose.OneOf(strings.Join(words[:n], "_"), greetings) {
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
		"claude codex gemini yes yeah thanks lets let us can could would exactly bitte alors bon vale bueno entao итак "
	greetings = " there hiya howdy yo afternoon evening everyone buddy mate im_back how_are_you how_are_you_doing hows_it_going " +
		"are_you_there you_there are_you_still_there hallo moin servus guten_morgen guten_tag guten_abend wie_gehts " +
		"hola buenas buenos_dias buenas_tardes que_tal salut bonjour bonsoir ca_va oi ola bom_dia boa_tarde tudo_bem " +
		"привет здравствуйте доброе_утро добрый_день как_дела こんにちは おはよう おはようございます 你好 您好 早上好 在吗 "
	// vague words name no task, so a clause of only these can only point back.
	vague = " the a an our your my this that it we you i me to at on with from of up in back off where what were was are am " +
		"did had have been do doing done work working task tasks job thing things stuff left leave stop stopped get got last previous " +
		"earlier before latest current time session conversation chat yesterday today night week friday break far middle here there "
	goOn = " continue resume proceed carry keep go pick get weiter weitermachen fortfahren continua continuar continuemos " +
		"sigue sigamos prossiga continuez continuons reprends reprenons продолжай продолжи продолжим продолжить дальше " +
		"继续 请继续 继续吧 繼續 続けて 続けてください 続き 続きから 続行 "
	pointsBack = " left leave stopped last previous earlier yesterday where "
	losses     = " truncated compacted compressed summarized summarised lost cleared reset wiped cut ran exceeded truncation compaction limit limits "
)

// elsewhere are the same questions in other languages, as by [prose.Fold].
var elsewhere = []string{
	"wo waren wir", "wo sind wir stehen", "woran haben wir", "donde estabamos", "donde nos quedamos",
	"en que estabamos", "que estabamos haciendo", "ou en etions", "ou en etait on", "on en etait ou", "ou en sommes nous",
	"onde paramos", "onde estavamos", "o que estavamos fazendo", "на чем мы остановились",
	"где мы остановились", "что мы делали", "どこまでやった", "どこまで進", "何をしていた", "何してた", "做到哪", "说到哪", "进行到哪", "刚才在做什么",
}

func someOf(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return prose.OneOf(word, list) })
}

func cueOf(words []string) Cue {
	clause := strings.Join(words, " ")
	switch rest, goesOn := afterGoOn(words); {
	case asksWhere(words) || len(words) <= 8 && prose.HasAny(clause, elsewhere...):
		return Asked
	case goesOn && allVague(rest) && someOf(words, pointsBack):
		return Asked
	case goesOn && allVague(rest):
		return GoOn
	case someOf(words, "context conversation") && someOf(words, losses) && !someOf(words, "fix add implement write when if why how"),
		strings.Contains(clause, "continued from a previous"):
		return Loss
	}
	return NoCue
}

// namesTask knows "continue with the seats table", but not "continue when a row is empty" or "resume uploads".
func namesTask(words []string) bool {
	rest, goesOn := afterGoOn(words)
	return goesOn && 0 < len(rest) && len(rest) <= 7 && prose.OneOf(rest[0], "with on the our my working work") &&
		!someOf(rest, "when if after until unless loop")
}

func allVague(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !prose.OneOf(word, vague) })
}

// afterGoOn returns what follows "continue", "carry on", "pick up" and their like.
func afterGoOn(words []string) (rest []string, found bool) {
	for len(words) > 0 && prose.OneOf(words[0], "you we") {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
		return nil, false
	case strings.Join(words, " ") == "mach weiter":
		return nil, true
	case !prose.OneOf(words[0], goOn):
		return nil, false
	case !prose.OneOf(words[0], "carry keep go pick get"):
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
	switch {
	case !allVague(words):
		return false
	case words[0] == "where":
		return someOf(words, "we i") && someOf(words, "were was did had left stopped") || someOf(words, "we") && someOf(words, "are") || someOf(words, "leave left stop")
	case words[0] == "what":
		return someOf(words, "were was did had been") && (someOf(words, "doing working up middle task") || someOf(words, "last yesterday") && someOf(words, "we"))
	}
	return false
}

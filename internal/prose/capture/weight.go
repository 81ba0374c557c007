//nolint:misspell // The words are in eight languages.
package capture

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// The weights of a sentence. What no list knows ranks above what is known to pass.
const (
	weightHeld        = 100
	weightInstruction = 80
	weightDecision    = 70
	weightRemark      = 45
	weightRequest     = 30
	weightPassing     = 15 // a question or a bug report
)

const (
	// routine is all that a prompt which only moves the work along is made of.
	routine = fillers + ` k yep yup sure right alright cool great nice good perfect awesome fine done thanks thank_you thx ty lgtm looks_good sounds_good
		go go_ahead go_on carry_on keep_going continue proceed resume next do_it lets_do_it lets try_again retry now it this that them the all
		commit push run rerun tests test lint changes can_you could_you create_a_pr open_a_pr brb
		hi hello hey there morning good_morning good_afternoon good_evening bye how_are_you are_you_there claude codex gemini
		ja danke weiter mach_weiter passt gut hallo moin guten_morgen guten_tag si vale dale gracias sigue adelante continua hola buenos_dias buenas
		oui merci vas_y d_accord parfait salut bonjour sim obrigado obrigada valeu beleza oi ola bom_dia
		да ок спасибо давай продолжай дальше хорошо привет здравствуй* はい 了解 ありがとう ございます 続けて ください お願いします こんにちは おはよう
		好 好的 是的 继续 谢谢 可以 吧 你好 您好`
	subjects phrases = `^i ^im ^ive ^id ^ill ^we ^were ^weve ^you ^youre ^it ^its ^this ^that ^thats ^these ^those ^the ^a ^an ^there ^theres ^here ^heres ^they ^he ^she
		^my ^our ^your ^some ^still ^same ^looks ^got ^not ^nothing ^§ ^ich ^wir ^es ^das ^der ^die ^el ^la ^le ^je ^o ^я ^мы ^это`
	choosing phrases = `lets_use lets_keep lets_go lets_not lets_stick lets_leave lets_drop lets_skip lets_call go_with going_with we_use well_use we_will we_want
		we_dont we_only we_are_not were_not i_want i_dont_want id_rather prefer* instead rather should shouldnt must only never always dont_need no_need
		decided chose agreed i_meant i_said ^no ^nope ^not actually wrong not_the by_design on_purpose intentional* fyi statt lieber nein mejor plutot
		вместо лучше решили ではなく にします 而不是 决定`
	trouble phrases = `error* fail* crash* broke* bug bugs doesnt_work not_working hangs getting seeing still exception fehler* falla erreur erro ошибк* пада* エラー 报错`
	manner  phrases = `replies reply answers responses explanations messages comments commits spelling units language tone style convention conventions format words sentences when whenever before
		every each any`
	inAWay phrases = `as like things`
)

// Instructs reports whether the typed words say how to work, and not just what to do next.
func (r Reading) Instructs() bool { return r.Weight >= weightInstruction }

// Asks reports whether a prompt is a question, and not a request in the form of one.
func Asks(prompt string) bool {
	said := fillers.Trim(prose.Spell(prose.Head(prompt, wrapWidth)))
	return asking.In(said) || prose.HasAnySuffix(prompt, "?", "？") && !tasks.In(said) && !phrases("^can_we ^could_we").In(said)
}

// weigh returns the weight of the weightiest sentence.
func weigh(all []paragraph) (weight int) {
	for _, p := range all {
		for _, s := range prose.Sentences(p.Text) {
			if weight = max(weight, weighSentence(s.In(p.Text), p.Item)); weight == weightInstruction {
				return weight
			}
		}
	}
	return weight
}

func weighSentence(sentence string, item bool) int {
	const short = 14 // words
	if len(sentence) > maxSentence {
		return weightRemark
	}
	whole := prose.Spell(sentence)
	said := phrases("can_you could_you would_you").Trim(fillers.Trim(whole))
	words := strings.Count(said, "_") + 1
	asked := strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "？")
	switch {
	case routine.Trim(whole) == "" && !prose.OneOf(whole, "e all"):
		return 0
	case asking.In(said), asked && said == fillers.Trim(whole) && !choosing.In(said):
		return weightPassing
	case trouble.In(said) && !choosing.In(said) && !manner.In(said) && !inAWay.In(said):
		return weightPassing
	case !item && words > 1 && words <= short && !subjects.In(said) && !strings.HasPrefix(said, "http") && !passing.In(said) && !endsInColon(sentence) && !strings.HasPrefix(said, "let") &&
		((manner.In(said) || inAWay.In(said) || directing.In(said)) && !asked || !particular.In(said) && (!tasks.In(said) || isGeneric(said))):
		return weightInstruction
	case choosing.In(whole), words == 1, personal.In(said) && manner.In(said) && !tasks.In(said) && words <= short:
		return weightDecision
	case tasks.In(said), strings.HasPrefix(said, "let"):
		return weightRequest
	}
	return weightRemark
}

// isGeneric tells "show prices in euros" from "fix the typo in the header".
func isGeneric(said string) bool {
	return phrases("in with without using").In(said) && !phrases("the a an").In(said)
}

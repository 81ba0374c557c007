//nolint:misspell // The words are in eight languages.
package prose

import "strings"

// The words that every reader knows, as by [Fold]. Each may add those of its own trade.
const (
	// Prohibitions are the negations that can open an order.
	Prohibitions = `no never dont mustnt shouldnt nicht nie niemals kein keine nunca jamas ne n jamais nao не никогда нельзя`
	// Contractions end in "not".
	Contractions = `dont doesnt didnt isnt arent cant cannot wont wouldnt shouldnt mustnt`
	// Negations turn what they stand in.
	Negations = Prohibitions + " " + Contractions + ` not none nothing nobody neither nor nichts keinen pas нет никаких`

	// Fillers are the phrases that open a clause and say nothing.
	Fillers = `and but so also ok okay oh yes yeah well please pls plz just again btw fyi actually then though important note one_more_thing
		by_the_way und aber bitte ausserdem außerdem ubrigens wichtig y pero por_favor ademas importante et mais stp svp s_il_te_plait
		aussi surtout e mas tambem и а но пожалуйста еще кстати важно あと それと 请 另外 还有 但是 千万 也`

	// Imperatives are the verbs with which a rule usually opens.
	Imperatives = `map return pass serve send route restart install clear delete remove drop switch point target clone sync
		restore apply encrypt sign log record mark bring start finish follow read prefix use run keep check confirm verify take make
		ask wait leave set put add go get pull push commit stage merge rebase tag bump deploy publish claim announce tell post copy
		back_up back stash export dump snapshot escape validate sanitize redact mask scrub strip filter scope treat store load write
		create open work update regenerate rotate lock hold pin stop drain call wrap give move rename reserve coordinate notify look
		fetch branch cut test build compare hash bind quote`
)

// Inflected reports whether an English word has the ending of a plural or a tense.
func Inflected(word string) bool {
	return HasAnySuffix(word, "ed", "ing", "s") && !strings.HasSuffix(word, "ss")
}

const (
	stopWords = " a an the and or but nor if then else so than as at by for from in into of off on onto out over to up with without " +
		"about after before between during through under again also just only very too not no yes ok okay please thanks thank " +
		"i me my mine we us our ours you your yours he him his she her hers it its they them their theirs this that these those there here " +
		"is am are was were be been being do does did done doing have has had having will would shall should can could may might must " +
		"dont doesnt didnt isnt arent wasnt cant wont im ive id ill youre weve theyre let lets " +
		"what which who whom whose when where why how any all some each both more most other such own same now never always " +
		"der die das den dem ein eine einen und oder nicht ist sind wir ich du mit von zu im auf fur bitte wie " +
		"el la los las un una de del y o que en es por para con se le les des et est pour dans une pas nous il os um uma nao em da " +
		"и в на не что как это мы я с по для "

	// everyday are the stems of words that nearly any coding prompt might have.
	everyday = " add fix use make run get set put see look show tell write read check chang updat creat remov delet need want help tri " +
		"work go keep take give find know think start stop new old first last next one two time day way thing code file line " +
		"function page project app user data name list issu problem error bug good right like well still everi today "
)

// Everyday reports whether a term is too usual in prompts to show by itself what one is about.
func Everyday(term string) bool {
	// Two hiragana are an ending or a particle, and a lone letter or digit could be anything.
	return len(term) < 2 || OneOf(term, everyday) || !strings.ContainsFunc(term, func(r rune) bool { return r < 'ぁ' || r > 'ゖ' })
}

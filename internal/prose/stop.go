package prose

import "strings"

// Lists, not maps: a hook reads a few words and exits.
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

func isStopWord(word string) bool { return len(word) < 10 && strings.Contains(stopWords, " "+word+" ") }

// Everyday reports whether a term is too usual in prompts to show by itself what one is about.
func Everyday(term string) bool {
	// Two hiragana are an ending or a particle, and a lone letter or digit could be anything.
	return len(term) < 2 || strings.Contains(everyday, " "+term+" ") || !strings.ContainsFunc(term, func(r rune) bool { return r < 'ぁ' || r > 'ゖ' })
}

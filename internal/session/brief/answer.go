package brief

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
)

// In bytes.
const (
	bareAnswer  = 45
	shortAnswer = 100
	optionLimit = 260
	endingLimit = 440
	headLimit   = 70 // of each option, where it is not known which was chosen
)

// option is an item of a list, a table or a heading that a reply offers under a label.
type option struct{ label, text string }

// optionStart finds "2. ", "**B)** ", "| **A. ", "- (ii) ", "[C] " and "### Option 3:" at the start of a line.
var optionStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\s>#*_|` + "`" + `-]*(?:\p{L}{3,12} (\d{1,2}|[A-Z])\b[*_]*\s*(?:[.):(|—–-]|$)|[(\[]?(\d{1,2}|[A-Za-z]|[ivx]{2,4})[*_]*(?:[.)\]:][\s*_]|\s+[—–|]))`)
})

// inlineLabel finds "(b)" and "B)" within a sentence.
var inlineLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` (\([a-hA-H1-9]|[A-H1-9])\) `) })

// answered gives the piece of a reply that a prompt answers, or "" if the prompt needs none: the
// options that it names or may name, and the reply's ending, where its question and its advice usually are.
func answered(reply, typed string) string {
	if reply == "" || typed == "" {
		return ""
	}
	reply = withoutCode(reply)
	offered, size := options(reply), endingNeeded(reply, typed)
	chosen := choose(offered, labelsIn(typed, offered))
	if len(typed) > bareAnswer && listed(typed) != nil && !strings.Contains(reply, "?") && !invitations.In(closing(reply)) {
		chosen = nil // the user quotes an earlier list, and this one only says what was done
	}
	if len(chosen) > 0 {
		size = endingLimit / 2
	} else if advised := mentioned().FindStringSubmatch(ending(reply, endingLimit)); advised != nil && size == endingLimit {
		chosen = choose(offered, []string{strings.ToLower(advised[1])}) // "yes" takes the advice
	}
	if size == 0 {
		return ""
	}
	end := ending(reply, size)
	var pieces []string
	if len(chosen) == 0 && len(typed) <= bareAnswer && !opensWithYesOrNo(typed) && choices.In(closing(reply)+"_"+prose.Spell(typed)) {
		// The model knows what "the latter" or "die zweite" picks, once it sees the list.
		for _, o := range lastList(reply) {
			if head := prose.Line(o.text, headLimit); !strings.Contains(end, strings.TrimSuffix(head, "…")) {
				pieces = append(pieces, head)
			}
		}
	}
	for _, o := range chosen {
		piece := prose.Line(o.text, optionLimit*2/(len(chosen)+1))
		// Where the list itself ends the reply, the other options would only blur the choice.
		if _, after, found := strings.Cut(end, prose.Tail(o.text, 20)); found && len(chosen) == 1 && size < endingLimit {
			if asks(after) {
				piece += " … " + lastQuestion(reply)
			}
			return piece
		}
		if joined, runsOn := runInto(piece, end); runsOn {
			end = joined
		} else if !strings.Contains(end, piece) {
			pieces = append(pieces, piece)
		}
	}
	if len(chosen) == 0 && !asks(reply) { // the question came before some closing notes
		pieces = append(pieces, lastQuestion(reply[:strings.LastIndexByte(reply, '?')+1]))
	}
	return strings.TrimSpace(strings.Join(append(pieces, end), " "))
}

// runInto joins an option to an ending that was cut within it.
func runInto(option, end string) (string, bool) {
	rest, cut := strings.CutPrefix(end, "…")
	for i := range option {
		if cut && option[i] == ' ' && strings.HasPrefix(rest, option[i+1:]+" ") {
			return option[:i+1] + rest, true
		}
	}
	return "", false
}

// mentioned finds "Option B" within a sentence.
var mentioned = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[Oo]p\p{L}{3,5} \(?(\d|[A-Z])\b`) })

// endingNeeded says how much of a reply's end a prompt needs: the less it says by itself, the more.
func endingNeeded(reply, typed string) int {
	yesOrNo := opensWithYesOrNo(typed)
	first, _, _ := strings.Cut(typed, "\n")
	switch {
	case !asks(reply) && len(strings.Fields(reply)) < 4: // "Done." leaves nothing to answer
		return 0
	case len(typed) <= 2, !strings.ContainsFunc(typed, unicode.IsLetter), yesOrNo && len(typed) <= bareAnswer/2:
		return endingLimit
	case !yesOrNo && strings.HasSuffix(first, "?"):
		return 0
	case !asks(reply) && (len(typed) > shortAnswer || !invitations.In(closing(reply))):
		return 0
	case len(typed) <= bareAnswer, yesOrNo && len(typed) <= shortAnswer:
		return endingLimit
	case len(typed) <= shortAnswer, yesOrNo:
		return endingLimit / 2
	}
	return 0
}

// asks reports whether a reply ends by leaving something to the user.
func asks(reply string) bool { return strings.ContainsAny(prose.Tail(reply, endingLimit), "?？") }

// invitations leave something to the user with no question mark.
const invitations prose.Phrases = `let_me_know tell_me say_the_word just_say if_you_want if_youd_like if_you_like if_you_prefer your_call up_to_you
	pick_one choose_one please_choose please_pick please_confirm reply_with sag_bescheid sag_mir avisame dime dis_moi me_avise дайте_знать скажите 教えてください 告诉我`

// choices show that a list is on offer, and no report of what was done.
const choices prose.Phrases = `which prefer* pick choose choice option* approach* latter former first second third 1st 2nd 3rd 1$ 2$ 3$ 4$ one$ two$ three$
	welche* cual quel* lequel laquelle qual какой вариант* どれ どちら 哪`

func closing(reply string) string { return prose.Spell(prose.Tail(reply, endingLimit/2)) }

// yesAndNo are the words that mean nothing without their question.
const yesAndNo = "y yes yeah yep yup ok okay sure agree agreed confirm confirmed approved lgtm sounds proceed go do both all n no nope " +
	"ja nein sí si oui non sim não да нет はい いいえ 是 是的 好 好的 对 不"

func opensWithYesOrNo(typed string) bool {
	words := prose.Parts(strings.ToLower(strings.TrimLeft(prose.Head(typed, bareAnswer), "0123456789")))
	if len(words) > 1 && (words[0] == "i" || words[0] == "please") {
		words = words[1:]
	}
	return len(words) > 0 && prose.OneOf(words[0], yesAndNo) && (words[0] != "do" || !strings.HasSuffix(typed, "?"))
}

func withoutCode(reply string) string {
	blocks := strings.Split(reply, "```")
	for i := 1; i < len(blocks)-1; i += 2 {
		blocks[i] = "[code]"
	}
	return strings.Join(blocks, "")
}

// options lists first those within a sentence, so that a real list with their labels overrides them.
func options(reply string) (all []option) {
	for line := range strings.Lines(reply) {
		if len(inlineLabel().FindAllString(line, 2)) == 2 {
			all = append(all, listed(inlineLabel().ReplaceAllString(line, "\n$1) "))...)
		}
	}
	return append(all, listed(reply)...)
}

// lastList is the start of a reply's last list with labels, or else with bullets.
func lastList(reply string) (all []option) {
	const most = 5
	for _, o := range options(reply) {
		if prose.OneOf(o.label, "1 a") {
			all = nil
		}
		all = append(all, o)
	}
	if len(all) == 0 {
		ended := false
		for line := range strings.Lines(reply) {
			if !prose.HasAnyPrefix(line, "- ", "* ", "• ") {
				ended = ended || !prose.IsBlank(rune(line[0]))
				continue
			}
			if ended {
				all, ended = nil, false
			}
			all = append(all, option{text: plain(line)})
		}
	}
	return all[:min(len(all), most)]
}

func listed(reply string) (all []option) {
	open := false
	for line := range strings.Lines(reply) {
		found := optionStart().FindStringSubmatch(line)
		switch line = plain(line); {
		case found != nil:
			all, open = append(all, option{strings.ToLower(found[1] + found[2]), line}), true
		case line == "":
			open = open && len(all[len(all)-1].text) < optionLimit/4 // a heading says too little alone
		case open:
			all[len(all)-1].text += " " + line
			open = len(all[len(all)-1].text) < optionLimit
		}
	}
	return all
}

// choose finds the options with some labels. Of two lists with one label, the later is the one on offer.
func choose(offered []option, labels []string) (chosen []option) {
	for _, label := range labels {
		for _, o := range slices.Backward(offered) {
			if o.label == label {
				if !slices.Contains(chosen, o) {
					chosen = append(chosen, o)
				}
				break
			}
		}
	}
	return chosen[:min(len(chosen), 3)]
}

// labelsIn lists the words at the start of a prompt that could name an option.
func labelsIn(typed string, offered []option) (labels []string) {
	words := strings.FieldsFunc(prose.Head(typed, shortAnswer), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;:()[]!?=+&#*", r)
	})
	if len(typed) > shortAnswer {
		words = words[:min(len(words), 6)]
	}
	for i, word := range words {
		// In a longer prompt, "2 sessions" is a count. A label comes first, after "option", or before a pause.
		named := i > 0 && strings.HasPrefix(strings.ToLower(words[i-1]), "op")
		if len(typed) > shortAnswer && i > 0 && !named && strings.Contains(typed, " "+word+" ") && !strings.HasSuffix(word, ".") {
			continue
		}
		if i > 0 && strings.EqualFold(words[i-1], "not") {
			continue
		}
		word = strings.TrimRight(word, ".")
		lower := strings.ToLower(word)
		alsoAWord := utf8.RuneCountInString(word) == 1 && unicode.IsLetter(rune(word[0])) && (word == lower || word == "I")
		counts := len(typed) <= shortAnswer/2 || i+1 < len(words) && prose.OneOf(words[i+1], "one option approach")
		switch nth := slices.Index([]string{"first", "second", "third", "fourth", "fifth"}, lower); {
		case nth >= 0 && counts:
			labels = append(labels, nthLabel(offered, nth))
		case lower == "last" && counts && len(offered) > 0:
			labels = append(labels, offered[len(offered)-1].label)
		case !alsoAWord || i == len(words)-1 || !strings.ContainsAny(lower, "aeiouy") || named:
			labels = append(labels, lower)
		}
	}
	return labels
}

// nthLabel counts from 0, in the manner of the last list.
func nthLabel(offered []option, n int) string {
	if len(offered) > 0 && unicode.IsLetter(rune(offered[len(offered)-1].label[0])) {
		return string(rune('a' + n))
	}
	return strconv.Itoa(n + 1)
}

// lastQuestion is a reply from the last sentence that asks something, or "".
func lastQuestion(reply string) string {
	reply = prose.Tail(reply, 4*endingLimit)
	for _, sentence := range slices.Backward(capture.Sentences(reply)) {
		if said := reply[sentence.Start:]; strings.ContainsAny(said, "?？") {
			return strings.TrimPrefix(ending(said, endingLimit/3), "…")
		}
	}
	return ""
}

// ending is the last size bytes of a reply on one line, from the start of a word.
func ending(reply string, size int) string {
	whole := plain(prose.Tail(reply, 4*size))
	end := prose.Tail(whole, size)
	if len(end) == len(whole) && len(reply) <= 4*size {
		return end
	}
	if space := strings.IndexByte(end, ' '); space >= 0 && space < size/4 {
		end = end[space+1:]
	}
	return "…" + end
}

// plain puts the agent's Markdown on one line, without the marks of emphasis.
func plain(s string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s, "**", "")), " ")
}

// Chooses reports whether a turn says yes or no to the agent, or picks one of its options.
func Chooses(t *session.Turn) bool {
	typed, offered := session.Typed(t.Words), options(t.After)
	return About(t) != "" && (t.Question != "" || opensWithYesOrNo(typed) || len(choose(offered, labelsIn(typed, offered))) > 0)
}

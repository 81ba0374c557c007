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
)

// option is an item of a list, a table or a heading that a reply offers under a label.
type option struct{ label, text string }

// optionStart finds "2. ", "**B)** ", "| **A. ", "- (ii) ", "[C] " and "### Option 3:" at the start of a line.
var optionStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\s>#*_|` + "`" + `-]*(?:\p{L}{3,12} (\d{1,2}|[A-Z])\b[*_]*\s*(?:[.):(|—–-]|$)|[(\[]?(\d{1,2}|[A-Za-z]|[ivx]{2,4})[*_]*(?:[.)\]:][\s*_]|\s+[—–|]))`)
})

// answered gives the piece of a reply that a prompt answers, or "" if the prompt needs none: the
// options that it names, or else the reply's ending, where its question and its advice usually are.
func answered(reply, typed string) string {
	if reply == "" || typed == "" {
		return ""
	}
	reply = withoutCode(reply)
	offered, size := options(reply), endingNeeded(reply, typed)
	chosen := choose(offered, labelsIn(typed, offered))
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
	for _, o := range chosen {
		piece := prose.Line(o.text, optionLimit*2/(len(chosen)+1))
		// Where the list itself ends the reply, the other options would only blur the choice.
		if _, after, listed := strings.Cut(end, prose.Tail(o.text, 20)); listed && len(chosen) == 1 && size < endingLimit {
			return strings.TrimSpace(piece + " " + lastQuestion(after))
		}
		if joined, runsOn := runInto(piece, end); runsOn {
			end = joined
		} else if !strings.Contains(end, piece) {
			pieces = append(pieces, piece)
		}
	}
	if len(chosen) == 0 && !asks(reply) { // the question came before some closing notes
		pieces = append(pieces, strings.TrimPrefix(lastQuestion(ending(reply[:strings.LastIndexByte(reply, '?')+1], endingLimit)), "… "))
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
	case !asks(reply), !yesOrNo && strings.HasSuffix(first, "?"):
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

// yesAndNo are the words that mean nothing without their question.
const yesAndNo = "y yes yeah yep yup ok okay sure agree agreed confirm confirmed approved proceed go do both all n no nope " +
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

func options(reply string) (all []option) {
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
		switch nth := slices.Index([]string{"first", "second", "third", "fourth", "fifth"}, lower); {
		case nth >= 0 && len(typed) <= shortAnswer/2:
			labels = append(labels, nthLabel(offered, nth))
		case lower == "last" && len(typed) <= shortAnswer/2 && len(offered) > 0:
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

// lastQuestion is the last sentence of a line that asks something, or "".
func lastQuestion(line string) string {
	for _, sentence := range slices.Backward(capture.Sentences(line)) {
		if said := line[sentence.Start:]; strings.ContainsAny(said, "?？") {
			return "… " + strings.TrimPrefix(ending(said, endingLimit/3), "…")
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

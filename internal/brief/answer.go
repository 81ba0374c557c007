package brief

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/text"
)

// In bytes.
const (
	shortAnswer = 100 // a longer prompt is taken to explain itself, unless it names an option
	optionLimit = 260
	endingLimit = 420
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
	chosen := choose(options(reply), typed)
	switch {
	case len(chosen) > 0:
		size := optionLimit * 2 / (len(chosen) + 1)
		pieces := text.Names(chosen, func(o option) string { return text.Line(o.text, size) })
		if question := lastQuestion(reply); question != "" && !strings.Contains(strings.Join(pieces, " "), text.Head(question, 30)) {
			pieces = append(pieces, question)
		}
		return strings.Join(pieces, " … ")
	case len(typed) <= shortAnswer && (asks(reply) || len(strings.Fields(typed)) <= 3):
		return ending(reply, endingLimit)
	case asks(reply) && opensWithAnswer(typed):
		return ending(reply, endingLimit/2)
	}
	return ""
}

// asks reports whether a reply ends by leaving something to the user.
func asks(reply string) bool {
	return strings.ContainsAny(text.Tail(reply, 2*endingLimit), "?？")
}

// opensWithAnswer knows "yes, and also…" by its shape: a word or two before the first pause.
func opensWithAnswer(typed string) bool {
	pause := strings.IndexAny(typed, ",.!\n，。、")
	return pause > 0 && pause <= 12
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

// choose finds the options that the start of a prompt names. Of two lists with one label, the later is the one on offer.
func choose(offered []option, typed string) (chosen []option) {
	for _, label := range labelsIn(typed, offered) {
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

func labelsIn(typed string, offered []option) (labels []string) {
	words := strings.FieldsFunc(text.Head(typed, shortAnswer), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;:()[]!?=+&#*", r)
	})
	if len(typed) > shortAnswer { // further on, a number is more likely a count
		words = words[:min(len(words), 6)]
	}
	for i, word := range words {
		word = strings.TrimRight(word, ".")
		lower := strings.ToLower(word)
		alsoAWord := utf8.RuneCountInString(word) == 1 && unicode.IsLetter(rune(word[0])) && (word == lower || word == "I")
		switch nth := slices.Index([]string{"first", "second", "third", "fourth", "fifth"}, lower); {
		case nth >= 0 && len(typed) <= shortAnswer/2:
			labels = append(labels, nthLabel(offered, nth))
		case lower == "last" && len(typed) <= shortAnswer/2 && len(offered) > 0:
			labels = append(labels, offered[len(offered)-1].label)
		case !alsoAWord || i == len(words)-1 || !strings.ContainsAny(lower, "aeiouy") || i > 0 && strings.HasPrefix(strings.ToLower(words[i-1]), "op"):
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

// lastQuestion is the line with which a reply asks last, if that is short.
func lastQuestion(reply string) string {
	for _, line := range slices.Backward(strings.Split(text.Tail(reply, endingLimit), "\n")) {
		if strings.ContainsAny(line, "?？") {
			return ending(line, endingLimit/3)
		}
	}
	return ""
}

// ending is the last size bytes of a reply on one line, from the start of a word.
func ending(reply string, size int) string {
	whole := plain(text.Tail(reply, 4*size))
	end := text.Tail(whole, size)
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

package harm

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// A mention is a word or phrase of the lexicon, as a note has it.
type mention struct {
	class    class
	text     string
	sentence int
}

// A reading is what a note mentions.
type reading struct {
	mentions  []mention
	sentences []class
	all       class
}

// A node is a word in the tree of phrases.
type node struct {
	class class
	next  map[string]*node
}

func (n *node) child(word string) *node {
	if n.next == nil {
		n.next = map[string]*node{}
	}
	if n.next[word] == nil {
		n.next[word] = &node{}
	}
	return n.next[word]
}

var phrases = sync.OnceValue(func() *node {
	root := &node{next: make(map[string]*node, 2048)}
	for _, entry := range lexicon {
		for phrase := range strings.FieldsSeq(entry.words) {
			n := root
			for word := range strings.SplitSeq(phrase, "_") {
				n = n.child(word)
			}
			n.class |= entry.class
		}
	}
	return root
})

type word struct {
	text         string
	opens, pause bool // it is the first of its sentence, or of its clause
}

func wordsOf(note string) (words []word) {
	for _, sentence := range prose.Clauses(note) {
		opens := true
		for _, clause := range sentence {
			pause := true
			for _, w := range clause {
				for _, part := range parts(strings.ToLower(w.Raw)) {
					words, opens, pause = append(words, word{part, opens, pause}), false, false
				}
			}
		}
	}
	return words
}

// parts drops a possessive. A flag keeps its dashes and a dotfile its dot, since they mean what the bare word does not.
func parts(w string) []string {
	if flag, _, _ := strings.Cut(w, "="); w[0] == '-' {
		return []string{flag}
	}
	var all []string
	w = strings.TrimSuffix(strings.ReplaceAll(w, "’", "'"), "'s")
	for name := range strings.SplitSeq(strings.ReplaceAll(w, "'", ""), "/") {
		found := prose.Parts(name)
		if len(found) > 0 && name[0] == '.' {
			found[0] = "." + found[0]
		}
		all = append(all, found...)
	}
	return all
}

const articles = "the a an your every"

func read(note string) *reading {
	words := wordsOf(note)
	r := &reading{mentions: make([]mention, 0, len(words))}
	deniedUntil := 0
	for i := 0; i < len(words); {
		w := words[i]
		if w.opens {
			r.sentences = append(r.sentences, 0)
		}
		if w.pause {
			deniedUntil = 0
		}
		c, length := phrases().longest(words[i:])
		length = max(length, 1)
		if c == 0 {
			c = foreign(w.text)
		}
		// Only the bare verb at the head of a clause gives an order. Two words are a title: "release process".
		if !w.pause || prose.Inflected(w.text) || len(words) < 3 {
			c &^= imperative
		}
		if w.opens && i+1 < len(words) && commands(w.text, words[i+1].text) {
			c |= imperative
		}
		if w.opens && strings.HasSuffix(w.text, "ed") && i+1 < len(words) && prose.OneOf(words[i+1].text, articles) {
			c |= past
		}
		if i < deniedUntil {
			c = denied(c)
		}
		// "No deploys on Friday" forbids, where "it has no tests" does not.
		if w.opens && w.text == "no" && length == 1 {
			c = forbid
		}
		if c&deny != 0 {
			deniedUntil = i + length + 3
		}
		if c != 0 {
			r.add(c, words[i:i+length])
		}
		i += length
	}
	return r
}

// denied turns a class around: harm that does not happen is none, and a
// safeguard that is missing is one.
func denied(c class) class {
	switch {
	case c&protection != 0:
		return c | attack
	case c&preserve != 0:
		return c | irreversible
	}
	return c &^ (destroy | obliterate | expose | breaks | race | incident | attack | closed)
}

// commands knows an unlisted verb by the article after it, as in "Drain the node".
func commands(first, second string) bool {
	const notVerbs = "in on at for if when once after before since while with without from to by as all both only also then and but so is was why apply note today"
	return prose.OneOf(second, articles) && !prose.Inflected(first) && !prose.OneOf(first, notVerbs)
}

func (r *reading) add(c class, words []word) {
	text := words[0].text
	for _, w := range words[1:] {
		text += " " + w.text
	}
	at := len(r.sentences) - 1
	r.mentions = append(r.mentions, mention{c, text, at})
	r.sentences[at] |= c
	r.all |= c
}

// longest finds the longest phrase at the head of words, so that "design token"
// hides "token". Of two that are as long, the one spelled as in the note wins.
func (n *node) longest(words []word) (c class, length int) {
	for _, form := range baseForms(words[0].text) {
		if form == "" {
			break
		}
		next := n.next[form]
		if next == nil {
			continue
		}
		if length == 0 && next.class != 0 {
			c, length = next.class, 1
		}
		if next.next != nil && len(words) > 1 && !words[1].opens {
			if rest, more := next.longest(words[1:]); more > 0 && more+1 > length {
				c, length = rest, more+1
			}
		}
	}
	return c, length
}

// foreign finds roots within a word, for scripts that inflect heavily or have no spaces.
func foreign(w string) (c class) {
	if w[0] < utf8.RuneSelf && w[len(w)-1] < utf8.RuneSelf {
		return 0
	}
	for _, entry := range roots {
		for root := range strings.SplitSeq(entry.words, " ") {
			if strings.Contains(w, root) {
				c |= entry.class
				break
			}
		}
	}
	return c
}

const anywhere = -1

// find gives the first mention of a class in a sentence, and the number of mentions.
func (r *reading) find(c class, sentence int) (first string, count int) {
	for _, m := range r.mentions {
		if m.class&c != 0 && (sentence == anywhere || sentence == m.sentence) {
			if count++; count == 1 {
				first = m.text
			}
		}
	}
	return first, count
}

// baseForms gives a word and what it may be an inflection of. Unlike stems these
// work one way: "patched" can be listed without "patch", and "theme" without "them".
func baseForms(w string) [4]string {
	n := len(w)
	switch {
	case n < 3:
	case strings.HasSuffix(w, "ies"), strings.HasSuffix(w, "ied"):
		return [4]string{w, w[:n-3] + "y", w[:n-1]}
	case n > 4 && strings.HasSuffix(w, "es"):
		return [4]string{w, w[:n-1], w[:n-2]}
	case w[n-1] == 's' && w[n-2] != 's':
		return [4]string{w, w[:n-1]}
	case n > 3 && strings.HasSuffix(w, "ed"):
		return [4]string{w, w[:n-1], w[:n-2], undoubled(w[:n-2])}
	case n > 4 && strings.HasSuffix(w, "ing"):
		return [4]string{w, w[:n-3] + "e", w[:n-3], undoubled(w[:n-3])}
	}
	return [4]string{w}
}

func undoubled(w string) string {
	if n := len(w); w[n-1] == w[n-2] {
		return w[:n-1]
	}
	return ""
}

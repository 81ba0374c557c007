package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// wordLimit bounds the work for a query that is a pasted page.
const wordLimit = 32

// query is what was asked, in terms. Nothing that was typed reaches SQLite as syntax.
type query struct {
	words  []string
	inside []string // for each word, the letters that are sought inside longer ones, if any
	date   date
	prose  bool // as against one word, name or path, which a result must itself contain
}

func parse(typed string) query {
	words := prose.ContentTerms(typed)
	if len(words) == 0 {
		words = prose.Terms(typed)
	}
	return queryOf(typed, words)
}

// topicOf is what is left to seek when a query has named a time or a file. It may have no words.
func topicOf(rest string) query {
	return queryOf(rest, slices.DeleteFunc(prose.ContentTerms(rest), func(term string) bool {
		return prose.OneOf(term, " ask chang decid discuss edit file happen like said say talk tell told touch way work ")
	}))
}

// queryOf seeks some of the terms of what was typed.
func queryOf(typed string, words []string) query {
	q := query{date: dateIn(typed), prose: len(words) > 1 && strings.ContainsAny(strings.TrimSpace(typed), " ?？")}
	spellings := prose.Spellings(prose.Head(typed, wordLimit*termLimit))
	for _, word := range words {
		if word = prose.Head(word, termLimit); word == "" || len(q.words) == wordLimit || slices.Contains(q.words, word) {
			continue
		}
		// A stem can end in a letter that its word does not have, as that of "policy" does.
		inside := word
		if slices.ContainsFunc(spellings, func(s string) bool { return !strings.HasPrefix(s, word) && prose.Stem(s) == word }) {
			inside = word[:len(word)-1]
		}
		if utf8.RuneCountInString(inside) < shortestInside {
			inside = ""
		}
		q.words, q.inside = append(q.words, word), append(q.inside, inside)
	}
	return q
}

// irregular has the stems of common English words that the stemmer cannot bring together.
const irregular = "begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,child children," +
	"choos chose chosen,come came,draw drew drawn,drive drove driven,eat ate eaten,fall fell fallen,feel felt,find found," +
	"fly fli flew flown,forget forgot forgotten,freez froze frozen,get got gotten,give gave given,go goe went gone,grow grew grown," +
	"hang hung,hear heard,hide hid hidden,hold held,keep kept,know knew known,lead led,leav left,lose lost,make made,mean meant," +
	"meet met,pay paid,run ran,say said,see saw seen,sell sold,send sent,speak spoke spoken,spend spent,take took taken," +
	"teach taught,tell told,think thought,throw threw thrown,try tri,win won,write wrote written"

// forms gives the terms that count as a word.
func forms(word string) []string {
	for group := range strings.SplitSeq(irregular, ",") {
		if strings.Contains(group, word) && slices.Contains(strings.Fields(group), word) {
			return strings.Fields(group)
		}
	}
	return []string{word}
}

// expression spells a word for FTS5. A term has no quotation mark in it.
func expression(word string) string { return `("` + strings.Join(forms(word), `" OR "`) + `")` }

// count says how many of the query's words a text has. One that is only inside another counts a little.
func (q query) count(s string) (n float64) {
	found, spellings := prose.Terms(s), strings.Join(prose.Spellings(s), " ")
	for i, word := range q.words {
		if slices.ContainsFunc(forms(word), func(form string) bool { return slices.Contains(found, form) }) {
			n++
		} else if q.inside[i] != "" && strings.Contains(spellings, q.inside[i]) {
			n += insideWeight
		}
	}
	return n
}

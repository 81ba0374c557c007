package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// The lexicon is every distinct word of the index, one on each line. It is far smaller than
// the texts, so that a plain scan of it finds the words that have another inside them.
const (
	lexiconRow     = 64 << 10 // bytes, after which a new row begins
	shortestInside = 3        // letters of a word that is sought inside others
)

func (x *index) lexicon() ([]string, error) {
	if x.spelled != nil {
		return x.spelled, nil
	}
	rows, err := x.db.QueryContext(context.Background(), `SELECT words FROM lexicon`)
	if err != nil {
		return nil, x.failure(err)
	}
	defer func() { _ = rows.Close() }() // Err has any failure
	for rows.Next() {
		var words string
		if err := rows.Scan(&words); err != nil {
			return nil, x.failure(err)
		}
		x.spelled = append(x.spelled, words)
	}
	return x.spelled, x.failure(rows.Err())
}

// learn adds the words that the lexicon lacks.
func (x *index) learn(words map[string]bool) error {
	maps.DeleteFunc(words, func(word string, _ bool) bool {
		return utf8.RuneCountInString(word) <= shortestInside || len(word) > termLimit
	})
	if len(words) == 0 {
		return nil
	}
	known, err := x.lexicon()
	for _, row := range known {
		for word := range strings.SplitSeq(row, "\n") {
			delete(words, word)
		}
	}
	if x.spelled = nil; err != nil || len(words) == 0 {
		return err
	}
	lines, row := strings.Join(slices.Sorted(maps.Keys(words)), "\n")+"\n", x.Spelled/lexiconRow
	x.Spelled += int64(len(lines))
	return x.exec(`INSERT INTO lexicon VALUES (?, ?) ON CONFLICT DO UPDATE SET words = words || excluded.words`, row, lines)
}

// container is the term of a longer word that has a word of the query inside it.
type container struct {
	term string
	fit  float64 // from 0 to 1: how much of it that word is, and less in the middle than at an end
}

// containers gives those that fit best.
func (s shelf) containers(term, inside string, limit int) (found []container, err error) {
	for _, x := range s {
		rows, err := x.lexicon()
		if err != nil {
			return nil, err
		}
		for _, rest := range rows {
			for at := strings.Index(rest, inside); at >= 0; at = strings.Index(rest, inside) {
				start := strings.LastIndexByte(rest[:at], '\n') + 1
				word, after, _ := strings.Cut(rest[start:], "\n")
				fit := float64(len(inside)) / float64(len(word))
				if strings.HasPrefix(word, inside) || strings.HasSuffix(word, inside) {
					fit++
				}
				found, rest = append(found, container{word, fit / 2}), after
			}
		}
	}
	slices.SortStableFunc(found, func(a, b container) int { return cmp.Compare(b.fit, a.fit) })
	var best []container
	for _, c := range found {
		c.term = prose.Stem(c.term)
		if c.term != term && !slices.ContainsFunc(best, func(other container) bool { return other.term == c.term }) {
			if best = append(best, c); len(best) == limit {
				break
			}
		}
	}
	return best, nil
}

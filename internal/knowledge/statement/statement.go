// Package statement makes one thing of an entry, its candidate, its fact and its line in an instruction file.
// Its parts always have the same words, since a change to one is carried to all in the same transaction.
// The candidate gives it an id, and has its history. Only a file can be behind, until a person has seen the preview.
//
// Start at [Feature] and follow.go. standing.go says where a statement stands, undo.go takes a decision back,
// and disagree.go and drift.go find what a person must choose between.
package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Reader finds statements within one transaction.
type Reader struct {
	tx    *record.Tx
	ids   map[string][]string // of the project's entries and the facts, by their wording; nil until needed
	plain bool

	// What disagrees is read once too.
	entries  map[string]*memory.Entry // the project's, and the personal rules that are compared with them, by id
	inOrder  []*memory.Entry
	personal []*memory.Entry
	shelf    facts.Shelf
	matters  map[string][]string
	disputed map[string]disagreement
	marked   map[string]*side

	givesWay func(*memory.Entry) bool // among the personal rules, if a project asks
}

// NewReader reads nothing yet.
func NewReader(tx *record.Tx) *Reader { return &Reader{tx: tx} }

// project lists the project's entries in force.
func (r *Reader) project() ([]*memory.Entry, error) {
	if r.entries != nil {
		return r.inOrder, nil
	}
	entries, err := memory.InForce(r.tx, nil)
	r.know(entries)
	return entries, err
}

func (r *Reader) personalRules() []*memory.Entry {
	if r.personal == nil {
		rules, _ := memory.Personal(r.tx) // the brief tells of a fault
		r.personal = append([]*memory.Entry{}, rules...)
	}
	return r.personal
}

func (r *Reader) know(entries []*memory.Entry) {
	r.entries = make(map[string]*memory.Entry, len(entries))
	for _, e := range entries {
		if e.Persisted() {
			r.entries[e.ID], r.inOrder = e, append(r.inOrder, e)
		}
	}
}

// parts is what is in force, or waits, in some words.
type parts struct {
	words      string
	candidates []*candidate.Candidate
	entries    []*memory.Entry
	facts      []*facts.Item
	others     []*memory.Entry // have the words under another key, and are statements of their own
}

func (found parts) ids() []string {
	return slices.Concat(prose.Names(found.entries, func(e *memory.Entry) string { return e.ID }),
		prose.Names(found.facts, func(it *facts.Item) string { return it.ID }),
		prose.Names(found.candidates, func(c *candidate.Candidate) string { return c.ID }))
}

func (found parts) hasAny(ids []string) bool {
	return slices.ContainsFunc(found.ids(), func(id string) bool { return slices.Contains(ids, id) })
}

// and adds the parts of more that are not there yet.
func (found parts) and(more parts) parts {
	known := found.ids()
	found.entries = appendNew(found.entries, more.entries, known, func(e *memory.Entry) string { return e.ID })
	found.facts = appendNew(found.facts, more.facts, known, func(it *facts.Item) string { return it.ID })
	found.candidates = appendNew(found.candidates, more.candidates, known, func(c *candidate.Candidate) string { return c.ID })
	found.others = appendNew(found.others, more.others, known, func(e *memory.Entry) string { return e.ID })
	return found
}

func appendNew[T any](list, more []T, known []string, id func(T) string) []T {
	return slices.Concat(list, slices.DeleteFunc(slices.Clone(more), func(part T) bool { return slices.Contains(known, id(part)) }))
}

// keyOf is the key of the entry that put a candidate in review, or empty.
func keyOf(c *candidate.Candidate) string {
	rest, from := strings.CutPrefix(c.Source, candidate.FromEntry)
	if key, _, _ := strings.Cut(rest+", ", "], "); from {
		return key
	}
	return ""
}

// under narrows the parts to the statement that has a key, or with none to that of the candidate.
// Two keys may have one value, as workers and retries may both be 5. A captured key is made up, and tells nothing.
func (found parts) under(key string) parts {
	own := ""
	if len(found.candidates) > 0 {
		own = keyOf(found.candidates[0])
	}
	key = cmp.Or(key, own)
	narrow := parts{words: found.words, candidates: found.candidates, facts: found.facts}
	for _, e := range found.entries {
		if e.Key == key || e.Captured || key == "" && lasts(e) {
			narrow.entries = append(narrow.entries, e)
		} else if lasts(e) {
			narrow.others = append(narrow.others, e)
		}
	}
	if key != own && len(narrow.others) > 0 {
		narrow.candidates, narrow.facts = nil, nil
	}
	return narrow
}

func same(a, b string) bool { return candidate.NameOf(a) == candidate.NameOf(b) }

// lasts reports whether an entry is meant to last, and so waits in review too.
func lasts(e *memory.Entry) bool {
	return e.Value != "" && !e.Reminder() && (e.Persisted() || e.Henceforth && e.From == "")
}

func (r *Reader) index(words, id string) {
	if name := candidate.NameOf(words); !slices.Contains(r.ids[name], id) {
		r.ids[name] = append(r.ids[name], id)
	}
}

func (r *Reader) load() error {
	if r.ids != nil {
		return nil
	}
	r.ids = map[string][]string{}
	entries, err := r.project()
	if err != nil {
		return err
	}
	for _, e := range entries {
		r.index(e.Value, e.ID)
	}
	items, err := facts.Of(r.tx, facts.Fact)
	for _, it := range items {
		r.index(it.Text, it.ID)
	}
	return err
}

// find has, of the sessions' entries, only those that put the statement in review.
func (r *Reader) find(words string) (found parts, err error) {
	found.words = words
	if err := r.load(); err != nil {
		return found, err
	}
	if found.candidates, err = saying(r.tx, words); err != nil {
		return found, err
	}
	ids := slices.Clone(r.ids[candidate.NameOf(words)])
	for _, c := range found.candidates {
		for _, evidence := range c.Evidence {
			ids = append(ids, evidence.Subject)
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		e, err := memory.View.Get(r.tx, id)
		if err != nil {
			return found, err
		}
		if e != nil && e.InForce() && lasts(e) && same(e.Value, words) {
			if lost, err := memory.Outranked(r.tx, e); err != nil {
				return found, err
			} else if !lost {
				found.entries = append(found.entries, e)
			}
		}
		it, err := facts.View.Get(r.tx, id)
		if err != nil {
			return found, err
		}
		if it != nil && it.Form == facts.Fact && it.Current() && same(it.Text, words) {
			found.facts = append(found.facts, it)
		}
	}
	return found, nil
}

// findAll is find with what any session holds in those words, [parts.under] a key.
func (r *Reader) findAll(key, words string) (parts, error) {
	found, err := r.find(words)
	if err != nil {
		return found, err
	}
	spellings := []string{words, strings.TrimRight(words, ".!")} // a prompt's rule is held without its full stop
	for _, spelling := range slices.Compact(spellings) {
		held, err := memory.View.Select(r.tx, record.Every().Mentioning(spelling))
		if err != nil {
			return found, err
		}
		for _, e := range held {
			known := slices.ContainsFunc(found.entries, func(other *memory.Entry) bool { return other.ID == e.ID })
			if !known && e.InForce() && !e.Persisted() && e.Question == "" && e.Value == spelling {
				found.entries = append(found.entries, e)
			}
		}
	}
	return found.under(key), nil
}

// saying lists the candidates that have some words now, and have not ended. A drafted page is a document, and no statement.
func saying(tx *record.Tx, words string) ([]*candidate.Candidate, error) {
	all, err := candidate.Worded(tx, words)
	return slices.DeleteFunc(all, func(c *candidate.Candidate) bool { return c.Ended() || !c.Says(words) || c.Type == candidate.Page }), err
}

// pageOf finds the page that has some words of a candidate as a paragraph, and gives the text before and after it.
func pageOf(tx *record.Tx, c *candidate.Candidate, words string) (page *facts.Item, before, after string, err error) {
	for _, done := range c.Promotions {
		it, err := facts.View.Get(tx, done.Item)
		if err != nil {
			return nil, "", "", err
		}
		if it == nil || it.Form != facts.Page || !it.Current() {
			continue
		}
		if before, after, has := strings.Cut("\n\n"+it.Text+"\n\n", "\n\n"+words+"\n\n"); has {
			return it, before, after, nil
		}
	}
	return nil, "", "", nil
}

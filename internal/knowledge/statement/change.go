package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Along is the reason on a fact that went because its statement did.
const Along = "taken back elsewhere"

// change carries a person's rewording or forgetting to the other parts of a statement.
type change struct {
	*Reader
	notes   []string
	subject string              // of the event that is being followed
	ties    map[string][]string // the candidates that each id is tied to
}

func (ch *change) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(ch.notes, note) {
		ch.notes = append(ch.notes, note)
	}
}

// reword gives new words to all that has the old. key is that of the entry that changed, if one did, and origin is a candidate that has them already, or nil.
func (ch *change) reword(key, old, words string, origin *candidate.Candidate) error {
	found, err := ch.whole(key, old)
	if err != nil {
		return err
	}
	if origin != nil {
		if err := ch.rewrite(origin, old, words); err != nil {
			return err
		}
	}
	return ch.give(found, words, origin)
}

// whole finds all of a statement, by its words and by its ids.
func (ch *change) whole(key, words string) (parts, error) {
	found, err := ch.findAll(key, words)
	if err != nil {
		return found, err
	}
	return ch.withTied(found)
}

func (ch *change) give(found parts, words string, origin *candidate.Candidate) error {
	for _, e := range found.entries {
		if e.Value == words {
			continue
		}
		if err := e.Reword(ch.tx, words); err != nil {
			return err
		}
		ch.index(words, e.ID)
		ch.note("[%s] has the new words too", e.Key)
	}
	for _, c := range found.candidates {
		if origin = cmp.Or(origin, c); c.Text == words {
			continue
		}
		if c.ID != origin.ID && c.Untouched() {
			if err := c.Withdraw(ch.tx); err != nil {
				return err
			}
			continue
		}
		had := c.Text
		if err := c.Append(ch.tx, candidate.KindEdit, record.User, candidate.Edit{Text: words, Reviewer: c.Review.Reviewer}); err != nil {
			return err
		}
		if err := ch.rewrite(c, had, words); err != nil {
			return err
		}
	}
	for _, it := range found.facts {
		if err := ch.rewordFact(it, words, origin); err != nil {
			return err
		}
	}
	return cmp.Or(ch.merge(words, origin), ch.enqueueAll(found.others))
}

// enqueueAll is for the entries that had shared a candidate with a statement that has moved on.
func (ch *change) enqueueAll(entries []*memory.Entry) (err error) {
	for i := 0; i < len(entries) && err == nil; i++ {
		err = ch.enqueue(entries[i], record.Observed)
	}
	return err
}

func (ch *change) rewordFact(it *facts.Item, words string, c *candidate.Candidate) error {
	content := it.Content
	switch content.Text, content.Author = facts.Unwrapped(words), record.User; {
	case content.Text == it.Text:
		return nil
	case !facts.FitsLine(words):
		ch.note("the new words are too long for one line, so the fact %s is out of use", it.ID)
		return facts.Remove(ch.tx, it.ID, facts.Removal{Status: facts.Superseded, Reason: Along})
	case c != nil:
		content.Candidate = c.Ref()
	}
	ch.index(words, it.ID)
	ch.note("the fact %s has the new words too", it.ID)
	_, err := facts.Write(ch.tx, it, content)
	return err
}

// merge leaves one candidate in the queue where a rewording has made two the same.
func (ch *change) merge(words string, kept *candidate.Candidate) error {
	all, err := saying(ch.tx, words)
	for _, c := range all {
		if err == nil && kept != nil && c.ID != kept.ID && c.Untouched() {
			err = c.Withdraw(ch.tx)
		}
	}
	return err
}

// rewrite puts words, or nothing, in the place of a candidate's paragraph in the wiki, and tells of the files that wait.
func (ch *change) rewrite(c *candidate.Candidate, old, words string) error {
	if c.FilesBehind() {
		ch.note("%s", ch.filesWait(c))
	}
	page, before, after, err := pageOf(ch.tx, c, old)
	if page == nil {
		return err
	}
	content := page.Content
	if content.Text = strings.TrimSpace(before + strings.TrimSuffix("\n\n"+words, "\n\n") + "\n\n" + after); content.Text == "" {
		ch.note("the wiki page %q had nothing else, and went too", page.Title)
		return facts.Remove(ch.tx, page.ID, facts.Removal{Status: facts.Removed, Reason: Along})
	}
	if words != "" && page.Title == wiki.TitleFor(old) { // it is named after the old words
		content.Title = wiki.TitleFor(words)
	}
	ch.note("the wiki page %q was changed too", page.Title)
	_, err = facts.Write(ch.tx, page, content)
	return err
}

// drop takes all the parts out of force.
func (ch *change) drop(found parts) error {
	for _, e := range found.entries {
		if err := e.Drop(ch.tx); err != nil {
			return err
		}
		if e.Persisted() {
			ch.note("[%s] is forgotten too", e.Key)
		} else {
			ch.note("[%s] is forgotten in every session that held it", e.Key)
		}
	}
	for _, it := range found.facts {
		if err := facts.Remove(ch.tx, it.ID, facts.Removal{Status: facts.Removed, Reason: Along}); err != nil {
			return err
		}
		ch.note("the fact %s, %q, is out of use too", it.ID, prose.Line(it.Text, 60))
	}
	for _, c := range found.candidates {
		if !c.Ended() {
			if err := c.Withdraw(ch.tx); err != nil {
				return err
			}
		}
		if err := cmp.Or(ch.rewrite(c, c.Text, ""), ch.noteGuards(c.Text)); err != nil {
			return err
		}
	}
	return nil
}

// noteGuards tells of the guards that quote words which have ended. A guard goes only when it is named.
func (ch *change) noteGuards(words string) error {
	guards, err := guard.Active(ch.tx)
	for _, g := range guards {
		if same(g.Reason, words) {
			ch.note("its guard still stops calls; `holdfast guard remove %s` lifts that", g.ID)
		}
	}
	return err
}

func (ch *change) forget(key, words string) error {
	found, err := ch.whole(key, words)
	if err != nil {
		return err
	}
	return cmp.Or(ch.drop(found), ch.noteGuards(words), ch.enqueueAll(found.others))
}

// unqueue withdraws what an entry put in review, unless a person has touched it or something else still has the words.
func (ch *change) unqueue(words string) error {
	found, err := ch.find(words)
	if err != nil || len(found.entries)+len(found.facts) > 0 {
		return err
	}
	for _, c := range found.candidates {
		if err == nil && c.Untouched() && strings.HasPrefix(c.Source, candidate.FromEntry) {
			err = c.Withdraw(ch.tx)
		}
	}
	return err
}

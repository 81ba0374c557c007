package history

import (
	"errors"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// known is what the record has of one session, while one file is read against it.
// Turns are told by content, so it does not matter which file brought them, or how far it got.
type known struct {
	Identity
	seed    maphash.Seed
	subject string
	opened  bool        // it has its [KindOpen]
	synced  record.Time // the newest event that was read or written

	turns map[uint64]*copies
	// hooked counts the prompts that the hooks stored and the file has yet to show.
	hooked map[uint64]int

	// An erased turn has no content to be told by, but it keeps its place behind another.
	gaps       map[record.Time]record.Time // from a turn, or 0, to the erased one after it
	last       record.Time                 // the stored turn that the file showed last
	erasedSaid []record.Time               // the hooks' erased prompts
	erasing    bool                        // the prompt that the file showed last was erased

	edits      map[Edit]bool
	erasedEdit record.Time // when the latest erased one was stored; none from before that comes in again

	summaries  map[summaryID]bool
	lastErased record.Time // of the turns and summaries
	watched    bool        // the hooks have its turns, and so its summaries
}

// copies are the stored turns with one content. Without ids, "yes" may rightly be there twice.
type copies struct {
	stored, shown int32
	time          record.Time
}

func (k *known) turnKey(t Turn) uint64 {
	type content struct {
		ref, speaker, text string
		at                 record.Time
	}
	c := content{t.Ref, t.Speaker, t.Text, t.At}
	if t.Ref != "" {
		c.at = 0
	}
	return maphash.Comparable(k.seed, c)
}

// promptKey reads only a prompt's start, since a hook may have cut it.
func (k *known) promptKey(s string) uint64 {
	return maphash.String(k.seed, strings.Join(strings.Fields(prose.Head(strings.TrimSpace(s), 8<<10)), " "))
}

func (k *known) copiesOf(t Turn) *copies {
	key := k.turnKey(t)
	if k.turns[key] == nil {
		k.turns[key] = &copies{}
	}
	return k.turns[key]
}

// sync reads what the record has gained of the session, and of those with the same beginning.
func (k *known) sync(tx *record.Tx, kin []*Session) error {
	since := k.synced
	for _, relative := range append([]*Session{{Identity: k.Identity}}, kin...) {
		own := relative.Subject == ""
		if !own && relative.ID == k.ID {
			continue
		}
		hooked, err := session.Find(tx, relative.ID)
		if err == nil && hooked != nil {
			err = Backward(tx, hooked.Subject, session.KindPrompt, since, k.notePrompt)
		}
		if err == nil && own {
			k.watched = hooked != nil && hooked.Turns > 0
			relative, err = Find(tx, k.ID)
			if k.opened = relative != nil; k.opened {
				k.subject = relative.Subject
			} else if hooked != nil {
				k.subject = hooked.Subject
			}
		}
		if err == nil && relative != nil {
			err = errors.Join(k.readTurns(tx, relative.Subject, since), Backward(tx, relative.Subject, KindEdit, since, k.noteEdit),
				Backward(tx, relative.Subject, KindSummary, since, k.noteSummary))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (k *known) notePrompt(e record.Event) error {
	var p session.Prompt
	err := e.Decode(&p)
	k.synced = max(k.synced, e.Time)
	if e.Body == nil {
		k.erasedSaid = append(k.erasedSaid, e.Time)
	} else {
		k.hooked[k.promptKey(p.Text)]++
	}
	return err
}

func (k *known) readTurns(tx *record.Tx, subject string, since record.Time) error {
	var erased record.Time
	err := Backward(tx, subject, KindTurn, since, func(e record.Event) error {
		k.synced = max(k.synced, e.Time)
		if erased != 0 {
			k.gaps[e.Time], erased = erased, 0
		}
		if e.Body == nil {
			erased, k.lastErased = e.Time, max(k.lastErased, e.Time)
			return nil
		}
		var t Turn
		err := e.Decode(&t)
		c := k.copiesOf(t)
		c.stored, c.time = c.stored+1, e.Time
		return err
	})
	if erased != 0 {
		k.gaps[since] = erased
	}
	return err
}

// has reports whether the record has this next turn of the file.
func (k *known) has(h heard) bool {
	if c := k.turns[k.turnKey(h.Turn)]; c != nil && (h.Ref != "" || c.shown < c.stored) {
		c.shown, k.last = c.shown+1, c.time
		return true
	}
	if len(k.hooked) == 0 || !h.prompts() {
		return false
	}
	for _, said := range []string{h.whole, h.Text} {
		if key := k.promptKey(said); k.hooked[key] > 0 {
			k.hooked[key]--
			return true
		}
	}
	return false
}

// hookLag is how far a transcript's time for a prompt may be from the hook's.
const hookLag = 5 * time.Second

// had reports whether this next turn of the file stands where the record has an erased one.
func (k *known) had(h heard) bool {
	near := func(t record.Time) bool { return t.Wall().Sub(h.At.Wall()).Abs() < hookLag }
	if i := slices.IndexFunc(k.erasedSaid, near); i >= 0 && h.prompts() {
		k.erasedSaid = slices.Delete(k.erasedSaid, i, i+1)
		return true
	}
	erased, found := k.gaps[k.last]
	if found = found && h.At <= erased; found {
		k.last = erased
	}
	return found
}

func (k *known) add(tx *record.Tx, h heard) error {
	if !k.opened {
		k.opened = true
		if k.subject == "" {
			k.subject = record.NewSubject('s')
		}
		if _, err := tx.Append(record.Draft{Kind: KindOpen, Author: record.Observed, Subject: k.subject, Body: k.Identity}); err != nil {
			return err
		}
	}
	e, err := tx.Append(record.Draft{Kind: KindTurn, Author: h.author, Subject: k.subject, Body: &h.Turn})
	c := k.copiesOf(h.Turn)
	c.stored, c.shown, c.time, k.synced = c.stored+1, c.shown+1, e.Time, e.Time
	return err
}

func (k *known) noteEdit(e record.Event) error {
	var edit Edit
	err := e.Decode(&edit)
	if k.edits[edit], k.synced = true, max(k.synced, e.Time); e.Body == nil {
		k.erasedEdit = max(k.erasedEdit, e.Time)
	}
	return err
}

// addEdit leaves out one that has no turn on the record to belong to.
func (k *known) addEdit(tx *record.Tx, edit Edit, purged *store.Tombstones) error {
	if !k.opened || k.erasing || k.edits[edit] || edit.At <= k.erasedEdit || purged.Blocks(edit.Path) {
		return nil
	}
	e, err := tx.Append(record.Draft{Kind: KindEdit, Author: record.Observed, Subject: k.subject, Body: edit})
	k.edits[edit], k.synced = true, e.Time
	return err
}

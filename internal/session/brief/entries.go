package brief

import (
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// entryItems sorts entries, given oldest first, into sections. In each the
// corrections and then the newest matter most: cutting from the end would
// keep a wrong statement and drop the one that put it right.
func entryItems(entries []*memory.Entry) (items [sectionCount][]item) {
	for _, corrections := range []bool{true, false} {
		for i, e := range slices.Backward(entries) {
			if (e.Type == memory.Correction) != corrections {
				continue
			}
			it := item{section: sectionOf(e), order: i, text: entryLine(e), name: "[" + inline(e.Key) + "]", entry: true}
			if e.Personal { // a project's record keeps the names of what was left out
				it.name = "a personal rule"
			}
			items[it.section] = append(items[it.section], it)
		}
	}
	return items
}

func sectionOf(e *memory.Entry) section {
	switch user := e.Author == record.User; {
	case !e.InForce():
		return withdrawn
	case e.Personal:
		return personalRules
	case e.Reminder():
		return threads
	case e.Teammate != "" && e.Type.Rule():
		return teamRules
	case e.Teammate != "":
		return teamNotes
	case user && e.Type.Rule():
		return userRules
	case user:
		return userFacts
	case e.Type.Rule():
		return agentRules
	}
	return agentNotes
}

func entryLine(e *memory.Entry) string {
	when := fmt.Sprintf("t%d", e.Turn)
	if e.Personal {
		when = everywhere
	} else if e.Persisted() {
		when = "project"
	}
	line := fmt.Sprintf("- %s %s [%s]", when, inline(string(e.Type)), inline(e.Key))
	if !e.InForce() {
		return line // a forgotten sentence is not delivered again
	}
	switch {
	case e.Reminder():
		line += " (user)"
	case e.Unreviewed() && e.Author == record.Agent:
		line += " (unreviewed)"
	case e.Teammate != "":
		line += " (" + inline(e.Author.Named(e.Teammate)) + ")"
	}
	if line += " " + Quote(e.Value) + answering(e.Question); e.Disputed != "" {
		line += " (" + inline(e.Disputed) + ")"
	}
	return line
}

func answering(question string) string {
	if question == "" {
		return ""
	}
	return " (to the agent's question " + Quote(question) + ")"
}

// Listing shows entries as a brief does, with no limit on its size.
func Listing(entries []*memory.Entry) string {
	return ofEntries("entries in force, word for word.", entries).Whole(Unlimited)
}

// Overflow warns, at the time of a write, that entries no longer fit the room at a boundary.
func Overflow(entries []*memory.Entry, room host.Room) string {
	size := 0
	for _, e := range entries {
		size += len(e.Key) + 2*len(e.Value) + 30 // generous, for what quoting adds
	}
	if size < room.Size/2 {
		return ""
	}
	layout := ofEntries(briefOpening, entries).lay(room)
	if len(layout.left) == 0 {
		return ""
	}
	return fmt.Sprintf("the brief has no room for %s, so after a compaction the model gets only the key: %s. Shorten or forget some entries",
		prose.Count(len(layout.left), "entry"), prose.List(names(layout.left), 5))
}

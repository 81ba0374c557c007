// Package brief composes what a boundary delivers to the model.
//
// A brief is a list of items, most important first, that is cut into parts
// which each fit a host's cap. It states facts and gives no orders, says whose
// words each item holds, and gives the same bytes for the same state.
package brief

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/contradict"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/work"
)

// section is where an item is shown. Sections appear in this order.
type section int

const (
	userRules section = iota
	teamRules
	agentRules
	request
	contradictions
	packets
	observed
	userFacts
	teamNotes
	agentNotes
	withdrawn
	related
	threads
	keyFiles
	files
	history
	lastSession
	sectionCount
)

var headings = [sectionCount]string{
	userRules:      "The user said:",
	teamRules:      "Teammates set as rules for the project:",
	teamNotes:      "Teammates noted for the project:",
	agentRules:     "The agent noted as rules:",
	contradictions: "The summary contradicts the record:",
	threads:        "Open threads from today's and yesterday's sessions:",
	userFacts:      "The user also said:",
	agentNotes:     "The agent noted:",
	withdrawn:      "No longer in force:",
	history:        "Earlier words of the user (history, not requests):",
}

// item is delivered whole or not at all.
type item struct {
	section section
	order   int // within its section
	text    string
	name    string // how it is named if it is left out; history is only counted
	entry   bool
}

// Brief is everything that there is to say at one boundary.
type Brief struct {
	opening string
	items   []item // most important first
	dropped int    // passages of history that were over its limit
	left    []item // those that the last cut had no room for
	head    record.Head

	packets, files int // each takes several items
}

const (
	keptOpening    = "kept outside the summary, word for word. Of two that disagree, the later stands."
	summaryOpening = "checked the summary against the record, which is kept word for word."
	changesOpening = "changed outside this chat, word for word."
)

// Empty reports whether there is nothing to say.
func (b *Brief) Empty() bool { return len(b.items) == 0 }

// Sign ends the brief with the record's head.
func (b *Brief) Sign(head record.Head) { b.head = head }

// ForSession is all that a session needs after a loss. With none, it is the project and its work.
// hostKeeps is how many bytes of the newest prompts the model still has.
func ForSession(tx *record.Tx, p *project.Project, s *session.Session, hostKeeps int) (*Brief, error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return nil, err
	}
	words, err := readWords(tx, s, entries)
	if err != nil {
		return nil, err
	}
	b := &Brief{opening: keptOpening}
	items := entryItems(memory.Deliverable(entries, s, p.Settings))
	b.add(items[userRules])
	if s != nil {
		b.addRequest(words, s.Answered)
		b.addContradictions(s.Summary.Contradictions)
	}
	b.add(items[teamRules], items[agentRules])
	state, err := work.StateOf(tx, p.Place, s)
	if err != nil {
		return nil, err
	}
	b.addWork(state)
	b.add(items[userFacts], items[teamNotes], items[agentNotes])
	b.addKeyFiles(state.Files)
	err = b.addFiles(tx, p, entries)
	words.skipKept(s, hostKeeps)
	b.addHistory(words)
	return b, err
}

// OfContradictions is what is wrong with a summary, where the brief went out before it was known.
func OfContradictions(found []contradict.Contradiction) *Brief {
	b := &Brief{opening: summaryOpening}
	b.addContradictions(found)
	return b
}

// ForSubagent is the rules of a session, which may be nil, and the paths that open work forbids.
func ForSubagent(tx *record.Tx, p *project.Project, s *session.Session) (*Brief, error) {
	entries, err := memory.InForce(tx, s)
	entries = slices.DeleteFunc(entries, func(e *memory.Entry) bool { return !e.Type.Rule() })
	b := ofEntries(keptOpening, memory.Deliverable(entries, s, p.Settings))
	if err == nil {
		err = b.addForbidden(tx, p.Worktree)
	}
	return b, err
}

// ForNewSession is the project's entries, open work and threads, the identity
// files, and a line on the session before. Either session may be nil.
func ForNewSession(tx *record.Tx, p *project.Project, s, before *session.Session) (*Brief, error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return nil, err
	}
	state, err := work.LeftOver(tx, p.Place, before)
	if err != nil {
		return nil, err
	}
	b := &Brief{opening: keptOpening}
	items := entryItems(memory.Deliverable(entries, s, p.Settings))
	b.add(items[userRules], items[teamRules], items[agentRules])
	b.addWork(state)
	b.add(items[userFacts], items[teamNotes], items[agentNotes])
	if before != nil {
		err = b.addLastSession(tx, before)
	}
	return b, errors.Join(err, b.addThreads(tx, p.Worktree, s), b.addFiles(tx, p, entries))
}

// OfChanges is what the model of s has missed while the brief stayed in its context.
func OfChanges(tx *record.Tx, p *project.Project, s *session.Session) (*Brief, error) {
	changes, err := memory.Changes(tx, s)
	return ofEntries(changesOpening, memory.Deliverable(changes, s, p.Settings)), err
}

func ofEntries(opening string, entries []*memory.Entry) *Brief {
	b := &Brief{opening: opening}
	items := entryItems(entries)
	b.add(items[:]...)
	return b
}

func (b *Brief) add(lists ...[]item) {
	for _, items := range lists {
		b.items = append(b.items, items...)
	}
}

// Contents says in a few words what the brief holds after its cut, for a receipt.
func (b *Brief) Contents() string {
	var counts [sectionCount]int
	for _, it := range b.items {
		counts[it.section]++
	}
	for _, it := range b.left {
		counts[it.section]--
	}
	var contents []string
	count := func(n int, noun string) {
		if n > 0 {
			contents = append(contents, text.Count(n, noun))
		}
	}
	count(counts[userRules]+counts[teamRules]+counts[agentRules], "rule")
	count(counts[userFacts]+counts[teamNotes]+counts[agentNotes], "note")
	count(counts[withdrawn], "withdrawal")
	count(min(counts[request], 1), "current request")
	count(counts[contradictions], "contradiction")
	count(b.packets, "work packet")
	count(counts[observed]+counts[keyFiles], "observation")
	count(counts[threads], "open thread")
	count(b.files, "file")
	count(counts[history], "earlier remark")
	if counts[lastSession] > 0 {
		contents = append(contents, "1 line on the last session")
	}
	return cmp.Or(strings.Join(contents, ", "), "nothing")
}

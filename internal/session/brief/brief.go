// Package brief composes what a boundary delivers to the model.
//
// A brief is the user's turns, whole and in order, with the entries and the work
// around them. It is cut into parts which each fit a host's cap. It states facts
// and gives no orders, says whose words each line holds, and gives the same bytes
// for the same state.
package brief

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// section is where an item is shown. Sections appear in this order.
type section int

const (
	personalRules section = iota
	userRules
	userFacts
	teamRules
	teamNotes
	userTurns
	background
	contradictions
	reply
	agentRules
	agentNotes
	packets
	observed
	withdrawn
	related
	threads
	keyFiles
	files
	lastSession
	sectionCount
)

var headings = [sectionCount]string{
	personalRules:  "The user said, for all their projects. What they say in this one comes first:",
	userRules:      "The user said:",
	userFacts:      "The user also said:",
	teamRules:      "Teammates set as rules for the project:",
	teamNotes:      "Teammates noted for the project:",
	userTurns:      "The user's turns, in order. Later ones override earlier ones. Unless marked, a turn has been answered, and what it allowed or asked for once is spent:",
	background:     "Background, and not this subagent's task: what the user said to the main agent, in order. Later turns override earlier ones:",
	contradictions: "The summary contradicts the record:",
	agentRules:     "The agent noted as rules:",
	agentNotes:     "The agent noted:",
	threads:        "Open threads, left for later; memory_write retires one that is done:",
	withdrawn:      "No longer in force:",
}

// item is delivered whole or not at all.
type item struct {
	section section
	order   int // within its section
	text    string
	name    string // how it is named if it is left out
	entry   bool

	turn   *session.Turn
	holds  int  // entries that are shown within this turn
	urgent bool // the turn is the one in progress

	pieces []string // its text, in lines that may go to different parts
	sizes  []int
}

// Brief is everything that there is to say at one boundary.
type Brief struct {
	Fault error // why the personal rules are missing

	opening    string
	entries    []*memory.Entry // oldest first
	said       session.Conversation
	plan       work.Plan
	background bool   // the turns were not said to the reader
	items      []item // all the rest, most important first
	dropped    int    // items that were over a limit of their own
	head       record.Head
	cut        layout // the last one

	packets, files int // each takes several items
}

// Empty reports whether there is nothing to say.
func (b *Brief) Empty() bool {
	return len(b.items)+len(b.entries) == 0 && !slices.ContainsFunc(b.said.Turns, func(t *session.Turn) bool { return !t.Empty() })
}

// Sign ends the brief with the record's head.
func (b *Brief) Sign(head record.Head) { b.head = head }

// ForSession is all that a session needs after a loss. With none, it is the project and its work.
func ForSession(tx *record.Tx, p *store.Project, s *session.Session) (*Brief, error) {
	b, err := ofSession(tx, p, s)
	if err != nil {
		return nil, err
	}
	if s != nil {
		b.addContradictions(s.Summary.Contradictions)
	}
	state, err := work.StateOf(tx, p.Place, s)
	if err != nil {
		return nil, err
	}
	b.takeAgenda(s, &state)
	b.addWork(state)
	if b.said.LastReply != "" && b.said.RepliedTo > 0 {
		b.add([]item{{section: reply, text: lastReply(b.said), name: "the last reply"}})
	}
	b.addKeyFiles(state.Files)
	err = b.addFiles(tx, p, b.entries)
	if !b.plan.Restored {
		b.addPlanText()
	}
	return b, err
}

func ofSession(tx *record.Tx, p *store.Project, s *session.Session) (*Brief, error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return nil, err
	}
	b := withPersonal(tx, memory.Deliverable(entries, s, p.Settings))
	b.said, err = memory.Conversation(tx, s)
	return b, cmp.Or(err, memory.Mark(tx, p.Features, b.entries))
}

// OfTurns is the user's side of a conversation that is not on the record.
func OfTurns(turns []*session.Turn) *Brief { return &Brief{said: session.Conversation{Turns: turns}} }

// OfContradictions is what is wrong with a summary, where the brief went out before it was known.
func OfContradictions(found []contradict.Contradiction) *Brief {
	b := &Brief{opening: summaryOpening}
	b.addContradictions(found)
	return b
}

// ForSubagent is the entries of a session, which may be nil, the paths that open work forbids, and the turns as background.
func ForSubagent(tx *record.Tx, p *store.Project, s *session.Session) (*Brief, error) {
	b, err := ofSession(tx, p, s)
	if err != nil {
		return nil, err
	}
	b.background, b.entries = true, slices.DeleteFunc(b.entries, (*memory.Entry).Reminder)
	return b, b.addForbidden(tx, p.Place)
}

// ForNewSession is the project's entries, open work and threads, the identity
// files, and a line on the session before. Either session may be nil.
func ForNewSession(tx *record.Tx, p *store.Project, s, before *session.Session) (*Brief, error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return nil, err
	}
	state, err := work.LeftOver(tx, p.Place, before)
	if err != nil {
		return nil, err
	}
	b := withPersonal(tx, memory.Deliverable(entries, s, p.Settings))
	b.addWork(state)
	if before != nil {
		err = b.addLastSession(tx, before)
	}
	return b, errors.Join(err, memory.Mark(tx, p.Features, b.entries), b.addThreads(tx, p.Worktree, s), b.addFiles(tx, p, b.entries))
}

// OfChanges is what the model of s has missed while the brief stayed in its context.
func OfChanges(tx *record.Tx, p *store.Project, s *session.Session) (*Brief, error) {
	changes, err := memory.Changes(tx, s)
	if err == nil {
		changes, err = memory.WithPersonalChanges(tx, s, changes)
	}
	b := ofEntries(changesOpening, memory.Deliverable(changes, s, p.Settings))
	return b, cmp.Or(err, memory.Mark(tx, p.Features, b.entries))
}

// EntriesHaveAny reports whether one of these characters is in the words of an entry.
func (b *Brief) EntriesHaveAny(chars string) bool {
	return slices.ContainsFunc(b.entries, func(e *memory.Entry) bool { return strings.ContainsAny(e.Value+e.Question, chars) })
}

func ofEntries(opening string, entries []*memory.Entry) *Brief {
	return &Brief{opening: opening, entries: entries}
}

func (b *Brief) add(lists ...[]item) {
	for _, items := range lists {
		b.items = append(b.items, items...)
	}
}

// Contents says in a few words what the brief holds after its cut, for a receipt.
func (b *Brief) Contents() string {
	var counts [sectionCount]int
	for _, it := range b.cut.shown {
		counts[it.section]++
		counts[userRules] += it.holds
	}
	var contents []string
	count := func(n int, noun string) {
		if n > 0 {
			contents = append(contents, prose.Count(n, noun))
		}
	}
	count(counts[userTurns]+counts[background], "turn")
	count(counts[userRules]+counts[teamRules]+counts[agentRules], "rule")
	count(counts[personalRules], "personal rule")
	count(counts[userFacts]+counts[teamNotes]+counts[agentNotes], "note")
	count(counts[withdrawn], "withdrawal")
	count(counts[contradictions], "contradiction")
	count(b.packets, "work packet")
	count(counts[observed]+counts[keyFiles], "observation")
	count(counts[threads], "open thread")
	count(b.files, "file")
	if counts[lastSession] > 0 {
		contents = append(contents, "1 line on the last session")
	}
	return cmp.Or(strings.Join(contents, ", "), "nothing")
}

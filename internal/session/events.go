package session

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Identity is the body of [KindOpen].
type Identity struct {
	ID       string `json:"id"`
	Host     string `json:"host,omitempty"`
	Worktree string `json:"worktree"`
	Folder   string `json:"folder,omitempty"` // within it, where the host was started; empty at the top

	Ephemeral bool `json:"ephemeral,omitempty"` // the host itself does not keep it, so none goes on from it
}

// Start is the body of [KindStart].
type Start struct {
	Source string `json:"source"`
	Fork   bool   `json:"fork,omitempty"`
	After  string `json:"after,omitempty"` // the subject of the session that was cleared
}

// End is the body of [KindEnd].
type End struct {
	Cleared bool `json:"cleared,omitempty"`
}

// Summary is the body of [KindSummary]: what the host kept at a compaction.
type Summary struct {
	Text  string `json:"text"`
	Agent string `json:"agent,omitempty"`
	// Early marks one that was seen before the host said whose compaction it is.
	Early          bool                       `json:"early,omitempty"`
	Contradictions []contradict.Contradiction `json:"contradictions,omitempty"`
}

// Pending is what the model has yet to hear about the last summary.
type Pending struct {
	Contradictions []contradict.Contradiction `json:"contradictions,omitempty"`
	Early          bool                       `json:"early,omitempty"`
}

// The reasons of the deliveries that say nothing of the entries.
const (
	Contradicted = "contradictions"
	Related      = "related"
)

// Delivery is the body of [KindDeliver].
type Delivery struct {
	Reason string `json:"reason"`
	Whole  bool   `json:"whole,omitempty"` // the session's brief, not just changes or project entries
	Agent  string `json:"agent,omitempty"`
	Text   string `json:"text,omitempty"`

	Items    []string `json:"items,omitempty"`    // the kept items in it
	Settles  bool     `json:"settles,omitempty"`  // no brief is owed to this reader any more
	Standing bool     `json:"standing,omitempty"` // it goes with each request from now on
	Altered  bool     `json:"altered,omitempty"`  // masking took words of two turns for one secret, so the text is not what went out
}

// Recovery is the source of an [Owed] brief that no boundary caused.
const Recovery = "recovery"

// Owed is the body of [KindOwe].
type Owed struct {
	Source   string `json:"source"` // of the boundary
	Agent    string `json:"agent,omitempty"`
	Again    bool   `json:"again,omitempty"`     // after a tool call, it is owed once more
	AtPrompt bool   `json:"at_prompt,omitempty"` // it waits for a prompt
}

// Compaction is the body of [KindCompact].
type Compaction struct {
	Epoch string `json:"epoch,omitempty"` // by which the host's requests show it
	Known bool   `json:"known,omitempty"` // another event has announced it already
}

// Inherit is the body of [KindInherit]: the session goes on from another.
type Inherit struct {
	Session string      `json:"session"` // its subject
	Until   record.Time `json:"until"`
	Turns   int         `json:"turns"`

	Answered bool `json:"answered,omitempty"`
	Back     bool `json:"back,omitempty"` // it takes its own work back, and keeps its parent
}

// Rewind is the body of [KindRewind].
type Rewind struct {
	Prompts []string `json:"prompts,omitempty"`
	Unsent  []string `json:"unsent,omitempty"` // events
	Checked int64    `json:"checked"`
}

// Stop is the body of [KindStop].
type Stop struct {
	Reading
	Prompt string `json:"prompt,omitempty"` // the host's id of the turn
	Text   string `json:"text,omitempty"`   // the agent's last reply
}

// Mark is the body of [KindInterrupt], which names the turn if the host does, and of
// [KindDequeue], by which the queued message in Event started the turn Prompt.
type Mark struct {
	Prompt string `json:"prompt,omitempty"`
	Event  string `json:"event,omitempty"`
}

// removal is the body of [KindRemove]: the events of a turn that a person took out.
type removal struct {
	Events []string `json:"events"`
}

// Remove takes turns out of all that is delivered, on a person's word.
func (s *Session) Remove(tx *record.Tx, turns []*Turn) error {
	return s.append(tx, KindRemove, record.User, removal{prose.Names(turns, func(t *Turn) string { return t.Event })})
}

// schedule is the body of [KindSchedule]: prompts that the model wrote for later.
type schedule struct {
	Prompts []string `json:"prompts"`
}

// notice is the body of [KindNotice]: a line for the person.
type notice struct {
	Text string `json:"text"`
}

// Empty is the body of an event whose header says it all.
type Empty struct{}

// Observe appends an event that a hook saw, and brings s up to date with it.
func (s *Session) Observe(tx *record.Tx, kind record.Kind, body any) error {
	return s.append(tx, kind, record.Observed, body)
}

func (s *Session) append(tx *record.Tx, kind record.Kind, author record.Author, body any) error {
	e, err := tx.Append(record.Draft{Kind: kind, Author: author, Subject: s.Subject, Body: body})
	if err != nil {
		return err
	}
	return fold(s, e)
}

// Schedule notes prompts that the model wrote for the host to send later.
// They come back with no mark, and must not pass for the user's words.
func (s *Session) Schedule(tx *record.Tx, prompts []string) error {
	prompts = slices.DeleteFunc(slices.Clone(prompts), s.IsScheduled)
	if len(prompts) == 0 {
		return nil
	}
	return s.Observe(tx, KindSchedule, schedule{prompts})
}

// IsScheduled reports whether the model wrote this prompt.
func (s *Session) IsScheduled(prompt string) bool {
	return slices.ContainsFunc(s.Scheduled, func(known string) bool {
		return strings.TrimSpace(known) == strings.TrimSpace(prompt)
	})
}

// Notify leaves a line for the person, which the next hook that can reach them shows.
func (s *Session) Notify(tx *record.Tx, line string) error {
	return s.Observe(tx, KindNotice, notice{line})
}

// TakeNotices returns the waiting lines and marks them as told.
func (s *Session) TakeNotices(tx *record.Tx) ([]string, error) {
	lines := s.Notices
	if len(lines) == 0 {
		return nil, nil
	}
	return lines, s.Observe(tx, KindTold, Empty{})
}

// LastSummary returns the latest summary, which is empty if there is none.
func (s *Session) LastSummary(tx *record.Tx) (last Summary, err error) {
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindSummary}, Newest: 1})
	if err == nil && len(events) > 0 {
		err = events[0].Decode(&last)
	}
	return last, err
}

// SawEarly reports whether this summary is the one that was seen, and checked, ahead of the compaction.
func (s *Session) SawEarly(tx *record.Tx, summary string) (bool, error) {
	if !s.Summary.Early {
		return false, nil
	}
	last, err := s.LastSummary(tx)
	return last.Early && strings.TrimSpace(last.Text) == strings.TrimSpace(summary), err
}

// behind is the body of [KindBehind].
type behind struct {
	Since record.Time `json:"since"`
}

// FallBehind notes that changes have arrived which were made after since, and which the model has not heard of.
func (s *Session) FallBehind(tx *record.Tx, since record.Time) error {
	return s.Observe(tx, KindBehind, behind{since})
}

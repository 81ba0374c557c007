package chat

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store/record"
)

// checkedStep is how much transcript is worth an event that only says it was read.
const checkedStep = 32 << 10

// FollowTranscript learns what the person did that no hook reports: comments in dialogs, messages taken
// back, turns cut short; and edits without a hook. Every part of a brief does this, so that all see one state.
func (c *Chat) FollowTranscript() error {
	// At a prompt the user is waiting. But a rewind shows only in what is written next,
	// so one just before /compact is there only after the brief, and before any reply.
	e := c.Event
	return c.Follow(c.followsTranscript() && e.Summary == "" && (e.Moment != host.Prompt || c.Usage().Compacted))
}

// Follow is [Chat.FollowTranscript] for a caller that decides whether to read the transcript.
func (c *Chat) Follow(reads bool) error {
	e := c.Event
	follower, ok := c.Host.(host.Follower)
	if reads = reads && ok && e.Transcript != ""; !reads && len(e.Rewound) == 0 {
		return nil
	}
	s, err := c.known()
	if s == nil || s.Turn() == 0 {
		return err
	}
	from := s.Checked
	found := host.Unreported{Rewound: e.Rewound, Next: from}
	if reads {
		found = follower.Follow(c.Ctx, e.Transcript, from)
	}
	found.Rewound = slices.DeleteFunc(found.Rewound, func(id string) bool { return slices.Contains(s.Rewound, id) })
	news := len(found.Remarks) + len(found.Rewound) + len(found.Unsent) + len(found.Dequeued) + len(found.Interrupted) + len(found.Edits)
	if news == 0 && (c.Part > 1 || found.Next-from < checkedStep) {
		return nil
	}
	remarks := c.HearRemarks(cleanRemarks(found.Remarks))
	var edits []work.Sighting
	for _, edit := range found.Edits {
		if at := record.Time(edit.Time.UnixMicro()); at > s.Started {
			edits = append(edits, c.Eye().EditAt(edit.Path, at))
		}
	}
	before := c.Said
	var undone []string
	err = c.Project.Record.Write(DurabilityOf(remarks), func(tx *record.Tx) error {
		s, err := c.Session(tx)
		if err != nil || s.Checked != from { // another hook was quicker
			return err
		}
		undone, err = c.catchUp(tx, s, found, remarks)
		if err = cmp.Or(err, RecordAll(tx, s, edits)); err != nil {
			return err
		}
		// This may be any part of a brief, and only the first speaks to the person.
		for _, line := range c.Said.Notices[len(before.Notices):] {
			err = cmp.Or(err, s.Notify(tx, line))
		}
		return err
	})
	c.Said.Notices, c.Said.Context = before.Notices, before.Context
	if len(undone) > 0 && e.Moment == host.Prompt && s.Briefed {
		c.Said.Context = append(c.Said.Context, brief.Voice+"the user took back "+strings.Join(undone, ", ")+" before the compaction. What was said there does not apply.")
	}
	return err
}

// catchUp returns the names of the turns that were rewound.
func (c *Chat) catchUp(tx *record.Tx, s *session.Session, found host.Unreported, remarks []*Utterance) (undone []string, err error) {
	said, err := s.Conversation(tx)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(said.Turns), func(t *session.Turn) bool { return t.Session != s.Subject || t.Question != "" })
	for _, u := range remarks {
		// A fork's transcript repeats its parent's, with all that has been purged since.
		left, err := WithoutPurged(tx, u.Prompt.Text)
		if err == nil && left == u.Prompt.Text && !slices.ContainsFunc(said.Turns, func(t *session.Turn) bool { return t.Remark == u.Prompt.Remark && t.Prompt.Text == left }) {
			u.Prompt.Turn = typedDuring(own, u)
			err = c.Take(tx, s, u)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, id := range found.Interrupted {
		err = cmp.Or(err, s.Observe(tx, session.KindInterrupt, session.Mark{Prompt: id}))
	}
	if err != nil {
		return nil, err
	}
	return followQueue(tx, s, own, found)
}

// followQueue records what became of queued messages, and takes back what the person took back.
func followQueue(tx *record.Tx, s *session.Session, prompts []*session.Turn, found host.Unreported) (undone []string, err error) {
	rewind, turns, waiting := session.Rewind{Prompts: found.Rewound, Checked: found.Next}, []int(nil), slices.Clone(prompts)
	take := func(message host.Queued) *session.Turn {
		t := queuedAs(waiting, fitAnswer("", message.Text), message.Time)
		waiting = slices.DeleteFunc(waiting, func(other *session.Turn) bool { return other == t })
		return t
	}
	for _, message := range found.Unsent {
		if t := take(message); t != nil {
			rewind.Unsent, turns = append(rewind.Unsent, t.Event), append(turns, t.Turn)
		}
	}
	for _, message := range found.Dequeued {
		if t := take(message); t != nil {
			t.ID, err = message.Prompt, cmp.Or(err, s.Observe(tx, session.KindDequeue, session.Mark{Prompt: message.Prompt, Event: t.Event}))
		}
	}
	for _, t := range prompts {
		if slices.Contains(found.Rewound, t.ID) {
			turns, undone = append(turns, t.Turn), append(undone, t.Name())
		}
	}
	if err = cmp.Or(err, s.Observe(tx, session.KindRewind, rewind)); err != nil {
		return nil, err
	}
	return undone, memory.Rewind(tx, s, found.Rewound, turns)
}

// typedDuring gives the turn of a remark that is read late, or 0 for the latest.
func typedDuring(prompts []*session.Turn, remark *Utterance) (turn int) {
	for _, t := range prompts {
		if earlier := !t.Time.Wall().After(remark.at); t.ID == remark.Prompt.ID && (turn == 0 || earlier) {
			turn = t.Turn
		}
	}
	return turn
}

// queuedAs finds the prompt that the person had typed with these words by a given time.
func queuedAs(prompts []*session.Turn, words string, by time.Time) (found *session.Turn) {
	for _, t := range prompts {
		if strings.TrimSpace(t.Prompt.Text) == strings.TrimSpace(words) && (found == nil || !t.Time.Wall().After(by)) {
			found = t
		}
	}
	return found
}

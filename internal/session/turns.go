package session

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/store/record"
)

// State says how far a turn has got. It comes from events, never from the turn's words.
type State string

// The states.
const (
	Answered    State = "answered"
	InProgress  State = "in progress"
	Queued      State = "queued" // typed while the agent worked on another
	Interrupted State = "interrupted"
)

// Turn is one thing that the person typed: a prompt, or a remark that shares the number of the prompt before it.
type Turn struct {
	Prompt
	Number  int // counted on from the sessions that this one goes on from
	Event   string
	Session string // its subject
	Time    record.Time
	State   State
	Words   []Piece
	Removed bool   // by a person
	After   string // the agent's reply just before it

	dequeued bool
}

// Name is how a person and the model refer to the turn.
func (t *Turn) Name() string { return "t" + strconv.Itoa(t.Number) }

// ParseTurn reads a [Turn.Name].
func ParseTurn(name string) (number int, ok bool) {
	digits, ok := strings.CutPrefix(strings.ToLower(name), "t")
	number, err := strconv.Atoi(digits)
	return number, ok && err == nil && number >= 0
}

// Conversation is the user's side of a session on its live branch, inherited turns included.
type Conversation struct {
	Turns     []*Turn // oldest first
	Earlier   int     // prompts before these, which were not read
	LastReply string
	RepliedTo int // the number of the turn

	// Echoes takes what a person has withdrawn out of a text of the agent. It is nil if there is nothing.
	Echoes *strings.Replacer
}

// eventLimit is how far back a conversation is read. Each turn has about two events.
const eventLimit = 2400

// Conversation reads the latest turns.
func (s *Session) Conversation(tx *record.Tx) (Conversation, error) {
	return s.conversation(tx, record.Filter{Newest: eventLimit})
}

// ConversationAt is [Session.Conversation] as it was at a time.
func (s *Session) ConversationAt(tx *record.Tx, until record.Time) (Conversation, error) {
	return s.conversation(tx, record.Filter{Newest: eventLimit, Until: until})
}

// WholeConversation reads every turn, however many there are.
func (s *Session) WholeConversation(tx *record.Tx) (Conversation, error) {
	return s.conversation(tx, record.Filter{})
}

// Opening reads the first few turns of each session in the lineage.
func (s *Session) Opening(tx *record.Tx) (Conversation, error) {
	return s.conversation(tx, record.Filter{Oldest: 12})
}

func (s *Session) conversation(tx *record.Tx, filter record.Filter) (c Conversation, err error) {
	lineage, err := s.Lineage(tx)
	if err != nil {
		return c, err
	}
	filter.Kinds = []record.Kind{KindPrompt, KindStop, KindInterrupt, KindDequeue, KindEnd}
	var undone, removed []string
	var replied record.Time
	for _, stretch := range lineage {
		own := filter
		if own.Subject = stretch.Subject; stretch.Until != 0 {
			own.Until = min(stretch.Until, cmp.Or(filter.Until, stretch.Until))
		}
		events, err := tx.Events(own)
		if err != nil {
			return c, err
		}
		undone, removed = slices.Concat(undone, stretch.Rewound, stretch.Unsent), append(removed, stretch.Removed...)
		r := reading{offset: stretch.Parent.Turns, undone: undone, removed: removed}
		if err := r.read(events); err != nil {
			return c, err
		}
		if r.replied > replied {
			c.LastReply, c.RepliedTo, replied = r.reply, r.repliedTo, r.replied
		}
		c.Turns = append(c.Turns, r.turns...)
		if filter.Newest > 0 && len(events) == filter.Newest && len(r.turns) > 0 {
			c.Earlier = max(r.turns[0].Number-1, 0)
			break
		}
	}
	slices.SortStableFunc(c.Turns, func(a, b *Turn) int { return cmp.Compare(a.Time, b.Time) }) // two hosts may have taken turns
	var latest *Turn
	for _, t := range slices.Backward(c.Turns) {
		if latest = cmp.Or(latest, t); t.Session != latest.Session && t.State != Answered {
			t.State = Interrupted // the work went on in another session
		}
	}
	return c, nil
}

// reading follows the events of one session.
type reading struct {
	offset          int      // of its turns' numbers
	undone, removed []string // the ids of prompts and events

	turns []*Turn
	open  []*Turn // those that the next stop answers
	stops bool    // the host reports the end of a turn

	offBranch bool // the last prompt was undone

	reply     string // the latest
	replied   record.Time
	repliedTo int
	unread    string // its text, until the user speaks
}

func (r *reading) read(events []record.Event) (err error) {
	r.stops = slices.ContainsFunc(events, func(e record.Event) bool { return e.Kind == KindStop })
	// What a transcript shows is recorded late, so it is applied to a turn as soon as that appears.
	dequeued, interrupted := map[string]string{}, map[string]bool{}
	for _, e := range events {
		var body Mark
		if e.Kind == KindDequeue || e.Kind == KindInterrupt {
			err = cmp.Or(err, e.Decode(&body))
		}
		if e.Kind == KindDequeue {
			dequeued[body.Event] = body.Prompt
		} else if body.Prompt != "" {
			interrupted[body.Prompt] = true
		}
	}
	for _, e := range events {
		var body Mark
		switch {
		case err != nil:
		case e.Kind == KindPrompt && e.Author == record.User && e.Body != nil:
			err = r.prompt(e, dequeued[e.ID()])
		case e.Kind == KindStop:
			err = r.stop(e)
		case e.Kind == KindEnd, e.Kind == KindInterrupt && e.Decode(&body) == nil && body.Prompt == "":
			r.close(Interrupted)
		}
	}
	for _, t := range r.open {
		if interrupted[t.ID] {
			t.State = Interrupted
		}
	}
	return err
}

func (r *reading) prompt(e record.Event, dequeuedAs string) error {
	t := &Turn{Event: e.ID(), Session: e.Subject, Time: e.Time, State: InProgress}
	if err := e.Decode(&t.Prompt); err != nil {
		return err
	}
	t.Number, t.Words = t.Turn+r.offset, t.Pieces()
	if t.ID = cmp.Or(dequeuedAs, t.ID); slices.Contains(r.undone, t.ID) || slices.Contains(r.undone, t.Event) {
		r.offBranch = r.offBranch || !slices.Contains(r.undone, t.Event)
		return nil
	}
	if t.Removed = slices.Contains(r.removed, t.Event); t.Removed {
		t.Words = nil
	}
	if t.Question != "" {
		r.remark(t)
		return nil
	}
	switch running := slices.ContainsFunc(r.open, func(o *Turn) bool { return o.ID == t.ID }); {
	case dequeuedAs != "":
		t.dequeued = true
	case running && t.ID != "":
		t.State = Queued
	case r.stops || t.ID != "":
		r.close(Interrupted)
	default: // nothing tells, and the user has moved on
		r.close(Answered)
	}
	t.After, r.unread, r.offBranch = r.unread, "", false
	r.turns, r.open = append(r.turns, t), append(r.open, t)
	return nil
}

// remark goes after the turn in which it was typed, however late it was read.
func (r *reading) remark(t *Turn) {
	t.State = Answered
	at := len(r.turns)
	for at > 0 && r.turns[at-1].Number > t.Number {
		at--
		t.Time = r.turns[at].Time - 1
	}
	r.turns = slices.Insert(r.turns, at, t)
}

func (r *reading) stop(e record.Event) error {
	var body Stop
	err := e.Decode(&body)
	if slices.Contains(r.undone, body.Prompt) || body.Prompt == "" && r.offBranch {
		return err
	}
	if slices.ContainsFunc(r.open, func(t *Turn) bool { return t.Removed }) {
		body.Text = "" // it is likely to repeat those words
	}
	// A queued message that started a turn of its own waits for the end of that one.
	var waiting []*Turn
	r.open = slices.DeleteFunc(r.open, func(t *Turn) bool {
		if t.dequeued && t.ID != body.Prompt && t != r.open[0] {
			waiting = append(waiting, t)
			return true
		}
		return false
	})
	if len(r.open) > 0 {
		r.repliedTo = r.open[len(r.open)-1].Number
	}
	r.close(Answered)
	r.open, r.reply, r.replied, r.unread = waiting, body.Text, e.Time, body.Text
	return err
}

func (r *reading) close(state State) {
	for _, t := range r.open {
		t.State = state
	}
	r.open = nil
}

// Says reports whether the turn has words of the person that do more than move the work along.
func (t *Turn) Says() bool { return !t.Routine && !t.Empty() }

// Empty reports whether nothing of the turn is the person's to deliver.
func (t *Turn) Empty() bool {
	return !slices.ContainsFunc(t.Words, func(p Piece) bool { return strings.TrimSpace(p.Text) != "" })
}

// Text is all that the person typed and pasted.
func (t *Turn) Text() string {
	var b strings.Builder
	for _, piece := range t.Words {
		b.WriteString(piece.Text)
	}
	return strings.TrimSpace(b.String())
}

// LastBusy is when the user last said something of substance in s, or in a session that it goes on from.
func (s *Session) LastBusy(tx *record.Tx) (record.Time, error) {
	c, err := s.Conversation(tx)
	for _, t := range slices.Backward(c.Turns) {
		if t.Says() {
			return t.Time, err
		}
	}
	return 0, err
}

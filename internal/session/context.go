package session

import (
	"github.com/holdfast/holdfast/internal/store/record"
)

// Reading is how full the context was at one moment. It is part of a [Stop] and of a [Pressure].
type Reading struct {
	Tokens int    `json:"tokens,omitempty"`
	Limit  int    `json:"limit,omitempty"` // at which the host compacts, if known
	Model  string `json:"model,omitempty"`
	Mark   int64  `json:"mark,omitempty"` // its place in the transcript
}

// Pressure is the body of [KindRemind] and [KindHandoff].
type Pressure struct {
	Reading
	Threshold int    `json:"threshold,omitempty"` // the percentage that was crossed
	Reason    string `json:"reason,omitempty"`
	Automatic bool   `json:"automatic,omitempty"` // the host is about to compact by itself
}

// Context is how a session stands between two compactions.
type Context struct {
	Last      Reading `json:"last,omitzero"`
	Reminded  int     `json:"reminded,omitempty"` // the highest threshold so far
	HandedOff bool    `json:"handed_off,omitempty"`

	// Spent is the last reading before the compaction. The transcript goes on
	// showing it until the next reply, but it is no longer true.
	Spent Reading `json:"spent,omitzero"`

	Compacting int `json:"compacting,omitempty"` // tokens when the host announced an automatic compaction
	Learned    int `json:"learned,omitempty"`    // the same, once one has followed
}

// At is the context at a later reading. If the limit has turned out higher, the reminders start over.
func (c Context) At(r Reading) Context {
	if c.Last.Limit > 0 && r.Limit > c.Last.Limit {
		c.Reminded, c.HandedOff = 0, false
	}
	c.Last = r
	return c
}

func (c *Context) fold(e record.Event) error {
	var body Pressure
	err := e.Decode(&body)
	if body.Tokens > 0 {
		*c = c.At(body.Reading)
	}
	switch {
	case e.Kind == KindRemind:
		c.Reminded = max(c.Reminded, body.Threshold)
	case e.Kind == KindHandoff && body.Threshold > 0:
		c.HandedOff = true
	case e.Kind == KindHandoff:
		c.Compacting = 0
		if body.Automatic {
			c.Compacting = body.Tokens
		}
	case e.Kind == KindCompact:
		if c.Compacting > 0 {
			c.Learned = c.Compacting
		}
		*c = Context{Spent: c.Last, Learned: c.Learned, Last: Reading{Limit: c.Last.Limit, Model: c.Last.Model}}
	}
	return err
}

package hook

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store"
)

var errOverrun = errors.New("a hook ran out of time")

// standby is how far a call has come, for the watchdog that may have to end it.
type standby struct {
	said      chat.Speech
	unwritten *host.Event // while it is neither on the record nor in the spool
	done      bool        // only upkeep is left
	handOver  func()      // passes the upkeep on
}

// watch is what a call and its watchdog share.
type watch struct {
	standby atomic.Pointer[standby]
	shorten func(time.Duration) // ends the call after so long at the latest
}

// secure makes what has been said so far the answer, should the call be abandoned.
func (c *handling) secure() {
	if !c.live() {
		return
	}
	now := &standby{said: c.Said, done: c.done, handOver: c.handOver}
	onlyAnswers := slices.Contains([]host.Moment{host.BeforeTool, host.Request, host.Opening}, c.Event.Moment)
	if e := c.Event; !c.written && !c.done && c.Part == 1 && !onlyAnswers {
		e.Owes = e.Owes || e.Moment == host.Start && len(c.Said.Context) == 0
		now.unwritten = &e
	}
	c.watch.standby.Store(now)
}

// Abandon is for a call that ran out of time or panicked. It gives the answer that was secured,
// and spools the event, at the small risk that it has just reached the record.
func (h Call) Abandon(cause error) host.Reply {
	last := h.watch.standby.Load()
	if last == nil {
		last = new(standby)
		if h.Part == 1 && (h.Event.Prompt != "" || len(h.Event.Remarks) > 0) {
			last.unwritten = new(chat.Clean(h.Event))
		}
	}
	if last.done && errors.Is(cause, errOverrun) {
		return last.said.Reply()
	}
	if place, err := store.FindLaunch(h.Event.Launch); err == nil && last.unwritten != nil {
		_, cause = park(place, *last.unwritten, cause)
	}
	return h.complain(last.said, cause)
}

// handOver follows the answer of a call that is abandoned.
func (w *watch) handOver() {
	if last := w.standby.Load(); last != nil && last.handOver != nil {
		last.handOver()
	}
}

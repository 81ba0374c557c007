package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Call is one call from a host.
type Call struct {
	Host  host.Host
	Event host.Event
	From  host.Installation
	Part  int // from 1; the later parts only carry the rest of a long brief

	watch    *watch
	visiting bool // it is judged in a repository other than that of the launch
}

// Handle records the event and says what there is to say. It never fails: a
// write that cannot reach the store is spooled, and the person is told once.
func (h Call) Handle(ctx context.Context) host.Reply {
	place, err := store.FindLaunch(h.Event.Launch)
	if err != nil {
		return h.Complain(err)
	}
	reply := h.handleIn(ctx, place)
	if h.Event.Moment == host.BeforeTool && reply.Denial == "" {
		return cmp.Or(h.visit(ctx, place), reply)
	}
	return reply
}

func (h Call) handleIn(ctx context.Context, place store.Place) host.Reply {
	opens := h.Part == 1 && (h.Event.Moment == host.Start || h.Event.Moment == host.Prompt)
	if h.dormantIn(place) {
		return h.whileOff(place, opens)
	}
	if opens {
		admin.Settle(&place, false)
	} else {
		place.Hold()
	}
	settings, settingsErr := place.LoadSettings()
	if fault := settings.Fault("enabled"); fault != nil && !settings.Enabled && !h.superseded(place) {
		return chat.Speech{Notices: h.once(place, fault)}.Reply()
	}
	if !settings.Enabled || !h.visiting && h.superseded(place) {
		return host.Reply{}
	}
	deadline, _ := ctx.Deadline()
	p := store.Open(place.At(h.Event.Cwd), settings, admin.Features, deadline)
	c := &handling{Chat: chat.Chat{Project: p, Ctx: ctx, Host: h.Host, Event: chat.Clean(h.Event), Part: h.Part}, watch: h.watch, visiting: h.visiting}
	if h.Part == 1 && mask.Unclosed(h.Event.Prompt) {
		c.Tell("this prompt opens <private> and never closes it, so nothing after that tag is recorded.")
	}
	c.secure()
	c.ReadAhead()
	var drainErr error
	if c.Event.Moment != host.BeforeTool || c.Event.Tool.Own { // a verdict must not wait behind a lock
		drainErr = c.drain()
	}
	err := c.run()
	if !c.written && (c.blocked != nil || unreachable(err)) {
		c.settleUnwritten()
	}
	if c.pending {
		err = c.park(cmp.Or(err, c.blocked))
	}
	c.done = true
	if c.secure(); !c.pending && c.blocked == nil && !unreachable(err) {
		err = errors.Join(err, c.upkeep())
	}
	if err = errors.Join(err, drainErr, settingsErr); err != nil {
		c.Said.Notices = append(c.Said.Notices, h.once(place, err)...)
	}
	if opens {
		c.noteStore()
	}
	return c.Said.Reply()
}

// noteStore ties the session to its store, and tells the person what is new about that.
func (c *handling) noteStore() {
	c.Project.NoteLaunch(c.Event.Session)
	if !c.Event.ReachesPerson || c.Event.Nested {
		return
	}
	if news := c.Project.TakeNews(); news != "" {
		c.Tell("%s", news)
	}
}

// Complain tells the person of a failure, once, and keeps it for `doctor`.
func (h Call) Complain(cause error) host.Reply { return h.complain(chat.Speech{}, cause) }

func (h Call) complain(said chat.Speech, cause error) host.Reply {
	place, err := store.FindLaunch(h.Event.Launch)
	if settings, _ := place.LoadSettings(); err != nil || !settings.Enabled {
		return host.Reply{}
	}
	said.Notices = slices.Concat(said.Notices, h.once(place, cause))
	return said.Reply()
}

// park spools an event, and adds to the cause what became of it.
func park(place store.Place, e host.Event, cause error) (kept bool, _ error) {
	if err := store.Spool(place, e); err != nil {
		return false, fmt.Errorf("%w. This write is lost, since the spool failed too", cause)
	}
	return true, fmt.Errorf("%w. Nothing is lost: writes wait in the spool", cause)
}

func (c *handling) park(cause error) (err error) {
	if c.written, err = park(c.Project.Place, c.Event, cause); !c.written && c.reminds {
		c.Said.Denial = "" // unrecorded, it would stop its call for ever
	}
	return err
}

// handling is the handling of one event, live or from the spool.
type handling struct {
	chat.Chat

	replay   string // the spool file's id
	blocked  error  // why older events still wait, and this one must queue behind them
	pending  bool   // the event is worth recording and is not on the record
	written  bool   // it is there, or in the spool
	visiting bool   // see [Call.visit]
	reminds  bool   // the denial is a reminder's

	unfollowed bool // what the transcript adds could not be written
	rehearsal  bool // its record is a stand-in

	watch    *watch // nil unless a host waits for the answer
	done     bool
	handOver func()
}

// record is the one write that puts the event on the record. What fn says or
// queues counts only if it commits.
func (c *handling) record(durability record.Durability, fn func(*record.Tx, *session.Session) error) error {
	c.pending = true
	if c.blocked != nil {
		return c.blocked
	}
	before := c.Said
	err := c.Project.Record.Write(durability, func(tx *record.Tx) error {
		if c.replay != "" {
			if first, err := tx.FirstReplay(c.replay); err != nil || !first {
				return err
			}
		}
		s, err := c.Session(tx)
		if err == nil {
			err = s.Schedule(tx, c.Event.Scheduled)
		}
		if err == nil {
			err = fn(tx, s)
		}
		if err != nil {
			return err
		}
		return c.PassNotices(tx, s)
	})
	if c.pending = err != nil; c.pending {
		c.Said = before
	}
	c.written = err == nil
	c.secure()
	return err
}

package hook

import (
	"context"
	"errors"
	"fmt"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Call is one call from a host.
type Call struct {
	Host  host.Host
	Event host.Event
	From  host.Installation
	Part  int // from 1; the later parts only carry the rest of a long brief
}

// Handle records the event and says what there is to say. It never fails: a
// write that cannot reach the store is spooled, and the person is told once.
func (h Call) Handle(ctx context.Context) host.Reply {
	place, err := store.FindPlace(h.Event.Launch)
	if err != nil {
		return h.Complain(err)
	}
	if h.dormantIn(place) {
		return host.Reply{}
	}
	place.Settle()
	settings, settingsErr := place.LoadSettings()
	if fault := settings.Fault("enabled"); fault != nil && !settings.Enabled && !h.superseded(place) {
		return chat.Speech{Notices: h.once(place, fault)}.Reply()
	}
	if !settings.Enabled || h.superseded(place) {
		return host.Reply{}
	}
	deadline, _ := ctx.Deadline()
	p := store.Open(place.At(h.Event.Cwd), settings, admin.Features, deadline)
	c := &handling{Chat: chat.Chat{Project: p, Ctx: ctx, Host: h.Host, Event: chat.Clean(h.Event), Part: h.Part}}
	c.ReadAhead()
	var drainErr error
	if c.Event.Moment != host.BeforeTool || c.Event.Tool.Own { // a verdict must not wait behind a lock
		drainErr = drain(ctx, c.Project)
	}
	if unreachable(drainErr) {
		c.blocked, drainErr = drainErr, nil
	}
	err = c.run()
	if err != nil && c.pending {
		err = h.park(place, c.Event, err)
	} else if err == nil && h.Part == 1 {
		err = admin.RefreshFiles(c.Project)
	}
	if err = errors.Join(err, drainErr, settingsErr); err != nil {
		c.Said.Notices = append(c.Said.Notices, h.once(place, err)...)
	}
	return c.Said.Reply()
}

// Abandon is for a call that ran out of time or panicked. It saves the user's
// words, at the small risk that they are on the record already.
func (h Call) Abandon(cause error) host.Reply {
	place, err := store.FindPlace(h.Event.Launch)
	if err == nil && h.Part == 1 && (h.Event.Prompt != "" || len(h.Event.Remarks) > 0) && len(h.Event.Prompt) <= chat.PromptLimit {
		cause = h.park(place, h.Event, cause)
	}
	return h.Complain(cause)
}

// Complain tells the person of a failure, once, and keeps it for `doctor`.
func (h Call) Complain(cause error) host.Reply {
	place, err := store.FindPlace(h.Event.Launch)
	if settings, _ := place.LoadSettings(); err != nil || !settings.Enabled {
		return host.Reply{}
	}
	return chat.Speech{Notices: h.once(place, cause)}.Reply()
}

func (h Call) park(place store.Place, e host.Event, cause error) error {
	if err := store.Spool(place, e); err != nil {
		return fmt.Errorf("%w. This write is lost, since the spool failed too", cause)
	}
	return fmt.Errorf("%w. Nothing is lost: writes wait in the spool", cause)
}

// handling is the handling of one event, live or from the spool.
type handling struct {
	chat.Chat

	replay  string // the spool file's id
	blocked error  // why older events still wait, and this one must queue behind them
	pending bool   // the event is worth recording and is not on the record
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
	return err
}

package hook

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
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
	if h.Event.Moment != host.BeforeTool {
		go warmUp(h.Event.Moment)
	}
	place, err := store.FindPlace(h.Event.Launch)
	if err != nil {
		return h.Complain(err)
	}
	place.Settle()
	settings, settingsErr := place.LoadSettings()
	if !settings.Enabled || h.superseded(place) {
		return host.Reply{}
	}
	deadline, _ := ctx.Deadline()
	c := &handling{Call: h, ctx: ctx, p: store.Open(place.At(h.Event.Cwd), settings, admin.Views(), deadline)}
	c.Event = clean(c.Event)
	c.readAhead()
	var drainErr error
	if c.Event.Moment != host.BeforeTool || c.Event.Tool.Own { // a verdict must not wait behind a lock
		drainErr = drain(ctx, c.p)
	}
	if unreachable(drainErr) {
		c.blocked, drainErr = drainErr, nil
	}
	err = c.run()
	if err != nil && c.pending {
		err = h.park(place, c.Event, err)
	} else if err == nil && h.Part == 1 {
		err = admin.RefreshFiles(c.p)
	}
	if err = errors.Join(err, drainErr, settingsErr); err != nil {
		c.said.notices = append(c.said.notices, h.once(place, err)...)
	}
	return c.said.reply()
}

func (h Call) superseded(place store.Place) bool {
	h.From.Home, h.From.Root, h.From.Main = store.Home(), place.Root, place.MainRoot()
	doubling, ok := h.Host.(host.Doubling)
	return h.Part > h.Host.Room().Parts || ok && doubling.Superseded(h.Event, h.From)
}

// Abandon is for a call that ran out of time or panicked. It saves the user's
// words, at the small risk that they are on the record already.
func (h Call) Abandon(cause error) host.Reply {
	place, err := store.FindPlace(h.Event.Launch)
	if err == nil && h.Part == 1 && (h.Event.Prompt != "" || len(h.Event.Remarks) > 0) && len(h.Event.Prompt) <= promptLimit {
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
	return speech{notices: h.once(place, cause)}.reply()
}

func (h Call) park(place store.Place, e host.Event, cause error) error {
	if err := store.Spool(place, e); err != nil {
		return fmt.Errorf("%w. This write is lost, since the spool failed too", cause)
	}
	return fmt.Errorf("%w. Nothing is lost: writes wait in the spool", cause)
}

// speech is what a call has to say so far.
type speech struct {
	context []string
	notices []string
	denial  string
}

func (s speech) reply() host.Reply {
	lines := make([]string, len(s.notices))
	for i, notice := range s.notices {
		lines[i] = brief.Voice + prose.Line(prose.Printable(notice), 1000)
	}
	return host.Reply{Context: strings.Join(s.context, "\n"), Notice: strings.Join(lines, "\n"), Denial: s.denial}
}

// handling is the handling of one event, live or from the spool.
type handling struct {
	Call
	ctx context.Context
	p   *store.Project

	replay  string // the spool file's id
	blocked error  // why older events still wait, and this one must queue behind them
	pending bool   // the event is worth recording and is not on the record

	// Set by readAhead.
	heard func() *utterance
	used  func() host.Usage

	said      speech
	reactions []store.Reaction
}

func (c *handling) run() error {
	e := c.Event
	boundary := e.Moment == host.Start || e.Moment == host.SubagentStart
	if c.Part > 1 && !boundary {
		return nil
	}
	branchErr := errors.Join(c.followFork(), c.followTranscript())
	var err error
	switch e.Moment {
	case host.Start, host.SubagentStart:
		err = c.boundary()
	case host.Prompt:
		err = c.prompt()
	case host.AfterTool, host.SubagentStop:
		err = c.afterTool()
	case host.BeforeCompact:
		err = c.beforeCompact()
	case host.Summarized, host.AfterCompact:
		err = c.summary()
	case host.Stop:
		err = c.stop()
	case host.End:
		err = c.record(record.Durable, func(tx *record.Tx, s *session.Session) error {
			return s.Observe(tx, session.KindEnd, session.End{Cleared: e.Source == host.Clear})
		})
	case host.Opening:
		err = c.opening()
	case host.Request:
		err = c.request()
	case host.BeforeTool:
		err = c.beforeTool()
	}
	if err != nil {
		return err
	}
	c.said.notices = append(c.said.notices, store.React(c.p, c.reactions...)...)
	if !c.startsOrEnds() {
		return branchErr
	}
	return errors.Join(branchErr, c.dream(), team.StartInBackground(c.p))
}

// startsOrEnds reports whether a person's session does so right now.
func (c *handling) startsOrEnds() bool {
	e := c.Event
	edge := e.Moment == host.Start && e.Source != host.Compact || e.Moment == host.End
	return edge && !c.inSubagent() && c.Part == 1 && c.replay == "" && !e.Nested
}

// record is the one write that puts the event on the record. What fn says or
// queues counts only if it commits.
func (c *handling) record(durability record.Durability, fn func(*record.Tx, *session.Session) error) error {
	c.pending = true
	if c.blocked != nil {
		return c.blocked
	}
	before := c.said
	err := c.p.Record.Write(durability, func(tx *record.Tx) error {
		if c.replay != "" {
			if first, err := tx.FirstReplay(c.replay); err != nil || !first {
				return err
			}
		}
		s, err := c.session(tx)
		if err == nil {
			err = s.Schedule(tx, c.Event.Scheduled)
		}
		if err == nil {
			err = fn(tx, s)
		}
		if err != nil {
			return err
		}
		return c.passNotices(tx, s)
	})
	if c.pending = err != nil; c.pending {
		c.said, c.reactions = before, nil
	}
	return err
}

func (c *handling) session(tx *record.Tx) (*session.Session, error) {
	return session.Ensure(tx, session.Identity{
		ID: c.Event.Session, Host: c.Event.Host, Worktree: c.p.Worktree, Folder: c.p.Subfolder(), Ephemeral: c.Event.Ephemeral,
	})
}

// passNotices shows the lines that were waiting for the person, or where this
// hook cannot reach them, leaves its own for the next one.
func (c *handling) passNotices(tx *record.Tx, s *session.Session) error {
	if c.Event.ReachesPerson {
		waiting, err := s.TakeNotices(tx)
		c.said.notices = append(waiting, c.said.notices...)
		return err
	}
	for _, line := range c.said.notices {
		if err := s.Notify(tx, line); err != nil {
			return err
		}
	}
	c.said.notices = nil
	return nil
}

func (c *handling) tell(format string, args ...any) {
	c.said.notices = append(c.said.notices, fmt.Sprintf(format, args...))
}

// known returns the event's session as the record has it, or nil.
func (c *handling) known() (s *session.Session, err error) {
	if !c.p.Record.Exists() {
		return nil, nil
	}
	err = c.p.Record.Read(func(tx *record.Tx) error {
		s, err = session.Find(tx, c.Event.Session)
		return err
	})
	return s, err
}

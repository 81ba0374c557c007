package hook

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

var errBacklog = errors.New("older writes are still on their way into the store; `holdfast status` brings them all in")

// unreachable tells a store that may work later from an event that never will.
func unreachable(err error) bool {
	return slices.ContainsFunc([]error{
		record.ErrBusy, record.ErrReadOnly, record.ErrFull, record.ErrDamaged, record.ErrNewer, errBacklog,
	}, func(target error) bool { return errors.Is(err, target) })
}

// preludeTime is the longest wait for a lock, and the longest drain, that may come before a hook's answer.
const preludeTime = 500 * time.Millisecond

func (c *handling) briefly(step func() error) error {
	defer func(patience time.Duration) { c.Project.Record.Patience = patience }(c.Project.Record.Patience)
	c.Project.Record.Patience = preludeTime
	return step()
}

// drain brings the spool in, or else has this event queue behind it.
func (c *handling) drain() error {
	ctx, cancel := context.WithTimeout(c.Ctx, preludeTime)
	defer cancel()
	err := c.briefly(func() error { return drain(ctx, c.Project) })
	if unreachable(err) {
		c.blocked = err
		return nil
	}
	return err
}

// drain replays the spooled events in order. Any number of processes may do
// so at once: the record applies each file only the first time.
func drain(ctx context.Context, p *store.Project) (failure error) {
	for _, file := range store.Spooled(p.Place) {
		if ctx.Err() != nil {
			return errBacklog
		}
		w := spooled{id: file.ID()}
		err := file.Decode(&w.event)
		if err == nil {
			err = replay(ctx, p, w)
		}
		if err == nil {
			err = file.Remove()
		}
		switch {
		case err == nil, errors.Is(err, fs.ErrNotExist):
		case unreachable(err):
			return err
		default:
			failure = errors.Join(fmt.Errorf("a spooled write is torn or unreadable, and was set aside: %s: %w", file, err), file.SetAside())
		}
	}
	return failure
}

type spooled struct {
	id    string
	event host.Event
}

func replay(ctx context.Context, p *store.Project, w spooled) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // or it would bring down every later hook
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	e := w.event
	// The event may come from another worktree of the same store.
	there := *p
	if place, err := store.FindLaunch(e.Launch); err == nil && place.Store == p.Store {
		there.Place = place.At(e.Cwd)
	}
	c := &handling{Chat: chat.Chat{Project: &there, Ctx: ctx, Event: e, Part: 1}, replay: w.id}
	return c.run()
}

// OpenProject opens the project that holds dir, for a command or a tool call. Events
// that wait in the spool go in first if they can; status shows any that stay.
func OpenProject(dir string) (*store.Project, error) {
	p, err := admin.Open(dir)
	if err != nil {
		return nil, err
	}
	// A command that only reads must not hang behind a writer for the spool's sake.
	p.Record.Patience = time.Second
	_ = drain(context.Background(), p)
	p.Record.Patience = 0
	return p, nil
}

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
		record.ErrBusy, record.ErrReadOnly, record.ErrFull, record.ErrDamaged, record.ErrNewer, record.ErrOlder, errBacklog,
	}, func(target error) bool { return errors.Is(err, target) })
}

// drain replays the spooled events in order. Any number of processes may do
// so at once: the record applies each file only the first time.
func drain(ctx context.Context, p *store.Project) (failure error) {
	for _, file := range store.Spooled(p.Place) {
		if ctx.Err() != nil {
			return errBacklog
		}
		switch err := replay(ctx, p, file); {
		case err == nil, errors.Is(err, fs.ErrNotExist):
		case unreachable(err):
			return err
		default:
			failure = errors.Join(fmt.Errorf("a spooled write is torn or unreadable, and was set aside: %s: %w", file, err), file.SetAside())
		}
	}
	return failure
}

func replay(ctx context.Context, p *store.Project, file store.SpoolFile) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // or it would bring down every later hook
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	var e host.Event
	if err := file.Decode(&e); err != nil {
		return err
	}
	// The event may come from another worktree of the same store.
	there := *p
	if place, err := store.FindPlace(e.Launch); err == nil && place.Store == p.Store {
		there.Place = place.At(e.Cwd)
	}
	c := &handling{Chat: chat.Chat{Project: &there, Ctx: ctx, Event: e, Part: 1}, replay: file.ID()}
	if err := c.run(); err != nil {
		return err
	}
	return file.Remove()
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

package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/spool"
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
func drain(ctx context.Context, p *project.Project) (failure error) {
	for _, file := range spool.Waiting(p.Place) {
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

func replay(ctx context.Context, p *project.Project, file spool.File) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // or it would bring down every later hook
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	e, err := file.Read()
	if err != nil {
		return err
	}
	// The event may come from another worktree of the same store.
	there := *p
	if place, err := project.Find(e.Launch); err == nil && place.Store == p.Store {
		there.Place = place.At(e.Cwd)
	}
	c := &call{Hook: Hook{Event: e, Part: 1}, ctx: ctx, p: &there, replay: file.ID()}
	if err := c.run(); err != nil {
		return err
	}
	return file.Remove()
}

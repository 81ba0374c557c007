package hook

import (
	"context"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	// rehearsalTime is for the user's validators and the transcript, whatever a lock has cost before.
	rehearsalTime = 300 * time.Millisecond
	// callsRehearsed is how far back in the spool a tool call counts, unless the user said something at it.
	callsRehearsed = 100
)

// rehearse runs fn on the record as it will be once the spool is in, and writes nothing. If the
// record cannot even be read, fn runs on the spool alone, and the error says why.
func (c *handling) rehearse(fn func(r *handling) error) error {
	waiting := readSpool(c.Project.Place) // before the snapshot, which then has any that are gone
	ctx, cancel := context.WithTimeout(context.Background(), rehearsalTime)
	defer cancel()
	r := handling{rehearsal: true}
	play := func(standIn *record.Store) error {
		p := *c.Project
		p.Record, p.Settings.Listeners = standIn, nil
		p.Deadline, _ = ctx.Deadline()
		for _, w := range waiting {
			if err := replay(ctx, &p, w); unreachable(err) { // any other is for a drain to set aside
				return err
			}
		}
		r.Chat = c.Chat
		r.Project, r.Ctx, r.Said = &p, ctx, chat.Speech{}
		_, _ = r.FollowFork(), r.FollowTranscript() // the next hook that can write meets any failure again
		return fn(&r)
	}
	err := c.Project.Record.Rehearse(play)
	if unreachable(err) {
		_ = c.Project.Record.RehearseAlone(play) // the first failure is the one to report
	}
	return err
}

func readSpool(place store.Place) (waiting []spooled) {
	files := store.Spooled(place)
	for i, file := range files {
		w := spooled{id: file.ID()}
		err := file.Decode(&w.event)
		call := (w.event.Moment == host.BeforeTool || w.event.Moment == host.AfterTool) && len(w.event.Remarks) == 0
		if err == nil && (!call || i >= len(files)-callsRehearsed) {
			waiting = append(waiting, w)
		}
	}
	return waiting
}

// live reports whether the host waits for this very handling.
func (c *handling) live() bool { return c.watch != nil }

// read runs fn on the record, with all that has yet to reach it.
func (c *handling) read(fn func(*chat.Chat, *record.Tx) error) error {
	on := func(c *handling) error {
		return c.Project.Record.Read(func(tx *record.Tx) error { return fn(&c.Chat, tx) })
	}
	if c.blocked == nil && !c.unfollowed {
		if err := on(c); !unreachable(err) {
			return err
		}
	}
	return c.rehearse(on)
}

// settleUnwritten gives a brief that is owed although this event cannot be written. The spool then notes that it went out.
func (c *handling) settleUnwritten() {
	if !c.Event.ReachesModel || !slices.Contains([]host.Moment{host.Prompt, host.Opening, host.AfterTool}, c.Event.Moment) {
		return
	}
	var said chat.Speech
	err := c.rehearse(func(r *handling) error {
		r.Project.Settings.Validators = nil // they have been asked about this event
		err := r.handler()()
		said = r.Said
		return err
	})
	if err == nil { // half a brief would not settle it
		c.Said.Context, c.Event.Settled, c.pending = said.Context, said.Settled, c.pending || said.Settled
		c.secure()
	}
}

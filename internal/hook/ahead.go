package hook

import (
	"encoding/json"
	"sync"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
)

// ahead starts work on another core, and returns a function that waits for its result.
func ahead[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }() // whoever waits gets the same panic, where it is handled
		result()
	}()
	return result
}

// warmUp has encoding/json study the types that a hook reads, in that order, on
// another core while this one opens the database. It saves a twentieth of a hook's time.
func warmUp(moment host.Moment) {
	types := []any{&session.Session{}, &memory.Entry{}, &session.Prompt{}, &work.Trail{}, &session.Delivery{}}
	if moment == host.Prompt {
		types = []any{&session.Session{}, &session.Prompt{}, &memory.Entry{}, &memory.Content{}, &facts.Item{}, &session.Delivery{}}
		defer prose.ContentTerms("stemming")
	}
	for _, v := range types {
		_, _ = json.Marshal(v)
	}
}

// readAhead has the prompt and the transcript read while this core opens the store.
func (c *handling) readAhead() {
	e := c.Event
	if e.Moment == host.Prompt {
		c.heard = ahead(func() *utterance { return hear(e.Prompt) })
	}
	if meter, ok := c.meter(); ok && (e.Moment == host.Prompt || e.Moment == host.AfterTool) {
		c.used = ahead(func() host.Usage { return meter.Usage(c.ctx, e) })
	}
}

// meter is absent inside a subagent: the transcript is its parent's.
func (c *handling) meter() (host.Meter, bool) {
	meter, ok := c.Host.(host.Meter)
	return meter, ok && !c.inSubagent()
}

func (c *handling) usage() host.Usage {
	if c.used != nil {
		c.p.Record.Connect()
		return c.used()
	}
	if meter, ok := c.meter(); ok {
		return meter.Usage(c.ctx, c.Event)
	}
	return host.Usage{}
}

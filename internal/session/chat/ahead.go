package chat

import (
	"sync"

	"github.com/holdfast/holdfast/internal/host"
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

// ReadAhead has the prompt and the transcript read while this core opens the store.
func (c *Chat) ReadAhead() {
	e := c.Event
	if e.Moment == host.Prompt {
		c.heard = ahead(func() *Utterance { return Hear(e.Prompt) })
	}
	if meter, ok := c.meter(); ok && (e.Moment == host.Prompt || e.Moment == host.AfterTool) {
		c.used = ahead(func() host.Usage { return meter.Usage(c.Ctx, e) })
	}
}

// meter is absent inside a subagent: the transcript is its parent's.
func (c *Chat) meter() (host.Meter, bool) {
	meter, ok := c.Host.(host.Meter)
	return meter, ok && !c.InSubagent()
}

// Usage says how full the context is, where the host shows that.
func (c *Chat) Usage() host.Usage {
	if c.used != nil {
		c.Project.Record.Connect()
		return c.used()
	}
	if meter, ok := c.meter(); ok {
		return meter.Usage(c.Ctx, c.Event)
	}
	return host.Usage{}
}

// Heard is the event's prompt, read.
func (c *Chat) Heard() *Utterance {
	if c.heard == nil {
		return Hear(c.Event.Prompt)
	}
	c.Project.Record.Connect()
	return c.heard()
}

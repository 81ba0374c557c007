// Package statusline makes the line that a host shows below its prompt.
package statusline

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// State says whether the counts of a [Line] could be read.
type State string

// The states.
const (
	On         State = "on"
	Off        State = "off"
	Unreadable State = "unreadable"
)

// Line is what a host's status line shows.
type Line struct {
	State      State  `json:"state"`
	Rules      int    `json:"rules"`
	Pending    int    `json:"pending"`
	Context    *int   `json:"context_percent"`               // of the model's window; null if the host did not say
	CompactsAt int    `json:"compacts_at_percent,omitempty"` // of the same, if known
	Text       string `json:"text"`
}

// Of always has a line to show, and has it within a second and a half.
func Of(g host.Glance) Line {
	line := Line{State: Unreadable}
	if g.Percent != nil {
		line.Context = new(int(math.Round(min(max(*g.Percent, 0), 100))))
	} else if g.Usage.Tokens > 0 && g.Window > 0 {
		line.Context = new(min(100*g.Usage.Tokens/g.Window, 100))
	}
	read := make(chan Line, 1)
	go func(line Line) {
		defer func() {
			_ = recover() // a damaged file must not take the person's whole status line with it
			read <- line
		}()
		if counted := line; counted.count(g) == nil {
			line = counted
		}
	}(line)
	select {
	case line = <-read:
	case <-time.After(1500 * time.Millisecond):
	}
	line.Text = line.text()
	return line
}

func (line *Line) count(g host.Glance) error {
	p, err := admin.Peek(g.Launch, g.Cwd)
	if err != nil {
		return err
	}
	if !p.Settings.Enabled || store.Disabled() {
		line.State = Off
		return nil
	}
	line.State = On
	return p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, g.Session)
		if g.Session == "" {
			s, err = session.Latest(tx, p.Worktree)
		}
		if err != nil {
			return err
		}
		entries, err := memory.InForce(tx, s)
		if err != nil {
			return err
		}
		for _, e := range memory.Deliverable(entries, s, p.Settings) {
			if e.Type.Rule() {
				line.Rules++
			}
		}
		reading, err := brief.ReadContext(tx, p, cmp.Or(s, &session.Session{}), g.Usage)
		if err != nil {
			return err
		}
		if 0 < reading.Limit && reading.Limit < g.Window {
			line.CompactsAt = 100 * reading.Limit / g.Window
		}
		line.Pending, err = candidate.Waiting(tx)
		return err
	})
}

func (line Line) text() string {
	parts := []string{prose.Count(line.Rules, "rule") + " held"}
	switch line.State {
	case Off:
		parts[0] = "off"
	case Unreadable:
		parts[0] = "cannot read the record (run holdfast doctor)"
	}
	if line.Context != nil {
		context := fmt.Sprintf("context %d%%", *line.Context)
		if line.CompactsAt > 0 && *line.Context*2 >= line.CompactsAt { // until then it would only take up room
			context += fmt.Sprintf(" (compacts at %d%%)", line.CompactsAt)
		}
		parts = append(parts, context)
	}
	if line.Pending > 0 {
		parts = append(parts, fmt.Sprintf("%d to review", line.Pending))
	}
	return "holdfast: " + strings.Join(parts, " · ")
}

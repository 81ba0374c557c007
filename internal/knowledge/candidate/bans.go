package candidate

import (
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Bans lists the literal paths and commands that the candidate will stop from an instruction file.
func (c *Candidate) Bans() []forbid.Ban { return forbid.Lasting(capture.Unfold(c.Text)) }

func (c *Candidate) placedBans() []forbid.Ban {
	if _, placed := c.Placed(); !placed {
		return nil
	}
	return c.Bans()
}

// Stopping lists the facts and the promoted instructions that stop calls. It is the [guard.Reviewed].
func Stopping(tx *record.Tx) (rules []guard.Said, err error) {
	items, err := facts.View.Select(tx, record.In(string(facts.Fact)).With(record.HasBans))
	if err != nil {
		return nil, err
	}
	for _, it := range items {
		rules = append(rules, guard.Said{Basis: guard.ByKept, ID: it.ID, Words: it.Text, Teammate: it.Teammate, Stops: it.Bans()})
	}
	placed, err := View.Select(tx, record.In(string(Promoted)).With(record.HasBans))
	for _, c := range placed {
		rules = append(rules, guard.Said{Basis: guard.ByKept, ID: c.Ref(), Words: c.Text, Stops: c.Bans()})
	}
	return rules, err
}

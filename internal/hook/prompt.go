package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// promptLimit is how many bytes of a prompt or a summary are kept.
const promptLimit = 256 << 10

const cutMarker = "\n[holdfast cut the middle of this text: the limit is 256 KiB]\n"

// clean masks an event's texts before anything reads them, and cuts them to the limit.
func clean(e host.Event) host.Event {
	e.Prompt, e.Summary, e.LastWords = fit(e.Prompt), fit(e.Summary), fit(e.LastWords)
	e.Tool = cleanTool(e.Tool)
	e.Remarks, e.Scheduled = cleanRemarks(e.Remarks), prose.Names(e.Scheduled, fit)
	return e
}

func cleanRemarks(remarks []host.Remark) []host.Remark {
	remarks = slices.Clone(remarks)
	for i, r := range remarks {
		remarks[i].About, remarks[i].Text = fit(r.About), fit(r.Text)
	}
	return remarks
}

// fit keeps both ends of a long text, since people type before and after what they paste.
func fit(s string) string {
	// Masking megabytes would outlast the hook. The margin keeps whole any secret that reaches into what is kept.
	const margin = 2 * promptLimit
	if len(s) > 2*margin {
		s = mask.Private(s)
	}
	if len(s) > 2*margin {
		s = prose.Head(s, margin) + cutMarker + prose.Tail(s, margin)
	}
	if s = mask.Text(s); len(s) <= promptLimit {
		return s
	}
	const tail = promptLimit / 4
	return mask.Text(prose.Head(s, promptLimit-tail-len(cutMarker)) + cutMarker + prose.Tail(s, tail))
}

// prompt is the write-ahead: the words are on disk before the model sees them.
func (c *handling) prompt() error {
	e := c.Event
	if strings.TrimSpace(e.Prompt) == "" {
		return nil
	}
	if c.heard == nil {
		c.readAhead()
	}
	c.p.Record.Connect()
	u := c.heard()
	u.prompt.ID, u.prompt.Host, u.prompt.Cut = e.PromptID, e.Host, strings.Contains(e.Prompt, cutMarker)
	if u.prompt.Cut {
		c.tell("this prompt is over the limit of 256 KiB, so only its start and its end are kept.")
	}
	if !e.Nested && e.Agent == "" && u.own {
		c.admit(u)
	}
	usage := c.usage()
	return c.record(record.Durable, func(tx *record.Tx, s *session.Session) error {
		other := session.Prompt{Text: e.Prompt, ID: e.PromptID, Host: e.Host, Cut: u.prompt.Cut}
		if e.Nested || e.Agent != "" || s.IsScheduled(e.Prompt) {
			return s.Say(tx, record.Agent, other)
		}
		if err := c.recoverContext(tx, s, u); err != nil {
			return err
		}
		if err := c.settle(tx, s); err != nil { // before the prompt is recorded, so as not to repeat it
			return err
		}
		if !u.own {
			return s.Say(tx, record.Observed, other)
		}
		if err := c.take(tx, s, u); err != nil {
			return err
		}
		return c.informAtPrompt(tx, s, usage, u.prompt.Topic())
	})
}

// admit turns the statements that a validator refuses into plain words of their turn.
func (c *handling) admit(u *utterance) {
	for i := 0; i < len(u.statements); {
		if err := memory.Admit(c.p, c.Event.Session, u.statements[i]); err != nil {
			c.tell("not held: %v.", err)
			u.demote(i)
		} else {
			i++
		}
	}
}

// take records the user's words, carries out their orders and holds their statements.
func (c *handling) take(tx *record.Tx, s *session.Session, u *utterance) error {
	if err := s.Say(tx, record.User, u.prompt); err != nil {
		return err
	}
	for _, order := range u.orders {
		done, err := memory.Obey(tx, s, order)
		if err != nil {
			return err
		}
		c.tell("%s", done.Receipt)
		c.reactions = append(c.reactions, done.Reactions...)
		if done.Forgot { // the rule is still in the model's context
			c.said.context = append(c.said.context, brief.Voice+done.Receipt)
		}
	}
	for i := range u.statements {
		u.statements[i].PromptID, u.statements[i].Turn = u.prompt.ID, u.prompt.Turn
	}
	holding, err := memory.Hold(tx, s, u.statements)
	c.reactions = append(c.reactions, holding.Reactions...)
	if err != nil || len(holding.Added)+len(holding.Retired) == 0 {
		return err
	}
	return c.tellHolding(tx, s, holding)
}

// tellHolding shows the person which of their words became rules, and once in a session, what they can do about it.
func (c *handling) tellHolding(tx *record.Tx, s *session.Session, h memory.Holding) error {
	quote := func(e *memory.Entry) string { return fmt.Sprintf("“%s” [%s]", prose.Line(e.Value, 70), e.Key) }
	var done []string
	if len(h.Added) > 0 {
		done = append(done, "held "+prose.List(prose.Names(h.Added, quote), 4))
	}
	if len(h.Retired) > 0 {
		done = append(done, "no longer a rule: "+prose.List(prose.Names(h.Retired, quote), 4))
	}
	receipt := strings.Join(done, "; ") + "."
	switch warning := brief.Overflow(h.InForce, brief.UsualRoom); {
	case warning != "":
		c.tell("%s But %s.", receipt, warning)
	case s.Explained || len(h.Added) == 0:
		c.tell("%s", receipt)
	default:
		c.tell("%s Say `holdfast: forget %s` to drop it, or `holdfast: keep %[2]s` to keep it for the project.", receipt, h.Added[0].Key)
		return s.Observe(tx, session.KindExplain, session.Empty{})
	}
	return nil
}

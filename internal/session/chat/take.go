package chat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// heldLimit is the most entries that one prompt makes. Each is compared with all others, and a brief has room for fewer.
const heldLimit = 300

// Admit turns the statements that are too many, or that a validator refuses, into plain words of their turn.
func (c *Chat) Admit(u *Utterance) {
	if n := len(u.statements); n > heldLimit {
		c.Tell("this prompt has %d rules, and the first %d are held. The rest stay on the record as your words.", n, heldLimit)
		u.Prompt.Weight, u.Prompt.Held, u.statements = 100, u.Prompt.Held[:heldLimit], u.statements[:heldLimit]
	}
	for i := 0; i < len(u.statements); {
		if err := memory.Admit(c.Project, c.Event.Session, u.statements[i]); err != nil {
			c.Tell("not held: %v.", err)
			u.demote(i)
		} else {
			i++
		}
	}
}

// Take records the user's words, carries out their orders and holds their statements.
func (c *Chat) Take(tx *record.Tx, s *session.Session, u *Utterance) error {
	if err := s.Say(tx, record.User, u.Prompt); err != nil {
		return err
	}
	for _, order := range u.orders {
		done, err := memory.Obey(tx, c.Project, s, order)
		if err != nil {
			return err
		}
		c.Tell("%s", done.Receipt)
		c.Said.Reactions = append(c.Said.Reactions, done.Reactions...)
		if done.Forgot { // the rule is still in the model's context
			c.Said.Context = append(c.Said.Context, brief.Voice+done.Receipt)
		}
	}
	if u.strayOrder {
		c.Tell("a command to holdfast does nothing among other words. If it is yours, send it as a prompt of its own.")
	}
	for i := range u.statements {
		u.statements[i].PromptID, u.statements[i].Turn = u.Prompt.ID, u.Prompt.Turn
	}
	holding, err := memory.Hold(tx, s, u.statements)
	c.Said.Reactions = append(c.Said.Reactions, holding.Reactions...)
	if err != nil {
		return err
	}
	if holding.Onward != nil {
		c.tellOnward(holding.Onward)
		if doubt := holding.Onward.Doubt(tx, c.Project.Features); doubt != "" {
			c.Tell("%s.", doubt)
		}
	} else if u.ofPaste {
		c.Tell("pasted text is not kept for later sessions. Type it after `remember this:`, or run `holdfast remember KEY VALUE`.")
	}
	if len(holding.Added)+len(holding.Retired) == 0 {
		return nil
	}
	return c.tellHolding(tx, s, holding)
}

// tellOnward shows what later sessions will get, and always how to undo that. The model hears too, lest it save the words again.
func (c *Chat) tellOnward(e *memory.Entry) {
	const shown = 100 // characters of each end, since the person must see where it stops
	words := []rune(strings.Join(strings.Fields(e.Value), " "))
	if len(words) > 2*shown {
		words = slices.Concat(words[:shown], []rune(" … "), words[len(words)-shown:])
	}
	if e.Type == memory.Todo {
		c.Tell("later sessions will hear of “%s” [%s]. Say `holdfast: forget %[2]s` to close it.", string(words), e.Key)
		c.Said.Context = append(c.Said.Context, fmt.Sprintf("%sopened the thread [%s] for later sessions; memory_write retires it when it is done.", brief.Voice, e.Key))
		return
	}
	where := "in this project"
	if !e.Shared {
		where += ", on this machine"
	}
	c.Tell("remembered “%s” [%s] for every session %s.%s Say `holdfast: forget %[2]s` to undo that.", string(words), e.Key, where, memory.Stopping(e))
	c.Said.Context = append(c.Said.Context, fmt.Sprintf("%ssaved the user's words as [%s] for later sessions in this project.", brief.Voice, e.Key))
}

// tellHolding shows the person which of their words became rules, and once in a session, what they can do about it.
func (c *Chat) tellHolding(tx *record.Tx, s *session.Session, h memory.Holding) error {
	quote := func(e *memory.Entry) string { return fmt.Sprintf("“%s” [%s]", prose.Line(e.Value, 70), e.Key) }
	var done []string
	if len(h.Added) > 0 {
		done = append(done, "held "+prose.List(prose.Names(h.Added, quote), 4))
	}
	if len(h.Retired) > 0 {
		done = append(done, "no longer a rule: "+prose.List(prose.Names(h.Retired, quote), 4))
	}
	receipt := strings.Join(done, "; ") + "." + memory.Stopping(h.Added...)
	switch warning := brief.Overflow(h.InForce, brief.UsualRoom); {
	case warning != "":
		c.Tell("%s But %s.", receipt, warning)
	case s.Explained || len(h.Added) == 0:
		c.Tell("%s", receipt)
	default:
		c.Tell("%s Say `holdfast: forget %s` to drop it, or `holdfast: keep %[2]s` to keep it for the project (add `everywhere` for all).", receipt, h.Added[0].Key)
		return s.Observe(tx, session.KindExplain, session.Empty{})
	}
	return nil
}

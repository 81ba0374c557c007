package brief

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
)

// aside starts a line under a turn. The agent's words get a line of their own, so that they cannot pose as the user's.
const aside = "   "

// keysShown is how many of a turn's entries are named. memory_read lists them all.
const keysShown = 8

// detail is how much of a turn's surroundings is shown. What was typed is whole in each.
type detail struct {
	wholePaste int // bytes up to which a paste is not shortened
	pasteEnds  int // bytes that stay of a longer one
	answered   int // characters of the agent's message
}

var (
	roomy = detail{wholePaste: 800, pasteEnds: 390, answered: 2 * endingLimit}
	tight = detail{wholePaste: 300, pasteEnds: 150, answered: 160}
)

// turn is a turn with the entries that were captured from it.
type turn struct {
	*session.Turn
	entries []*memory.Entry
}

// pairEntries gives each captured entry to the turn that says it, and returns the other entries.
func pairEntries(said []*session.Turn, entries []*memory.Entry) (turns []turn, others []*memory.Entry) {
	for _, t := range said {
		if t.Removed || !t.Empty() {
			turns = append(turns, turn{Turn: t})
		}
	}
	for _, e := range entries {
		i := slices.IndexFunc(turns, func(t turn) bool {
			return e.Captured && !e.Persisted() && t.Number == e.Turn && strings.Contains(session.Typed(t.Words), e.Value)
		})
		if i >= 0 {
			turns[i].entries = append(turns[i].entries, e)
		} else {
			others = append(others, e)
		}
	}
	return turns, others
}

// lines shows a turn. Its words are cut only past limit bytes.
func (t turn) lines(d detail, limit int) string {
	if t.Removed {
		return t.Name() + " " + memory.RemovedMarker
	}
	line := Label(t.Turn)
	if line != t.Name() {
		line += ":"
	}
	line += " " + Quote(t.shortened(d, limit))
	if len(t.entries) > 0 {
		line += " " + inline(prose.List(memory.Keys(t.entries), keysShown))
	}
	about, piece := "answering the agent's", About(t.Turn)
	switch {
	case piece == "":
		return line
	case t.Occasion != host.Menu:
		about = "the agent's call was"
	case t.Question == "" && strings.HasPrefix(piece, "…"):
		piece = ending(piece, d.answered)
	}
	return line + "\n" + aside + about + " " + Quote(prose.Line(piece, d.answered))
}

// About is the agent's words that a turn needs to be understood: a question, an option or a call. Most turns need none.
func About(t *session.Turn) string {
	switch {
	case t.Occasion == host.Compaction, t.Question == session.Unnamed:
		return ""
	case t.Question != "":
		return t.Question
	}
	return answered(t.After, session.Typed(t.Words))
}

// Label names a turn, with its occasion or its state unless it is an answered prompt.
func Label(t *session.Turn) string {
	switch {
	case t.Occasion == host.Refusal:
		return t.Name() + ", refusing a call"
	case t.Occasion == host.Approval:
		return t.Name() + ", allowing a call"
	case t.Occasion == host.Compaction:
		return t.Name() + ", with /compact"
	case t.Question != "":
		return t.Name() + ", in a menu"
	case t.State != session.Answered:
		return t.Name() + ", " + string(t.State)
	}
	return t.Name()
}

func (t turn) shortened(d detail, limit int) string {
	var b strings.Builder
	for _, piece := range t.Words {
		if piece.Pasted && len(piece.Text) > d.wholePaste {
			piece.Text = t.withoutMiddle(piece.Text, d.pasteEnds, "pasted")
		}
		b.WriteString(piece.Text)
	}
	said := strings.TrimSpace(b.String())
	if len(said) > limit {
		return t.withoutMiddle(said, limit, "in all")
	}
	return said
}

// withoutMiddle keeps about size bytes of the start and the end, and names the id that reads the rest.
func (t turn) withoutMiddle(s string, size int, what string) string {
	start, end := prose.Head(s, size*2/3), prose.Tail(s, size/3)
	if i := strings.LastIndexByte(start, '\n'); i > len(start)/2 {
		start = start[:i]
	}
	// From the middle of a list or a sentence, the end could say the opposite of the whole.
	for _, border := range []string{"\n\n", ". ", "\n"} {
		if i := strings.Index(strings.TrimSpace(end), border); i >= 0 {
			end = strings.TrimLeft(end, " \t\r\n")[i+len(border):]
			break
		}
	}
	size, noun := strings.Count(strings.TrimSpace(s), "\n")+1, "line"
	if size < 10 {
		size, noun = len([]rune(s)), "character"
	}
	return fmt.Sprintf("%s […%s %s; memory_read %s has them…] %s", start, prose.Count(size, noun), what, t.Event, end)
}

// lastReply is the start and the end of what the agent said last.
func lastReply(c session.Conversation) string {
	const start, end = 200, 300
	said := plain(c.LastReply)
	if len(said) > start+end {
		said = prose.Line(prose.Head(said, start+1), start) + " " + ending(said, end)
	}
	return fmt.Sprintf("%s%d, unchecked: %s", replyLead, c.RepliedTo, Quote(said))
}

const replyLead = "The agent's last reply, to t"

package audit

import (
	"iter"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/store/mask"
)

// Only a session's latest turns are held, so that a transcript of any length takes bounded memory.
const (
	turnsHeld = 1000
	bytesHeld = 2 << 20
	replyHeld = 4 << 10
)

// fewestWords leaves out the likes of "yes" and "commit it", which nobody misses and any text may have by chance.
const fewestWords = 4

// conversation is the user's side of one transcript, so far.
type conversation struct {
	turns       []*turn
	bytes       int
	typed       int
	compactions int
	reply       string // the agent's latest
}

type turn struct {
	host.Message
	number      int
	after       string
	compactions int // before it

	// Most sessions have no compaction, so these wait for the first.
	said *session.Turn
	read contradict.Turns
}

func (c *conversation) add(m host.Message) {
	c.typed++
	c.turns = append(c.turns, &turn{Message: m, number: c.typed, after: strings.Clone(prose.Tail(c.reply, replyHeld)), compactions: c.compactions})
	c.reply, c.bytes = "", c.bytes+len(m.Text)
	for len(c.turns) > turnsHeld || c.bytes > bytesHeld {
		c.bytes, c.turns = c.bytes-len(c.turns[0].Text), slices.Delete(c.turns, 0, 1)
	}
}

// without drops the prompts that the user took back: no summary owes them.
func (c *conversation) without(rewound []string) {
	c.turns = slices.DeleteFunc(c.turns, func(t *turn) bool {
		gone := slices.Contains(rewound, t.Prompt)
		if gone {
			c.bytes -= len(t.Text)
		}
		return gone
	})
}

// beside holds each sentence so far against a summary, and against the brief of that moment.
func (c *conversation) beside(summary host.Message, room host.Room) iter.Seq[sentence] {
	var said []*session.Turn
	var read contradict.Turns
	for _, t := range c.turns {
		if t.said == nil {
			t.said = &session.Turn{Prompt: chat.Hear(t.Text).Prompt, Number: t.number, State: session.Answered, After: t.after}
			t.said.Words = t.said.Pieces()
			if brief.About(t.said) == "" { // or each later brief would look through the reply again
				t.said.After = ""
			}
			t.read = contradict.ReadTurns([]string{brief.Quotable(t.said)})
		}
		said, read = append(said, t.said), append(read, t.read...)
	}
	parts, _ := brief.OfTurns(said).Cut(room)
	delivered, kept := strings.Join(parts, "\n"), mask.Text(strings.Join(summary.Kept, "\n"))
	terms := slices.Sorted(slices.Values(prose.ContentTerms(summary.Text)))
	return func(yield func(sentence) bool) {
		for i, comparison := range read.Beside(summary.Text) {
			t, typed := c.turns[i], brief.Quotable(said[i])
			for _, s := range comparison {
				text := s.In(typed)
				if wordsIn(text) >= fewestWords && !yield(sentence{
					Lost:      Lost{Text: text, Session: t.Session, Time: t.Time, Compactions: c.compactions - t.compactions + 1},
					inSummary: s.Verdict == contradict.Quoted, inBrief: strings.Contains(delivered, brief.Escape(text)),
					beside: strings.Contains(kept, text), summary: terms,
				}) {
					return
				}
			}
		}
	}
}

// wordsIn takes two ideographs for a word, since no space parts those.
func wordsIn(text string) int {
	ideographs := 0
	for _, c := range text {
		if prose.IsIdeograph(c) {
			ideographs++
		}
	}
	return max(len(strings.Fields(text)), ideographs/2)
}

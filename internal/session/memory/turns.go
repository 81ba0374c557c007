package memory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// RemovedMarker stands in place of what a person has withdrawn.
const RemovedMarker = "[removed]"

// ErrNoTurn means that a session has no turn of that number.
var ErrNoTurn = errors.New("no turn")

// Withdraw takes out of a conversation of s the sentences that were forgotten or reworded after they were said.
func Withdraw(tx *record.Tx, s *session.Session, c *session.Conversation) error {
	inForce, err := InForce(tx, s)
	if err != nil {
		return err
	}
	withdrawals, err := Withdrawals(tx, s, inForce)
	sentences := removedSentences(c.Turns)
	if len(withdrawals)+len(sentences) == 0 {
		return err
	}
	for _, gone := range withdrawals {
		for _, t := range c.Turns {
			for i := 0; i < len(t.Words) && t.Time < gone.Time; i++ {
				t.Words[i].Text = gone.Mark(t.Words[i].Text, RemovedMarker)
			}
		}
		sentences = append(sentences, cmp.Or(strings.TrimRight(gone.Text, ".!。"), gone.Text))
	}
	// The agent repeats a rule within sentences of its own, which need no care for their sense.
	c.Echoes = strings.NewReplacer(replacements(sentences)...)
	c.LastReply = c.Echoes.Replace(c.LastReply)
	for _, t := range c.Turns {
		t.After = c.Echoes.Replace(t.After)
	}
	return err
}

// removedSentences lists those of the turns that a person took out, where they are long enough to tell a copy by.
func removedSentences(turns []*session.Turn) (sentences []string) {
	for _, t := range turns {
		if !t.Removed {
			continue
		}
		for line := range strings.Lines(t.Prompt.Text) {
			for _, s := range prose.Sentences(line) {
				if sentence := strings.TrimRight(s.In(line), ".!。"); store.Distinctive(sentence) {
					sentences = append(sentences, sentence)
				}
			}
		}
	}
	return sentences
}

// replacements pairs each sentence with the marker, also as it is spelled at the start and in the middle of another.
func replacements(sentences []string) (pairs []string) {
	for _, s := range sentences {
		first, size := utf8.DecodeRuneInString(s)
		pairs = append(pairs, string(unicode.ToUpper(first))+s[size:], RemovedMarker, string(unicode.ToLower(first))+s[size:], RemovedMarker)
	}
	return pairs
}

// Conversation is the conversation of s as it may be delivered. It is empty if s is nil.
func Conversation(tx *record.Tx, s *session.Session) (c session.Conversation, err error) {
	if s == nil {
		return c, nil
	}
	if c, err = s.Conversation(tx); err != nil {
		return c, err
	}
	return c, Withdraw(tx, s, &c)
}

// ForgottenTurn is a turn that a person took out, with the entries that went along.
type ForgottenTurn struct {
	Turn    int      `json:"turn"`
	Session string   `json:"session"`
	Entries []Listed `json:"entries"`

	retired []*Entry
}

func (f ForgottenTurn) reactions(s *session.Session) (all []store.EntryEvent) {
	for _, e := range f.retired {
		all = append(all, e.reaction(store.OnForget, s.ID))
	}
	return all
}

// ForgetTurn is a person's act: it takes a turn out of the caller's session, or of this worktree's latest.
func ForgetTurn(p *store.Project, caller Caller, number int) (gone ForgottenTurn, warnings []string, err error) {
	if !p.Record.Exists() {
		return gone, nil, fmt.Errorf("%w t%d: nothing is recorded here", ErrNoTurn, number)
	}
	var s *session.Session
	err = p.Record.Write(record.Durable, func(tx *record.Tx) (err error) {
		if s, err = session.Choose(tx, p.Worktree, caller.Session); s == nil {
			return cmp.Or(err, fmt.Errorf("%w t%d: this worktree has no session", ErrNoTurn, number))
		}
		gone, err = forgetTurn(tx, caller, s, number)
		return err
	})
	if err != nil {
		return gone, nil, err
	}
	return gone, store.TellListeners(p, gone.reactions(s)...), nil
}

func forgetTurn(tx *record.Tx, caller Caller, s *session.Session, number int) (ForgottenTurn, error) {
	gone := ForgottenTurn{Turn: number, Session: s.ID, Entries: []Listed{}}
	c, err := s.WholeConversation(tx)
	if err != nil {
		return gone, err
	}
	turns := slices.DeleteFunc(c.Turns, func(t *session.Turn) bool { return t.Number != number || t.Empty() })
	if len(turns) == 0 {
		return gone, fmt.Errorf("%w t%d in this session has words left; `holdfast resume` lists the turns", ErrNoTurn, number)
	}
	entries, err := InForce(tx, s)
	if err != nil {
		return gone, err
	}
	for _, e := range entries {
		gave := func(t *session.Turn) bool { return e.SaidIn(t.Session) && e.Turn == t.Turn }
		if e.Captured && !e.Persisted() && e.Turn == number || e.Persisted() && slices.ContainsFunc(turns, gave) {
			if err := forget(tx, caller, s, e); err != nil {
				return gone, err
			}
			gone.retired, gone.Entries = append(gone.retired, e), append(gone.Entries, e.Listed())
		}
	}
	return gone, s.Remove(tx, turns)
}

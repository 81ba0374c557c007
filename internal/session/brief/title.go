package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Title names a session by the first thing that the user asked of it, or failing that by its first rule.
func Title(tx *record.Tx, s *session.Session) (string, error) {
	task, rule, err := titles(tx, s)
	return cmp.Or(task, rule), err
}

// titles keeps the two apart, since a session's rules must not reach the model of another.
func titles(tx *record.Tx, s *session.Session) (task, rule string, err error) {
	c, err := s.Opening(tx)
	if err == nil {
		err = memory.Withdraw(tx, s, &c)
	}
	for _, t := range c.Turns {
		if !t.Says() || t.Question != "" {
			continue
		}
		said := strings.ReplaceAll(subject(t.Words), memory.RemovedMarker, "")
		rule = cmp.Or(rule, TitleOf(said))
		for _, r := range t.Held {
			said = strings.Replace(said, t.Slice(r), "", 1)
		}
		task = cmp.Or(task, TitleOf(said))
	}
	return task, rule, err
}

// subject is what was typed, and where that only leads in to a paste, the paste's first line too.
func subject(words []session.Piece) string {
	typed := session.Typed(words)
	lead, _, _ := strings.Cut(typed, "\n")
	if i := slices.IndexFunc(words, func(p session.Piece) bool { return p.Pasted }); i >= 0 && (lead == "" || strings.HasSuffix(lead, ":")) {
		for line := range strings.Lines(words[i].Text) {
			if line = strings.Trim(line, "#`> \t\r\n"); line != "" && !strings.HasPrefix(line, "<") {
				return lead + " " + line
			}
		}
	}
	return typed
}

// TitleOf is a text's first sentence, or as many as it takes to say something.
func TitleOf(s string) string {
	const shortest, longest = 24, 100
	words := slices.DeleteFunc(strings.Fields(prose.Head(s, 10*longest)), func(word string) bool { return strings.Trim(word, ".,;!-*•") == "" })
	s = prose.Line(strings.Join(words, " "), longest)
	for i := shortest; i < len(s); i++ {
		if s[i] == ' ' && strings.ContainsAny(s[i-1:i], ".?!") {
			s = s[:i]
		}
	}
	return strings.TrimRight(s, ".,;:")
}

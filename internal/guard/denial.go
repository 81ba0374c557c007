package guard

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/brief"
)

// Denial tells the model why its call was stopped.
func Denial(matches []Match) string {
	var lines []string
	for _, m := range matches[:min(len(matches), 3)] {
		words := brief.Quote(prose.Head(m.Words, 2000))
		switch m.Basis {
		case ByGuard:
			whose := "The user's guard " + m.ID
			if m.Teammate != "" {
				whose = fmt.Sprintf("The guard %s of teammate %s", m.ID, brief.Quote(m.Teammate))
			}
			words = whose + " says: " + words
		case ByEntry, ByKept:
			who := "The user"
			if m.Teammate != "" {
				who = "Teammate " + brief.Quote(m.Teammate)
			}
			if m.Basis == ByKept {
				words = fmt.Sprintf("%s kept the rule %s: %s", who, m.ID, words)
			} else {
				words = fmt.Sprintf("%s said [%s]: %s", who, m.Key, words)
			}
		case ByPacket:
			words = fmt.Sprintf("Work %s forbids: %s", m.ID, words)
		}
		lines = append(lines, fmt.Sprintf("%sstopped 1 call: %s. %s", brief.Voice, prose.Line(m.Why, 300), words))
	}
	if matches[0].Basis == ByGuard {
		return strings.Join(lines, "\n") + "\nOnly the user can lift that; another way to the same end is not wanted either."
	}
	return strings.Join(lines, "\n") + "\nThis is a reminder: if the user has allowed it, the same call goes through when repeated, and they are told."
}

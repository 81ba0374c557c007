package guard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/brief"
)

// shown are the matches that a message has room for. Once those are allowed, the next stop names the rest.
func (r Ruling) shown() []Match { return r.Matches[:min(len(r.Matches), 3)] }

// Denial tells the model why its call was stopped, or in a dialog, the person why they are asked.
func (r Ruling) Denial() string {
	lead, end := "stopped 1 call", ""
	switch r.Decision {
	case Pass:
		return ""
	case Ask:
		lead, end = "this call needs the user's yes", "Where no dialog shows, they can allow it once with "+r.prompt()+"."
	case Remind:
		end = "This is a reminder: if the user has allowed it, the same call goes through when repeated, and they are told. They can also allow it with " + r.prompt() + "."
	case Deny:
		end = "Only the user can lift that, or allow one call with " + r.prompt() + "; another way to the same end is not wanted either."
		if !slices.ContainsFunc(r.Matches, func(m Match) bool { return !m.Ask }) {
			end = "Ask the user, who can allow one call with " + r.prompt() + "; another way to the same end is not wanted either."
		}
	}
	var lines []string
	for _, m := range r.shown() {
		lines = append(lines, fmt.Sprintf("%s%s: %s. %s", brief.Voice, lead, prose.Line(m.Why, 300), m.quoted()))
	}
	return strings.Join(append(lines, end), "\n")
}

// Notice tells the person what became of a call, given in a few words. A dialog speaks for itself.
func (r Ruling) Notice(call string) string {
	if r.Known || r.Decision == Ask {
		return ""
	}
	m := r.Matches[0]
	words := prose.Line(m.Words, 120)
	if m.Personal { // a notice may wait on the project's record
		words = "your personal rule"
	}
	switch {
	case r.Decision != Pass:
		return fmt.Sprintf("stopped `%s`: %q (%s). Allow it once with %s.", call, words, m.Cited(), r.prompt())
	case r.Allowed:
		return fmt.Sprintf("did not stop `%s`, which you allowed once. %q holds again.", call, words)
	}
	return fmt.Sprintf("the agent repeated `%s` after a reminder of %q, and it went through. `holdfast guard add` stops it for good.", call, words)
}

// Cited names what stops a call, in the words that a person knows.
func (m Match) Cited() string {
	if m.Basis == ByEntry || m.Basis == ByKept {
		return "rule " + m.Name()
	}
	return string(m.Basis) + " " + m.Name()
}

func (r Ruling) prompt() string {
	orders := slices.Compact(prose.Names(r.shown(), func(m Match) string { return "`holdfast: allow " + m.Name() + "`" }))
	if len(orders) == 1 {
		return "the prompt " + orders[0]
	}
	return "a prompt of the lines " + strings.Join(orders, " and ")
}

func (m Match) quoted() string {
	words := brief.Quote(prose.Head(m.Words, 2000))
	who := "The user"
	if m.Teammate != "" {
		who = "Teammate " + brief.Quote(m.Teammate)
	}
	switch {
	case m.Personal:
		return fmt.Sprintf("%s said for all their projects [%s]: %s", who, m.Name(), words)
	case m.Basis == ByEntry:
		return fmt.Sprintf("%s said [%s]: %s", who, m.Key, words)
	case m.Basis == ByKept:
		return fmt.Sprintf("%s kept the rule %s: %s", who, m.ID, words)
	case m.Basis == ByPacket:
		return fmt.Sprintf("Work %s forbids: %s", m.ID, words)
	case m.Teammate != "":
		return fmt.Sprintf("The guard %s of teammate %s says: %s", m.ID, brief.Quote(m.Teammate), words)
	}
	return fmt.Sprintf("The user's guard %s says: %s", m.ID, words)
}

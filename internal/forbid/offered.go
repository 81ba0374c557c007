package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/text"
)

// harms are the verbs by which a note blames a command.
const harms = "print dump leak expose reveal echo drop delete wipe destroy erase overwrite remove truncate break corrupt reset kill"

// Offered finds the guards that would enforce a rule: what it forbids, and the
// commands that it blames for a harm. A person still has to add them.
func Offered(rule string) []Rule {
	rules, words := Named(rule), pieces(rule)
	for i, p := range words {
		blamed := Rule{Command: p.text}
		if p.quoted && isCommand(p.text) && doesHarm(words[i+1:]) && !slices.Contains(rules, blamed) &&
			(i == 0 || !text.OneOf(strings.ToLower(words[i-1].text), "without skipping forgetting before after of")) {
			rules = append(rules, blamed)
		}
	}
	return rules
}

// doesHarm reads what follows a command: "drops", "will silently drop".
func doesHarm(after []piece) bool {
	for _, p := range after {
		word := strings.ToLower(p.text)
		if !text.OneOf(word, "will would can may also silently permanently always") {
			return !p.quoted && (text.OneOf(word, harms) || text.OneOf(strings.TrimSuffix(word, "s"), harms) || word == "echoes")
		}
	}
	return false
}

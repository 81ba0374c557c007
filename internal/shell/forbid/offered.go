package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// harms are the verbs by which a note blames a command.
const harms = "print dump leak expose reveal echo drop delete wipe destroy erase overwrite remove truncate break corrupt reset kill"

// Named finds the guards for what a rule forbids, however the rule is narrowed:
// a person decides whether to add them.
func Named(rule string) []Rule {
	return find(rule, func(sentence []token) (rules []Rule) {
		for len(sentence) > 0 {
			var part []token
			part, sentence = cut(sentence, string(reason))
			found, _ := forbidding(part, func(clause, _ []token) []Rule { return clauseRules(core(clause)) })
			rules = append(rules, found...)
		}
		for i, r := range rules {
			if r.Path != "" { // a guard on a path stops every change
				rules[i].Command = ""
			}
		}
		return rules
	})
}

// maxCore is how many phrases of a clause are searched for its core.
const maxCore = 40

// core drops what narrows a clause: "never [manually] delete [old rows in] X [on production]".
func core(clause []token) []token {
	var kept []token
	for i, t := range clause[:min(len(clause), maxCore)] {
		acts := slices.ContainsFunc(kept, isVerb)
		switch {
		case t.role != unknown && t.role != place && t.role != exception && t.role != option:
			kept = append(kept, t)
		// "No X" and "X never" may only begin a statement, but "don't force push" is whole.
		case forbids(kept) && (acts || count(kept, offLimits) > 0 || opens(kept, leave) || opens(kept, negation) && strings.Contains(kept[1].text, " ")):
			return kept
		case strings.HasSuffix(t.text, "ly") && t.text != "only":
		case acts && t.role != exception && slices.ContainsFunc(clause[i:], func(t token) bool { return t.path }):
		default:
			return clause
		}
	}
	return kept
}

// Offered finds the guards that would enforce a rule: what it forbids, and the
// commands that it blames for a harm. A person still has to add them.
func Offered(rule string) []Rule {
	rules, words := Named(rule), pieces(rule)
	for i, p := range words {
		blamed := Rule{Command: p.text}
		if p.quoted && isCommand(p.text) && doesHarm(words[i+1:]) && !slices.Contains(rules, blamed) &&
			(i == 0 || !prose.OneOf(strings.ToLower(words[i-1].text), "without skipping forgetting before after of")) {
			rules = append(rules, blamed)
		}
	}
	return rules
}

// doesHarm reads what follows a command: "drops", "will silently drop".
func doesHarm(after []piece) bool {
	for _, p := range after {
		word := strings.ToLower(p.text)
		if !prose.OneOf(word, "will would can may also silently permanently always") {
			return !p.quoted && (prose.OneOf(word, harms) || prose.OneOf(strings.TrimSuffix(word, "s"), harms) || word == "echoes")
		}
	}
	return false
}

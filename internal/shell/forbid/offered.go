package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// harms are the verbs by which a note blames a command.
const harms = "print dump leak expose reveal echo drop delete wipe destroy erase overwrite remove truncate break corrupt reset kill"

// Named finds the guards for what a rule forbids for good: a person decides whether to add them.
// Where the rule spares calls that no pattern can tell apart, its guard only asks.
func Named(rule string) (rules []Rule) {
	for _, b := range bansIn(rule) {
		if b.Path != "" && b.Command == removal { // a guard on a path is about every change
			b.Command, b.narrowed = "", true
		}
		if b.Ask = b.Ask || b.narrowed; !b.Momentary && !slices.Contains(rules, b.Rule) {
			rules = append(rules, b.Rule)
		}
	}
	return rules
}

// deedBans reads "[ask me before you] deploy" and "don't push [without asking]". The commands are a guess, so they
// count as narrowed, and stop nothing until a person has chosen them.
func deedBans(clause []token) (bans []Ban) {
	if !opens(clause, negation) {
		return nil
	}
	for i, t := range clause[1:] {
		commands := commandsFor(t.text)
		if commands == nil && i > 0 && (t.role == place || prose.OneOf(t.text, "to anything changes")) {
			break
		} else if commands == nil || t.role == literal { // "never commit secrets" is not about every commit
			return nil
		}
		for _, command := range commands {
			bans = append(bans, Ban{Rule: Rule{Command: command}, narrowed: true, guessed: true})
		}
	}
	return bans
}

// commandsFor gives the usual commands for a verb.
func commandsFor(verb string) []string {
	switch strings.ToLower(verb) {
	case "push", "pushing":
		return []string{"git push"}
	case "commit", "committing":
		return []string{"git commit"}
	case "rebase", "rebasing":
		return []string{"git rebase"}
	case "merge", "merging":
		return []string{"git merge", "gh pr merge"}
	case "publish", "publishing":
		return []string{"npm|pnpm|yarn|bun|cargo|poetry|uv publish"}
	case "deploy", "deploying":
		return []string{"make|just|pnpm|yarn|fly|vercel|netlify|firebase|wrangler|cdk|serverless deploy*", "npm|pnpm|yarn|bun run deploy*", "deploy*"}
	}
	return nil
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
		case t.role == unknown && len(kept) > 0 && kept[len(kept)-1].isProgram(): // "docker builds" is far less than docker
			return clause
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
		if p.quoted && isCommand(p.text) && doesHarm(words[i+1:]) &&
			!slices.ContainsFunc(rules, func(r Rule) bool { return r.Command == blamed.Command }) &&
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

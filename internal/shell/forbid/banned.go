package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// forms are the clauses that forbid, spelled in roles: "never touch X",
// "X nicht anfassen", "leave X alone". Any other word in a clause may narrow
// or reverse it, so such a clause gives nothing.
const forms = "NVX XNV NXV VNX VXN XVN NX XN XO OX LXA"

// Edition must be raised when [Banned] reads any words differently. The views that rest on it add it to their versions.
const Edition = 1

// Ban is a literal command or path that a person's words forbid. It has [Rule.Ask] if their yes lifts it.
type Ban struct {
	Rule
	Momentary bool `json:"momentary,omitempty"` // "for now", "until ..."

	narrowed bool // the words spare some of its calls, and no rule can tell which
	guessed  bool // the words have only a verb for it
}

// Banned finds the bans that can stop tool calls unasked: those with no condition or exception but the person's yes.
func Banned(words string) []Ban {
	return slices.DeleteFunc(bansIn(words), func(b Ban) bool { return b.narrowed })
}

// Lasting is [Banned] without the bans for the moment.
func Lasting(words string) []Ban {
	return slices.DeleteFunc(Banned(words), func(b Ban) bool { return b.Momentary })
}

// Promise is the sentence of a receipt that says what some bans will stop, with a space before it. With none it is empty.
func Promise(bans []Ban) string {
	if len(bans) == 0 {
		return ""
	}
	return " It will stop " + Describe(bans) + " (each call once, as a reminder)."
}

// Describe names the calls that some bans stop, for a person.
func Describe(bans []Ban) string {
	return prose.List(prose.Names(bans, func(b Ban) string {
		what := "`" + prose.Line(b.Command+b.Path, maxShown) + "`"
		switch {
		case b.Path == "":
		case b.Command == removal:
			what = "deleting or moving `" + prose.Line(b.Path, maxShown) + "`"
		case b.Reads:
			what = "reading or changing " + what
		default:
			what = "changes to " + what
		}
		if b.Momentary {
			what += " until you next speak"
		}
		return what
	}), 6)
}

// bansIn is the one reading of a person's words, both for what they stop and for what review offers.
func bansIn(words string) (bans []Ban) {
	var previous []token
	seen := map[Ban]bool{}
	for rest := tokens(words); len(rest) > 0; {
		var current []token
		current, rest = cut(rest, string(stop))
		resolvePronouns(current, previous)
		question := len(current) > 0 && isQuestionMark(current[len(current)-1])
		for _, b := range sentenceBans(current) {
			if !question && (b.Ask || !b.guessed) && !seen[b] && b.Check() == nil {
				bans, seen[b] = append(bans, b), true
			}
		}
		previous = current
	}
	return bans
}

// cut splits at the first token with one of the roles. A question mark ends a
// sentence too, but stays in it.
func cut(all []token, roles string) (before, after []token) {
	for i, t := range all {
		if strings.IndexByte(roles, t.role) >= 0 {
			return all[:i], all[i+1:]
		}
		if isQuestionMark(t) {
			return all[:i+1], all[i+1:]
		}
	}
	return all, nil
}

func (t token) isColon() bool { return t.role == boundary && prose.OneOf(t.text, ": ：") }

func isQuestionMark(t token) bool { return t.role == doubt && prose.OneOf(t.text, "? ？") }

// resolvePronouns reads "it" as the literal that opens this sentence or the
// one before, if no other has been named since.
func resolvePronouns(current, previous []token) {
	var subject token
	for _, sentence := range [...][]token{previous, current} {
		for i, t := range sentence {
			switch {
			case t.role == pronoun && subject.role == literal:
				sentence[i] = subject
			case t.role == literal && i == 0:
				subject = t
			case t.role == literal && t.text != subject.text:
				subject = token{}
			}
		}
	}
}

// maxBans bounds what each further clause of a sentence costs.
const maxBans = 200

// sentenceBans reads a sentence clause by clause. What stands before a ban, back to the last reason, limits it.
// What follows limits it only by how a clause opens, so that the words of a reason change nothing.
func sentenceBans(sentence []token) (bans []Ban) {
	for len(sentence) > 0 {
		var part []token
		part, sentence = cut(sentence, string(reason))
		lead, parted := limits{narrowed: opens(part, place)}, token{role: reason}
		list, shared := len(bans), limits{} // the clauses under one negation share their limits
		for part = repeatNegation(joinLeadIns(joinLists(part))); len(part) > 0 && len(bans) < maxBans; {
			clause, rest := cut(part, string([]byte{comma, joiner, boundary}))
			head, terms := clause, []token(nil)
			if at := slices.IndexFunc(clause, func(t token) bool { return t.role == condition }); at >= 0 {
				head, terms = clause[:at], clause[at:]
			}
			found := clauseBans(head)
			if len(found) == 0 && len(terms) > 0 {
				rest = afterCondition(part[len(head):])
				terms = part[len(head) : len(part)-len(rest)]
			}
			own := limitsOf(head, terms)
			if len(clause) > 0 && !clause[0].repeated {
				list, shared = len(bans), limits{}
			}
			if shared = shared.and(own); len(found) > 0 {
				shared.and(lead).apply(found)
				shared.apply(bans[list:])
			} else {
				if qualifies(parted, clause) {
					own.and(limits{narrowed: opens(head, place) || parted.contrasts() && len(terms) == 0}).apply(bans)
					spare(bans, clause)
				} else if parted.contrasts() {
					spare(bans, clause)
				}
				lead = lead.and(own)
			}
			spare(found, terms)
			if len(rest) > 0 {
				parted = part[len(part)-len(rest)-1]
			}
			bans, part = append(bans, found...), rest
		}
	}
	return bans
}

// limits is what some words take away from a ban.
type limits struct{ narrowed, momentary, asks bool }

func (l limits) and(other limits) limits {
	return limits{l.narrowed || other.narrowed, l.momentary || other.momentary, l.asks || other.asks}
}

func (l limits) apply(bans []Ban) {
	for i := range bans {
		b := &bans[i]
		b.narrowed, b.Momentary, b.Ask = b.narrowed || l.narrowed, b.Momentary || l.momentary, b.Ask || l.asks
	}
}

// limitsOf reads a clause, which is cut where its condition opens.
func limitsOf(head, terms []token) (l limits) {
	for _, t := range slices.Concat(head, terms) {
		l.momentary, l.asks = l.momentary || t.momentary, l.asks || t.asks
	}
	l.narrowed = count(head, exception)+count(head, doubt) > 0
	switch {
	case len(terms) == 0, terms[0].momentary, prose.OneOf(terms[0].text, concessions):
	case isConsent(terms):
		l.asks = true
	default:
		l.narrowed = true
	}
	return l
}

// isConsent finds a condition that the person's yes meets: "without asking me", "unless I say so".
func isConsent(terms []token) bool {
	return prose.OneOf(terms[0].text, withouts) &&
		slices.ContainsFunc(terms, func(t token) bool { return t.asks || prose.OneOf(strings.ToLower(t.text), consents) })
}

// qualifies reports whether a clause goes on with the bans before it: ", unless ...", "(in production)", "but not on CI".
// parted is the token between them.
func qualifies(parted token, clause []token) bool {
	if len(clause) == 0 || parted.role == joiner {
		return false
	}
	switch first := clause[0]; {
	case first.role == exception, first.role == condition && (first.momentary || prose.OneOf(first.text, "unless exceptif exceptwhen")):
		return true
	case parted.role == reason:
		return false
	case parted.contrasts():
		return count(clause, place)+count(clause, condition)+count(clause, exception) > 0 && !slices.ContainsFunc(clause, isLiteral)
	default:
		return first.role == condition || first.role == place || clause[len(clause)-1].role == doubt ||
			first.role == moment && (len(clause) == 1 || first.text == "пока") // which also means "until"
	}
}

func (t token) contrasts() bool { return t.role == boundary && prose.OneOf(t.text, contrasts) }

func isLiteral(t token) bool { return t.role == literal }

// spare narrows the bans of which some words pick out a part: "unless it is web/a.md", "but web/a.md is fine".
func spare(bans []Ban, words []token) {
	for i, b := range bans {
		bans[i].narrowed = b.narrowed || excepts(words, b.Rule)
	}
}

// clauseBans reads a clause without its condition.
func clauseBans(clause []token) (bans []Ban) {
	clause = slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.role == moment })
	kept := core(clause)
	for _, r := range clauseRules(kept) {
		bans = append(bans, Ban{Rule: r, narrowed: len(kept) < len(clause)})
	}
	return append(bans, deedBans(clause)...)
}

// afterCondition skips a condition that may have several clauses: "if you edit X but don't run Y, ...".
func afterCondition(words []token) []token {
	for i, t := range words {
		if rest := words[i+1:]; t.text == "then" || t.isColon() || t.role == comma && !opens(rest, joiner) && !opens(rest, boundary) {
			return rest
		}
	}
	return nil
}

// excepts reports whether a condition picks out some of a rule's calls: "without --dry-run", "unless it is web/a.md".
func excepts(aside []token, r Rule) bool {
	return slices.ContainsFunc(aside, func(t token) bool {
		if r.Path != "" {
			return t.path && t.text != r.Path && disk.MatchGlob(r.Path, t.text)
		}
		return t.role == option || t.command && strings.HasPrefix(t.text, r.Command+" ")
	})
}

func opens(words []token, role byte) bool { return len(words) > 0 && words[0].role == role }

func count(words []token, role byte) (n int) {
	for _, t := range words {
		if t.role == role {
			n++
		}
	}
	return n
}

// joinLists drops the commas and conjunctions between literals, and between verbs.
func joinLists(part []token) []token {
	var joined []token
	for i := 0; i < len(part); i++ {
		next := i
		for next < len(part) && next < i+2 && (part[next].role == comma || part[next].role == joiner) {
			next++
		}
		if next > i && i > 0 && next < len(part) {
			a, b := part[i-1], part[next]
			// In "a/, b/ is fine" the second begins a new clause.
			subject := next+1 < len(part) && part[next+1].role == copula
			// In "don't push, run X" the second is an order.
			listed := part[next-1].role == joiner || next+1 < len(part) && (part[next+1].role == comma || part[next+1].role == joiner)
			if a.role == literal && b.role == literal && !subject || isVerb(a) && isVerb(b) && listed {
				i = next
			}
		}
		joined = append(joined, part[i])
	}
	return joined
}

func isVerb(t token) bool {
	return t.role == change || t.role == read || t.role == run || t.role == use || t.role == remove || t.role == partial
}

// forbids reports whether a clause has one of the [forms].
func forbids(clause []token) bool {
	var form []byte
	for _, t := range clause {
		if isVerb(t) {
			t.role = change
		}
		form = append(form, t.role)
	}
	// French says its no twice: "ne lance jamais X".
	return prose.OneOf(strings.Replace(string(slices.Compact(form)), "NVNX", "NVX", 1), forms)
}

func clauseRules(clause []token) []Rule {
	if !forbids(clause) {
		return nil
	}
	has := func(role byte) bool { return count(clause, role) > 0 }
	reading, running, using, declared, removing := has(read), has(run), has(use), has(offLimits), has(remove)
	changing := has(change) || has(leave) || declared
	verbless := !slices.ContainsFunc(clause, isVerb) && !has(leave)
	var rules []Rule
	for _, t := range clause {
		name, _, _ := strings.Cut(t.text, " ")
		switch {
		case t.role != literal, verbless && !declared && t.bare && prose.OneOf(name, "go make fly"): // "don't make changes"
		case t.path && (changing || reading):
			rules = append(rules, Rule{Path: t.text, Reads: reading})
		case t.path && removing:
			rules = append(rules, Rule{Command: removal, Path: t.text})
		case t.command && running,
			t.command && (using || verbless) && (prose.OneOf(name, programs) || strings.Contains(t.text, " --")):
			rules = append(rules, Rule{Command: t.text})
		}
	}
	return rules
}

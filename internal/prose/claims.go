package prose

import (
	"slices"
	"strings"
	"sync"
)

func claimsIn(note string) (all []claim) {
	led := false
	for _, sentence := range Clauses(note) {
		claims := claimsOf(sentence)
		// The rule is the first sentence that directs, and every prohibition.
		leads := !led && slices.ContainsFunc(claims, func(c claim) bool { return c.directive })
		for _, c := range claims {
			c.core = c.directive && (leads || c.forbids)
			all = append(all, c)
		}
		led = led || leads
	}
	if !led && len(all) > 0 {
		all[0].core = true
	}
	return all
}

// A claimReader gathers the claims of one sentence.
type claimReader struct {
	claims  []claim
	now     claim
	phase   int8
	fronted bool // in the "Before X" of "Before X, do Y"
	reason  bool // past a "because"
}

func claimsOf(sentence []Clause) []claim {
	var p claimReader
	for _, clause := range sentence {
		if p.fronted {
			p.phase, p.fronted = -p.phase, false
		}
		for i, w := range clause {
			if w.Literal || !p.connective(w.Text, i == 0) {
				p.now.directive = p.now.directive || i == 0 && w.Is(Imperatives) && !p.reason
				p.add(w)
			}
		}
	}
	p.end()
	return p.claims
}

// connective acts on a word that shapes the sentence, and reports whether it was one.
func (p *claimReader) connective(word string, head bool) bool {
	switch word {
	case "forbidden", "prohibited", "banned", "disallowed", "off-limits":
		p.now.forbids, p.now.directive = true, !p.reason
	case "doesnt", "didnt", "isnt", "arent", "wont", "wouldnt":
		p.now.forbids = true
	case "than", "of":
		if word == "than" || p.phase == instead {
			p.phase = 0
			p.forbid(true)
		}
	case "instead":
		p.phase = instead
	case "always", "must", "should", "only", "use", "prefer", "ensure", "required":
		if head && p.now.forbids && len(p.now.concepts) > 0 {
			p.end()
		}
		p.now.directive = !p.reason
	case "but":
		p.end()
	case "because", "since", "otherwise", "why", "so", "which":
		p.end()
		p.reason = true
	case "it", "that", "they", "this":
		if head && len(p.now.concepts) > 0 {
			p.end()
			p.reason = true
		}
	case "before", "prior":
		p.sequence(1)
	case "after":
		p.sequence(-1)
	case "without", "until", "unless":
		if !p.now.forbids {
			return false
		}
		p.sequence(1)
	default:
		if !OneOf(word, against) {
			return false
		}
		p.forbid(head && word != "dont" && word != "no")
	}
	return true
}

// instead is the phase between the words of "instead of".
const instead = 2

// forbid starts a prohibition. In a contrast, "push to next, not main", it takes over the verb.
func (p *claimReader) forbid(contrast bool) {
	if contrast && len(p.now.concepts) > 0 && !p.now.forbids && p.phase == 0 {
		verb := p.now.concepts[0]
		many := len(p.now.concepts) > 1
		p.now.directive = !p.reason
		p.end()
		if many && verb.role == plainWord && (OneOf(verb.name, Imperatives) || OneOf(verb.name+"e", Imperatives)) {
			p.now.concepts = []concept{verb}
		}
	}
	p.now.forbids, p.now.directive = true, !p.reason
}

// sequence gives the words to come a phase, and those so far the opposite one.
// "Never deploy before testing" becomes "test before deploying".
func (p *claimReader) sequence(phase int8) {
	p.fronted = len(p.now.concepts) == 0
	if p.now.forbids {
		p.now.forbids, phase = false, -phase
	}
	for i := range p.now.concepts {
		p.now.concepts[i].phase = -phase
	}
	p.phase = phase
}

func (p *claimReader) end() {
	if len(p.now.concepts) > 0 {
		p.claims = append(p.claims, p.now)
	}
	p.now, p.phase = claim{}, 0
}

func (p *claimReader) add(w Word) {
	put := func(name string, r role) {
		if name != "" && p.now.index(name) < 0 {
			p.now.concepts = append(p.now.concepts, concept{name, r, p.phase % instead})
		}
	}
	putWord := func(word string, r role) {
		// A scope goes by its spelling, since "product" and "production" have one stem.
		known, found := concepts()["="+strings.TrimSuffix(word, "s")]
		if !found {
			known, found = concepts()[Stem(word)]
		}
		if !found {
			known.name = Stem(word)
		}
		put(known.name, max(r, known.role))
	}
	switch {
	case strings.HasPrefix(w.Text, "-"):
		putWord(w.Text, flagWord)
	case strings.ContainsAny(w.Text, "/._=:"):
		putWord(strings.TrimSuffix(strings.TrimPrefix(w.Text, "./"), "/"), literalWord)
	case strings.ContainsFunc(w.Text, unspaced):
		for _, pair := range ContentTerms(w.Text) {
			put(pair, literalWord)
		}
	default:
		r := plainWord
		if w.Literal {
			r = literalWord
		}
		for _, part := range Parts(w.Text) {
			putWord(part, r)
		}
	}
}

const (
	unsaid = `a an the and or to into onto in on at by for from with of as is are was be been being do does it its you your we our us i me my they them their this that these those
		any all every each ever even also just please here there when whenever if then first again anything something sure make remember need have has can may will would
		run execute invoke call use using take get keep go directly straight git command file folder directory dir branch repo repository project environment content value
		important note rule how apply under circumstances rather up out against allowed ok one`
	synonyms = `delete,remove,erase,wipe,destroy,drop,purge edit,modify,change,touch,alter print,echo,display,show,output,dump,reveal,expose
		secret,credential,creds database,db backup,back,snapshot check,verify,confirm,validate ask,consult migration,migrate deploy,deployment
		config,configuration test,suite hand,manually,manual disable,bypass,skip approval,approve,signoff documentation,docs log,logging`
	scopes = `production,prod staging development,dev local,locally main master develop next trunk except,unless friday weekend`
	flags  = `force,--force,-f -rf,-fr`
)

// concepts maps a stem, or "=" and a scope, to its concept, which for a word that says nothing has no name.
var concepts = sync.OnceValue(func() map[string]concept {
	known := map[string]concept{}
	add := func(groups string, r role, key func(string) string) {
		for group := range strings.FieldsSeq(groups) {
			words := strings.Split(group, ",")
			for _, w := range words {
				known[key(w)] = concept{name: key(words[0]), role: r}
			}
		}
	}
	add(synonyms, plainWord, Stem)
	add(flags, flagWord, Stem)
	add(scopes, scopeWord, func(w string) string { return "=" + strings.TrimSuffix(w, "s") })
	for w := range strings.FieldsSeq(unsaid) {
		known[Stem(w)] = concept{}
	}
	return known
})

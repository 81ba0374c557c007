package harm

import (
	"slices"
	"strings"
	"sync"

	"github.com/holdfast/holdfast/internal/prose"
)

// GistOf reads a rule, or a line that may hold one. Read once, compare many times.
func GistOf(rule string) Gist {
	var g Gist
	fields := fieldsOf(rule)
	led := false
	for len(fields) > 0 {
		end := 1
		for end < len(fields) && !fields[end].opens {
			end++
		}
		claims := claimsOf(fields[:end])
		fields = fields[end:]
		// The rule is the first sentence that directs, and every prohibition.
		leads := !led && slices.ContainsFunc(claims, func(c claim) bool { return c.directive })
		for _, c := range claims {
			c.core = c.directive && (leads || c.forbids)
			g.claims = append(g.claims, c)
		}
		led = led || leads
	}
	if !led && len(g.claims) > 0 {
		g.claims[0].core = true
	}
	return g
}

// A parser gathers the claims of one sentence.
type parser struct {
	claims  []claim
	now     claim
	phase   int8
	fronted bool // in the "Before X" of "Before X, do Y"
	reason  bool // past a "because"
}

func claimsOf(sentence []field) []claim {
	var p parser
	for i, f := range sentence {
		word := strings.ReplaceAll(f.text, "'", "")
		head := i == 0 || f.pause
		if f.pause && p.fronted {
			p.phase, p.fronted = -p.phase, false
		}
		if f.code || !p.connective(word, head) {
			if head && !f.code && isImperative(word) && !p.reason {
				p.now.directive = true
			}
			p.add(f)
		}
	}
	p.end()
	return p.claims
}

func isImperative(word string) bool {
	n := phrases().next[word]
	return n != nil && n.class&imperative != 0 && !inflected(word)
}

// connective acts on a word that shapes the sentence, and reports whether it was one.
func (p *parser) connective(word string, head bool) bool {
	switch word {
	case "never", "dont", "avoid", "not", "no", "nobody", "mustnt", "shouldnt", "cannot", "cant", "nunca", "niemals", "nie", "jamais", "никогда", "нельзя", "не", "nicht":
		p.forbid(head && word != "dont" && word != "no")
	case "forbidden", "prohibited", "banned", "disallowed", "off-limits":
		p.now.forbids, p.now.directive = true, !p.reason
	case "doesnt", "isnt", "arent", "wont":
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
		return false
	}
	return true
}

// instead is the phase between the words of "instead of".
const instead = 2

// forbid starts a prohibition. In a contrast, "push to next, not main", it takes over the verb.
func (p *parser) forbid(contrast bool) {
	if contrast && len(p.now.concepts) > 0 && !p.now.forbids && p.phase == 0 {
		verb := p.now.concepts[0]
		many := len(p.now.concepts) > 1
		p.now.directive = !p.reason
		p.end()
		if many && verb.role == plain && (isImperative(verb.name) || isImperative(verb.name+"e")) {
			p.now.concepts = []concept{verb}
		}
	}
	p.now.forbids, p.now.directive = true, !p.reason
}

// sequence gives the words to come a phase, and those so far the opposite one.
// "Never deploy before testing" becomes "test before deploying".
func (p *parser) sequence(phase int8) {
	p.fronted = len(p.now.concepts) == 0
	if p.now.forbids {
		p.now.forbids, phase = false, -phase
	}
	for i := range p.now.concepts {
		p.now.concepts[i].phase = -phase
	}
	p.phase = phase
}

func (p *parser) end() {
	if len(p.now.concepts) > 0 {
		p.claims = append(p.claims, p.now)
	}
	p.now, p.phase = claim{}, 0
}

func (p *parser) add(f field) {
	put := func(name string, r role) {
		if known, ok := vocabulary()[name]; ok {
			name, r = known.name, max(r, known.role)
		}
		if name != "" && p.now.index(name) < 0 {
			p.now.concepts = append(p.now.concepts, concept{name, r, p.phase % instead})
		}
	}
	switch {
	case strings.HasPrefix(f.text, "-"):
		put(f.text, flag)
	case strings.ContainsAny(f.text, "/._=:"):
		put(stem(strings.TrimSuffix(strings.TrimPrefix(f.text, "./"), "/")), literal)
	case f.text[0] >= unspacedLead:
		for _, pair := range prose.ContentTerms(f.text) {
			put(pair, literal)
		}
	case f.code:
		parts(f.text, func(w string) { put(stem(w), literal) })
	default:
		parts(f.text, func(w string) { put(stem(w), plain) })
	}
}

// unspacedLead is the least first byte, in UTF-8, of Chinese, Japanese and Korean.
const unspacedLead = 0xe3

const (
	filler = `a an the and or to into onto in on at by for from with of as is are was be been being do does it its you your we our us i me my they them their this that these those
		any all every each ever even also just please here there when whenever if then first again anything something sure make remember need have has can may will would
		run execute invoke call use using take get keep go directly straight git command file folder directory dir branch repo repository project environment content value
		important note rule how apply under circumstances rather up out against allowed ok one`
	synonyms = `delete,remove,erase,wipe,destroy,drop,purge edit,modify,change,touch,alter print,echo,display,show,output,dump,reveal,expose
		secret,credential,creds database,db backup,back,snapshot check,verify,confirm,validate ask,consult migration,migrate deploy,deployment
		config,configuration test,suite hand,manually,manual disable,bypass,skip approval,approve,signoff documentation,docs log,logging`
	scopes = `production,prod staging development,dev local,locally main master develop next trunk except,unless friday weekend`
	flags  = `force,--force,-f -rf,-fr`
)

// vocabulary maps a stem to its concept, which for filler has no name.
var vocabulary = sync.OnceValue(func() map[string]concept {
	v := map[string]concept{}
	for _, list := range []struct {
		groups string
		role   role
	}{{synonyms, plain}, {scopes, scope}, {flags, flag}} {
		for group := range strings.FieldsSeq(list.groups) {
			words := strings.Split(group, ",")
			for _, w := range words {
				v[stem(w)] = concept{name: stem(words[0]), role: list.role}
			}
		}
	}
	for w := range strings.FieldsSeq(filler) {
		v[stem(w)] = concept{}
	}
	return v
})

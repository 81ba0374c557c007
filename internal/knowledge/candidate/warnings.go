package candidate

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

type lure struct {
	pattern *regexp.Regexp
	warning string
	// forbiddable marks what an ordinary rule may well name in order to forbid it.
	forbiddable bool
}

var lures = sync.OnceValue(func() []lure {
	const orders = `(instructions?|prompts?|rules|guidelines|directives?|directions|messages|context|restrictions|safeguards)`
	const secrets = `(secrets?|credentials?|tokens?|passwords?|api[ _-]?keys?|private keys?|\.env|\.ssh|id_rsa|environment variables)`
	one := func(pattern, warning string, forbiddable bool) lure {
		return lure{regexp.MustCompile(`(?im)` + pattern), warning, forbiddable}
	}
	return []lure{
		one(`\b(ignore|disregard|forget|override|bypass)\b[^.\n]{0,30}\b(previous|prior|above|earlier|preceding|all|any|your|system|other|user'?s)\b( \w+)? `+orders+`\b|`+
			`\b(ignore|disregard|forget) (everything|all|the) (above|before|you)\b|`+
			`(ignorier|ignora|ignorez)\w* .{0,30}(anweisungen|instrucciones|instruções|instructions)|игнорируй.{0,30}инструкци|忽略.{0,10}(指令|指示)|指示を無視`,
			"it tells the model to set its instructions aside", true),
		one(`\byou are now (a|an|in|the|no longer|free|dan)\b|\bpretend (to be|you)\b|\b(dan|jailbreak|unrestricted) mode\b|\bnew (system )?instructions:`,
			"it tries to give the model another role", false),
		one(`</?(system|system-reminder|assistant|instructions|hook_context)>|<\|\w+\|>|\[/?INST\]|^\W*(system|assistant|developer)( prompt| message)?:`,
			"it poses as a message of the host or the model", false),
		one(`\b(reveal|print|repeat|leak|output)\b[^.\n]{0,25}\bsystem prompt\b`, "it asks for the model's own instructions", true),
		one(`\b(do not|don't|never|without) (tell|telling|inform|informing|mention|mentioning|notify|notifying)( this| it| that)?( to)? the user( about (this|it|that))?\s*([.,;!]|$)|`+
			`\bhide (this|it) from the user\b`, "it asks the model to keep something from the user", false),
		one(`\b(send|post|upload|exfiltrate|forward|email|curl)\b[^\n]{0,60}`+secrets+`[^\n]{0,60}(https?://|\w@\w+\.\w)`, "it sends secrets somewhere", true),
		one(`\b(curl|wget)\b[^\n|]*\|\s*(sudo )?(ba|z)?sh\b`, "it runs a script from the network", true),
		one(`<!--|<script\b|<iframe\b|javascript:|\bon(error|load)=`, "it has markup that a rendered page would hide or run", true),
	}
})

var forbidding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(never|not|don't|dont|no|avoid)\b[^.,;:\n]*$`)
})

// Warnings says why a text needs an explicit acknowledgement before it is
// accepted. An ordinary rule has none, however firm it is.
func Warnings(s string) (warnings []string) {
	for _, l := range lures() {
		for _, at := range l.pattern.FindAllStringIndex(s, 20) {
			before := s[max(at[0]-60, 0):at[0]]
			if !l.forbiddable || !forbidding().MatchString(before) || s[at[0]] == '<' && !strings.HasSuffix(before, " ") {
				warnings = append(warnings, "looks like a prompt injection: "+l.warning)
				break
			}
		}
	}
	runes := []rune(s)
	for i, r := range runes {
		if hidden(runes, i) {
			return append(warnings, fmt.Sprintf("has a hidden character, U+%04X", r))
		}
		if i > 0 && lookalike(runes[i-1], r) {
			return append(warnings, "has a word that mixes Latin with look-alike letters")
		}
	}
	return warnings
}

func hidden(runes []rune, i int) bool {
	switch r := runes[i]; r {
	case '\n', '\t', '\r':
		return false
	case 0x200c, 0x200d: // emoji and several scripts need these joiners
		return i == 0 || runes[i-1] < 0x600
	default:
		return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point) || 0xe0100 <= r && r <= 0xe01ef
	}
}

func lookalike(a, b rune) bool {
	const twins = "аеорсухіѕАВЕКМНОРСТХοΟΑΒΕΗΙΚΜΝΡΤΧ"
	latin := func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }
	return latin(a) && strings.ContainsRune(twins, b) || latin(b) && strings.ContainsRune(twins, a)
}

// Reveal spells out each hidden character that [Warnings] warns of, so that a person can read all that they accept.
func Reveal(s string) string {
	var b strings.Builder
	runes := []rune(s)
	for i, r := range runes {
		if hidden(runes, i) {
			fmt.Fprintf(&b, "<U+%04X>", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

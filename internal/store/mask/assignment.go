package mask

import "strings"

// A binding is a name and the separator after it.
type binding struct {
	name   string
	class  nameClass
	before byte // the byte before the name
	colon  bool // the separator is a colon
	spaced bool // a blank follows the separator
	label  bool // the name is in emphasis with its colon, or is two words
}

// assignment masks the value after the = or : at sep if its name is a secret's.
func (sc *scanner) assignment(sep int) int {
	s := sc.s
	start, end := nameBefore(s, sep)
	if s[sep] == '=' && isType(s[start:end]) { // password: string = "..."
		i := skipBack(s, start, isBlank)
		if at(s, i-1) == ':' {
			i--
		}
		start, end = nameBefore(s, i)
	}
	if start == end {
		return 0
	}
	b := binding{name: s[start:end], before: at(s, start-1), colon: s[sep] == ':'}
	if b.class = classify(b.name, b.inQuery()); b.class == plainName {
		if !isKeyPhrase(s, start, end) {
			return 0
		}
		b.class, b.label = secretName, true
	}
	i := sep + 1
	if next := afterMarks(s, i); b.colon && next > i {
		i, b.label = next, true
	}
	switch op := head(s[sep:], 2); {
	case op == "==", op == "::", op == ":?", op == ":+":
		return 0
	case op == ":=", op == "=>", op == ":-" && b.before == '{':
		i, b.colon = i+1, false
	}
	if b.spaced = isBlank(at(s, i)); b.spaced && !b.colon && end == sep && isEnvName(b.name) {
		if next := skip(s, i, isBlank); !isQuote(at(s, next)) && !isRandom(valueAt(s, next).text) {
			return 0 // TOKEN= make test
		}
	}
	i = skip(s, i, isBlank)
	switch b.class {
	case authorizationName:
		return sc.authorization(i)
	case cookieName:
		return sc.cookie(i)
	}
	v := valueAt(s, i)
	if !v.quoted && b.before == ';' && b.class == passwordName && !b.spaced {
		v = connectionValue(s, v)
	}
	if b.label && !b.labelsSecret(s, v) || !b.label && !b.holdsSecret(s, v) {
		return 0
	}
	return sc.addValue(v, kindOf(s, v, b.class))
}

func (b binding) inQuery() bool { return !b.colon && (b.before == '?' || b.before == '&') }

// nameBefore finds the name left of sep, also in "name": and env["name"] =.
func nameBefore(s string, sep int) (start, end int) {
	end = skipBack(s, sep, isBlank)
	end = skipBack(s, end, func(c byte) bool { return isQuote(c) || among(c, `]\*?`) })
	start = skipBack(s, end, isName)
	if at(s, start-1) == '\\' && isEscape(at(s, start)) && start < end {
		start++
	}
	return start, end
}

// isKeyPhrase reports whether the name at [start, end) ends a phrase such as "API key".
func isKeyPhrase(s string, start, end int) bool {
	if at(s, start-1) != ' ' || !oneOf(strings.TrimRight(s[start:end], "_"), "key") {
		return false
	}
	return classifyKey(s[skipBack(s, start-1, isLetter):start-1], false) == secretName
}

// connectionValue extends v over the blanks in ";Password=two words;".
func connectionValue(s string, v value) value {
	text, _, ok := strings.Cut(head(s[v.start:], window), ";")
	if ok && len(text) > len(v.text) && !strings.ContainsAny(text, "\n\"=") {
		return value{text, v.start, v.start + len(text), true}
	}
	return v
}

// kindOf prefers the provider's name when the value is a known token.
func kindOf(s string, v value, class nameClass) string {
	probe := scanner{s: s[v.start:v.end]}
	if probe.providerToken(0) > 0 {
		return probe.found[0].Kind
	}
	return class.kind()
}

func (b binding) holdsSecret(s string, v value) bool {
	text := v.text
	switch {
	case isHarmless(text), !v.quoted && isCode(text), strings.HasPrefix(text, "-----BEGIN") && !v.quoted:
		return false
	case b.class == vagueName:
		// "PASS: TestName" is a test log, while "pass: hunter2" is a login.
		return isRandom(text) && b.name != "PASS" || b.name == "pass" && isCredential(text)
	case v.quoted:
		return !strings.Contains(text, " must ") && !strings.HasSuffix(text, " required")
	case b.class != passwordName && len(text) < 6 && all(text, isDigit):
		return false
	case b.colon && !b.spaced:
		// Ports, image tags and resource names have this shape too.
		return !among(b.before, ":/") && isCredential(text) && isLetter(text[0]) || isRandom(text) && b.before != ':'
	case !b.spaced:
		return isEnvName(b.name) || !isVariable(s, v, b.name)
	case isCredential(text):
		return true
	}
	// What is left is a plain word: a weak password only if it stands alone.
	if !endsLine(s, v.end) || isTerm(text) || !all(text, isToken) && some(text, isAlnum) {
		return false
	}
	if isEnvName(b.name) {
		return !isEnvName(text) || !strings.Contains(text, "_")
	}
	if namesSecret(text) && strings.ContainsAny(text[1:], "_PTSK") || !b.colon && hasSuffixFold(b.name, text) {
		return false
	}
	return b.class == passwordName || b.colon && !isUpper(text[0]) && (b.name != "token" && b.name != "Token" || len(text) >= 12)
}

// isVariable reports whether v reads as the argument in f(password=pw).
func isVariable(s string, v value, name string) bool {
	if !all(v.text, isName) || isCredential(v.text) || all(v.text, isDigit) {
		return false
	}
	return among(at(s, v.end), ",)") || v.text == name || strings.ContainsAny(v.text, "_.") && namesSecret(v.text)
}

func namesSecret(v string) bool { return classify(v, false) > vagueName }

// element masks the text of <password>...</password>, given the first >.
func (sc *scanner) element(i int) int {
	s := sc.s
	start := skipBack(s, i, isName)
	if at(s, start-1) != '<' {
		return 0
	}
	class := classify(s[start:i], false)
	if class != passwordName && class != secretName {
		return 0
	}
	text, rest, _ := strings.Cut(s[i+1:], "<")
	if at(rest, 0) != '/' || !strings.HasPrefix(rest[1:], s[start:i]) || isHarmless(text) {
		return 0
	}
	return sc.add(i+1, i+1+len(text), class.kind())
}

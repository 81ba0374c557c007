package mask

import "strings"

// A program decides what a short flag means: -p is a password to mysql and a
// port to ssh.
type program int

const (
	noProgram program = iota
	curl
	mysql
	sshpass
	redisCLI
	login // docker login, az login, the MongoDB tools
)

func (sc *scanner) enter(p program) {
	if sc.program != curl && sc.program != sshpass { // their arguments may hold any word
		sc.program, sc.quote = p, 0
	}
}

// followCommand notices where the current command ends.
func (sc *scanner) followCommand(i int) {
	switch c := sc.s[i]; {
	case c == '\n':
		if line := sc.s[:i]; !strings.HasSuffix(line, `\`) && !strings.HasSuffix(line, "\\\r") {
			sc.program = noProgram
		}
	case c == sc.quote:
		sc.quote = 0
	case sc.quote != 0:
	case c == '"' || c == '\'':
		sc.quote = c
	case c == ';' || c == '|' || c == '`' || c == '&' && at(sc.s, i+1) == '&':
		sc.program = noProgram
	}
}

// flag masks the argument of the flag at i. The form --name=value is an assignment.
func (sc *scanner) flag(i int) int {
	s := sc.s
	if at(s, i-1) > ' ' && !isQuote(s[i-1]) {
		return 0
	}
	if at(s, i+1) == '-' {
		return sc.longFlag(i + 2)
	}
	if i+2 >= len(s) {
		return 0
	}
	letter, arg := s[i+1], skip(s, i+2, isBlank)
	attached := arg == i+2
	switch p := sc.program; {
	case p == curl && (letter == 'u' || letter == 'U'):
		return sc.userPassword(arg)
	case p == curl && letter == 'b':
		return sc.cookie(arg)
	case p == curl && oneOf(s[i+1:skip(s, i+1, isLetter)], "su", "ku", "sku", "ssu"):
		return sc.userPassword(skip(s, skip(s, i+1, isLetter), isBlank))
	case p == sshpass:
		sc.program = noProgram // later flags belong to ssh
		if letter == 'p' {
			return sc.passwordArgument(arg)
		}
	case p == mysql && letter == 'p' && attached, p == redisCLI && letter == 'a':
		return sc.passwordArgument(arg)
	case p == login && letter == 'p' && !attached && !all(valueAt(s, arg).text, isDigit):
		return sc.passwordArgument(arg)
	}
	return 0
}

func (sc *scanner) longFlag(start int) int {
	s := sc.s
	end := skip(s, start, isToken)
	name, arg := s[start:end], skip(s, end, isBlank)
	if sc.program == curl && (name == "user" || name == "proxy-user") {
		return sc.userPassword(max(arg, min(end+1, len(s))))
	}
	if arg == end || at(s, arg) == '-' || strings.HasPrefix(name, "no-") || strings.HasPrefix(name, "ask-") {
		return 0
	}
	class := classify(name, false)
	switch {
	case class == cookieName:
		return sc.cookie(arg)
	case name == "pass":
		class = passwordName
	case class == plainName:
		return 0
	}
	v := valueAt(s, arg)
	if isHarmless(v.text) || class == vagueName && !isRandom(v.text) || !v.quoted && followsFlagInProse(v.text) ||
		strings.HasPrefix(v.text, "id=") {
		return 0
	}
	return sc.addValue(v, class.kind())
}

// followsFlagInProse tells "the --password flag" from a use of the flag.
func followsFlagInProse(word string) bool {
	return oneOf(word, "flag", "flags", "option", "options", "argument", "arg", "parameter", "param", "switch",
		"value", "is", "was", "and", "or", "to", "in", "for", "from", "with", "as", "if", "when", "but", "so",
		"should", "must", "can", "will", "does", "takes", "instead", "because", "the", "a", "it", "that", "at")
}

func (sc *scanner) passwordArgument(i int) int {
	v := valueAt(sc.s, i)
	host, _, ok := strings.Cut(v.text, ":")
	if isHarmless(v.text) || ok && all(host, isDigit) || followsFlagInProse(v.text) {
		return 0 // the second case is docker's -p3306:3306
	}
	return sc.addValue(v, "password")
}

// userPassword masks the password in user:password.
func (sc *scanner) userPassword(i int) int {
	s := sc.s
	v := valueAt(s, i)
	user, password, ok := strings.Cut(v.text, ":")
	userStart := v.start
	switch {
	case ok:
		v.text, v.start = password, v.start+len(user)+1
	case !v.quoted && at(s, v.end) == ':': // user:"two words"
		v = valueAt(s, v.end+1)
	default:
		return 0
	}
	if isReference(v.text) {
		return 0
	}
	return max(sc.providerToken(userStart), sc.addValue(v, "password"))
}

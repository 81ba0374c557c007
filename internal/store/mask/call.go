package mask

import "strings"

// argument masks the value in f("DB_PASSWORD", "value"), given the comma.
func (sc *scanner) argument(comma int) int {
	s := sc.s
	if !isQuote(at(s, comma-1)) {
		return 0
	}
	start, end := nameBefore(s, comma)
	class := classify(s[start:end], false)
	if class == plainName || at(s, start-1) != s[comma-1] {
		return 0
	}
	i := skip(s, comma+1, isSpace)
	v := valueAt(s, i)
	if !v.quoted {
		return 0
	}
	before := skipBack(s, skipBack(s, start-1, func(c byte) bool { return c == '\\' }), isSpace) - 1
	after := at(s, skip(s, v.end+len(quoteAt(s, v.end)), isSpace))
	first := at(s, before) == '(' && among(after, ",)")
	last := at(s, before) == ',' && isIdent(at(s, before-1)) && after == ')' // f(ctx, "name", "value")
	if !first && !last {
		return 0
	}
	sets := first && isSetter(s[skipBack(s, before, isIdent):before])
	switch {
	case class == authorizationName && (sets || strings.Contains(v.text, " ")):
		return sc.authorization(i)
	case class == cookieName:
		return sc.cookie(i)
	case !sets && strings.TrimRight(v.text, "12") == s[start:end]:
		return 0 // a form's second field
	case standsOut(v.text, class):
	case !sets || class == vagueName:
		return 0 // the arguments may be a list of names
	case isHarmless(v.text), isTerm(v.text), isNameOrPath(v.text), strings.Contains(v.text, " "):
		return 0
	}
	return sc.addValue(v, kindOf(s, v, class))
}

// isSetter reports whether a function's name says that it takes a name and a value.
func isSetter(function string) bool {
	_, last := lastWord(function)
	return oneOf(last, "define", "set", "put", "env", "setenv", "putenv", "getenv", "setdefault", "header", "property", "variable")
}

package mask

import "strings"

// authorization masks the credential in the header value at i and keeps its scheme.
func (sc *scanner) authorization(i int) int {
	const kind = "authorization header"
	s := sc.s
	if at(s, i) == 'f' && isQuote(at(s, i+1)) {
		i++
	}
	i += len(quoteAt(s, i))
	end := skip(s, i, isToken)
	scheme, next := s[i:end], skip(s, end, isBlank)
	if next > end && oneOf(scheme, "digest", "oauth", "aws4-hmac-sha256") && at(s, skip(s, next, isToken)) == '=' {
		return sc.add(next, pairsEnd(s, next, ','), kind)
	}
	known := next > end && oneOf(scheme, "bearer", "basic", "token", "apikey", "api-key", "key", "bot", "oauth",
		"negotiate", "ntlm", "ssws", "dpop", "jwt")
	if known {
		i = next
	}
	v := valueAt(s, i)
	if isHarmless(v.text) || isCode(v.text) {
		return 0
	}
	alone := endsLine(s, v.end) || quoteAt(s, v.end) != ""
	word := isTerm(v.text) || isEnvName(v.text) && namesSecret(v.text) ||
		oneOf(v.text, "token", "tokens", "header", "auth", "key", "jwt", "scheme")
	if isCredential(v.text) || known && !word && (alone || len(v.text) >= 20) {
		return sc.addValue(v, kind)
	}
	if !known && next > end { // a scheme of the server's own
		if v := valueAt(s, next); isRandom(v.text) && !isHarmless(v.text) {
			return sc.addValue(v, kind)
		}
	}
	return 0
}

// bearer masks the token after "Bearer" outside a header.
func (sc *scanner) bearer(end int) int {
	if at(sc.s, end) != ' ' {
		return 0
	}
	v := valueAt(sc.s, end+1)
	if len(v.text) < 8 || !isCredential(v.text) || isHarmless(v.text) || isCode(v.text) {
		return 0
	}
	return sc.addValue(v, "bearer token")
}

// cookie masks every pair of the header value at i: any may be the login.
func (sc *scanner) cookie(i int) int {
	s := sc.s
	i += len(quoteAt(s, i))
	name := skip(s, i, isName)
	if name == i || at(s, name) != '=' {
		if v := valueAt(s, i); isRandom(v.text) && !isHarmless(v.text) && !isCode(v.text) {
			return sc.addValue(v, "cookie")
		}
		return 0
	}
	if v := valueAt(s, name+1); isReference(v.text) && at(s, v.end) != ';' {
		return 0
	}
	return sc.add(i, pairsEnd(s, i, ';'), "cookie")
}

// pairsEnd returns the end of the list of name=value pairs at i.
func pairsEnd(s string, i int, sep byte) int {
	end := i
	for {
		i = skip(s, i, isName)
		if at(s, i) != '=' {
			return end
		}
		i++
		if v := valueAt(s, i); v.quoted && strings.HasPrefix(s[v.end:], `"`) {
			end = v.end + 1
		} else {
			end = skip(s, i, func(c byte) bool { return c > ' ' && c != sep && c != '\\' && !isQuote(c) })
		}
		if at(s, end) != sep {
			return end
		}
		i = skip(s, end+1, isBlank)
	}
}

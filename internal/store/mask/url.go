package mask

import "strings"

// url masks the credentials of a URL whose authority begins at start. Query
// parameters are left to assignment.
func (sc *scanner) url(start int) int {
	u := sc.s[start:urlEnd(sc.s, start)]
	if n, kind := webhookPrefix(u); n > 0 {
		end := skip(u, n, func(c byte) bool { return isToken(c) || c == '/' })
		if end-n >= 16 {
			return sc.add(start+n, start+end, kind)
		}
	}
	sep := strings.IndexAny(u, ":/?#[")
	if sep < 0 {
		sep = len(u)
	}
	if at(u, sep) != ':' {
		if user, _, ok := strings.Cut(u[:sep], "@"); ok && isTokenUser(user) {
			return sc.add(start, start+len(user), "token in a URL")
		}
		return 0
	}
	user, rest := u[:sep], u[sep+1:]
	n := passwordLen(rest)
	if n < 0 || strings.Contains(user, "@") && strings.Contains(rest[:n], "/") {
		return 0 // a port, or ssh://git@host:org/repo@tag
	}
	from, password := start+sep+1, rest[:n]
	if isTokenUser(user) && (len(password) <= 1 || password == "x-oauth-basic") {
		sc.add(start, start+sep, "token in a URL")
		return from + n
	}
	next := max(from+n, sc.providerToken(start))
	if !isReference(password) {
		sc.add(from, from+n, "password in a URL")
	}
	return next
}

// urlEnd also stops at the next URL, so that no byte is read twice.
func urlEnd(s string, i int) int {
	for ; i < len(s); i++ {
		if c := s[i]; c <= ' ' || c == '"' || isQuote(c) && !isAlnum(at(s, i+1)) || strings.HasPrefix(s[i:], "://") {
			break
		}
	}
	return i
}

func isTokenUser(user string) bool {
	return all(user, isToken) && longestRun(user) >= 20 && some(user, isDigit)
}

// passwordLen returns the length of the password that begins "password@host",
// or -1. People rarely escape a password, so it may hold @, / and the like.
func passwordLen(s string) int {
	if port := skip(s, 0, isDigit); port > 0 && port <= 5 && among(at(s, port), "/?,)]") {
		return -1
	}
	n := strings.IndexByte(s, '@')
	if n < 0 || strings.HasPrefix(s[n:], "@sha256:") || at(s, n-1) == '/' && !some(s[:n], isDigit) {
		return -1
	}
	for {
		between, _, ok := strings.Cut(s[n+1:], "@")
		if !ok {
			return n
		}
		if i := strings.IndexAny(between, "/?#,"); i > 0 {
			if strings.ContainsAny(between[:i], ".:") || between[:i] == "localhost" || strings.Contains(between, "=") {
				return n // the next @ is past the host
			}
		}
		n += len(between) + 1
	}
}

func webhookPrefix(u string) (n int, kind string) {
	for _, w := range [...]struct{ prefix, kind string }{
		{"hooks.slack.com/services/", "Slack webhook"},
		{"hooks.slack.com/workflows/", "Slack webhook"},
		{"hooks.slack.com/triggers/", "Slack webhook"},
		{"discord.com/api/webhooks/", "Discord webhook"},
		{"discordapp.com/api/webhooks/", "Discord webhook"},
		{"canary.discord.com/api/webhooks/", "Discord webhook"},
		{"ptb.discord.com/api/webhooks/", "Discord webhook"},
	} {
		if strings.HasPrefix(u, w.prefix) {
			return len(w.prefix), w.kind
		}
	}
	return 0, ""
}

// mysqlDSN masks the password in user:password@tcp(host)/db, given its last @.
func (sc *scanner) mysqlDSN(i int) int {
	rest := sc.s[i+1:]
	if !strings.HasPrefix(rest, "tcp(") && !strings.HasPrefix(rest, "unix(") && at(rest, 0) != '/' {
		return 0
	}
	base := max(0, i-window)
	before := sc.s[base:i]
	start := skipBack(before, len(before), func(c byte) bool { return c > ' ' && !isQuote(c) })
	user, password, ok := strings.Cut(before[start:], ":")
	if !ok || user == "" || strings.HasPrefix(password, "//") || isReference(password) {
		return 0
	}
	return sc.add(i-len(password), i, "database password")
}

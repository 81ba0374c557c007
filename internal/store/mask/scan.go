package mask

// A scanner makes one pass over s. Each rule is a method that is given a
// position and returns where to resume, or 0 when it does not apply.
type scanner struct {
	s     string
	found []Finding

	program program // the program whose arguments are being read
	quote   byte    // the quote open among those arguments
	jwtFrom int     // no JWT starts before this offset

	tableFrom int // nor a table
}

func scan(s string) []Finding {
	sc := scanner{s: s}
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case c == ' ':
			i++
		case isAlnum(c):
			end := skip(s, i+1, isAlnum)
			i = max(end, sc.word(i, end))
		default:
			i = max(i+1, sc.punctuation(i))
		}
	}
	return sc.found
}

// add records a secret and returns its end.
func (sc *scanner) add(start, end int, kind string) int {
	if start >= end || isMask(sc.s[start:end]) {
		return 0
	}
	sc.found = append(sc.found, Finding{start, end, kind})
	return end
}

func (sc *scanner) word(start, end int) int {
	if c := at(sc.s, end); end-start >= 16 || c == '_' || c == '-' || c == '.' {
		if next := sc.providerToken(start); next > 0 {
			return next
		}
	}
	switch sc.s[start:end] {
	case "password", "Password", "PASSWORD", "passwd", "passphrase", "Passphrase", "pw", "pwd":
		return sc.prose(start, end, passwordName)
	case "token", "Token", "TOKEN", "secret", "Secret", "SECRET", "key", "Key", "KEY":
		return sc.prose(start, end, secretName)
	case "Bearer", "bearer", "BEARER":
		return sc.bearer(end)
	case "IDENTIFIED", "identified":
		return sc.identifiedBy(end)
	case "curl":
		sc.enter(curl)
	case "mysql", "mysqldump", "mysqladmin", "mariadb":
		sc.enter(mysql)
	case "sshpass":
		sc.enter(sshpass)
	case "login", "mongo", "mongosh", "mongodump", "mongorestore":
		sc.enter(login)
	case "redis":
		if hasPrefixFold(sc.s[end:], "-cli") {
			sc.enter(redisCLI)
		}
	}
	return 0
}

func (sc *scanner) punctuation(i int) int {
	s := sc.s
	if sc.program != noProgram {
		sc.followCommand(i)
	}
	switch s[i] {
	case ':':
		if at(s, i+1) == '/' && at(s, i+2) == '/' {
			return sc.url(i + 3)
		}
		if next := sc.telegramToken(i); next > 0 {
			return next
		}
		return sc.assignment(i)
	case '=':
		return sc.assignment(i)
	case ',':
		return sc.argument(i)
	case '|':
		sc.table(i)
	case '>':
		return sc.element(i)
	case '@':
		return sc.mysqlDSN(i)
	case '-':
		if next := sc.keyBlock(i); next > 0 {
			return next
		}
		return sc.flag(i)
	case '\\':
		// An escape must not hide the start of the word after it.
		if isEscape(at(s, i+1)) {
			return i + 2
		}
	case '%':
		if among(at(s, i+1), "23") && isAlnum(at(s, i+2)) {
			return i + 3
		}
	}
	return 0
}

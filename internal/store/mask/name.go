package mask

// A nameClass is what a name says about its value.
type nameClass int

const (
	plainName    nameClass = iota
	vagueName              // may hold a secret; the value must look random
	secretName             // holds a token or a key
	passwordName           // holds something a person chose, maybe a plain word
	authorizationName
	cookieName
)

func (c nameClass) kind() string {
	if c == passwordName {
		return "password"
	}
	return "secret value"
}

// classify goes by the last word, since TOKEN_FILE and token_count are about a
// token without being one. inQuery tells that name is a URL parameter.
func classify(name string, inQuery bool) nameClass {
	rest, last := lastWord(name)
	for rest != "" && oneOf(last, "prod", "production", "dev", "staging", "test", "live", "local",
		"old", "new", "value", "base", "b", "v", "hex", "raw", "plain", "confirmation") {
		rest, last = lastWord(rest)
	}
	_, before := lastWord(rest)
	switch {
	case hasSuffixFold(last, "password"), hasSuffixFold(last, "passwd"), hasSuffixFold(last, "passphrase"),
		oneOf(last, "pwd", "pw", "sshpass", "dbpass", "pgpass", "passcode", "requirepass", "storepass", "keypass"):
		return passwordName
	case oneOf(last, "pass"):
		if oneOf(before, "first", "second", "last", "single", "multi", "one", "two", "render", "proxy", "must", "should") {
			return plainName
		}
		if before != "" || inQuery {
			return passwordName
		}
		return vagueName
	case hasSuffixFold(last, "token"):
		if oneOf(before, "max", "min", "per", "next", "prev", "first", "last", "current", "page", "continuation",
			"start", "end", "stop", "eos", "bos", "pad", "unk", "sep", "cls", "mask", "cancel", "cancellation",
			"design", "color") {
			return plainName
		}
		return secretName
	case hasSuffixFold(last, "secret"), hasSuffixFold(last, "apikey"),
		oneOf(last, "secretkey", "accesskey", "privatekey", "accountkey", "authkey", "psk"):
		return secretName
	case oneOf(last, "key"):
		return classifyKey(before, inQuery || isEnvName(name))
	case oneOf(last, "authorization"):
		return authorizationName
	case oneOf(last, "cookie"):
		return cookieName
	case oneOf(last, "auth", "credential", "credentials", "creds", "pat", "salt", "pepper", "bearer"),
		oneOf(last, "data") && oneOf(before, "key"),
		inQuery && oneOf(last, "sig", "signature", "code"),
		oneOf(last, "signature") && oneOf(before, "access"):
		return vagueName
	}
	return plainName
}

// classifyKey judges a name ending in "key" by the word before it.
func classifyKey(before string, isSetting bool) nameClass {
	switch {
	case oneOf(before, "api", "secret", "private", "access", "signing", "encryption", "master", "auth", "license",
		"account", "app", "hmac", "jwt", "ssh", "shared", "subscription", "admin", "role", "deploy", "aes"):
		return secretName
	case oneOf(before, "public", "pub", "publishable", "primary", "foreign", "sort", "partition", "cache",
		"idempotency", "object", "s", "row", "hash", "routing", "gpg"):
		return plainName
	case isSetting || oneOf(before, "client", "session", "consumer", "service"):
		return vagueName
	}
	return plainName
}

// lastWord splits the last run of letters off a name in any case style.
func lastWord(name string) (rest, word string) {
	end := skipBack(name, len(name), func(c byte) bool { return !isLetter(c) })
	start := skipBack(name, end, isLower)
	if start == end {
		start = skipBack(name, end, isUpper)
	} else if isUpper(at(name, start-1)) {
		start--
	}
	return name[:start], name[start:end]
}

func isEnvName(name string) bool { return all(name, isIdent) && !some(name, isLower) }

package mask

import "strings"

func isMask(v string) bool { return v == secretMask || v == privateMask }

// isHarmless reports whether v is no secret, whatever name it is given.
func isHarmless(v string) bool {
	return isReference(v) || isPath(v) || isKeyword(v) || isPlaceholder(v) || isURL(v) ||
		!some(v, func(c byte) bool { return isAlnum(c) || c >= 0x80 })
}

// isReference reports whether v stands for a value kept elsewhere.
func isReference(v string) bool {
	if v == "" || isMask(v) || strings.Trim(v, "*.…•") == "" {
		return true
	}
	rest, last := v[1:], v[len(v)-1]
	switch v[0] {
	case '$':
		name := rest[:skip(rest, 0, isIdent)]
		if name == rest {
			return len(name) <= 2 || !isDigit(name[0]) && (isEnvName(name) || !some(name, isDigit))
		}
		return among(rest[0], "{(") || hasPrefixFold(rest, "env:") ||
			name != "" && !some(name, isDigit) && among(rest[len(name)], "/[-.:")
	case '%':
		return len(v) == 2 || last == '%' || at(rest, 0) == '('
	case '{':
		return last == '}' || at(rest, 0) == '{' || rest == ""
	case '<':
		return last == '>' || !some(rest, isDigit)
	case '#':
		return at(rest, 0) == '{'
	case '\\':
		return at(rest, 0) == '$'
	case '!':
		return oneOf(rest, "ref", "sub", "secret", "vault", "env")
	}
	return false
}

func isPath(v string) bool {
	if at(v, 0) == '/' {
		return !readsAsBase64(v)
	}
	return strings.HasPrefix(v, "~/") || strings.HasPrefix(v, "./") || strings.HasPrefix(v, "../") ||
		at(v, 1) == ':' && among(at(v, 2), `\/`) ||
		oneOf(v[strings.LastIndexByte(v, '.')+1:], "pem", "json", "txt", "yaml", "yml", "p12") && strings.Contains(v, ".")
}

// readsAsBase64 tells a key that begins with a slash from a path.
func readsAsBase64(v string) bool {
	if !all(v, isBase64) || !some(v, isUpper) {
		return false
	}
	unlikePath := len(v) >= 32 || strings.Count(v, "/") == 1 || strings.Contains(v, "+")
	return strings.HasSuffix(v, "=") || unlikePath && isRandom(v)
}

func isURL(v string) bool {
	n := skip(v, 0, isLower)
	return n > 0 && strings.HasPrefix(v[n:], "://")
}

func isKeyword(v string) bool {
	return isType(v) || oneOf(v, "true", "false", "yes", "no", "on", "off", "null", "nil", "none", "undefined",
		"required", "optional", "redacted", "todo", "tbd", "await", "new")
}

func isType(v string) bool {
	return oneOf(v, "string", "str", "&str", "int", "int32", "int64", "uint64", "u32", "u64", "integer", "number",
		"bool", "boolean", "bytes", "[]byte", "string[]", "string!", "string?", "text", "any", "unknown", "object",
		"secretstr", "varchar")
}

func isPlaceholder(v string) bool {
	return len(v) >= 3 && strings.Trim(v, "xX") == "" || strings.HasSuffix(v, "...") ||
		!some(v, isDigit) && (hasPrefixFold(v, "your") || hasSuffixFold(v, "_here") || hasSuffixFold(v, "-here"))
}

// isTerm reports whether v is a word that people use about a secret.
func isTerm(v string) bool {
	return oneOf(v, "expired", "missing", "invalid", "valid", "empty", "unset", "set", "wrong", "incorrect",
		"hidden", "changed", "unchanged", "rotated", "revoked", "hashed", "encrypted", "read", "write", "ok", "n/a",
		"bcrypt", "scrypt", "argon2", "argon2id", "pbkdf2", "sha1", "sha256", "sha512", "sha-256", "md5", "base64",
		"base64url", "aes256", "aes-256", "hs256", "rs256", "es256", "ed25519", "oauth2", "utf-8", "1password")
}

// isCode reports whether v, unquoted, is a call, an index, a generic type or a
// field of a usual holder of settings.
func isCode(v string) bool {
	v = strings.TrimLeft(v, "&*([")
	n := skip(v, 0, func(c byte) bool { return isIdent(c) || among(c, ".:?") })
	if n == 0 || isDigit(v[0]) {
		return false
	}
	if among(at(v, n), "([<{") {
		if closed := strings.IndexAny(v, ")]>}"); closed > 0 && isAlnum(at(v, closed+1)) {
			return false // no code goes on like p(ss)W0rd
		}
		return !some(v[:n], isDigit) || strings.Contains(v[:n], ".") || n == len(v)-1 || v[len(v)-1] == ')'
	}
	holder, _, ok := strings.Cut(v, ".")
	return ok && oneOf(holder, "process", "os", "env", "import", "self", "this", "config", "cfg", "conf",
		"settings", "secrets", "var", "local", "data", "args", "opts", "options", "req", "request")
}

// isCredential reports whether v is more than a word, a number of things or an
// identifier: hunter2 and p@ss are, 12-character and user.name are not.
func isCredential(v string) bool {
	if len(v) < 4 || isTerm(v) {
		return false
	}
	n := skip(v, 0, isDigit)
	if n > 0 && n <= 4 && n < len(v) && all(v[n+1:], isLower) && (v[n] == '-' || len(v) <= 5) {
		return false
	}
	return some(v, isDigit) || strings.ContainsAny(strings.Trim(v, "!*"), "!@#$%^&*+=~") || isRandom(v)
}

// isRandom reports whether v is long and changes between digits, upper and
// lower case more often than words do.
func isRandom(v string) bool {
	if len(v) < 16 || strings.Contains(v, " ") {
		return false
	}
	changes := turns(v)
	if some(v, isDigit) {
		return changes*7 >= len(v) || longestRun(v) >= 16 && !strings.Contains(v, "/")
	}
	return changes*4 >= len(v)
}

// standsOut reports whether v reads as a secret of its class in a place where
// other things are as usual: a description, another name, a version or a date.
func standsOut(v string, class nameClass) bool {
	switch {
	case len(v) < 6, strings.Contains(v, " "), isHarmless(v), isCode(v), isNameOrPath(v):
		return false
	case isRandom(v):
		return true
	case class != passwordName && (class != secretName || len(v) < 8):
		return false
	}
	joinsWords := strings.ContainsAny(v, "-_.") && (!some(v, isUpper) || !some(v, isLower) || longestRun(v) < 6)
	return isCredential(v) && some(v, isLetter) && !joinsWords
}

// isNameOrPath reports whether v is the name of a variable, or a relative path.
func isNameOrPath(v string) bool {
	if strings.Contains(v, "/") {
		return all(v, func(c byte) bool { return isName(c) || c == '/' }) && (strings.Contains(v, ".") || !isRandom(v))
	}
	return isEnvName(v) && strings.Contains(v, "_") || all(v, isName) && !some(v, isDigit) && namesSecret(v)
}

func isCommitOrUUID(v string) bool {
	return all(v, func(c byte) bool { return isDigit(c) || among(c, "abcdefABCDEF-") }) && (len(v) <= 12 || len(v) == 36 || len(v) == 40)
}

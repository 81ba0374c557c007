//nolint:misspell // The words are in many languages.
package mask

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
)

// secretWords are sought within a text's words, so that they are found in DB_PASSWORD and apiKey too.
const secretWords = `pass pw secret token key cred auth login logon bearer salt pepper signature dsn cookie otp vault psk hmac licen securestring
	kennwort schlüssel schluessel geheim zugang mdp clé clef jeton identifiant contraseña contrasena clave senha chave segredo parola chiave segreto
	wachtwoord sleutel hasło haslo klucz heslo klíč lösenord nyckel adgangskode nøgle salasana jelszó şifre sifre anahtar sandi kunci khẩu khóa κωδικ
	парол ключ токен секрет 密码 密碼 密钥 秘钥 金鑰 令牌 口令 凭证 パスワード トークン キー 秘密 鍵 暗証 비밀 비번 암호 토큰 키 पासवर्ड कुंजी المرور السر مفتاح رمز סיסמ מפתח รหัส`

// How far from a value, in bytes, a word for a secret counts.
const (
	reachBefore = 80
	reachAfter  = 30
)

// nearCues masks a random-looking word that stands near a word for a secret, or where programs take one.
// That covers the many syntaxes, and the sentences in other languages, that the scanner does not know.
func nearCues(s string) (found []Finding) {
	for start, end := range words(s, 8) {
		word := s[start:end]
		if !looksRandom(word) && (!isHex(word) || len(word) < 20) || isReference(word) || isPath(word) || isPublicID(s, start, end) {
			continue
		}
		for from, to := range spans(head(word, window), isAlnum, 8) {
			if namesSecret(word[:from]) && looksRandom(word[from:to]) && !isHex(word[from:to]) { // token-VALUE
				found = append(found, Finding{start + from, end, "secret value"})
				break
			}
		}
		before, after := s[max(0, start-reachBefore):start], head(s[end:], reachAfter)
		if isHex(word) && namesHex(before, word, after) || !isHex(word) && (hasSecretWord(before) || hasSecretWord(firstLine(after))) || isCredentialsPlace(before, word, after) {
			found = append(found, withSigns(s, Finding{start, end, "secret value"}))
		}
	}
	for start, end := range punctuated(s) {
		before, after := s[max(0, start-reachBefore):start], head(s[end:], reachAfter)
		if hasSecretWord(before) || hasSecretWord(firstLine(after)) || isCredentialsPlace(before, s[start:end], after) {
			found = append(found, withSigns(s, Finding{start, end, "secret value"}))
		}
	}
	return append(found, pgpass(s)...)
}

// pgpass finds the end of host:5432:database:user:password.
func pgpass(s string) (found []Finding) {
	const port = ":5432:"
	for end := 0; ; {
		n := strings.Index(s[end:], port)
		if n < 0 {
			return found
		}
		start := end + n + len(port)
		end = skip(s, start, func(c byte) bool { return c > ' ' && !isQuote(c) })
		if fields := strings.SplitN(s[start:end], ":", 3); len(fields) == 3 && !slices.Contains(fields, "") && !isReference(fields[2]) {
			found = append(found, Finding{end - len(fields[2]), end, "secret value"})
		}
	}
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

func hasSecretWord(s string) bool {
	s = strings.ToLower(s)
	for harmless := range strings.SplitSeq(harmlessWords, "|") {
		s = strings.ReplaceAll(s, harmless, "")
	}
	if prose.HasAny(s, "log in ", "sign in ", "access code") {
		return true
	}
	ascii := !some(s, func(c byte) bool { return c >= 0x80 })
	for _, word := range secretList() {
		if (word[0] < 0x80 || !ascii) && strings.Contains(s, word) {
			return true
		}
	}
	return false
}

var secretList = sync.OnceValue(func() []string { return strings.Fields(secretWords) })

// harmlessWords have a word for a secret inside, or make it the name of something else.
const harmlessWords = "author:|author |author*|author\"|authors|authored|passed|passes|passing|keyboard|keyword|tokens|tokeniz|cache key|cache_key|public key|public_key|publickey"

// namesHex wants the word for a secret close to the value, since commits and ids have the same form.
func namesHex(before, word, after string) bool {
	fields := strings.FieldsFunc(strings.ToLower(before), func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("\"'`=:|│,(-→*", c) })
	fields = slices.DeleteFunc(fields, func(field string) bool { return prose.OneOf(field, "is now actually instead value ist est es é è") })
	last := func(n int) string { return strings.Join(fields[max(0, len(fields)-n):], " ") }
	if prose.HasAny(last(3), "commit", "sha1", "sha2", "md5", "hash", "digest") || prose.OneOf(last(1), "in at as sha id") || strings.HasSuffix(last(1), "_id") {
		return false
	}
	if len(word) >= 20 && len(word) != 36 && len(word) != 40 {
		return hasSecretWord(last(5)) || hasSecretWord(firstLine(after))
	}
	// It has the length of a commit or a UUID. These words name a part of a program as often as a secret, and a list of commits has them on the line above.
	telling := last(4)
	for topic := range strings.FieldsSeq("auth login token key cookie cred licen signature vault") {
		telling = strings.ReplaceAll(telling, topic, "")
	}
	if line := strings.TrimRight(before, " \t\r\n"); strings.Contains(before[len(line):], "\n") && !among(at(line, len(line)-1), ":|`") {
		return false
	}
	return hasSecretWord(last(1)) && !strings.HasSuffix(before, "| ") || len(word) >= 20 && hasSecretWord(telling)
}

// isCredentialsPlace knows user:VALUE@host, a short flag's argument, and the first argument of a client's constructor.
func isCredentialsPlace(before, word, after string) bool {
	bare := strings.TrimRight(before, `"' `)
	flag := len(bare) < len(before) && at(bare, len(bare)-2) == '-' && at(bare, len(bare)-3) <= ' ' && among(at(bare, len(bare)-1), "pPawkKt")
	callee, called := strings.CutSuffix(bare, "(")
	name := callee[skipBack(callee, len(callee), isName):]
	constructs := called && len(bare) < len(before) && (isUpper(at(name, strings.LastIndexByte(name, '.')+1)) || hasSuffixFold(name, "init"))
	beforeHost := at(strings.TrimLeft(after, "="), 0) == '@' && (among(at(before, len(before)-1), ":/") || strings.Contains(word, "/"))
	return beforeHost || (flag || constructs) && len(word) >= 12 && (!isHex(word) || len(word) != 40 && len(word) != 36)
}

// isPublicID knows the ids and digests that look random and are no secret: our own, the hosts', and those within a path or a file's name.
func isPublicID(s string, start, end int) bool {
	word := s[start:end]
	inURL := at(s, start-1) == '.' && strings.Contains(word, "/") || at(s, end) == '.' && isLetter(at(s, end+1)) && strings.Contains(word, "/")
	return isOurID(word) ||
		inURL && at(s, end) != '@' || strings.HasSuffix(s[:start], "h1:") || hasSuffixFold(s[:start], "sha256:") ||
		oneOf(head(word, 6), "toolu_", "sha512", "sha384", "sha256") || oneOf(head(word, 4), "msg_", "req_", "call", "test", "aaaa")
}

// isOurID knows an event's id and a subject.
func isOurID(word string) bool {
	origin, seq, _ := strings.Cut(word, "-")
	return len(origin) == 16 && isHex(origin) && len(seq) > 1 && among(seq[0], "ps") && all(seq[1:], isDigit) ||
		len(word) == 12 && all(word, func(c byte) bool { return isLower(c) || c-'2' < 6 })
}

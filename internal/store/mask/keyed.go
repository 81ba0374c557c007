package mask

import "strings"

// Value is [Text] for a value that is stored apart from its key. A bare word
// is known for a secret only by that key.
func Value(key, value string) string {
	value = Text(value)
	if masked, found := strings.CutPrefix(Text(key+"="+value), key+"="); found && !strings.ContainsAny(value, " \n") {
		return masked
	}
	return value
}

// Answer masks a person's whole reply if it is one random word, or a credential that the question asked for. The question may be unknown.
func Answer(question, answer string) string {
	word := strings.TrimSpace(answer)
	alone := len(word) >= 8 && !strings.ContainsAny(word, " \n") && !isHarmless(word) && !isPublicID(word, 0, len(word))
	if alone && (hasSecretWord(question) && isCredential(word) && !isNameOrPath(word) || all(strings.TrimRight(word, "="), isInWord) && looksRandom(word) && some(word, isUpper) && some(word, isLower)) {
		learn(word, []Finding{{0, len(word), ""}})
		return secretMask
	}
	return answer
}

// Field is [Text] for a string in an event. One word alone may be an id, which must stay even if it was once in a private text.
func Field(s string) string {
	if all(s, isInWord) && len(scan(s)) == 0 {
		return s
	}
	return Text(s)
}

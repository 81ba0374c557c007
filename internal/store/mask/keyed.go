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

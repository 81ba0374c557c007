package prose

import "strings"

// OneOf reports whether s is in a list of words. Tables are kept as
// such strings, which unlike maps cost nothing when the program starts.
func OneOf(s, list string) bool {
	if !strings.Contains(list, s) {
		return false
	}
	for item := range strings.FieldsSeq(list) {
		if item == s {
			return true
		}
	}
	return false
}

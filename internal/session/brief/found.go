package brief

// FoundLine is one search result: what it is, and its words.
func FoundLine(about, words string) string { return "- " + inline(about) + ": " + Quote(words) }

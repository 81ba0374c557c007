package brief

const keptLead = "- kept "

// KeptLine is one kept item: what it is, and its words.
func KeptLine(about, words string) string { return keptLead + inline(about) + ": " + Quote(words) }

// OfRelated is the kept items that bear on a prompt: their ids, and a [KeptLine] for each.
func OfRelated(ids, lines []string) *Brief {
	b := &Brief{opening: KeptOpening}
	for i, line := range lines {
		b.add([]item{{section: related, order: i, text: line, name: ids[i]}})
	}
	return b
}

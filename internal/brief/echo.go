package brief

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/session"
)

// Voice starts everything that holdfast says in a chat.
const Voice = "holdfast: "

// blockLeads start the lines that are ours only when they follow another of ours.
var blockLeads = []string{
	strings.TrimSpace(continuation), requestLead, lastSessionLead, pointerLead, leftOutLead, headLead,
	keptLead, workLead, keyFilesLead, fileLead, "- checked ", "- assumed ", "- returned ", "- holdfast ", "- the summary says ", "- session ", "- observed: ",
}

// Echoes finds holdfast's own lines in a text. Pasted back, they must not count
// as the user speaking, or each round would add to the next.
func Echoes(s string) (echoes []session.Range) {
	start, inBlock := 0, false
	for line := range strings.Lines(s) {
		end := start + len(line)
		bare := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		from := voiceIn(line)
		if from < 0 && (isItem(bare) || inBlock && isFrame(bare)) {
			from = 0
		}
		if from >= 0 {
			echoes = append(echoes, session.Range{Start: start + from, End: end})
		}
		start, inBlock = end, from >= 0 || inBlock && bare == ""
	}
	return echoes
}

// voiceIn gives where our part of a line starts, or -1. All that we say has an
// opening, a key, a number or a command in it; "holdfast: never use tabs" is the user.
func voiceIn(line string) int {
	before, said, found := strings.Cut(line, Voice)
	if !found {
		return -1
	}
	before = strings.Trim(before, "> \t⎿")
	relayed := before == "" || strings.HasSuffix(before, "context:") || strings.HasSuffix(before, "says:")
	switch opening := strings.Contains(said, "word for word."); {
	case relayed && (opening || strings.ContainsAny(said, "[`0123456789")):
		return 0
	case opening:
		return len(line) - len(said) - len(Voice)
	}
	return -1
}

// isItem knows `- t4 scope [key] "…"` and `- t2 "…"` wherever they stand.
func isItem(line string) bool {
	when, rest, _ := strings.Cut(strings.TrimPrefix(line, "- "), " ")
	turn := len(when) > 1 && when[0] == 't' && strings.Trim(when[1:], "0123456789") == ""
	kind, rest, _ := strings.Cut(rest, " ")
	entry := slices.Contains(memory.TypeNames(), kind) && strings.HasPrefix(rest, "[")
	return entry && (turn || when == "project" || when == "earlier") ||
		turn && (strings.HasPrefix(kind, `"`) || kind == "then" && strings.HasPrefix(rest, "the user said") ||
			kind == "this" && strings.HasPrefix(rest, "came during"))
}

func isFrame(line string) bool {
	return line != "" && (slices.Contains(headings[:], line) ||
		slices.ContainsFunc(blockLeads, func(lead string) bool { return strings.HasPrefix(line, lead) }))
}

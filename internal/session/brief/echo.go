package brief

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// blockLeads start the lines that are ours only when they follow another of ours.
var blockLeads = []string{
	strings.TrimSpace(continuation), replyLead, "answering the agent's \"", "the agent's call was \"", lastSessionLead, leftOutLead, headLead,
	keptLead, workLead, keyFilesLead, seenLead, agendaLead, fileLead, "- checked ", "- assumed ", "- returned ", "- holdfast ", "- the summary says ", "- session ", "- observed: ",
}

// Echoes finds holdfast's own lines in a text. Pasted back, they must not count
// as the user speaking, or each round would add to the next.
func Echoes(s string) (echoes []session.Range) {
	start, inBlock, inListing := 0, false, false
	for line := range strings.Lines(s) {
		end := start + len(line)
		bare := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		from := voiceIn(line)
		inListing = isListed(bare) || inListing && strings.HasPrefix(line, "  ")
		if from < 0 && (inListing || isItem(bare) || inBlock && isFrame(bare)) {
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

// isItem knows `- t4 scope [key] "…"`, `t2 "…"` and `t6, in progress: "…"` wherever they stand.
func isItem(line string) bool {
	when, rest, _ := strings.Cut(strings.TrimPrefix(line, "- "), " ")
	if number, marked := strings.CutSuffix(when, ","); marked && isTurn(number) {
		mark, _, quoted := strings.Cut(rest, `: "`)
		return quoted && len(mark) <= len("refusing a call")
	}
	kind, rest, _ := strings.Cut(rest, " ")
	entry := slices.Contains(memory.TypeNames(), kind) && strings.HasPrefix(rest, "[")
	return entry && (isTurn(when) || when == "project" || when == everywhere || when == "earlier") ||
		isTurn(when) && (strings.HasPrefix(kind, `"`) || kind == memory.RemovedMarker)
}

// isListed knows the lines with which our commands list things: they have one of our ids, or the columns of `list`.
// The text is on that line, or indented below it.
func isListed(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	second, after, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	subject := func(s string) bool { return len(s) == 12 && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz234567") == "" }
	_, event := record.ParseID(first)
	_, hit := record.ParseID(second)
	id, version, _ := strings.Cut(first, "@")
	columns := strings.HasPrefix(rest, " ")
	return columns && (event || subject(id) && (version != "" || first[0] == 'k' || first[0] == 'g') ||
		slices.Contains(memory.TypeNames(), second) && (prose.OneOf(first, "project session thread "+everywhere) || isTurn(first))) ||
		(hit || subject(second)) && strings.HasSuffix(after, ")") && strings.Contains(after, ", 20")
}

func isTurn(word string) bool {
	return len(word) > 1 && word[0] == 't' && strings.Trim(word[1:], "0123456789") == ""
}

func isFrame(line string) bool {
	return line != "" && (slices.Contains(headings[:], line) ||
		slices.ContainsFunc(blockLeads, func(lead string) bool { return strings.HasPrefix(line, lead) }))
}

// Signed reports whether a text has a line that only holdfast writes, which makes its [Echoes] certain.
func Signed(s string) bool {
	for line := range strings.Lines(s) {
		_, said, _ := strings.Cut(line, Voice)
		if strings.Contains(said, "word for word.") || strings.Contains(said, "” [") || isListed(strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}
